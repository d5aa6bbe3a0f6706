#include "tests/e2e/client/player.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

const char CLIENT[] = PROGRAM_DIR "/fiveline";

int home_set_up(void **state)
{
    (void)state;
    setenv("HOME", scratch_make().text, 1);
    setenv("USER", "ann", 1);
    setenv("LC_ALL", "C.UTF-8", 1);
    setenv("TERM", "xterm-256color", 1);
    for (const char *const *name = ARGV("XDG_DATA_HOME", "XDG_STATE_HOME", "NO_COLOR", "LINES",
                                        "COLUMNS", "SSL_CERT_FILE");
         *name; name++)
        unsetenv(*name);
    signal(SIGPIPE, SIG_IGN);
    return 0;
}

struct path home_path(const char *name)
{
    struct path home;
    snprintf(home.text, sizeof home.text, "%s", getenv("HOME"));
    return path_join(&home, name);
}

/* The private server holds its lock until it has gone, so this also checks that it goes. */
int home_tear_down(void **state)
{
    (void)state;
    int lock = open(home_path(".local/share/fiveline/private/lock").text, O_RDONLY | O_CLOEXEC);
    if (lock >= 0) {
        alarm(PATIENCE_MS / 1000);
        flock(lock, LOCK_EX);
        alarm(0);
        close(lock);
    }
    struct path home = home_path("");
    scratch_remove(&home);
    return 0;
}

void assert_run(const char *const *argv, const char *input, const char *const *parts)
{
    struct run_result run = process_run(argv, input);
    assert_string_equal(buffer_text(&run.errors), "");
    assert_int_equal(run.status, 0);
    for (const char *rest = buffer_text(&run.output); *parts; parts++) {
        if (**parts == '!') {
            assert_lacks(buffer_text(&run.output), *parts + 1);
            continue;
        }
        rest = strstr(rest, *parts);
        if (!rest)
            fail_because("\"%s\" is not in its place in:\n%s", *parts, buffer_text(&run.output));
        rest += strlen(*parts);
    }
    run_result_free(&run);
}

void assert_fails(const char *const *argv, int status, const char *why)
{
    struct run_result run = process_run(argv, "");
    assert_contains(run.errors.bytes, why);
    assert_string_equal(strchr(run.errors.bytes, '\n'), "\n");
    assert_int_equal(run.status, status);
    run_result_free(&run);
}

const char *player_await(struct process *player, const char *part)
{
    for (const char *line; (line = peer_read(&player->output));)
        if (strstr(line, part))
            return line;
    fail_because("the client ended without \"%s\":\n%s", part, peer_seen(&player->output));
}

void player_kill(struct process *player)
{
    kill(player->pid, SIGKILL);
    process_finish(player, NULL);
}

int listen_anywhere(char *address, size_t size)
{
    struct sockaddr_in name = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    int fd = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    assert_int_equal(bind(fd, (struct sockaddr *)&name, sizeof name), 0);
    assert_int_equal(listen(fd, 1), 0);
    assert_int_equal(getsockname(fd, (struct sockaddr *)&name, &(socklen_t){sizeof name}), 0);
    snprintf(address, size, "127.0.0.1:%d", ntohs(name.sin_port));
    return fd;
}

struct peer accept_peer(int listener)
{
    assert_int_equal(poll(&(struct pollfd){.fd = listener, .events = POLLIN}, 1, PATIENCE_MS), 1);
    return (struct peer){.fd = accept4(listener, NULL, NULL, SOCK_CLOEXEC)};
}
