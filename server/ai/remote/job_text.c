#include "server/ai/remote/job_text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/game/referee.h"
#include "common/protocol/action_codec.h"
#include "common/protocol/protocol.h"
#include "common/protocol/settings.h"

static const char KEYS[] =
    RULES_KEYS " " DIAGRAM_KEYS " opening colors out actions ms beat clock level skill exact seed "
               "ply next outlook " AI_QUESTION_KEYS;

static const char *const VERBS[] = {[AI_PLAY] = "PLAY",
                                    [AI_HINT] = "HINT",
                                    [AI_DRAW] = "DRAW",
                                    [AI_REVIEW] = "REVIEW",
                                    [AI_ANALYSE] = "ANALYSE"};

/* All that a review asks of the next position's chance is whether it was proved. */
enum outlook { OUTLOOK_LOST, OUTLOOK_OPEN, OUTLOOK_WON, OUTLOOK_COUNT };
static const char *const OUTLOOK_NAMES[OUTLOOK_COUNT] = {"lost", "open", "won"};
static const double OUTLOOK_CHANCES[OUTLOOK_COUNT] = {0, 0.5, 1};

static void write_game(struct buffer *out, const struct game *game)
{
    const struct rules *rules = &game->board.rules;
    buffer_printf(
        out, " rule=%s size=%dx%d k=%d players=%d opening=%s colors=", RULE_NAMES[rules->rule],
        rules->width, rules->height, rules->k, rules->players, OPENING_NAMES[game->opening]);
    struct numbers colors = colors_encode(game->first_seats, rules->players);
    numbers_write(out, &colors);
    int seats_out = 0;
    for (int seat = 1; seat <= rules->players; seat++)
        seats_out |= game->out[seat] << (seat - 1);
    setup_write_diagram(out, game);
    buffer_printf(out, " out=%d actions=", seats_out);
    for (int i = game->setup_count; i < game->action_count; i++) {
        struct action action = game_action(game, i);
        buffer_printf(out, "%s%d:", i > game->setup_count ? "/" : "", action.seat);
        action_write_word(out, &action);
    }
}

static void write_review(struct buffer *out, const struct review *review)
{
    double chance = review->answer_chance;
    enum outlook outlook = chance == 0 ? OUTLOOK_LOST : chance == 1 ? OUTLOOK_WON : OUTLOOK_OPEN;
    buffer_printf(out, " ply=%d next=%s outlook=%s", review->ply, point_name(review->answer).text,
                  OUTLOOK_NAMES[outlook]);
}

static void write_question(struct buffer *out, const struct ai_question *question)
{
    if (question->only_count > 0) {
        buffer_add(out, " only=");
        points_write(out, question->only, question->only_count);
    } else if (question->offers > 0) {
        buffer_printf(out, " offers=%d", question->offers);
    } else {
        buffer_printf(out, " lines=%d", question->lines);
    }
}

void job_text_write(struct buffer *out, const struct ai_job *job, struct job_options options)
{
    const struct ai_player *player = &job->request.player;
    buffer_printf(out, "%s ms=%" PRId64 " beat=%d clock=%s", VERBS[job->request.kind], job->want_ms,
                  options.beat_ms, options.is_on_clock ? "yes" : "no");
    if (job->request.kind == AI_PLAY)
        buffer_printf(out, " level=%d exact=%d seed=%" PRId64, player->level, player->exact,
                      (int64_t)player->seed);
    if (job->request.kind == AI_PLAY && player->skill)
        buffer_printf(out, " skill=%d", player->skill);
    if (job->request.kind == AI_REVIEW)
        write_review(out, &job->review);
    if (job->request.kind == AI_ANALYSE)
        write_question(out, &job->request.question);
    write_game(out, &job->game);
}

static bool is_among(int seats, int seat)
{
    return seats >> (seat - 1) & 1;
}

/* When a seat dropped out is not written: it shows in the first turn that the seat did not take. */
static bool reach_turn_of(struct game *game, int seat, int seats_out, struct problem *problem)
{
    for (int due; (due = game_turn(game).seat) != seat; game->out[due] = true)
        if (!is_among(seats_out, due) || game->out[due])
            return refuse(problem, ERROR_NOT_YOUR_TURN, "it is not seat %d's turn", seat);
    return true;
}

static bool replay_action(struct game *game, char *text, int seats_out, struct problem *problem)
{
    int seat;
    struct action action;
    if (!number_parse_int(strsep(&text, ":"), 1, game->board.rules.players, &seat))
        return refuse(problem, ERROR_SYNTAX, "it has no seat");
    return reach_turn_of(game, seat, seats_out, problem) &&
           action_parse_word(text, turn_answer(game), &action, problem) &&
           referee_play(game, action, problem);
}

static bool replay(struct game *game, const char *actions, int seats_out, struct problem *problem)
{
    char *copy = memory_copy_text(actions ? actions : "");
    bool is_legal = true;
    for (char *rest = *copy ? copy : NULL; rest && is_legal;)
        is_legal = replay_action(game, strsep(&rest, "/"), seats_out, problem);
    free(copy);
    if (!is_legal)
        return refuse(problem, problem->code, "action %d: %s", game->action_count + 1,
                      problem->text);
    for (int seat = 1; seat <= game->board.rules.players; seat++)
        game->out[seat] = is_among(seats_out, seat);
    return game_seats_left(game) >= MIN_PLAYERS ||
           refuse(problem, ERROR_NOT_PLAYING, "too few players are left");
}

