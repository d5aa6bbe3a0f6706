#include "common/base/memory.h"
#include "server/engine/gomocup/brain.h"
#include "server/engine/gomocup/info.h"
#include "tests/support/test.h"

/* Commands are separated by semicolons. The answers must end with `ending`. */
static void assert_answers(const char *commands, const char *ending)
{
    struct brain *brain = brain_new((struct skill){.level = 4}, (struct search){0}, 0);
    struct buffer out = {0};
    char *text = memory_copy_text(commands);
    for (char *rest = text; rest && brain_hear(brain, strsep(&rest, ";"), &out);)
        continue;
    size_t start = out.length > strlen(ending) ? out.length - strlen(ending) : 0;
    assert_string_equal(buffer_text(&out) + start, ending);
    free(text);
    buffer_free(&out);
    brain_free(brain);
}

TEST(a_game_starts_on_any_board_that_is_supported)
{
    assert_answers("START 20;BEGIN;RESTART;begin;END;BEGIN", "OK\n10,10\nOK\n10,10\n");
    assert_answers("RECTSTART 30,9;;INFO folder /x;BEGIN", "OK\n15,4\n");
    assert_answers("START 200",
                   "ERROR a 200x200 board is not supported; the size is from 5 to 100\n");
    assert_answers("BEGIN;YXSTOP", "ERROR send START first\nUNKNOWN no such command\n");
}

TEST(the_rule_and_the_colour_follow_from_info_and_the_stones)
{
    const char *board = "BOARD;3,7,1;0,0,2;4,7,1;0,1,2;5,7,1;0,2,2;7,7,1;14,0,2;8,7,1;0,3,2;DONE";
    static const char *const CASES[][3] = {{"0", "", "6,7\n"},         {"1", "", "0,4\n"},
                                           {"4", "", "0,4\n"},         {"4", "9,14,2;", "6,7\n"},
                                           {"8", "", "6,7\n"},         {"9", "", "0,4\n"},
                                           {"2", "", "or 9 (caro5)\n"}};
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct buffer commands = {0};
        buffer_printf(&commands, "START 15;INFO rule %s;BOARD;%s%s", CASES[i][0], CASES[i][1],
                      board + strlen("BOARD;"));
        assert_answers(commands.bytes, CASES[i][2]);
        buffer_free(&commands);
    }
}

TEST(a_bad_command_gets_one_error_and_changes_nothing)
{
    assert_answers(
        "START 15;BEGIN;TURN 7,7;TURN 15,0;TURN x;TAKEBACK 0,0;TAKEBACK 7,7;BEGIN",
        "ERROR 7,7 already has a stone\nERROR 15,0 is off the board\nERROR expected x,y\n"
        "ERROR there is no stone at 0,0\nOK\n7,7\n");
    assert_answers("START 15;BOARD;1,1,3;x;DONE;BEGIN",
                   "OK\nERROR a stone's owner is 1 or 2, not 3\n7,7\n");
}

TEST(swap2_takes_black_when_black_is_better)
{
    assert_answers("START 15;SWAP2BOARD;7,7;0,0;7,8;DONE", "SWAP\n");
    assert_answers("START 15;SWAP2BOARD;7,7;0,0;7,8;14,0;8,7;DONE", "SWAP\n");
    assert_answers("START 15;SWAP2BOARD;7,7;DONE", "takes 0, 3 or 5 stones, not 1\n");
}

TEST(time_and_memory_stay_within_the_managers_limits)
{
    struct info info = info_default();
    info_read(&info, "timeout_turn 1000");
    assert_in_range(info_move_ms(&info), 900, 990);
    info_read(&info, "time_left 800");
    assert_in_range(info_move_ms(&info), 1, 100);
    info_read(&info, "timeout_match 0");
    assert_in_range(info_move_ms(&info), 900, 990);
    info_read(&info, "timeout_turn 0");
    assert_int_equal(info_move_ms(&info), 1);
    info_read(&info, "max_memory 50000000");
    assert_in_range(info_table_bytes(&info, 64000000), 1, 25000000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_starts_on_any_board_that_is_supported),
        cmocka_unit_test(the_rule_and_the_colour_follow_from_info_and_the_stones),
        cmocka_unit_test(a_bad_command_gets_one_error_and_changes_nothing),
        cmocka_unit_test(swap2_takes_black_when_black_is_better),
        cmocka_unit_test(time_and_memory_stay_within_the_managers_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
