#include "client/model/model.h"
#include "client/present/describe.h"
#include "client/present/scene.h"
#include "common/base/memory.h"
#include "tests/support/test.h"

/* Returns how many of the lines were taken in. */
static int feed(struct model *model, const char *lines)
{
    char *copy = memory_copy_text(lines);
    char *rest = copy;
    int taken = 0;
    for (char *text; (text = strsep(&rest, "\n"));) {
        struct message event;
        if (!message_parse(text, strlen(text), &event))
            continue;
        taken += model_apply(model, &event, 0);
        message_free(&event);
    }
    free(copy);
    return taken;
}

static struct lobby *begin(struct model *model)
{
    feed(model, "ENTER 1 seats=1\n"
                "LOBBY 1 state=waiting rule=freestyle size=5x5 k=3 players=2 clock=1+0\n"
                "SEAT 1 seat=1 kind=human name=ann symbol=X\n"
                "SEAT 1 seat=2 kind=human name=bob symbol=O\n"
                "START 1 game=1 colors=1,2\n"
                "MOVE 1 ply=1 seat=1 color=1 at=a1\n"
                "TURN 1 turn=2 ply=1 seat=2 do=move clocks=60000,50000");
    return model_lobby(model, 1);
}

static void assert_drawn(const struct model *model, const char *expected)
{
    static struct scene scene;
    const struct lobby *lobby = model_lobby(model, 1);
    struct buffer text = {0};
    scene_build(&scene, lobby, &(struct scene_options){lobby->ply, true, .review = &model->review});
    scene_write(&text, &scene);
    assert_string_equal(text.bytes, expected);
    buffer_free(&text);
}

TEST(the_last_move_a_foul_and_the_allowed_zone_each_have_a_shape)
{
    struct model model = {0};
    begin(&model);
    feed(&model, "TURN 1 turn=2 ply=1 seat=2 do=move inside=b2-d4 fouls=c3");
    assert_drawn(&model, "    A B C D E\n"
                         " 5           \n"
                         " 4    . . .  \n"
                         " 3    . ! .  \n"
                         " 2    . . .  \n"
                         " 1 (X)       \n");
    model_clear(&model);
}

TEST(a_swap_does_not_turn_the_stones_over_but_a_chosen_symbol_follows_its_player)
{
    struct model model = {0};
    struct scene *scene = memory_alloc(1, sizeof *scene);
    const struct lobby *lobby = begin(&model);
    const struct scene_options options = {.review = &model.review};
    feed(&model, "COLORS 1 colors=2,1");
    scene_build(scene, lobby, &options);
    assert_string_equal(scene->symbols[BLACK], "X");
    feed(&model, "SEAT 1 seat=2 kind=human name=bob symbol=@");
    feed(&model, "START 1 game=2 colors=2,1");
    scene_build(scene, lobby, &options);
    assert_string_equal(scene->symbols[BLACK], "@");
    free(scene);
    model_clear(&model);
}

TEST(only_the_clock_on_turn_runs_and_it_stops_at_zero)
{
    struct model model = {0};
    const struct lobby *lobby = begin(&model);
    assert_int_equal(lobby_clock_ms(lobby, 1, 7000), 60000);
    assert_int_equal(lobby_clock_ms(lobby, 2, 7000), 43000);
    assert_int_equal(lobby_clock_ms(lobby, 2, 70000), 0);
    feed(&model, "TURN 1 turn=2 ply=1 seat=2 do=move clocks=60000,50000 ticking=no");
    assert_int_equal(lobby_clock_ms(lobby, 2, 7000), 50000);
    model_clear(&model);
}

TEST(a_proposal_outlasts_a_repeated_turn_and_lapses_with_a_new_one)
{
    struct model model = {0};
    const struct lobby *lobby = begin(&model);
    feed(&model, "ASKED 1 seat=2 what=draw\nTURN 1 turn=2 ply=1 seat=2 do=move");
    assert_true(lobby_asks_me(lobby));
    feed(&model, "TURN 1 turn=3 ply=1 seat=1 do=move");
    assert_false(lobby_asks_me(lobby));
    model_clear(&model);
}

