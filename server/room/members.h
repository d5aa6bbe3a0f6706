/* Who is in a room, and getting lines to them. A broadcast is formatted once. */
#pragma once

#include "server/room/state.h"

struct member *members_find(const struct room *room, const struct player *player);

/* Of any of the player's rooms. */
bool members_is_in_unfinished_lobby(const struct player *player);

bool members_has_holder_present(const struct room *room);

/* What is shown beside the player's name in such a lobby; 0 for nothing. */
int members_rating(const struct player *player, const struct settings *settings);

/* The stored rating has changed. A NULL player is ignored. */
void members_set_rating(struct player *player, enum rule rule, int rating);

/* To all but `except`, who may be NULL. */
void members_send(const struct room *room, const struct buffer *lines, const struct player *except);

/* To those who have not muted the speaker. The players of a running game hear no spectator but an
 * administrator. */
void members_chat(const struct room *room, const struct player *speaker, bool is_admin,
                  const char *text);

/* Chat from the server, under a name that begins "ai-". */
__attribute__((format(printf, 3, 4))) void members_note(const struct room *room, const char *name,
                                                        const char *format, ...);

void members_tell_of_watchers(struct room *room);

/* Sends GONE to that player, or to everyone for NULL. */
void members_say_goodbye(const struct room *room, const struct player *player);

/* The rest are steps of room.h's functions, and are not for other folders. */

/* Makes the player a member, if need be, and sends the snapshot. */
void members_enter(struct room *room, struct player *player);

/* The member has connected or gone: tells the others, and sends the member the snapshot. */
void members_refresh(struct member *member);

/* Harmless if the player is no member. */
void members_leave(struct room *room, struct player *player);
void members_remove(struct member *member);
void members_clear(struct room *room);
