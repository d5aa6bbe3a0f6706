/* Jobs and answers, there and back. */
#include "common/base/memory.h"
#include "server/ai/remote/answer_text.h"
#include "server/ai/remote/job_text.h"
#include "tests/support/test.h"
#include "tests/unit/game/games.h"

enum { TABLE_BYTES = 256 * 1024, GAMES = 300, SEARCHED_GAMES = 40 };

/* Black has four on the a file, white four on the h file, and black is to move. */
#define FOURS "colors=1,2 actions=1:a1/2:h8/1:a2/2:h9/1:a3/2:h10/1:a4/2:h11"

static struct ai_job *read_job(const char *text, struct problem *problem)
{
    char *copy = memory_copy_text(text);
    struct ai_job *job = job_text_read(copy, strlen(copy), &(struct job_options){0}, problem);
    free(copy);
    return job;
}

static struct ai_job *send_job(const struct ai_job *job)
{
    struct buffer text = {0};
    struct problem problem;
    job_text_write(&text, job, (struct job_options){.beat_ms = MAX_BEAT_MS});
    struct ai_job *copy = read_job(text.bytes, &problem);
    if (!copy)
        fail_because("%s: %s", problem.text, text.bytes);
    buffer_free(&text);
    return copy;
}

static bool adopt(struct ai_job *job, const char *keys, struct problem *problem)
{
    char *copy = memory_copy_text(keys);
    struct line line;
    bool is_adopted = line_parse_arguments(&line, copy, strlen(copy), problem) &&
                      answer_text_adopt(&line, job, problem);
    free(copy);
    return is_adopted;
}

/* Stops short of the end. Among three or more, seats drop out on the way. */
static void play_at_random(struct game *game, int tries, struct random *random)
{
    for (int i = 0; i < tries; i++) {
        struct action action = random_action(game, random);
        if (referee_check(game, &action, &(struct problem){0}) &&
            referee_judge(game, &action).reason == END_NONE)
            game_apply(game, &action);
        if (game_seats_left(game) > 2 && random_below(random, 10) == 0)
            game->out[1 + random_below(random, game->board.rules.players)] = true;
    }
}

TEST(a_worker_sees_the_game_that_the_server_has)
{
    struct random random = {1};
    for (int i = 0; i < GAMES; i++) {
        struct game game;
        start_random_game(&game, i % 10 ? 19 : MAX_SIDE, &random);
        play_at_random(&game, random_below(&random, 60), &random);
        struct ai_player player = {5 + i % 6, i % 17, .seed = random_next(&random),
                                   .skill = i % 26};
        struct ai_job *job = ai_job_new(&(struct ai_request){AI_PLAY, &game, .player = player}, 70);
        struct ai_job *copy = send_job(job);

        const struct rules *rules = &game.board.rules;
        assert_memory_equal(&copy->game.board.rules, rules, sizeof *rules);
        assert_memory_equal(copy->game.board.colors, game.board.colors,
                            (size_t)(rules->width * rules->height));
        assert_memory_equal(copy->game.seats, game.seats, sizeof game.seats);
        assert_memory_equal(copy->game.out, game.out, sizeof game.out);
        assert_ptr_equal(copy->game.step, game.step);
        assert_int_equal(game_turn(&copy->game).seat, game_turn(&game).seat);
        assert_int_equal(copy->request.player.level, player.level);
        assert_int_equal(copy->request.player.skill, player.skill);
        assert_int_equal(copy->request.player.exact, player.exact);
        assert_int_equal(copy->request.player.seed, player.seed);
        assert_int_equal(copy->want_ms, job->want_ms);
        ai_job_free(copy);
        ai_job_free(job);
        game_free(&game);
    }
}

/* Has a worker's copy find the job's next answer, and returns the length of its win. */
static int think_elsewhere(struct ai_job *job, struct search *search)
{
    struct ai_job *copy = send_job(job);
    struct buffer keys = {0};
    struct problem problem;
    copy->want_ms = 2;
    ai_job_run(copy, search);
    answer_text_write(&keys, copy);
    if (!adopt(job, keys.bytes, &problem))
        fail_because("%s:%s", problem.text, keys.bytes);
    assert_int_equal(job->answer.action.kind, copy->answer.action.kind);
    assert_true(point_equal(job->answer.action.at, copy->answer.action.at));
    assert_int_equal(job->answer.win.count, copy->answer.win.count);
    assert_int_equal(job->answer.finished, copy->answer.finished);
    buffer_free(&keys);
    ai_job_free(copy);
    return job->answer.win.count;
}

TEST(the_engines_own_answers_pass_the_checks)
{
    struct random random = {2};
    struct search search = {.table_bytes = TABLE_BYTES};
    int wins = 0;
    for (int i = 0; i < SEARCHED_GAMES; i++) {
        struct game game;
        start_random_game(&game, 15, &random);
        play_at_random(&game, random_below(&random, 60), &random);
        bool is_hint = i % 4 > 0 && game_turn(&game).kind == ACTION_MOVE;
        struct ai_job *job = ai_job_new(
            &(struct ai_request){is_hint ? AI_HINT : AI_PLAY, &game, .player.level = 10}, 1);
        wins += think_elsewhere(job, &search) > 0;
        ai_job_free(job);
        game_free(&game);
    }
    assert_true(wins > 0);
    search_free(&search);
}

