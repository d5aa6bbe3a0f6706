#include <signal.h>
#include <stdio.h>

#include "common/base/memory.h"
#include "common/game/opening.h"
#include "tests/support/certificate.h"
#include "tests/support/server.h"
#include "tests/support/test.h"

#define FAKE(how) "'" FAKE_ENGINE "' " how

enum { MAX_WORDS = 24 };

static const char ENGINE[] = PROGRAM_DIR "/fiveline-engine";
static const char STRICT[] = FAKE("");

/* Its log is its output. */
static struct process launch(const struct test_server *server, const char *address,
                             const char *name, const char *const *words)
{
    const char *argv[MAX_WORDS] = {
        "sh", "-c", "exec \"$0\" \"$@\" 2>&1", ENGINE, "bot", address, "--name", name};
    int count = 0;
    while (argv[count])
        count++;
    while (*words)
        argv[count++] = *words++;
    setenv("XDG_STATE_HOME", server->folder.text, 1);
    return process_start(argv, NULL);
}

static void await_log(struct process *bot, const char *text)
{
    for (const char *line; (line = peer_read(&bot->output));)
        if (strstr(line, text))
            return;
    fail_because("the bot never said \"%s\":\n%s", text, peer_seen(&bot->output));
}

static struct process start_bot(const struct test_server *server, const char *name,
                                const char *const *words)
{
    struct process bot = launch(server, server->address, name, words);
    await_log(&bot, "waiting for invitations");
    return bot;
}

static void stop_bot(struct process *bot)
{
    kill(bot->pid, SIGTERM);
    assert_int_equal(process_finish(bot, NULL), 0);
}

static void assert_bot_fails(struct process bot, int status, const char *why)
{
    await_log(&bot, why);
    assert_int_equal(process_finish(&bot, NULL), status);
}

/* The usual scene: ann has seat 1 and black in lobby 1, and the bot has joined her. */
struct scene {
    struct test_server server;
    struct peer ann;
    struct value token;
    struct process bot;
};

static struct scene scene_start(const char *settings, const char *player)
{
    struct scene scene = {.server = server_start(NULL)};
    scene.ann = peer_enter(scene.server.port, "ann");
    scene.token = value_of(scene.ann.line.bytes, "token");
    peer_must(&scene.ann, "CREATE first=1 %s", settings);
    scene.bot = start_bot(&scene.server, "robo", ARGV(player, "--join=1", "--ms=20"));
    assert_contains(peer_await(&scene.ann, "SEAT 1 seat=2 kind=human name=robo"), "bot=yes");
    return scene;
}

static void scene_end(struct scene *scene)
{
    stop_bot(&scene->bot);
    peer_close(&scene->ann);
    server_stop(&scene->server);
}

static void play(struct peer *ann, const char *move, const char *answer)
{
    peer_send(ann, "MOVE 1 %s", move);
    peer_await(ann, "MOVE 1");
    assert_string_equal(value_of(peer_await(ann, "MOVE 1"), "at").text, answer);
}

TEST(it_plays_through_an_undo_a_pass_and_a_rematch_and_leaves_with_its_opponent)
{
    struct scene scene = scene_start("rule=renju", STRICT);
    play(&scene.ann, "h8", "a1");
    play(&scene.ann, "h9", "b1");
    peer_send(&scene.ann, "ASK 1 undo");
    peer_await(&scene.ann, "UNDO 1 ply=2");
    play(&scene.ann, "h10", "b1");
    play(&scene.ann, "pass", "c1");
    play(&scene.ann, "o15", "d1");
    play(&scene.ann, "o13", "e1");
    assert_contains(peer_await(&scene.ann, "END 1"), "winner=2 reason=line");
    peer_send(&scene.ann, "ASK 1 rematch");
    assert_contains(peer_await(&scene.ann, "MOVE 1 ply=1"), "seat=2 color=1 at=h8");

    struct peer bob = peer_enter(scene.server.port, "bob");
    peer_must(&bob, "LIST follow=yes");
    peer_must(&scene.ann, "LEAVE 1");
    peer_await(&bob, "GONE 1");
    peer_close(&bob);
    scene_end(&scene);
}

