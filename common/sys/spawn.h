/* Starting other programs. argv ends with NULL, and a bare argv[0] is looked for on PATH. The
 * descriptors stay the caller's to close. Each function returns the new process, or -1 with errno
 * set. */
#pragma once

#include <sys/types.h>

/* The exit status of an attached program that could not be run. */
enum { SPAWN_EXIT_NOT_RUN = 127 };

/* A program that may outlive us, and that Ctrl-C and a closed terminal do not reach. It has no
 * input. */
pid_t spawn_detached(const char *const *argv, int output, int errors);

/* A program that is killed when its parent ends. It leads a process group, so that whatever
 * it starts can be killed with it. It inherits no other descriptor, and its errors are discarded.
 */
pid_t spawn_attached(const char *const *argv, int input, int output);

/* For a new child: asks for that signal when its parent ends, which on Linux means the thread that
 * started it. macOS has no such signal, so there a child learns only that its input has ended. */
void spawn_follow_parent(int signal_number);
