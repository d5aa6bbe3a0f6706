/* What a guest gets, through OpenSSH on a terminal. */
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tests/e2e/client/viewer.h"
#include "tests/e2e/ssh/gateway.h"

enum { ROWS = 24, COLUMNS = 80, HUNG_UP = 128 + SIGHUP };

static struct viewer connect_as(const char *port, const char *user, const char *const *more)
{
    return viewer_start(ssh_line(port, user, more).argv, ROWS, COLUMNS);
}

static void quit(struct viewer *viewer)
{
    viewer_type(viewer, "\004");
    assert_int_equal(viewer_finish(viewer), 0);
}

/* As a lost link would: the terminal is left as it is. */
static void drop(struct viewer *viewer)
{
    kill(viewer->pid, SIGKILL);
    waitpid(viewer->pid, NULL, 0);
    close(viewer->terminal);
    vterm_free(viewer->vterm);
    buffer_free(&viewer->text);
    buffer_free(&viewer->output);
}

/* The word on the screen that starts so. */
static struct value read_word(struct viewer *viewer, const char *start)
{
    struct value word;
    viewer_await(viewer, start);
    const char *found = strstr(viewer->text.bytes, start);
    snprintf(word.text, sizeof word.text, "%.*s", (int)strcspn(found, "@ \n"), found);
    return word;
}

/* bob, on a socket, waits in lobby 1 for someone to take Black. */
struct table {
    struct test_gateway gateway;
    struct peer bob;
    struct value token;
};

static struct table table_open(void)
{
    struct table table = {.gateway = gateway_start(NULL, NULL)};
    table.bob = peer_enter(table.gateway.server.port, "bob");
    table.token = value_of(table.bob.line.bytes, "token");
    peer_must(&table.bob, "CREATE first=2 k=3");
    return table;
}

static void table_close(struct table *table)
{
    peer_close(&table->bob);
    gateway_stop(&table->gateway);
}

/* The guest plays in row 8, and bob answers in row 1. */
static void trade_moves(struct table *table, struct viewer *guest, char column)
{
    viewer_await(guest, "Your move");
    const char point[] = {column, '8', '\0'};
    viewer_type(guest, point);
    viewer_type(guest, "\r");
    assert_contains(peer_await(&table->bob, "MOVE 1 "), point);
    peer_must(&table->bob, "MOVE 1 %c1", column);
    char played[sizeof "bob played A1"];
    snprintf(played, sizeof played, "bob played %c1", column - 'a' + 'A');
    viewer_await(guest, played);
    peer_must(&table->bob, "PING");
}

TEST(a_guest_without_a_key_plays_by_keys_and_mouse_and_chats_in_any_script)
{
    struct table table = table_open();
    struct viewer guest = connect_as(table.gateway.port, "john.smith", ARGV("-t", "join", "1"));
    viewer_await(&guest, "Your move");
    viewer_await(&guest, "john_smith");
    /* Ctrl-S, Ctrl-\ and Ctrl-Z do nothing. */
    viewer_type(&guest, "\023\034\032/say 五目並べ привет\r");
    assert_contains(peer_await(&table.bob, "SAID "), "五目並べ привет");
    trade_moves(&table, &guest, 'h');
    trade_moves(&table, &guest, 'i');
    viewer_await(&guest, "●");
    enum { J8_ROW = 9, J8_COLUMN = 22 };
    viewer_click(&guest, J8_ROW, J8_COLUMN);
    viewer_click(&guest, J8_ROW, J8_COLUMN);
    viewer_await(&guest, "H8 to J8");
    quit(&guest);
    table_close(&table);
}

