#include <fnmatch.h>

#include "common/base/memory.h"
#include "server/engine/gomocup/brain.h"
#include "server/engine/gomocup/info.h"
#include "tests/support/test.h"

/* Commands are separated by semicolons. */
static struct buffer answers_to(const char *commands, int level)
{
    struct brain *brain = brain_new((struct skill){.level = level}, (struct search){0}, 0, NULL);
    struct buffer out = {0};
    char *text = memory_copy_text(commands);
    for (char *rest = text; rest && brain_hear(brain, strsep(&rest, ";"), &out);)
        continue;
    free(text);
    brain_free(brain);
    return out;
}

static void assert_answers(const char *commands, const char *ending)
{
    struct buffer out = answers_to(commands, 4);
    size_t start = out.length > strlen(ending) ? out.length - strlen(ending) : 0;
    assert_string_equal(buffer_text(&out) + start, ending);
    buffer_free(&out);
}

/* In the pattern, * stands for anything. */
static void assert_answers_like(const char *commands, int level, const char *pattern)
{
    struct buffer out = answers_to(commands, level);
    if (fnmatch(pattern, buffer_text(&out), 0) != 0)
        fail_because("%s got:\n%s", commands, buffer_text(&out));
    buffer_free(&out);
}

TEST(a_game_starts_on_any_board_that_is_supported)
{
    assert_answers("START 20;BEGIN;RESTART;begin;END;BEGIN", "OK\n10,10\nOK\n10,10\n");
    assert_answers("RECTSTART 30,9;;INFO folder /x;BEGIN", "OK\n15,4\n");
    assert_answers("START 200",
                   "ERROR a 200x200 board is not supported; the size is from 5 to 100\n");
    assert_answers("BEGIN;DANCE", "ERROR send START first\nUNKNOWN no such command\n");
}

