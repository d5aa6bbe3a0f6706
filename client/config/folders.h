/* The user's own folders, under the XDG base directories. */
#pragma once

#include <limits.h>

#include "common/base/buffer.h"
#include "common/base/problem.h"

enum folder_kind { FOLDER_DATA, FOLDER_STATE };

/* Makes BASE/fiveline/name, for the user's eyes only, and stores it in path[PATH_MAX]. */
bool folder_make(enum folder_kind kind, const char *name, char *path, struct problem *problem);

bool folder_exists(enum folder_kind kind, const char *name);

/* Appends a path as a shell would take it: ~/ is the home folder. */
void folder_add_path(struct buffer *out, const char *typed);
