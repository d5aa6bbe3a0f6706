/* A record as a lobby, which is what the client knows how to show. */
#pragma once

#include "client/model/lobby.h"
#include "common/record/record.h"

/* The line from the root to that node, for the caller to delete. */
struct lobby *record_lobby(const struct record *record, int end);
