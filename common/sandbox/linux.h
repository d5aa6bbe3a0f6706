/* The sandbox's two parts: Landlock for files, and seccomp for everything else. */
#pragma once

#include <stdbool.h>

bool landlock_is_available(void);
bool landlock_confine(const char *folder);

bool syscall_filter_is_available(void);
bool syscall_filter_install(void);
