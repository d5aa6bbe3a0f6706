#include "client/config/progress.h"

#include <stdio.h>
#include <string.h>

#include "client/config/strength.h"
#include "common/base/number.h"
#include "common/protocol/line.h"
#include "common/protocol/protocol.h"

enum {
    FIRST_PUZZLES = 6,
    LEVEL_STEP = 20, /* up; down is twice that */
    MOST_FIRST_GRADE = 7,
    MAX_LEVEL_OF_PUZZLES = (MAX_GRADE + 1) * LEVELS_A_GRADE - 1,
};

struct word {
    char text[sizeof "puzzles-freestyle-2147483648"];
};

static struct word numbered(const char *prefix, int number)
{
    struct word word;
    snprintf(word.text, sizeof word.text, "%s%d", prefix, number);
    return word;
}

bool progress_has_learnt(int lesson)
{
    return line_has_item(profile_get("lessons").text, numbered("", lesson).text);
}

void progress_note_learnt(int lesson)
{
    if (progress_has_learnt(lesson))
        return;
    struct buffer list = {0};
    buffer_add(&list, profile_get("lessons").text);
    line_add_item(&list, numbered("", lesson).text);
    profile_set("lessons", list.bytes);
    buffer_free(&list);
}

static struct word key_of(enum rule rule)
{
    struct word key;
    snprintf(key.text, sizeof key.text, "puzzles-%s", RULE_NAMES[rule]);
    return key;
}

/* Room is left for counting on. */
static void read_count(char **rest, int *count)
{
    number_parse_int(strsep(rest, " "), 0, INT32_MAX - 1, count);
}

struct puzzle_progress progress_get(enum rule rule)
{
    int grade = 1 + (MOST_FIRST_GRADE - 1) * strength_get().skill / MAX_SKILL;
    struct puzzle_progress progress = {.level = grade * LEVELS_A_GRADE};
    struct profile_value value = profile_get(key_of(rule).text);
    char *rest = value.text;
    number_parse_int(strsep(&rest, " "), LEVELS_A_GRADE, MAX_LEVEL_OF_PUZZLES, &progress.level);
    read_count(&rest, &progress.tried);
    read_count(&rest, &progress.solved);
    for (grade = 1; grade <= MAX_GRADE; grade++)
        read_count(&rest, &progress.seen[grade]);
    return progress;
}

void progress_set(enum rule rule, const struct puzzle_progress *progress)
{
    struct buffer text = {0};
    buffer_printf(&text, "%d %d %d", progress->level, progress->tried, progress->solved);
    for (int grade = 1; grade <= MAX_GRADE; grade++)
        buffer_printf(&text, " %d", progress->seen[grade]);
    profile_set(key_of(rule).text, text.bytes);
    buffer_free(&text);
}

void progress_score(struct puzzle_progress *progress, bool is_solved)
{
    int step = progress->tried < FIRST_PUZZLES ? LEVELS_A_GRADE
               : is_solved                     ? LEVEL_STEP
                                               : 2 * LEVEL_STEP;
    progress->level = (int)number_clamp(progress->level + (is_solved ? step : -step),
                                        LEVELS_A_GRADE, MAX_LEVEL_OF_PUZZLES);
    progress->tried++;
    progress->solved += is_solved;
}

struct profile_value progress_get_game(int place)
{
    return profile_get(numbered("played-", place).text);
}

void progress_drop_game(int place)
{
    profile_set(numbered("played-", place).text, "");
}

void progress_keep_game(const char *game)
{
    int last = 0;
    number_parse_int(profile_get("played-last").text, 0, MAX_KEPT_GAMES - 1, &last);
    int chosen = (last + 1) % MAX_KEPT_GAMES;
    for (int i = MAX_KEPT_GAMES; i > 0; i--) {
        struct profile_value kept = progress_get_game((last + i) % MAX_KEPT_GAMES);
        if (strcmp(kept.text, game) == 0)
            return;
        if (!*kept.text)
            chosen = (last + i) % MAX_KEPT_GAMES;
    }
    profile_set(numbered("played-", chosen).text, game);
    profile_set("played-last", numbered("", chosen).text);
}
