#include "server/engine/match/openings.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/game/referee.h"
#include "common/record/reader.h"
#include "common/text/source.h"
#include "server/engine/opening_play.h"

enum { PROPOSING_LEVEL = 3 };

static bool read_opening(const char *text, size_t length, const struct rules *rules,
                         struct points *moves, struct problem *problem)
{
    struct record_options options = record_options_from_rules(rules);
    struct record record;
    if (!record_read(text, length, &options, &record, problem))
        return false;
    bool is_good = game_is_over(&record.game)
                       ? refuse(problem, ERROR_NOT_PLAYING, "the opening ends the game")
                       : record_moves(&record, -1, moves, problem);
    record_free(&record);
    return is_good;
}

static void add_opening(struct openings *openings, struct points moves)
{
    openings->items = memory_resize(openings->items, (size_t)openings->count + 1, sizeof moves);
    openings->items[openings->count++] = moves;
    for (int i = 0; i < moves.count; i++) {
        int index = moves.items[i].y * MAX_SIDE + moves.items[i].x;
        openings->fingerprint =
            random_next(&(struct random){openings->fingerprint + (uint64_t)index});
    }
}

/* The reader was given a single line, so the number that it names is not the file's. */
static const char *without_line_number(const char *sentence)
{
    static const char PREFIX[] = "line 1: ";
    return strncmp(sentence, PREFIX, strlen(PREFIX)) == 0 ? sentence + strlen(PREFIX) : sentence;
}

bool openings_read(struct openings *openings, const struct buffer *content,
                   const struct rules *rules, struct problem *problem)
{
    struct source source;
    source_init(&source, buffer_text(content), content->length);
    struct buffer line = {0};
    bool is_good = true;
    for (const char *place; is_good && (place = source_take_line(&source, &line));) {
        size_t length = strcspn(line.bytes, "#");
        struct points moves;
        if (length == 0)
            continue;
        is_good = read_opening(line.bytes, length, rules, &moves, problem);
        if (is_good)
            add_opening(openings, moves);
        else if (openings->count == 0 && problem->code == ERROR_NOT_FOUND)
            is_good = true; /* a title */
        else
            problem_describe(problem, problem->code, "line %d: %s", source_line_at(&source, place),
                             without_line_number(problem->text));
    }
    buffer_free(&line);
    source_free(&source);
    return is_good &&
           (openings->count > 0 || refuse(problem, ERROR_NOT_FOUND, "it has no opening"));
}

void openings_free(struct openings *openings)
{
    for (int i = 0; i < openings->count; i++)
        points_free(&openings->items[i]);
    free(openings->items);
    *openings = (struct openings){0};
}

/* Three stones, as the engine would propose them for a swap. None on a board too small for that. */
static void make_up(struct game *game, struct random random)
{
    struct problem ignored;
    if (!opening_check(OPENING_SWAP, &game->board.rules, &ignored))
        return;
    struct game proposal;
    game_init(&proposal, &game->board.rules, OPENING_SWAP, NULL);
    struct limits limits = limits_start(0, 0, NULL);
    while (game_turn(&proposal).kind == ACTION_MOVE) {
        struct action action = opening_play_act(&proposal, PROPOSING_LEVEL,
                                                (struct random){random_next(&random)}, &limits);
        referee_play(&proposal, action, &ignored);
        referee_play(game, action, &ignored);
    }
    game_free(&proposal);
}

void openings_open(const struct openings *openings, const struct rules *rules, int pair,
                   uint64_t seed, struct game *game)
{
    game_init(game, rules, OPENING_FREE, NULL);
    if (openings->count == 0) {
        make_up(game, (struct random){random_next(&(struct random){seed}) + (uint64_t)pair});
        return;
    }
    const struct points *moves = &openings->items[pair % openings->count];
    struct problem ignored;
    for (int i = 0; i < moves->count; i++)
        referee_play(game, action_move(moves->items[i]), &ignored);
}
