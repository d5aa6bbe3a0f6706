/* The step of a transcript that runs a client, with $RELAY as its server's address. A recording
 * relays to the real server and takes down both sides; a replay plays the server's side back. */
#pragma once

#include "tests/e2e/release/transcript.h"

void relay_run(struct transcript *transcript, const char *command);
