#include "client/model/exercise.h"

#include <stdlib.h>

#include "common/protocol/action_codec.h"
#include "common/text/text.h"

void exercise_delete(struct exercise *exercise)
{
    if (!exercise)
        return;
    buffer_free(&exercise->title);
    buffer_free(&exercise->task);
    buffer_free(&exercise->moral);
    buffer_free(&exercise->reason);
    buffer_free(&exercise->remark);
    free(exercise);
}

static int opponent_of(const struct exercise *exercise)
{
    return BLACK + WHITE - exercise->color;
}

/* Here a colour and its seat have the same number. */
static void add_move(struct lobby *lobby, struct point at)
{
    int color = lobby_color_after(lobby, lobby->ply);
    lobby_add_move(lobby, (struct move){at, color, color});
}

static void give_turn(struct exercise *exercise, struct lobby *lobby)
{
    struct game game;
    struct buffer options = {0};
    lobby_game_at(lobby, lobby->ply, &game);
    struct message turn = turn_encode(&game, &options);
    turn.turn.number = lobby->ply + 1;
    turn.turn.options = buffer_text(&options);
    lobby->state = LOBBY_PLAYING;
    lobby_take_event(lobby, &turn, 0);
    exercise->ply_to_try = lobby->ply;
    message_free(&turn);
    buffer_free(&options);
    game_free(&game);
}

static bool read_position(struct buffer *text, int moves, struct lobby *lobby,
                          struct problem *problem)
{
    struct settings *settings = &lobby->settings;
    struct line line;
    if (!line_parse_arguments(&line, text->bytes, text->length, problem) ||
        !settings_read_rules(&line, &settings->rules, problem))
        return false;
    struct points all;
    struct game game;
    game_init(&game, &settings->rules, OPENING_FREE, NULL);
    bool is_sound = setup_read(&line, &settings->setup, &all, problem);
    if (moves < all.count - setup_count(&settings->setup))
        all.count = setup_count(&settings->setup) + moves;
    is_sound = is_sound && setup_play(&game, &settings->setup, &all, problem) &&
               ((settings->rules.players == MIN_PLAYERS && !game_is_over(&game)) ||
                refuse(problem, ERROR_BAD_OPTION, "that is no position to solve"));
    lobby_clear_game(lobby);
    for (const struct past_action *move = game.actions;
         is_sound && move < game.actions + game.action_count; move++)
        lobby_add_move(lobby, (struct move){move->at, move->color, move->color});
    points_free(&all);
    game_free(&game);
    return is_sound;
}

struct lobby *exercise_open(struct exercise *exercise, const char *position, int moves,
                            const char *name, struct problem *problem)
{
    struct lobby *lobby = lobby_new(0);
    struct buffer text = {0};
    buffer_printf(&text, " %s", position);
    bool is_sound = read_position(&text, moves, lobby, problem);
    buffer_free(&text);
    if (!is_sound) {
        lobby_delete(lobby);
        return NULL;
    }
    exercise->color = lobby_color_after(lobby, lobby->ply);
    exercise->first_ply = lobby->ply;
    lobby->my_seats = seat_bit(exercise->color);
    lobby->seats[opponent_of(exercise)].kind = SEAT_AI;
    lobby->seats[exercise->color].kind = SEAT_HUMAN;
    text_copy(lobby->seats[exercise->color].name, NAME_BYTES, name);
    text_copy(lobby->seats[opponent_of(exercise)].name, NAME_BYTES, "computer");
    give_turn(exercise, lobby);
    return lobby;
}

void exercise_play(const struct exercise *exercise, struct lobby *lobby, struct point at)
{
    add_move(lobby, at);
    lobby_clear_due(lobby);
    lobby->due.seat = opponent_of(exercise);
}

/* As a hint, which is drawn on the board: one point, or a forced win's numbered steps. */
static void show_line(struct lobby *lobby, struct points line, bool is_win)
{
    if (line.count == 0)
        return;
    struct hint_message hint = {lobby->due.number, line.items[0],
                                .win = is_win ? line : (struct points){0}};
    lobby_take_event(lobby, &(struct message){MESSAGE_HINT, .hint = hint}, 0);
}

void exercise_take_answer(struct exercise *exercise, struct lobby *lobby,
                          const struct tried_message *told)
{
    int result = told->result.index;
    exercise->version++;
    exercise->is_solved = result == ATTEMPT_SOLVED;
    exercise->has_slipped |= result != ATTEMPT_SOLVED && result != ATTEMPT_RIGHT;
    if (result == ATTEMPT_SHOWN) {
        show_line(lobby, told->line, false);
        return;
    }
    if (result == ATTEMPT_SOLVED) {
        struct end_message end = {keyword_of(exercise->color), keyword_of(END_LINE),
                                  .line = told->line};
        lobby_take_event(lobby, &(struct message){MESSAGE_END, .end = end}, 0);
        return;
    }
    lobby->state = LOBBY_OVER;
    if (result == ATTEMPT_LOSES)
        show_line(lobby, told->line, true);
    else if (told->line.count > 0)
        add_move(lobby, told->line.items[0]);
    if (result == ATTEMPT_RIGHT)
        give_turn(exercise, lobby);
}

void exercise_retry(struct exercise *exercise, struct lobby *lobby)
{
    bool takes_back = lobby->ply > exercise->ply_to_try && !exercise->is_solved;
    int ply = takes_back ? exercise->ply_to_try : exercise->first_ply;
    lobby->outcome = (struct outcome){0};
    lobby_take_event(lobby, &(struct message){MESSAGE_UNDO, .undone_to_ply = ply}, 0);
    exercise->version++;
    exercise->is_solved = false;
    buffer_clear(&exercise->remark);
    give_turn(exercise, lobby);
}
