#include "client/app/practice.h"

#include <string.h>

#include "client/config/progress.h"
#include "client/present/teaching.h"

/* A puzzle counts once: at the first slip, or when it is solved without one. */
static void note_progress(struct exercise *exercise, enum rule rule)
{
    if (exercise->source == FROM_LESSONS && exercise->is_solved)
        progress_note_learnt(exercise->number);
    if (exercise->is_scored || !(exercise->is_solved || exercise->has_slipped))
        return;
    exercise->is_scored = true;
    if (exercise->source == FROM_OWN_GAME && exercise->is_solved)
        progress_drop_game(exercise->number);
    if (exercise->source != FROM_PUZZLES || exercise->grade)
        return;
    struct puzzle_progress progress = progress_get(rule);
    progress_score(&progress, exercise->is_solved);
    progress_set(rule, &progress);
}

static void tell_progress(struct exercise *exercise, enum rule rule)
{
    struct puzzle_progress progress = progress_get(rule);
    buffer_clear(&exercise->moral);
    buffer_printf(&exercise->moral,
                  "You have solved %d of %d at the first try. Your grade is %d.%d.",
                  progress.solved, progress.tried, progress.level / LEVELS_A_GRADE,
                  progress.level % LEVELS_A_GRADE / 10);
}

void practice_take_answer(struct view *view, const struct tried_message *told)
{
    struct exercise *exercise = view->exercise;
    struct lobby *lobby = view->record;
    teaching_explain_answer(exercise, lobby, told);
    exercise_take_answer(exercise, lobby, told);
    note_progress(exercise, lobby->settings.rules.rule);
    if (exercise->is_solved && exercise->source == FROM_PUZZLES && !exercise->grade)
        tell_progress(exercise, lobby->settings.rules.rule);
}

/* Of a long game, as much is kept as the profile holds. */
void practice_keep_game(const struct lobby *lobby)
{
    enum { MOST_PLIES = PROFILE_VALUE_BYTES / (sizeof "a1," - 1) };
    int seat = lobby_my_seat(lobby);
    if (seat == NO_SEAT || lobby->settings.rules.players != MIN_PLAYERS ||
        !lobby_can_be_drawn(lobby))
        return;
    struct buffer game = {0};
    for (int ply = lobby->ply < MOST_PLIES ? lobby->ply : MOST_PLIES;
         ply > lobby_setup_count(lobby); ply--) {
        buffer_clear(&game);
        buffer_printf(&game, "color=%d ", lobby_color_of(lobby, seat));
        if (lobby_write_position(&game, lobby, ply, &(struct problem){0}) &&
            game.length < PROFILE_VALUE_BYTES - 1) {
            progress_keep_game(game.bytes);
            break;
        }
    }
    buffer_free(&game);
}