TEST(it_takes_a_draw_unless_it_is_winning)
{
    struct scene scene = scene_start("moves=a1,h8,a3,h9,a5,h10,a7,h11", "level=4");
    peer_send(&scene.ann, "ASK 1 draw");
    peer_await(&scene.ann, "DECLINED 1 seat=2 what=draw");
    scene_end(&scene);

    scene = scene_start("moves=h8,a1,h9,a3,h10,a5", "level=4");
    peer_send(&scene.ann, "ASK 1 draw");
    assert_contains(peer_await(&scene.ann, "END 1"), "reason=agreed");
    scene_end(&scene);
}

TEST(a_program_that_dies_is_started_again_with_the_position)
{
    struct scene scene = scene_start("", FAKE("frail"));
    play(&scene.ann, "b1", "a1");
    play(&scene.ann, "d1", "c1");
    play(&scene.ann, "h8", "e1");
    await_log(&scene.bot, "the program crashed with signal 9");
    scene_end(&scene);
}

TEST(a_program_that_keeps_failing_keeps_nobody_waiting)
{
    struct scene scene = scene_start("", FAKE("0,0"));
    play(&scene.ann, "h8", "a1");
    peer_send(&scene.ann, "MOVE 1 h9");
    assert_contains(peer_await(&scene.ann, "SAID 1 name=robo"), "my program has failed 3 times");
    assert_contains(peer_await(&scene.ann, "END 1"), "winner=1 reason=resign");
    scene_end(&scene);
}

TEST(a_program_is_told_its_clock_less_a_reserve)
{
    static const char *const CASES[][2] = {
        {FAKE("'INFO time_left'"), "INFO time_left 2500\""},
        {FAKE("'INFO timeout_match'"), "INFO timeout_match 2500\""},
    };
    for (int i = 0; i < COUNT_OF(CASES); i++) {
        struct scene scene = scene_start("clock=3s+0", CASES[i][0]);
        peer_send(&scene.ann, "MOVE 1 h8");
        await_log(&scene.bot, CASES[i][1]);
        scene_end(&scene);
    }
}

TEST(it_carries_on_in_an_opening_after_the_server_or_itself_has_restarted)
{
    struct scene scene = scene_start("opening=swap", "level=4");
    peer_must(&scene.ann, "MOVE 1 h8");
    peer_must(&scene.ann, "MOVE 1 a1");
    peer_send(&scene.ann, "MOVE 1 h9");
    peer_await(&scene.ann, "CHOSE 1 seat=2 about=swap option=swap");

    server_halt(&scene.server, SIGKILL);
    server_restart(&scene.server, NULL);
    peer_close(&scene.ann);
    scene.ann = peer_connect(scene.server.port);
    peer_must(&scene.ann, "RESUME %s", scene.token.text);
    const char *seat = strstr(peer_seen(&scene.ann), "name=robo");
    assert_contains(seat, "bot=yes");
    peer_send(&scene.ann, "MOVE 1 o1");
    peer_await(&scene.ann, "MOVE 1 ply=5 seat=2 color=1");

    stop_bot(&scene.bot);
    peer_send(&scene.ann, "MOVE 1 o15");
    scene.bot = start_bot(&scene.server, "robo", ARGV("level=4", "--join=1"));
    peer_await(&scene.ann, "MOVE 1 ply=7 seat=2 color=1");
    scene_end(&scene);
}

TEST(two_bots_that_are_invited_play_out_every_opening)
{
    struct test_server server = server_start(NULL);
    struct process level = start_bot(&server, "level", ARGV("level=2", "--seed=1"));
    struct process program = start_bot(&server, "program", ARGV(STRICT, "--ms=5"));
    struct peer ann = peer_enter(server.port, "ann");
    for (int i = 0; i < OPENING_COUNT; i++) {
        const char *reply =
            peer_must(&ann, "CREATE sit=no invite=level,program rule=renju opening=%s first=%d",
                      OPENING_NAMES[i], 1 + i % 2);
        int lobby = number_of(reply, "lobby");
        assert_contains("line foul", value_of(peer_await(&ann, "END %d", lobby), "reason").text);
        peer_must(&ann, "LEAVE %d", lobby);
    }
    stop_bot(&level);
    stop_bot(&program);
    peer_close(&ann);
    server_stop(&server);
}

static void assert_declines(const struct test_server *server, const char *name,
                            const char *settings, const char *why)
{
    struct peer inviter = peer_enter(server->port, name);
    peer_send(&inviter, "CREATE invite=robo %s", settings);
    assert_contains(peer_await(&inviter, "TOLD name=robo"), why);
    peer_await(&inviter, "DECLINED");
    peer_close(&inviter);
}