TEST(the_rule_and_the_colour_follow_from_info_and_the_stones)
{
    const char *board = "BOARD;3,7,1;0,0,2;4,7,1;0,1,2;5,7,1;0,2,2;7,7,1;14,0,2;8,7,1;0,3,2;DONE";
    static const char *const CASES[][3] = {
        {"0", "", "6,7\n"},         {"1", "", "0,4\n"},         {"4", "", "0,4\n"},
        {"4", "9,14,2;", "6,7\n"},  {"8", "", "6,7\n"},         {"9", "", "0,4\n"},
        {"2", "", "0,4\n"},         {"4", "-1,-1,2;", "6,7\n"}, {"4", "-1,-1,1;9,14,2;", "0,4\n"},
        {"3", "", "or 9 (caro5)\n"}};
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

TEST(in_renju_the_first_stone_is_blacks_whoever_has_passed)
{
    /* Black has passed, so the counts are even and white is to move. White may play an overline. */
    assert_answers("START 15;INFO rule 4;BOARD;0,0,2;3,7,1;0,1,2;4,7,1;0,2,2;5,7,1;14,0,2;7,7,1;"
                   "0,3,2;8,7,1;DONE",
                   "6,7\n");
}

TEST(yixin_board_starts_and_is_shown_the_fouls)
{
    assert_answers_like("info show_detail 1;yxshowinfo;START 15 15;INFO rule 2;yxhashclear;yxboard;"
                        "7,5,1;0,0,2;7,6,1;0,2,2;5,7,1;0,4,2;6,7,1;0,6,2;done;yxshowforbid;"
                        "yxquerydatabaseall;7,5;0,0;done;yxstop;INFO rule 0;yxshowforbid",
                        4, "MESSAGE INFO MAX_THREAD_NUM *\nOK\nFORBID 0707.\nFORBID .\n");
    assert_answers("start 20 9;board;done", "OK\n4,10\n");
    assert_answers_like("START 15;yxblock;1,1;done;yxblockreset;BEGIN", 4,
                        "OK\nUNKNOWN no such command\nUNKNOWN no such command\n7,7\n");
}

TEST(yixin_boards_limits_end_a_search_that_has_all_day)
{
    assert_answers_like("START 15;INFO timeout_turn 86400000;INFO max_node -1;INFO max_depth 2;"
                        "BOARD;12,8,2;7,7,1;9,6,2;DONE",
                        10, "OK\n*,*\n");
    assert_answers_like("START 15;INFO timeout_turn 86400000;INFO max_node 500;"
                        "BOARD;12,8,2;7,7,1;9,6,2;DONE",
                        10, "OK\n*,*\n");
}

TEST(yixin_boards_opening_steps_are_answered_in_its_words)
{
    static const char *const CASES[][2] = {
        {"yxswap2step1", "*SWAP2 MOVE1 * *\n*SWAP2 MOVE2 * *\n*SWAP2 MOVE3 * *\n"},
        {"yxboard;7,7,2;0,0,1;7,8,2;done;yxswap2step2", "OK\nMESSAGE SWAP2 SWAP1 YES\n"},
        {"yxboard;0,0,2;7,7,1;14,0,2;done;yxswap2step2", "OK\nMESSAGE SWAP2 SWAP1 NO\n"},
        {"yxboard;7,7,2;0,0,1;7,8,2;14,0,1;8,7,2;done;yxswap2step3",
         "OK\nMESSAGE SWAP2 SWAP2 YES\n"},
        {"yxsoosorvstep1", "OK\nMESSAGE SOOSORV MOVE1 7 7\n*MOVE2 ? ?\n*MOVE3 ? ?\n"},
        {"yxsoosorvstep2;7,7;7,8;8,8;done", "OK\nMESSAGE SOOSORV SWAP1 [YN]*\n"},
        {"yxsoosorvstep3;7,7;7,8;8,8;done", "OK\nMESSAGE SOOSORV MOVE4 * * [1-8]\n"},
        {"yxsoosorvstep4 1;7,7;7,8;8,8;0,0;done", "OK\nMESSAGE SOOSORV SWAP2 NO\n"},
        {"yxsoosorvstep5 2;7,7;7,8;8,8;0,0;done",
         "*REFRESH\n*MOVE5 * *\n*MOVE5 * *\n*MOVE5 DONE\n"},
        {"yxsoosorvstep6;7,7;7,8;8,8;6,6;8,7;14,0;done", "OK\nMESSAGE SOOSORV MOVE5C 14 0\n"},
        {"yxsoosorvstep6;7,7;7,8;8,8;6,6;done",
         "OK\nERROR *takes 4 stones and the offers, not 4\n"},
        {"yxsoosorvstep4 99;7,7;7,8;8,8;6,6;done", "OK\nERROR *\n"},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct buffer commands = {0};
        buffer_printf(&commands, "start 15 15;INFO rule 2;%s", CASES[i][0]);
        assert_answers_like(commands.bytes, 4, CASES[i][1]);
        buffer_free(&commands);
    }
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
    struct search search = {0};
    info_fit_search(&info, 64000000, &search);
    assert_in_range(search.table_bytes, 1000000, 25000000);
    info_read(&info, "hash_size 512");
    info_read(&info, "thread_num 3");
    info_fit_search(&info, 64000000, &search);
    assert_int_equal(search.table_bytes, 512 * 1024);
    assert_int_equal(search.helpers, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_starts_on_any_board_that_is_supported),
        cmocka_unit_test(the_rule_and_the_colour_follow_from_info_and_the_stones),
        cmocka_unit_test(a_bad_command_gets_one_error_and_changes_nothing),
        cmocka_unit_test(swap2_takes_black_when_black_is_better),
        cmocka_unit_test(in_renju_the_first_stone_is_blacks_whoever_has_passed),
        cmocka_unit_test(yixin_board_starts_and_is_shown_the_fouls),
        cmocka_unit_test(yixin_boards_limits_end_a_search_that_has_all_day),
        cmocka_unit_test(yixin_boards_opening_steps_are_answered_in_its_words),
        cmocka_unit_test(time_and_memory_stay_within_the_managers_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
