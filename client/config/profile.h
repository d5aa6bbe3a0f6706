/* What the client remembers between runs: one small file a setting, so that two clients never
 * overwrite each other's. Where nothing can be written, nothing is remembered. */
#pragma once

#include <stdbool.h>

enum { PROFILE_VALUE_BYTES = 512 };

struct profile_value {
    char text[PROFILE_VALUE_BYTES]; /* clean, and empty if there is none */
};

struct profile_value profile_get(const char *key);
void profile_set(const char *key, const char *value);

/* A descriptor that marks this client as the user's first until it is closed; -1 if another is. */
int profile_claim(void);

/* Whether the setting is "yes". */
bool profile_is_on(const char *key);

/* Fills name[NAME_BYTES] with the given one, which may be NULL, or the last run's, or the system's.
 */
void profile_choose_name(const char *given, char *name);
