/* Who a guest is: a folder, named by the hash of their key's fingerprint or of their return code.
 * One connection holds it at a time, and the newest wins.
 *
 *     guests/HASH/         locked by the holder, and dated by its last use
 *     guests/HASH/knock    a FIFO, on which a newer connection asks for the lock
 *     guests/HASH/home/    all that the guest's client can write */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"

/* 59 bits. */
enum { RETURN_CODE_LENGTH = 12 };

struct identity {
    struct buffer home;
    char return_code[RETURN_CODE_LENGTH + 1]; /* empty for a key */
    int folder_fd;
    int knock_fd; /* readable once a newer connection wants it */
};

struct identity_store {
    const char *folder;
    int capacity; /* beyond it, those unused for longest are forgotten */
};

/* By the return code, else by the fingerprint, else a new one; either may be NULL. It waits for an
 * older connection to let go. A code that is not known is ERROR_DENIED. */
bool identity_claim(struct identity *identity, struct identity_store store, const char *return_code,
                    const char *fingerprint, struct problem *problem);
void identity_release(struct identity *identity);

/* The client keeps a file for each name that it tries. If there are far more than anyone has use
 * for, this empties the home folder and is true. */
bool identity_trim(const struct identity *identity);

/* Forgets those that have expired or are too many, unless they are in use. */
void identities_sweep(struct identity_store store);
