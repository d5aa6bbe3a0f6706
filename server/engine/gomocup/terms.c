#include "server/engine/gomocup/terms.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/engine/budget.h"
#include "server/engine/gomocup/gomocup.h"

enum {
    USUAL_MOVE_MS = 2000,
    MIN_MARGIN_MS = 5,
    MAX_MARGIN_MS = 150,
    MARGINS_PER_TURN = 20,
    OTHER_MEMORY_BYTES = 16 * 1024 * 1024, /* all but the table */
};

struct terms terms_default(void)
{
    return (struct terms){.turn_ms = TERM_UNSAID, .match_ms = TERM_UNSAID, .left_ms = TERM_UNSAID};
}

void terms_note(struct terms *terms, const char *info)
{
    const struct {
        const char *key;
        int64_t *value;
    } keys[] = {
        {"timeout_turn", &terms->turn_ms}, {"timeout_match", &terms->match_ms},
        {"time_left", &terms->left_ms},    {"max_memory", &terms->memory_bytes},
        {"rule", &terms->rule_code},
    };
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const char *text = gomocup_after(info, keys[i].key);
        if (!text)
            continue;
        char *end;
        int64_t value = strtoll(text, &end, 10);
        if (end != text)
            *keys[i].value = number_clamp(value, 0, INT64_C(1) << 48);
    }
}

bool terms_rule(const struct terms *terms, enum rule *rule, struct problem *problem)
{
    int64_t code = terms->rule_code;
    if (code == (GOMOCUP_RENJU | GOMOCUP_EXACTLY_FIVE))
        code = GOMOCUP_RENJU;
    for (*rule = 0; *rule < RULE_COUNT; (*rule)++)
        if (GOMOCUP_RULE_CODES[*rule] == code)
            return true;
    return refuse(problem, ERROR_BAD_OPTION,
                  "rule %" PRId64 " is not supported; use 0 (freestyle), 1 (exactly five), "
                  "4 (renju) or 8 (caro)",
                  code);
}

int64_t terms_move_ms(const struct terms *terms)
{
    int64_t ms = INT32_MAX;
    int64_t left_ms = terms->left_ms == TERM_UNSAID ? terms->match_ms : terms->left_ms;
    if (terms->match_ms != 0 && left_ms != TERM_UNSAID)
        ms = budget_move_ms(left_ms, 0);
    if (terms->turn_ms == TERM_UNSAID)
        return number_clamp(USUAL_MOVE_MS, 1, ms);
    int64_t margin_ms =
        number_clamp(terms->turn_ms / MARGINS_PER_TURN, MIN_MARGIN_MS, MAX_MARGIN_MS);
    return number_clamp(terms->turn_ms - margin_ms, 1, ms);
}

size_t terms_table_bytes(const struct terms *terms, size_t wanted_bytes)
{
    if (terms->memory_bytes == 0)
        return wanted_bytes;
    return (size_t)number_clamp((terms->memory_bytes - OTHER_MEMORY_BYTES) / 2, 0,
                                (int64_t)wanted_bytes);
}
