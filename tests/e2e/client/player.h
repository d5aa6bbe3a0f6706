/* The real client on pipes, in a home folder of the test's own. */
#pragma once

#include "tests/support/server.h"
#include "tests/support/test.h"

extern const char CLIENT[];

/* cmocka's fixtures: every client that a test starts gets the same fresh home. */
int home_set_up(void **state);
int home_tear_down(void **state);

#define HOME_TEST(name) cmocka_unit_test_setup_teardown(name, home_set_up, home_tear_down)

struct path home_path(const char *name);

/* Runs the client to its end, which must be a success, and checks what it printed.
 * The list of parts is from ARGV; they must appear in that order, and one that starts with ! must
 * not appear at all. */
void assert_run(const char *const *argv, const char *input, const char *const *parts);

/* It must end with that status and one line on standard error. */
void assert_fails(const char *const *argv, int status, const char *why);

/* Reads up to the first line that contains the part. */
const char *player_await(struct process *player, const char *part);

/* Kills it without warning. */
void player_kill(struct process *player);

/* A socket that listens on a free loopback port, and its address as HOST:PORT. */
int listen_anywhere(char *address, size_t size);

/* The next connection to it. */
struct peer accept_peer(int listener);
