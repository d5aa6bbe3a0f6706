/* What a ban or a silence means to whoever is under it. */
#pragma once

#include "server/command/command.h"
#include "server/store/bans.h"

/* Tells the player of that name what an entry ban says, and is false. */
bool ban_refuse(const struct ban *ban, const char *name, struct problem *problem);

/* For every command that carries a player's words to others. */
bool silence_check(const struct player *player, struct problem *problem);
