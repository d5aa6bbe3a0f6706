/* The gateway's Ed25519 key, by which ssh clients know it again. */
#pragma once

#include <libssh/libssh.h>

#include "common/base/buffer.h"
#include "common/base/problem.h"

/* Reads it from the data folder, having made it if it is not there. The caller frees it. */
ssh_key host_key_load(const char *data, struct problem *problem);

/* Any key's, as ssh shows it: SHA256:... */
void key_write_fingerprint(struct buffer *out, ssh_key key);
