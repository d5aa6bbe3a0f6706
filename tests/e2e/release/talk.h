/* The steps of a transcript that talk to the server. */
#pragma once

#include "tests/e2e/release/transcript.h"

/* Adds the speaker if it is new. */
struct speaker *talk_speaker(struct transcript *transcript, const char *name, size_t length);

/* Connects if need be. A recording takes down what everyone has heard once the reply has come. */
void talk_send(struct transcript *transcript, struct speaker *speaker, const char *command);

/* Records up to a line that starts so, unless one has come since the last command. */
void talk_await(struct transcript *transcript, struct speaker *speaker, const char *start);

void talk_expect(struct transcript *transcript, struct speaker *speaker, const char *recorded);

/* Closes every connection, and fails if one has heard more than the recording has. */
void talk_hang_up(struct transcript *transcript);

/* The same, and frees the speakers. */
void talk_finish(struct transcript *transcript);
