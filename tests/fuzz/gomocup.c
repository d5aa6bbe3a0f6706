/* Whatever a Gomocup manager sends, the engine answers in whole lines. */
#include <stdlib.h>
#include <string.h>

#include "server/engine/gomocup/brain.h"
#include "tests/fuzz/fuzz.h"

enum { TABLE_BYTES = 64 * 1024, MOST_MS = 1 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct brain *brain = brain_new((struct skill){.level = 1},
                                    (struct search){.table_bytes = TABLE_BYTES}, MOST_MS, NULL);
    struct buffer input = {0};
    struct buffer answers = {0};
    buffer_add_bytes(&input, data, size);
    char *rest = input.bytes;
    while (rest && brain_hear(brain, strsep(&rest, "\n"), &answers))
        if (answers.length > 0 && answers.bytes[answers.length - 1] != '\n')
            abort();
    buffer_free(&answers);
    buffer_free(&input);
    brain_free(brain);
    return 0;
}