TEST(it_declines_what_its_options_do_not_allow_and_says_why)
{
    static const char *const CASES[][3] = {
        {"eve", "clock=1+0", "only certain people"},
        {"a", "clock=1+0 rule=caro5", "only these rules: renju,freestyle"},
        {"b", "clock=1+0 size=9x20", "only these sizes: 15,20x9"},
        {"c", "clock=1+0 opening=swap", "only these openings: free"},
        {"d", "", "at least 30 seconds"},
        {"e", "clock=6+0", "at most 300 seconds"},
        {"f", "clock=1+0 k=4", "only five in a row"},
        {"g", "clock=1+0 players=3", "only games for two"},
    };
    struct test_server server = server_start(NULL);
    struct process bot = start_bot(
        &server, "robo",
        ARGV(STRICT, "--from=a,b,c,d,e,f,g,h,ANN", "--rule=renju,freestyle", "--size=15,20x9",
             "--opening=free", "--clock=30,300", "--rated=no", "--max-games=1"));
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_declines(&server, CASES[i][0], CASES[i][1], CASES[i][2]);

    struct peer ann = peer_enter(server.port, "ann");
    int lobby =
        number_of(peer_must(&ann, "CREATE invite=robo clock=1+0 size=20x9 first=2"), "lobby");
    peer_await(&ann, "MOVE %d ply=1", lobby);
    assert_declines(&server, "h", "clock=1+0", "I am busy");
    peer_must(&ann, "RESIGN %d", lobby);
    lobby = number_of(peer_must(&ann, "CREATE invite=robo clock=1+0 first=2"), "lobby");
    peer_await(&ann, "MOVE %d ply=1", lobby);
    stop_bot(&bot);
    peer_close(&ann);
    server_stop(&server);
}

TEST(an_invitation_that_waited_for_it_is_accepted_at_its_login)
{
    struct test_server server = server_start(NULL);
    struct peer owner = peer_enter(server.port, "robo");
    peer_must(&owner, "REGISTER :secret");
    peer_must(&owner, "QUIT");
    peer_close(&owner);
    struct peer ann = peer_enter(server.port, "ann");
    peer_must(&ann, "REGISTER :other");
    peer_must(&ann, "CREATE invite=robo rated=yes first=2");
    struct path password = scratch_write(&server.folder, "password", "secret");
    struct process bot = start_bot(&server, "robo", ARGV(STRICT, "--password-file", password.text));
    peer_await(&ann, "MOVE 1 ply=1");
    play(&ann, "h8", "b1");
    peer_send(&ann, "ASK 1 undo");
    peer_await(&ann, "DECLINED 1 seat=2 what=undo");
    stop_bot(&bot);
    peer_close(&ann);
    server_stop(&server);
}

TEST(it_logs_in_over_tls_with_a_password_from_a_file)
{
    struct path folder = scratch_make();
    struct certificate certificate = certificate_make(&folder, "/CN=localhost");
    struct buffer settings[2] = {{0}};
    buffer_printf(&settings[0], "tls.certificate=%s", certificate.path.text);
    buffer_printf(&settings[1], "tls.key=%s", certificate.key_path.text);
    struct test_server server =
        server_start(ARGV("tls.listen=127.0.0.1:0", settings[0].bytes, settings[1].bytes));
    char address[64];
    snprintf(address, sizeof address, "tls://localhost%s",
             strrchr(peer_await(&server.process.output, "listening with TLS"), ':'));
    struct peer owner = peer_enter(server.port, "robo");
    peer_must(&owner, "REGISTER :open sesame");
    peer_close(&owner);

    struct path right = scratch_write(&folder, "right", "\xef\xbb\xbfopen sesame\r\n");
    struct path wrong = scratch_write(&folder, "wrong", "open barley\n");
    const char *const *words = ARGV("level=1", "--password-file", right.text);
    assert_bot_fails(launch(&server, address, "robo", words), 1, "certificate");
    setenv("SSL_CERT_FILE", certificate.path.text, 1);
    assert_bot_fails(launch(&server, address, "robo", ARGV("level=1")), 1, "robo is an account");
    assert_bot_fails(
        launch(&server, address, "robo", ARGV("level=1", "--password-file", wrong.text)), 1,
        "password");
    struct process bot = launch(&server, address, "robo", words);
    await_log(&bot, "waiting for invitations");
    struct peer ann = peer_enter(server.port, "ann");
    peer_must(&ann, "WHO");
    assert_contains(strstr(peer_seen(&ann), "ONLINE name=robo account=yes"), "bot=yes");

    struct peer again = peer_connect(server.port);
    peer_must(&again, "LOGIN robo :open sesame");
    assert_bot_fails(bot, 1, "connected from elsewhere");
    peer_close(&again);
    peer_close(&ann);
    server_stop(&server);
    buffer_free(&settings[0]);
    buffer_free(&settings[1]);
    scratch_remove(&folder);
}

