/* Lessons and puzzles. The server keeps nothing about who is where: each TRY brings its position.
 */
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/game/referee.h"
#include "server/command/analysis.h"
#include "server/exercise/lessons.h"
#include "server/exercise/puzzles.h"

static void answer_exercise(struct session *session, struct exercise_message exercise,
                            const char *position)
{
    session_answer_row(session,
                       &(struct message){MESSAGE_EXERCISE, .text = position, .exercise = exercise});
}

static bool run_lesson(const struct command_request *request)
{
    const char *word = request->line->words[0];
    int number;
    if (word && !number_parse_int(word, 1, LESSON_COUNT, &number))
        return refuse(request->problem, ERROR_NOT_FOUND, "the lessons are numbered 1 to %d",
                      LESSON_COUNT);
    struct buffer text = {0};
    if (word) {
        const struct lesson *lesson = &LESSONS[number - 1];
        struct exercise_message told = {number, LESSON_COUNT, keyword_of(lesson->goal),
                                        .kind = keyword_of(UNKNOWN_KEYWORD)};
        answer_exercise(request->session, told, lesson->position);
        buffer_printf(&text, "%s\n%s\n%s\n", lesson->title, lesson->task, lesson->moral);
    }
    for (int i = 0; !word && i < LESSON_COUNT; i++)
        buffer_printf(&text, "%s\n", LESSONS[i].title);
    session_answer_text(request->session, text.bytes);
    buffer_free(&text);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_LESSON = {
    .verb = "LESSON",
    .run = run_lesson,
    .access = FOR_PLAYERS,
    .words = {WORD_OPTIONAL_ANY},
    .keys = "",
    .usage = "[number]",
    .help = "List the lessons, or get one.",
};

static bool run_puzzle(const struct command_request *request)
{
    enum rule rule = RULE_FREESTYLE;
    int grade = 1;
    int skip = 0;
    if (!settings_read_rule(request->line, &rule, request->problem) ||
        !line_read_int(request->line, "grade", 1, MAX_GRADE, &grade, request->problem) ||
        !line_read_int(request->line, "skip", 0, INT32_MAX, &skip, request->problem))
        return false;
    int index = puzzles_find(rule, grade, skip);
    if (index < 0)
        return refuse(request->problem, ERROR_NOT_FOUND,
                      "there are puzzles for freestyle and renju, but none for %s",
                      RULE_NAMES[rule]);
    const char *line = PUZZLES[index];
    struct puzzle puzzle = puzzle_read(line);
    struct exercise_message told = {
        index + 1,    PUZZLE_COUNT, keyword_of(GOAL_WIN), keyword_of(puzzle.kind),
        puzzle.plies, grade};
    struct buffer position = {0};
    puzzle_write_position(&position, line);
    answer_exercise(request->session, told, position.bytes);
    buffer_free(&position);
    session_ok(request->session);
    return true;
}

const struct command COMMAND_PUZZLE = {
    .verb = "PUZZLE",
    .run = run_puzzle,
    .access = FOR_PLAYERS,
    .keys = "rule grade skip",
    .usage = "[rule=freestyle|renju] [grade=1] [skip=0]",
    .help = "Get a position with a forced win to find.",
};

static void reply(void *context, const struct ai_answer *answer, const struct message *row)
{
    struct session *session = context;
    analysis_finish(session, &session->attempt);
    if (answer->failure) {
        struct problem problem;
        problem_describe(&problem, ERROR_LIMIT, "%s", answer->failure);
        session_refuse(session, &problem);
        return;
    }
    if (row)
        session_answer_row(session, row);
    session_ok_with(session, (struct ok_message){.missed_move = answer->missed_move});
}

static void on_tried(void *session, const struct ai_answer *answer)
{
    struct tried_message told = {keyword_of((int)answer->result), answer->reply};
    reply(session, answer, &(struct message){MESSAGE_TRIED, .tried = told});
}

static void on_missed(void *session, const struct ai_answer *answer)
{
    reply(session, answer, NULL);
}

/* The reply waits for the engine. */
static bool submit(const struct command_request *request, struct ai_request work,
                   ai_callback *callback)
{
    if (!analysis_check_allowed(request, work.game) ||
        !analysis_start(request, &request->session->attempt, work, callback))
        return false;
    session_wait(request->session);
    return true;
}

static bool read_attempt(const struct command_request *request, const struct game *game,
                         struct exercise_move *attempt)
{
    const char *at = line_value(request->line, "at");
    const char *goal_name = line_value(request->line, "goal");
    int goal = goal_name ? words_find(GOAL_NAMES, GOAL_COUNT, goal_name) : GOAL_WIN;
    struct action move = action_move(point_pass());
    if (goal < 0)
        return refuse(request->problem, ERROR_BAD_OPTION, "goal is win or defend");
    if (game_is_over(game))
        return refuse(request->problem, ERROR_BAD_OPTION, "that game is over");
    if (at && (!point_parse(at, &move.at) || point_is_pass(move.at)))
        return refuse(request->problem, ERROR_BAD_OPTION, "at takes a point, such as h8");
    *attempt = (struct exercise_move){(enum goal)goal, move.at};
    return !at || referee_check(game, &move, request->problem);
}

static bool run_try(const struct command_request *request)
{
    struct game game = {0};
    struct ai_request work = {AI_TRY, .game = &game};
    bool started = analysis_read_game(request, &game) &&
                   read_attempt(request, &game, &work.attempt) && submit(request, work, on_tried);
    game_free(&game);
    return started;
}

const struct command COMMAND_TRY = {
    .verb = "TRY",
    .run = run_try,
    .access = FOR_PLAYERS,
    .keys = RULES_KEYS " " DIAGRAM_KEYS " moves at goal",
    .usage = "[at=h8] [goal=win|defend] [moves=h8,i9] [rule=RULE] [black=h8 white=a1 turn=white]",
    .help = "Have a move in a lesson or a puzzle judged, and answered.",
};

static bool run_missed(const struct command_request *request)
{
    struct game game = {0};
    struct ai_request work = {AI_MISSED, .game = &game, .seat = BLACK};
    bool started =
        analysis_read_game(request, &game) &&
        line_read_int(request->line, "color", BLACK, WHITE, &work.seat, request->problem) &&
        submit(request, work, on_missed);
    game_free(&game);
    return started;
}

const struct command COMMAND_MISSED = {
    .verb = "MISSED",
    .run = run_missed,
    .access = FOR_PLAYERS,
    .keys = RULES_KEYS " " DIAGRAM_KEYS " moves color",
    .usage = "moves=h8,i9 [color=1|2] [rule=RULE] [size=15] [k=5]",
    .help = "Find a forced win that a player missed in a game.",
};
