#include "tests/e2e/ssh/gateway.h"

#include <dirent.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/inotify.h>
#include <unistd.h>

#include "common/base/memory.h"

static void append(struct ssh_line *line, const char *const *words)
{
    int count = 0;
    while (line->argv[count])
        count++;
    for (; words && *words; words++) {
        assert_true(count + 1 < COUNT_OF(line->argv));
        line->argv[count++] = *words;
    }
}

struct path gateway_path(const struct test_gateway *gateway, const char *name)
{
    return path_join(&gateway->server.folder, name);
}

void gateway_restart_server(struct test_gateway *gateway)
{
    struct buffer socket = {0};
    buffer_printf(&socket, "server.proxy_socket=%s", gateway_path(gateway, "proxy").text);
    server_restart(&gateway->server, ARGV(socket.bytes, "admin.accounts=boss"));
    buffer_free(&socket);
}

struct test_gateway gateway_start(const char *program, const char *const *options)
{
    struct test_gateway gateway = {.server = {.folder = scratch_make(), .address = "127.0.0.1:0"}};
    struct path socket = gateway_path(&gateway, "proxy");
    struct path data = gateway_path(&gateway, "ssh");
    struct ssh_line line = {{program ? program : PROGRAM_DIR "/fiveline-ssh", "--listen",
                             "127.0.0.1:0", "--server", socket.text, "--data", data.text}};
    append(&line, options);
    gateway_restart_server(&gateway);
    gateway.process = process_start(line.argv, gateway_path(&gateway, "ssh-log").text);
    const char *ready = peer_await(&gateway.process.output, "listening on 127.0.0.1:");
    snprintf(gateway.port, sizeof gateway.port, "%s", strchr(ready, ':') + 1);
    return gateway;
}

void gateway_halt(struct test_gateway *gateway)
{
    kill(gateway->process.pid, SIGTERM);
    assert_int_equal(process_finish(&gateway->process, NULL), 0);
}

void gateway_stop(struct test_gateway *gateway)
{
    if (gateway->process.pid > 0)
        gateway_halt(gateway);
    struct buffer log = gateway_await_log(gateway, "stopping");
    assert_lacks(log.bytes, "Sanitizer");
    assert_lacks(log.bytes, "runtime error");
    buffer_free(&log);
    server_stop(&gateway->server);
}

struct buffer gateway_await_log(const struct test_gateway *gateway, const char *part)
{
    struct path path = gateway_path(gateway, "ssh-log");
    struct pollfd changes = {.fd = inotify_init1(IN_CLOEXEC), .events = POLLIN};
    assert_true(inotify_add_watch(changes.fd, path.text, IN_MODIFY) >= 0);
    struct buffer log = {0};
    for (scratch_read(path.text, &log); !strstr(buffer_text(&log), part);
         scratch_read(path.text, &log)) {
        char events[BUFSIZ];
        if (poll(&changes, 1, PATIENCE_MS) != 1 || read(changes.fd, events, sizeof events) <= 0)
            fail_because("\"%s\" did not come in:\n%s", part, buffer_text(&log));
        buffer_clear(&log);
    }
    close(changes.fd);
    return log;
}

struct path gateway_make_key(const struct test_gateway *gateway, const char *name)
{
    struct path key = gateway_path(gateway, name);
    struct run_result made =
        process_run(ARGV("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key.text), "");
    assert_int_equal(made.status, 0);
    run_result_free(&made);
    return key;
}

struct ssh_line ssh_line(const char *port, const char *user, const char *const *more)
{
    struct ssh_line line = {{"/usr/bin/env", "ssh", "-F/dev/null", "-oIdentityFile=none",
                             "-oIdentityAgent=none", "-oUserKnownHostsFile=/dev/null",
                             "-oStrictHostKeyChecking=no", "-oLogLevel=ERROR", "-p", port, "-l",
                             user, "127.0.0.1"}};
    append(&line, more);
    return line;
}

static pid_t parent_of(const char *process)
{
    char path[sizeof "/proc//stat" + NAME_MAX];
    char status[BUFSIZ] = "";
    snprintf(path, sizeof path, "/proc/%s/stat", process);
    FILE *file = fopen(path, "re");
    if (!file)
        return 0;
    const char *name_end = fgets(status, sizeof status, file) ? strrchr(status, ')') : NULL;
    fclose(file);
    return name_end ? (pid_t)strtol(name_end + strlen(") S "), NULL, 10) : 0;
}

int find_children(pid_t parent, pid_t *children, int room)
{
    DIR *processes = opendir("/proc");
    if (!processes)
        fail_because("/proc cannot be read");
    int count = 0;
    for (const struct dirent *entry; count < room && (entry = readdir(processes));) {
        pid_t pid = (pid_t)strtol(entry->d_name, NULL, 10);
        if (pid > 0 && parent_of(entry->d_name) == parent)
            children[count++] = pid;
    }
    closedir(processes);
    return count;
}
