/* Telling people about a tournament: its organiser, its players, and whoever watches it. */
#pragma once

#include "server/director/state.h"

/* Appends its TOURNAMENT line, as that player is to see it. */
void news_write(struct buffer *out, const struct director *director, int64_t viewer);

/* Appends what the list needs of one that is over: the keys of that line. */
void news_write_summary(struct buffer *out, const struct tournament *tournament);

/* Sends everyone that line. */
void news_send(struct director *director);

/* To all who have not muted the speaker. NULL is the referee. */
void news_say(const struct director *director, const struct player *speaker, const char *text);

/* A session watches one tournament at most, and must stop before it loses its player. */
void news_watch(struct director *director, struct session *session);
void news_stop_watching(struct directors *directors, const struct session *session);