/* The game starts zeroed, and must be freed even if this fails. */
static bool read_game(const struct line *line, struct game *game, struct problem *problem)
{
    struct rules rules;
    int opening = OPENING_FREE;
    int seats[MAX_PLAYERS + 1];
    int seats_out = 0;
    if (!settings_read_rules(line, &rules, problem) ||
        !line_read_keyword(line, "opening", OPENING_NAMES, OPENING_COUNT, &opening, problem) ||
        !opening_check((enum opening)opening, &rules, problem) ||
        !colors_parse(line_value(line, "colors"), rules.players, seats, problem) ||
        !line_read_int(line, "out", 0, (1 << rules.players) - 1, &seats_out, problem))
        return false;
    game_init(game, &rules, (enum opening)opening, seats);
    struct setup setup;
    struct points stones;
    bool is_set_up =
        setup_read(line, &setup, &stones, problem) && setup_play(game, &setup, &stones, problem);
    points_free(&stones);
    return is_set_up && replay(game, line_value(line, "actions"), seats_out, problem);
}

static bool read_request(const struct line *line, struct ai_request *request,
                         struct problem *problem)
{
    int kind = words_find(VERBS, COUNT_OF(VERBS), line->verb);
    if (kind < 0)
        return refuse(problem, ERROR_UNKNOWN_COMMAND, "unknown task \"%s\"", line->verb);
    struct ai_player *player = &request->player;
    int64_t seed = 0;
    player->level = MAX_LEVEL;
    if (!line_check_keys(line, KEYS, problem) ||
        !line_read_int(line, "level", MIN_LEVEL, MAX_LEVEL, &player->level, problem) ||
        !line_read_int(line, "skill", MIN_SKILL, MAX_SKILL, &player->skill, problem) ||
        !line_read_int(line, "exact", 0, MAX_EXACT, &player->exact, problem) ||
        !line_read_number(line, "seed", INT64_MIN, INT64_MAX, &seed, problem))
        return false;
    request->kind = (enum ai_request_kind)kind;
    player->seed = (uint64_t)seed;
    return true;
}

static bool read_times(const struct line *line, struct ai_job *job, struct job_options *options,
                       struct problem *problem)
{
    int least_ms = job->want_ms > 0; /* a level that is timed would never end without a time */
    *options = (struct job_options){.beat_ms = MAX_BEAT_MS};
    return line_read_number(line, "ms", least_ms, INT32_MAX, &job->want_ms, problem) &&
           line_read_int(line, "beat", MIN_BEAT_MS, MAX_BEAT_MS, &options->beat_ms, problem) &&
           line_read_flag(line, "clock", &options->is_on_clock, problem);
}

static bool read_review(const struct line *line, struct ai_job *job, struct problem *problem)
{
    struct review *review = &job->review;
    const struct rules *rules = &job->game.board.rules;
    int outlook = OUTLOOK_OPEN;
    if (rules->players != 2 || job->game.opening != OPENING_FREE)
        return refuse(problem, ERROR_BAD_OPTION, "a review is of two players and no opening");
    if (!line_read_int(line, "ply", 0, job->game.ply, &review->ply, problem) ||
        !line_read_keyword(line, "outlook", OUTLOOK_NAMES, OUTLOOK_COUNT, &outlook, problem))
        return false;
    review->answer_chance = OUTLOOK_CHANCES[outlook];
    return point_parse(line_value(line, "next"), &review->answer) ||
           refuse(problem, ERROR_SYNTAX, "next must be a point");
}

/* The review plays the next position's best move, unless that position is decided. */
static bool check_next(const struct ai_job *job, struct problem *problem)
{
    const struct review *review = &job->review;
    if (review->ply == job->game.ply || review->answer_chance != OUTLOOK_CHANCES[OUTLOOK_OPEN] ||
        point_is_pass(review->answer))
        return true;
    struct game next;
    review_rewind(&(struct review){.ply = review->ply + 1}, &job->game, &next);
    if (next.ply == job->game.ply)
        next.outcome = job->game.outcome;
    bool is_open = referee_play(&next, action_move(review->answer), problem) &&
                   (next.outcome.winner == NO_SEAT ||
                    refuse(problem, ERROR_ILLEGAL, "next ends a game that is said to be open"));
    game_free(&next);
    return is_open;
}

static bool read_question(const struct line *line, struct ai_job *job, struct problem *problem)
{
    if (job->request.kind == AI_REVIEW) {
        if (!read_review(line, job, problem) || !check_next(job, problem))
            return false;
    } else if (game_is_over(&job->game)) {
        return refuse(problem, ERROR_NOT_PLAYING, "the game is over");
    }
    if (job->request.kind == AI_HINT && game_turn(&job->game).kind != ACTION_MOVE)
        return refuse(problem, ERROR_ILLEGAL, "hints are for moves");
    if (job->request.kind == AI_ANALYSE &&
        !ai_question_read(line, &job->game, &job->request.question, problem))
        return false;
    return ai_job_can_be_offloaded(job) ||
           refuse(problem, ERROR_ILLEGAL, "there is nothing to search");
}

struct ai_job *job_text_read(char *bytes, size_t length, struct job_options *options,
                             struct problem *problem)
{
    struct line line;
    struct game game = {0};
    struct ai_request request = {.game = &game};
    struct ai_job *job = NULL;
    if (line_parse(&line, bytes, length, problem) && read_request(&line, &request, problem) &&
        read_game(&line, &game, problem))
        job = ai_job_new(&request, 1);
    game_free(&game);
    if (!job || (read_times(&line, job, options, problem) && read_question(&line, job, problem)))
        return job;
    ai_job_free(job);
    return NULL;
}
