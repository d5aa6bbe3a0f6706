#include "common/base/words.h"

#include <strings.h>

int words_find(const char *const *names, int count, const char *word)
{
    for (int i = 0; word && i < count; i++)
        if (names[i] && strcasecmp(names[i], word) == 0)
            return i;
    return -1;
}

void words_list(struct buffer *out, const char *const *names, int count)
{
    for (int i = 0; i < count; i++) {
        if (i > 0)
            buffer_add(out, i == count - 1 ? " or " : ", ");
        buffer_add(out, names[i]);
    }
}