TEST(a_review_made_in_pieces_finds_the_miss_and_the_loss)
{
    struct search search = {.table_bytes = TABLE_BYTES};
    struct ai_job *job = read_job("REVIEW next=pass " FOURS "/1:o1", &(struct problem){0});
    assert_int_equal(think_elsewhere(job, &search), 1);
    assert_int_equal(job->answer.chance_percent, 0);
    assert_int_equal(think_elsewhere(job, &search), 1);
    assert_int_equal(job->answer.ply, 8);
    assert_int_equal(job->answer.chance_percent, 100);
    assert_true(job->answer.missed);
    assert_int_equal(job->review.lost, 9);
    ai_job_free(job);
    search_free(&search);
}

TEST(a_job_that_makes_no_sense_is_refused_with_the_cause)
{
    static const char *const CASES[][2] = {
        {"", "unknown task"},
        {"PLAY \xff", "UTF-8"},
        {"DRAW colors=1,2", "nothing to search"},
        {"PLAY level=1 colors=1,2", "nothing to search"},
        {"PLAY colors=1,2 depth=3", "unknown key"},
        {"PLAY colors=1,2 ms=0", "ms is a number from 1"},
        {"PLAY colors=1,2 beat=0", "beat is a number"},
        {"PLAY colors=1,2 size=101", "side"},
        {"PLAY colors=1,1", "each of the 2 seats"},
        {"PLAY colors=1,2 opening=rif size=3", "rif"},
        {"PLAY colors=1,2 out=1", "too few players"},
        {"PLAY colors=1,2 out=3 actions=2:a1/1:a2", "action 2: it is not seat 1's turn"},
        {"PLAY colors=1,2 actions=1:h8/2:h8", "action 2: h8 already has a stone"},
        {"PLAY colors=1,2 actions=1", "action is missing"},
        {"PLAY " FOURS "/1:a5", "the game is over"},
        {"HINT colors=1,2 opening=swap actions=1:h8/1:h9/1:a1", "hints are for moves"},
        {"REVIEW colors=1,2,3 players=3", "two players"},
        {"REVIEW next=pass ply=9 " FOURS, "ply is a number"},
        {"REVIEW next=z99 ply=3 " FOURS, "off the board"},
        {"REVIEW next=a5 ply=7 " FOURS, "said to be open"},
        {"REVIEW next=pass " FOURS "/1:a5", "nothing to search"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct problem problem;
        if (read_job(CASES[i][0], &problem))
            fail_because("accepted: %s", CASES[i][0]);
        assert_contains(problem.text, CASES[i][1]);
    }
}

TEST(an_answer_that_makes_no_sense_is_refused_with_the_cause)
{
    static const char FOUL[] =
        "PLAY rule=renju colors=1,2 actions=1:h8/2:a1/1:h9/2:a3/1:i10/2:a5/1:j10/2:a7";
    static const char *const CASES[][3] = {
        {"PLAY " FOURS, "", "missing"},
        {"PLAY " FOURS, "act=swap", "a column and a row"},
        {"PLAY " FOURS, "act=h8", "already has a stone"},
        {"PLAY " FOURS, "act=z99", "off the board"},
        {"PLAY " FOURS, "act=pass", "only under the renju rule"},
        {FOUL, "act=h10", "is a foul"},
        {"PLAY colors=1,2 opening=swap actions=1:h8/1:h9/1:a1", "act=extend", "not a choice"},
        {"HINT " FOURS, "act=b1", "chance must be"},
        {"HINT " FOURS, "act=b1 chance=1000001", "chance must be"},
        {"HINT " FOURS, "act=a5 chance=7", "its chance says otherwise"},
        {"HINT " FOURS, "act=b1 chance=1000000 win=a5", "another move"},
        {"HINT " FOURS, "act=b1 chance=1000000 win=b1,h12", "does not win"},
        {"HINT " FOURS, "act=b1 chance=7 loss=b1,h12", "another move or chance"},
        {"HINT " FOURS, "act=b1 chance=0 loss=b1,o1", "does not lose"},
        {"HINT " FOURS, "act=b1 chance=1000000 win=b1,b1,a5", "move 2 of its win"},
        {"REVIEW next=pass ply=2 " FOURS, "act=h8 chance=7", "already has a stone"},
        {"REVIEW next=pass ply=2 " FOURS, "act=h9 chance=7 missed=yes", "shows none"},
        {"REVIEW next=pass ply=2 " FOURS, "act=h9 chance=7 line=h9,h9", "already has a stone"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct problem problem;
        struct ai_job *job = read_job(CASES[i][0], &problem);
        int ply = job->review.ply;
        assert_false(adopt(job, CASES[i][1], &problem));
        assert_contains(problem.text, CASES[i][2]);
        assert_int_equal(job->review.ply, ply);
        ai_job_free(job);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_worker_sees_the_game_that_the_server_has),
        cmocka_unit_test(the_engines_own_answers_pass_the_checks),
        cmocka_unit_test(a_review_made_in_pieces_finds_the_miss_and_the_loss),
        cmocka_unit_test(a_job_that_makes_no_sense_is_refused_with_the_cause),
        cmocka_unit_test(an_answer_that_makes_no_sense_is_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
