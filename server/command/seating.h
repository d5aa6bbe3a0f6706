/* What the commands that seat someone share. */
#pragma once

#include "server/command/command.h"

/* The request's player sitting down, with its symbol= and guest=. */
bool seating_read(const struct command_request *request, struct lobby_request *seating);

/* The settings, and the player sitting down in a game that has them. Only on success are there
 * settings to free. */
bool seating_read_game(const struct command_request *request, struct settings *settings,
                       struct lobby_request *seating);

/* An AI, from ADDAI's keys. */
bool seating_read_ai(const struct command_request *request, struct occupant *occupant);

bool seating_check_rated(const struct command_request *request, const struct settings *settings);

/* For a lobby that the request's player opens, and that counts against their address. */
struct room_options seating_options(const struct command_request *request,
                                    struct settings settings);

/* For going on with a command after a wait. The session must be open. There is no line. */
struct command_request seating_resume(struct session *session, struct problem *problem);