TEST(a_key_gets_its_name_and_seat_back_past_a_hung_connection)
{
    struct table table = table_open();
    struct path key = gateway_make_key(&table.gateway, "key");
    struct path other_key = gateway_make_key(&table.gateway, "other-key");
    const char *port = table.gateway.port;
    struct viewer hung = connect_as(port, "ann", ARGV("-i", key.text, "-t", "join", "1"));
    trade_moves(&table, &hung, 'h');
    assert_lacks(hung.output.bytes, "ann+");
    kill(hung.pid, SIGSTOP);

    struct viewer stranger = connect_as(port, "ann", ARGV("-i", other_key.text));
    viewer_await(&stranger, "You are ann-2");
    quit(&stranger);
    /* Anyone can offer her public key. */
    struct path public_key = gateway_path(&table.gateway, "copy.pub");
    assert_int_equal(link(gateway_path(&table.gateway, "key.pub").text, public_key.text), 0);
    assert_int_equal(chmod(public_key.text, S_IRUSR), 0);
    struct viewer impostor = connect_as(port, "ann", ARGV("-i", public_key.text));
    viewer_await(&impostor, "You are ann-");
    quit(&impostor);
    struct viewer back = connect_as(port, "whoever", ARGV("-i", key.text));
    trade_moves(&table, &back, 'i');
    quit(&back);

    kill(hung.pid, SIGCONT);
    viewer_await(&hung, "you have connected from elsewhere");
    viewer_finish(&hung);
    table_close(&table);
}

TEST(the_return_code_on_the_screen_gets_the_seat_back_and_is_written_nowhere)
{
    struct table table = table_open();
    struct viewer first = connect_as(table.gateway.port, "ann", ARGV("-t", "join", "1"));
    trade_moves(&table, &first, 'h');
    struct value user = read_word(&first, "ann+");
    const char *code = user.text + strlen("ann+");
    assert_true(strstr(first.output.bytes, user.text) < strstr(first.output.bytes, "\033[?1049h"));
    drop(&first);
    struct viewer back = connect_as(table.gateway.port, user.text, NULL);
    trade_moves(&table, &back, 'i');
    quit(&back);

    const char *folder = table.gateway.server.folder.text;
    struct run_result found = process_run(
        ARGV("sh", "-c", "grep -rlF -D skip $0 \"$1\"; find \"$1\" | grep -F $0", code, folder),
        "");
    assert_string_equal(buffer_text(&found.output), "");
    run_result_free(&found);
    table_close(&table);
}

TEST(a_guest_who_drops_while_waiting_keeps_the_lobby_and_its_invitation_works)
{
    struct test_gateway gateway = gateway_start(NULL, NULL);
    struct viewer first = connect_as(gateway.port, "ann", NULL);
    viewer_await(&first, "New lobby");
    assert_lacks(first.text.bytes, "Leave this server");
    viewer_type(&first, "/new private=yes size=3\r");
    viewer_await(&first, "Waiting for one more");
    struct value user = read_word(&first, "ann+");
    drop(&first);

    struct viewer ann = connect_as(gateway.port, user.text, NULL);
    char line[sizeof "ssh -t -p 65535 127.0.0.1 join 1 "];
    char code[sizeof "abcdef"];
    snprintf(line, sizeof line, "ssh -t -p %s 127.0.0.1 join 1 ", gateway.port);
    viewer_await(&ann, line);
    viewer_await(&ann, "/addai");
    snprintf(code, sizeof code, "%s", strstr(ann.text.bytes, line) + strlen(line));
    struct viewer cat = connect_as(gateway.port, "cat", ARGV("-t", "join", "1", code));
    viewer_await(&ann, "cat");
    quit(&cat);
    quit(&ann);
    gateway_stop(&gateway);
}

TEST(a_guests_study_outlasts_a_dropped_link)
{
    struct test_gateway gateway = gateway_start(NULL, NULL);
    struct viewer first = connect_as(gateway.port, "ann", NULL);
    viewer_await(&first, "Analysis board");
    struct value user = read_word(&first, "ann+");
    viewer_type(&first, "/analyse size=3\rb2\r/comment precious\r");
    viewer_await(&first, "Move 1 of 1");
    viewer_await(&first, "   precious");
    drop(&first);

    struct viewer back = connect_as(gateway.port, user.text, NULL);
    viewer_await(&back, "Analysis board");
    viewer_type(&back, "/analyse\r");
    viewer_await(&back, "precious");
    quit(&back);
    gateway_stop(&gateway);
}

