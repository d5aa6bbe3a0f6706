/* Who is in a room, and getting lines to them. A broadcast is formatted once. */
#pragma once

#include "server/live/room.h"

struct member *audience_find(const struct room *room, const struct player *player);

/* Makes the player a member, if need be, and sends the snapshot. */
void audience_enter(struct room *room, struct player *player);

/* These two leave it to the caller to settle the room. */
void audience_leave(struct room *room, struct player *player);
void audience_clear(struct room *room);

void audience_stop_watching_all(struct player *player);

/* The player has connected or gone: tells their rooms, and sends them the snapshots. */
void audience_update_presence(struct player *player);

bool audience_has_holder_present(const struct room *room);

/* To all but `except`, who may be NULL. */
void audience_send(const struct room *room, const struct buffer *lines,
                   const struct player *except);

/* To those who have not muted the speaker, and may hear them. */
void audience_chat(const struct room *room, const struct player *speaker, const char *text);

/* Chat from the server, under a name that begins "ai-". */
__attribute__((format(printf, 3, 4))) void audience_note(const struct room *room, const char *name,
                                                         const char *format, ...);

void audience_tell_of_watchers(struct room *room);

/* Sends GONE to that player, or to everyone for NULL. */
void audience_say_goodbye(const struct room *room, const struct player *player);
