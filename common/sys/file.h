/* Files, folders and pipes. A function that returns false has set errno. */
#pragma once

#include <stdbool.h>

/* Returns once what was written is on the disk. */
bool file_sync(int fd);
bool file_sync_path(const char *path);

/* Makes the folder and any missing parents, for this user alone. It may exist already. */
bool file_make_folders(const char *path);

/* ends[0] reads and ends[1] writes. Both block, and programs that we start inherit neither. */
bool file_open_pipe(int ends[2]);

/* Lets this process open as many descriptors as the system allows it. */
void file_raise_limit(void);

/* Closes that descriptor and all above it. Safe between fork and exec. */
void file_close_from(int lowest);