TEST(a_hint_for_a_turn_that_has_passed_is_dropped)
{
    struct model model = {0};
    begin(&model);
    assert_int_equal(feed(&model, "HINT 1 turn=1 at=b2"), 0);
    assert_int_equal(feed(&model, "HINT 1 turn=2 at=b2"), 1);
    model_clear(&model);
}

TEST(nonsense_changes_nothing)
{
    struct model model = {0};
    const struct lobby *lobby = begin(&model);
    assert_int_equal(feed(&model, "MOVE 1 ply=2 seat=2 color=2 at=a1\n"
                                  "MOVE 1 ply=2 seat=2 color=2 at=z99\n"
                                  "MOVE 1 ply=2 seat=3 color=2 at=b1\n"
                                  "MOVE 1 ply=2 seat=2 color=9 at=b1\n"
                                  "MOVE 1 ply=7 seat=2 color=2 at=b1\n"
                                  "MOVE 2 ply=2 seat=2 color=2 at=b1\n"
                                  "UNDO 1 ply=5\n"
                                  "COLORS 1 colors=1,1\n"
                                  "END 1 winner=5 reason=line\n"
                                  "DANCE 1"),
                     0);
    assert_int_equal(lobby->board.stones, 1);
    assert_int_equal(lobby->due.number, 2);
    model_clear(&model);
}

TEST(endless_lobbies_do_not_grow_the_model)
{
    struct model model = {0};
    struct buffer lines = {0};
    for (int id = MAX_LISTED + 10; id > 0; id--)
        buffer_printf(&lines, "ENTER %d seats=none\nLISTED %d state=waiting\n", id, id);
    feed(&model, lines.bytes);
    assert_int_equal(model.lobby_count, MAX_LOBBIES);
    assert_int_equal(model.listed_count, MAX_LISTED);
    assert_true(model.listed[0].id < model.listed[1].id);
    buffer_free(&lines);
    model_clear(&model);
}

TEST(a_review_names_the_missed_win_and_the_move_that_lost)
{
    struct model model = {0};
    const struct lobby *lobby = begin(&model);
    review_init(&model.review, 7, 0, 2);
    feed(&model, "JUDGED 7 ply=0 chance=100 at=c3 win=c3,c4,b3 missed=yes\nREVIEWED 7 lost=1");
    struct buffer text = {0};
    describe_judgement(&text, lobby, &model.review, 0, " ");
    assert_string_equal(text.bytes, "Black's chance is 100%. Black's next move, A1, lost the game. "
                                    "Black missed a forced win: C3 C4 B3.");
    buffer_free(&text);
    model_clear(&model);
}

TEST(a_review_shows_the_play_that_punishes_a_slip)
{
    struct model model = {0};
    const struct lobby *lobby = begin(&model);
    review_init(&model.review, 7, 0, 2);
    feed(&model, "JUDGED 7 ply=0 chance=70 at=c3 slip=yes line=c3,c4\n"
                 "JUDGED 7 ply=1 chance=30 at=b2 line=b2,b3,c2\nREVIEWED 7");
    struct buffer text = {0};
    describe_judgement(&text, lobby, &model.review, 0, " ");
    assert_string_equal(text.bytes, "Black's chance is 70%. Black's next move, A1, was a mistake. "
                                    "Best for Black: C3. After A1, White answers: B2 B3 C2.");
    buffer_free(&text);
    model_clear(&model);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_move_a_foul_and_the_allowed_zone_each_have_a_shape),
        cmocka_unit_test(
            a_swap_does_not_turn_the_stones_over_but_a_chosen_symbol_follows_its_player),
        cmocka_unit_test(only_the_clock_on_turn_runs_and_it_stops_at_zero),
        cmocka_unit_test(a_proposal_outlasts_a_repeated_turn_and_lapses_with_a_new_one),
        cmocka_unit_test(a_hint_for_a_turn_that_has_passed_is_dropped),
        cmocka_unit_test(nonsense_changes_nothing),
        cmocka_unit_test(endless_lobbies_do_not_grow_the_model),
        cmocka_unit_test(a_review_names_the_missed_win_and_the_move_that_lost),
        cmocka_unit_test(a_review_shows_the_play_that_punishes_a_slip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
