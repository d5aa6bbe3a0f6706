/* Stepping through a game, having it reviewed, and playing on from it. */
#include <string.h>

#include "client/app/commands/connect.h"
#include "client/app/commands/create.h"
#include "client/app/commands/opponent.h"
#include "client/app/commands/play.h"
#include "client/app/commands/records.h"
#include "client/app/commands/table.h"
#include "client/study/annotate.h"
#include "client/study/diagram.h"
#include "common/base/number.h"
#include "common/protocol/protocol.h"

/* Goes that many times the arguments' number of moves from the one on show; for 0, to that move. */
static bool step(struct command *command, int direction, struct problem *problem)
{
    struct view *view = &command->app->view;
    int moves = 1;
    if (*command->arguments && !number_parse_int(command->arguments, 0, INT32_MAX, &moves))
        return refuse(problem, ERROR_SYNTAX, "\"%s\" is not a number of moves", command->arguments);
    if (!view_study(view))
        view_go_to(view, direction ? view_ply(view) + (int64_t)direction * moves : moves);
    else if (direction)
        study_step(view_study(view), (int64_t)direction * moves);
    else
        study_go_to_move(view_study(view), moves);
    return true;
}

static bool step_forward(struct command *command, struct problem *problem)
{
    return step(command, 1, problem);
}

static bool step_back(struct command *command, struct problem *problem)
{
    return step(command, -1, problem);
}

static bool go_to_move(struct command *command, struct problem *problem)
{
    return step(command, 0, problem);
}

static bool go_live(struct command *command, struct problem *problem)
{
    (void)problem;
    struct view *view = &command->app->view;
    if (view_study(view))
        study_step(view_study(view), INT32_MAX);
    else
        view->ply = view->lobby || view->exercise ? LIVE : view_shown(view)->ply;
    return true;
}

static bool begin_review(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    const struct ok_message *ok = &command->reply->ok;
    if (!view_shown(view))
        return refuse(problem, ERROR_NOT_FOUND, "the game has gone");
    review_init(&view->model->review, ok->review, lobby_setup_count(view_shown(view)),
                ok->positions);
    view_go_to(view, view_ply(view));
    if (view_study(view))
        view_study(view)->reviewed_end = study_line_end(view_study(view));
    return true;
}

static bool explain_refusal(struct command *command, struct problem *problem)
{
    (void)command;
    return command_blame_age(problem, "review a game that starts from a diagram");
}

/* The arguments have become the position. */
static bool request_review(struct command *command, struct problem *problem)
{
    command->otherwise = explain_refusal;
    return command_request(command, begin_review, problem, "REVIEW %s", command->arguments);
}

static bool review_game(struct command *command, struct problem *problem)
{
    const struct view *view = &command->app->view;
    const struct lobby *lobby = view_shown(view);
    if (lobby->settings.rules.players != MIN_PLAYERS || lobby->ply == lobby_setup_count(lobby))
        return refuse(problem, ERROR_ILLEGAL, "a review needs two players and some moves");
    if (view->lobby && lobby->my_seats && lobby->state == LOBBY_PLAYING)
        return refuse(problem, ERROR_ILLEGAL,
                      "a review comes after the game; until then there is /hint");
    struct buffer position = {0};
    bool is_written = lobby_write_position(&position, lobby, lobby->ply, problem);
    command_set_arguments(command, position.bytes);
    buffer_free(&position);
    return is_written && connect_if_need_be(command, request_review, problem);
}

static bool cancel_review(struct command *command, struct problem *problem)
{
    struct app *app = command->app;
    if (!review_is_running(&app->model.review))
        return refuse(problem, ERROR_ILLEGAL, "no review is running");
    review_free(&app->model.review);
    analysis_free(&app->model.analysis); /* CANCEL stops that too, so it is asked for again */
    frontend_note(&app->frontend, NOTE_ANSWER, "The review is stopped.");
    return command_send(command, problem, "CANCEL");
}

/* A review shows the position before the move, and a study the one after, which has the comment. */
static bool find_mistake(struct view *view)
{
    const struct review *review = &view->model->review;
    struct study *study = view_study(view);
    if (study && annotate_next_mistake(study) != NO_NODE) {
        study_go_to(study, annotate_next_mistake(study));
        return true;
    }
    for (int i = 1; review->is_complete && i <= review->count; i++) {
        int ply = (view_ply(view) + i) % review->count;
        if (review_is_mistake(review, ply)) {
            view_go_to(view, ply);
            return true;
        }
    }
    return false;
}

static bool go_to_mistake(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    if (find_mistake(view))
        return true;
    if (view_study(view))
        return refuse(problem, ERROR_NOT_FOUND, "no /review has found a mistake in this line");
    if (!view->model->review.is_complete)
        return refuse(problem, ERROR_ILLEGAL, "that needs a finished /review");
    frontend_note(view->frontend, NOTE_ANSWER, "The review found no mistake.");
    return true;
}

