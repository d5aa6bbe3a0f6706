#include "server/engine/gomocup/info.h"

#include <inttypes.h>
#include <stdlib.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"
#include "common/base/number.h"
#include "server/engine/gomocup/gomocup.h"

enum {
    EXACTLY_FIVE_BIT = 1,
    YIXIN_RENJU = 2, /* Gomocup's continuous game, which the engine does not play */
    MAX_THREADS = 256,
    USUAL_MOVE_MS = 2000,
    MIN_MARGIN_MS = 5,
    MAX_MARGIN_MS = 150,
    MARGINS_PER_TURN = 20,
    OTHER_MEMORY_BYTES = 16 * 1024 * 1024, /* all but the table */
};

struct info info_default(void)
{
    return (struct info){.turn_ms = INFO_UNSET,
                         .match_ms = INFO_UNSET,
                         .left_ms = INFO_UNSET,
                         .table_kb = INFO_UNSET};
}

void info_read(struct info *info, const char *line)
{
    const struct {
        const char *key;
        int64_t *value;
    } keys[] = {
        {"timeout_turn", &info->turn_ms}, {"timeout_match", &info->match_ms},
        {"time_left", &info->left_ms},    {"max_memory", &info->memory_bytes},
        {"rule", &info->rule_code},       {"time_increment", &info->increment_ms},
        {"max_node", &info->nodes},       {"max_depth", &info->depth},
        {"thread_num", &info->threads},   {"hash_size", &info->table_kb},
    };
    for (int i = 0; i < COUNT_OF(keys); i++) {
        const char *text = gomocup_after(line, keys[i].key);
        if (!text)
            continue;
        char *end;
        int64_t value = strtoll(text, &end, 10);
        if (end != text)
            *keys[i].value = number_clamp(value, 0, INT64_C(1) << 48);
    }
}

/* Where fouls already make black's five exact, some managers set that bit too. */
static bool is_code_of(int64_t code, const struct rule_traits *traits)
{
    return code == traits->gomocup_number ||
           (traits->black_has_fouls &&
            (code == YIXIN_RENJU || code == (traits->gomocup_number | EXACTLY_FIVE_BIT)));
}

bool info_rule(const struct info *info, enum rule *rule, struct problem *problem)
{
    for (*rule = 0; *rule < RULE_COUNT; (*rule)++)
        if (is_code_of(info->rule_code, &RULE_TRAITS[*rule]))
            return true;
    struct buffer known = {0};
    for (int i = 0; i < RULE_COUNT; i++)
        buffer_printf(&known, "%s%d (%s)",
                      i == 0               ? ""
                      : i + 1 < RULE_COUNT ? ", "
                                           : " or ",
                      RULE_TRAITS[i].gomocup_number, RULE_NAMES[i]);
    problem_describe(problem, ERROR_BAD_OPTION, "rule %" PRId64 " is not supported; use %s",
                     info->rule_code, buffer_text(&known));
    buffer_free(&known);
    return false;
}

int64_t info_clock_ms(const struct info *info)
{
    int64_t left_ms = info->left_ms == INFO_UNSET ? info->match_ms : info->left_ms;
    if (info->match_ms == 0 || left_ms == INFO_UNSET)
        return INT32_MAX;
    return limits_move_ms(left_ms, info->increment_ms);
}

int64_t info_move_ms(const struct info *info)
{
    int64_t ms = info_clock_ms(info);
    if (info->turn_ms == INFO_UNSET)
        return number_clamp(USUAL_MOVE_MS, 1, ms);
    int64_t margin_ms =
        number_clamp(info->turn_ms / MARGINS_PER_TURN, MIN_MARGIN_MS, MAX_MARGIN_MS);
    return number_clamp(info->turn_ms - margin_ms, 1, ms);
}

void info_fit_search(const struct info *info, size_t most_table_bytes, struct search *search)
{
    int64_t bytes = (int64_t)most_table_bytes;
    if (info->memory_bytes > 0)
        bytes = number_clamp((info->memory_bytes - OTHER_MEMORY_BYTES) / 2, 0, bytes);
    if (info->table_kb != INFO_UNSET)
        bytes = number_clamp(info->table_kb * KB_BYTES, 0, bytes);
    if (search->table_bytes != (size_t)bytes)
        search_free(search);
    search->table_bytes = (size_t)bytes;
    search->depth = (int)number_clamp(info->depth, 0, INT32_MAX);
    if (info->threads > 0)
        search->helpers = (int)number_clamp(info->threads, 1, MAX_THREADS) - 1;
}