TEST(a_game_goes_on_after_the_server_is_killed_and_started_again)
{
    struct table table = table_open();
    struct viewer guest = connect_as(table.gateway.port, "ann", ARGV("-t", "join", "1"));
    trade_moves(&table, &guest, 'h');
    server_halt(&table.gateway.server, SIGKILL);
    viewer_await(&guest, "Reconnecting");
    gateway_restart_server(&table.gateway);
    peer_close(&table.bob);
    table.bob = peer_connect(table.gateway.server.port);
    peer_must(&table.bob, "RESUME %s", table.token.text);
    viewer_await(&guest, "Connected again");
    trade_moves(&table, &guest, 'i');
    quit(&guest);
    table_close(&table);
}

TEST(an_unknown_terminal_gets_the_full_screen_which_follows_the_window_up_to_a_limit)
{
    enum { LARGE_ROWS = 200, LARGE_COLUMNS = 400, MOST_ROWS = 110 };
    struct table table = table_open();
    setenv("TERM", "xterm-unheard-of", 1);
    struct viewer guest = connect_as(table.gateway.port, "ann", ARGV("-t", "join", "1"));
    assert_int_equal(viewer_await(&guest, "?: help").row, ROWS - 1);
    viewer_await(&guest, "/resign");
    viewer_resize(&guest, LARGE_ROWS, LARGE_COLUMNS);
    viewer_await(&guest, "└───");
    assert_int_equal(viewer_await(&guest, "/resign").row, MOST_ROWS - 1);
    quit(&guest);
    table_close(&table);
}

TEST(stopping_the_gateway_gives_the_guests_their_terminals_back)
{
    struct table table = table_open();
    struct viewer guest = connect_as(table.gateway.port, "ann", ARGV("-t", "watch"));
    viewer_await(&guest, "watching");
    kill(table.gateway.process.pid, SIGTERM);
    viewer_await(&guest, "the host has stopped");
    assert_int_equal(viewer_finish(&guest), HUNG_UP);
    assert_int_equal(process_finish(&table.gateway.process, NULL), 0);
    table_close(&table);
}

TEST(without_a_terminal_it_is_plain_mode_with_the_ai_and_accounts)
{
    struct test_gateway gateway = gateway_start(NULL, NULL);
    struct run_result run = process_run(ssh_line(gateway.port, "ann", NULL).argv,
                                        "/register\ncorrect horse\n/ai as=black level=1\nh8\n"
                                        "/resign\n/menu\n/replay 1\n/play 1\n");
    assert_contains(run.errors.bytes, "ssh -t");
    assert_contains(run.output.bytes, "ann is now your account");
    assert_contains(run.output.bytes, "2. ai-1 played");
    assert_contains(run.output.bytes, "Move 2 of 2");
    assert_contains(strstr(run.output.bytes, "Move 2 of 2"), "Your move");
    assert_int_equal(run.status, 0);
    run_result_free(&run);
    gateway_stop(&gateway);
}

TEST(a_guest_takes_a_lesson_and_is_set_a_puzzle)
{
    struct test_gateway gateway = gateway_start(NULL, NULL);
    struct run_result run = process_run(ssh_line(gateway.port, "ann", ARGV("learn")).argv,
                                        "j8\n/lessons\n/puzzle\n/hint\n");
    assert_contains(run.output.bytes, "You win!");
    assert_contains(run.output.bytes, "Five in a row (done)");
    assert_contains(strstr(run.output.bytes, "(done)"), "Try ");
    run_result_free(&run);
    gateway_stop(&gateway);
}

/* A friend types the line that the host shows, and is seated. */
static struct viewer seat_friend(struct viewer *host)
{
    viewer_await(host, "SHA256:");
    const char *line = strstr(host->text.bytes, "ssh -p ");
    char port[sizeof "65535"];
    assert_true(line && sscanf(line, "ssh -p %5[0-9]", port) == 1);
    assert_contains(line, " 127.0.0.1");
    struct viewer friend = connect_as(port, "bob", NULL);
    viewer_await(host, "Your move");
    viewer_type(host, "h8\r");
    viewer_await(&friend, "ann played H8");
    return friend;
}

static void play_and_stop_hosting(struct viewer *host)
{
    struct viewer friend = seat_friend(host);
    viewer_type(host, "\004");
    viewer_await(host, "1 other is playing");
    viewer_type(host, "y\r");
    viewer_await(&friend, "the host has stopped");
    viewer_finish(&friend);
    assert_int_equal(viewer_finish(host), 0);
}

