/* Who is in a room, and getting lines to them. A broadcast is formatted once. */
#pragma once

#include "server/room/room.h"

struct member *members_find(const struct room *room, const struct player *player);

/* Makes the player a member, if need be, and sends the snapshot. */
void members_enter(struct room *room, struct player *player);

/* These two leave it to the caller to advance the room. */
void members_leave(struct room *room, struct player *player);
void members_clear(struct room *room);

void members_stop_watching_all(struct player *player);

/* The player has connected or gone: tells their rooms, and sends them the snapshots. */
void members_update_presence(struct player *player);

bool members_has_holder_present(const struct room *room);

/* To all but `except`, who may be NULL. */
void members_send(const struct room *room, const struct buffer *lines, const struct player *except);

/* To those who have not muted the speaker, and may hear them. */
void members_chat(const struct room *room, const struct player *speaker, const char *text);

/* Chat from the server, under a name that begins "ai-". */
__attribute__((format(printf, 3, 4))) void members_note(const struct room *room, const char *name,
                                                        const char *format, ...);

void members_tell_of_watchers(struct room *room);

/* Sends GONE to that player, or to everyone for NULL. */
void members_say_goodbye(const struct room *room, const struct player *player);