TEST(it_enters_a_private_tournament_and_plays_every_round)
{
    struct test_server server = server_start(NULL);
    struct peer ann = peer_enter(server.port, "ann");
    struct value code = value_of(
        peer_must(&ann, "TOURNAMENT create system=roundrobin pause=0 size=3 clock=1+0 private=yes"),
        "code");
    struct process bot =
        start_bot(&server, "robo", ARGV("level=1", "--tournament=1", "--code", code.text));
    assert_contains(peer_await(&ann, "TOURNAMENT 1"), "entrants=1");
    peer_must(&ann, "TOURNAMENT addai 1 level=1");
    peer_must(&ann, "TOURNAMENT addai 1 level=2");
    peer_must(&ann, "TOURNAMENT start 1");
    peer_await(&ann, "TOURNAMENT 1 state=over");
    peer_must(&ann, "TOURNAMENT games 1");
    assert_contains(peer_seen(&ann), "round=3 names=ai-2,robo");
    assert_lacks(peer_seen(&ann), "forfeit");
    stop_bot(&bot);
    peer_close(&ann);
    server_stop(&server);
}

TEST(what_keeps_it_from_starting_is_named)
{
    static const struct {
        const char *name;
        const char *player;
        const char *option;
        int status;
        const char *why;
    } CASES[] = {
        {"ann", "level=1", NULL, 1, "someone else is using the name ann"},
        {"robo", "/no/such/program", NULL, 1, "could not be run"},
        {"robo", "level=1", "--password-file=/no/such/file", 1, "/no/such/file: No such file"},
        {"robo", "level=1", "--join=9", 1, "lobby 9"},
        {"robo", "level=1", "--tournament=9", 1, "no tournament 9"},
        {"robo", STRICT, "--tournament=1", 1, "five"},
        {"robo", "level=1", "--code=a b", 2, "--code takes letters and digits"},
        {"ai-4", "level=1", NULL, 2, "ai-"},
        {"robo", "level=11", NULL, 2, "level"},
        {"robo", "level=1", "--rule=renju,chess", 2, "--rule: \"chess\" is not freestyle,"},
        {"robo", "level=1", "--size=15,200", 2, "--size: "},
        {"robo", "level=1", "--clock=60,30", 2, "the least time first"},
    };
    struct test_server server = server_start(NULL);
    struct peer ann = peer_enter(server.port, "ann");
    peer_must(&ann, "TOURNAMENT create k=4 clock=1+0");
    for (int i = 0; i < COUNT_OF(CASES); i++)
        assert_bot_fails(
            launch(&server, server.address, CASES[i].name, ARGV(CASES[i].player, CASES[i].option)),
            CASES[i].status, CASES[i].why);
    peer_close(&ann);
    server_stop(&server);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            it_plays_through_an_undo_a_pass_and_a_rematch_and_leaves_with_its_opponent),
        cmocka_unit_test(it_takes_a_draw_unless_it_is_winning),
        cmocka_unit_test(a_program_that_dies_is_started_again_with_the_position),
        cmocka_unit_test(a_program_that_keeps_failing_keeps_nobody_waiting),
        cmocka_unit_test(a_program_is_told_its_clock_less_a_reserve),
        cmocka_unit_test(it_carries_on_in_an_opening_after_the_server_or_itself_has_restarted),
        cmocka_unit_test(two_bots_that_are_invited_play_out_every_opening),
        cmocka_unit_test(it_declines_what_its_options_do_not_allow_and_says_why),
        cmocka_unit_test(an_invitation_that_waited_for_it_is_accepted_at_its_login),
        cmocka_unit_test(it_logs_in_over_tls_with_a_password_from_a_file),
        cmocka_unit_test(it_enters_a_private_tournament_and_plays_every_round),
        cmocka_unit_test(what_keeps_it_from_starting_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