#define HOST(...) ARGV(CLIENT, "host", "--listen", "127.0.0.1:0", "--as", __VA_ARGS__)

TEST(a_friend_of_a_host_lands_in_the_waiting_seat)
{
    struct viewer host = viewer_start(HOST("black", "--ssh"), ROWS, COLUMNS);
    play_and_stop_hosting(&host);
}

TEST(a_host_listens_for_ssh_only_after_the_key_is_pressed)
{
    struct viewer host = viewer_start(HOST("black"), ROWS, COLUMNS);
    viewer_await(&host, "Press @");
    pid_t children[2];
    assert_int_equal(find_children(host.pid, children, 2), 1);
    viewer_type(&host, "@");
    play_and_stop_hosting(&host);
}

TEST(a_guest_enters_a_hosts_tournament_with_the_line_that_it_shows)
{
    struct viewer host = viewer_start(
        ARGV(CLIENT, "tournament", "create", "--private", "--ssh", "--listen", "127.0.0.1:0"), ROWS,
        COLUMNS);
    viewer_await(&host, "Nobody has entered yet");
    const char *line = strstr(host.text.bytes, "ssh -t -p ");
    char port[sizeof "65535"], code[16];
    assert_true(line && sscanf(line, "ssh -t -p %5[0-9] 127.0.0.1 tournament join 1 %15s", port,
                               code) == 2);
    struct viewer guest = connect_as(port, "bob", ARGV("-t", "tournament", "join", "1", code));
    viewer_await(&guest, "bob (you)");
    viewer_type(&host, "/tournament join\r");
    viewer_await(&host, "ann (you)");
    viewer_type(&host, "/tournament start\r");
    viewer_await(&host, "Start round 1?");
    viewer_type(&host, "y\r");
    viewer_await(&guest, "Your move");
    viewer_type(&guest, "h8\r");
    viewer_await(&host, "bob played H8");
    quit(&guest);
    quit(&host);
}

TEST(a_guest_outlasts_a_hosts_crash_and_then_the_gateway_exits)
{
    struct viewer host = viewer_start(HOST("black", "--ssh"), ROWS, COLUMNS);
    struct viewer friend = seat_friend(&host);
    /* The server and the gateway become this process's children. */
    assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
    drop(&host);
    host = viewer_start(HOST("black"), ROWS, COLUMNS);
    viewer_await(&host, "to move");
    viewer_type(&friend, "i9\r");
    viewer_await(&host, "bob played I9");
    quit(&friend);
    kill(host.pid, SIGTERM);
    viewer_finish(&host);
    alarm(PATIENCE_MS / 1000);
    while (wait(NULL) > 0)
        continue;
    alarm(0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOME_TEST(a_guest_without_a_key_plays_by_keys_and_mouse_and_chats_in_any_script),
        HOME_TEST(a_key_gets_its_name_and_seat_back_past_a_hung_connection),
        HOME_TEST(the_return_code_on_the_screen_gets_the_seat_back_and_is_written_nowhere),
        HOME_TEST(a_guest_who_drops_while_waiting_keeps_the_lobby_and_its_invitation_works),
        HOME_TEST(a_guests_study_outlasts_a_dropped_link),
        HOME_TEST(a_game_goes_on_after_the_server_is_killed_and_started_again),
        HOME_TEST(an_unknown_terminal_gets_the_full_screen_which_follows_the_window_up_to_a_limit),
        HOME_TEST(stopping_the_gateway_gives_the_guests_their_terminals_back),
        HOME_TEST(without_a_terminal_it_is_plain_mode_with_the_ai_and_accounts),
        HOME_TEST(a_guest_takes_a_lesson_and_is_set_a_puzzle),
        HOME_TEST(a_friend_of_a_host_lands_in_the_waiting_seat),
        HOME_TEST(a_host_listens_for_ssh_only_after_the_key_is_pressed),
        HOME_TEST(a_guest_enters_a_hosts_tournament_with_the_line_that_it_shows),
        HOME_TEST(a_guest_outlasts_a_hosts_crash_and_then_the_gateway_exits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