/* An AI's name says which it is, in a record too. An outside engine is only on its own server. */
static void write_same_ai(struct buffer *out, const struct view *view)
{
    size_t prefix = strlen(AI_NAME_PREFIX);
    size_t skill_prefix = strlen(AI_SKILL_PREFIX);
    for (int seat = 1; seat <= MAX_PLAYERS; seat++) {
        const char *name = view_shown(view)->seats[seat].name;
        const char *which = strncmp(name, AI_NAME_PREFIX, prefix) == 0 ? name + prefix : NULL;
        int level;
        if (number_parse_int(which, MIN_LEVEL, MAX_LEVEL, &level))
            buffer_printf(out, "level=%d", level);
        else if (which && strncmp(name, AI_SKILL_PREFIX, skill_prefix) == 0 &&
                 number_parse_int(name + skill_prefix, MIN_SKILL, MAX_SKILL, &level))
            buffer_printf(out, "skill=%d", level);
        else if (which && view->lobby)
            buffer_printf(out, "engine=%s", which);
        if (out->length > 0)
            return;
    }
}

static bool play_on(struct command *command, struct problem *problem)
{
    const struct view *view = &command->app->view;
    const struct lobby *lobby = view_shown(view);
    const struct rules *rules = &lobby->settings.rules;
    int players = rules->players;
    if (view->lobby && lobby_forbids_help(lobby) && lobby->state == LOBBY_PLAYING)
        return refuse(problem, ERROR_DENIED, "not while a %s game is running",
                      lobby->settings.rated ? "rated" : "tournament");
    struct game game;
    lobby_game_at(lobby, view_ply(view), &game);
    struct buffer text = {0};
    if (!*command->arguments)
        write_same_ai(&text, view);
    /* Seat 1 is the user's, and is to hold the colour whose turn it is. */
    buffer_printf(&text, "%s%s size=%dx%d k=%d players=%d first=%d",
                  play_level_key(command->arguments), command->arguments, rules->width,
                  rules->height, rules->k, players,
                  (players + 1 - game_turn(&game).color) % players + 1);
    bool is_sound = options_parse_text(&command->options, MODE_AI, text.bytes, problem);
    options_set(&command->options, OPTION_RULE, lobby_rule_name(lobby));
    buffer_clear(&text);
    is_sound = is_sound && diagram_write_position(&text, &game, problem);
    game_free(&game);
    if (is_sound)
        create_prepare_from(command, buffer_text(&text));
    buffer_free(&text);
    return is_sound && connect_if_need_be(command, create_lobby, problem);
}

static bool retry(struct command *command, struct problem *problem)
{
    struct view *view = &command->app->view;
    struct study *study = view_study(view);
    bool is_there = study ? annotate_is_mistake(&study->record.tree, study_node(study))
                          : review_is_mistake(&view->model->review, view_ply(view));
    if (!is_there && !find_mistake(view))
        return refuse(problem, ERROR_ILLEGAL, "that needs a mistake, which /review finds");
    if (study)
        study_step(study, -1);
    view_follow_study(view);
    return play_on(command, problem);
}

/* With no board, it is the command line's play. */
static bool play(struct command *command, struct problem *problem)
{
    return (view_shown(&command->app->view) ? play_on : opponent_seek)(command, problem);
}

const struct command_row REVIEW_COMMANDS[] = {
    {"next", "[N]", NEEDS_BOARD, step_forward, .help = "step forward", OPEN_TO_GUESTS},
    {"back", "[N]", NEEDS_BOARD, step_back, .help = "step back", OPEN_TO_GUESTS},
    {"go", "N", NEEDS_BOARD, go_to_move, .help = "show the position after move N", OPEN_TO_GUESTS},
    {"live", "", NEEDS_BOARD, go_live, .help = "go to the latest move", OPEN_TO_GUESTS},
    {"review", "", NEEDS_BOARD, review_game, .help = "have the AI judge every move",
     OPEN_TO_GUESTS},
    {"mistake", "", NEEDS_BOARD, go_to_mistake, .help = "go to the review's next mistake",
     OPEN_TO_GUESTS},
    {"retry", "[LEVEL]", NEEDS_BOARD, retry, .help = "play on from just before that mistake",
     OPEN_TO_GUESTS},
    {"cancel", "", NEEDS_NOTHING, cancel_review, .help = "stop the review", OPEN_TO_GUESTS},
    {"play", "[LEVEL]", NEEDS_NOTHING, play,
     .help = "play on from here against the AI; at the menu, /seek", OPEN_TO_GUESTS},
    {"replay", "[FILE|GAME]", NEEDS_NOTHING, records_replay, .help = "open a saved or past game",
     OPEN_TO_GUESTS},
    {0},
};
