/* The fingerprints that the user has pinned, one for each host and port, kept in the profile. */
#pragma once

#include "client/config/endpoint.h"

/* Fills fingerprint[FINGERPRINT_BYTES], with "" if there is none. False if it cannot be read. */
bool pin_recall(const struct address *address, char *fingerprint, struct problem *problem);

/* Once the server has been reached. Reaching it over TLS without a pin forgets the one it had. */
void pin_keep(const struct endpoint *endpoint);
