/* The data directory: the database, and the lock that keeps a second server out of it. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"

struct directory {
    struct buffer database_path;
    int lock_fd;
};

/* Makes it if need be, for its owner's eyes only. Must be released even if this fails. */
bool directory_claim(struct directory *directory, const char *path, struct problem *problem);

/* Writes into the lock file where the server can be reached, for clients on this machine. */
void directory_publish(const struct directory *directory, const char *address,
                       const char *server_id);

void directory_release(struct directory *directory);

/* Copies the database as of one moment into a new file, whether or not a server is running. */
bool directory_back_up(const char *path, const char *backup_path, struct problem *problem);

/* Puts what can be read of the database in its place, and keeps the damaged file beside it. No
 * server may be running. Appends to `report` what was done. On failure, nothing has changed. */
bool directory_repair(const char *path, struct buffer *report, struct problem *problem);
