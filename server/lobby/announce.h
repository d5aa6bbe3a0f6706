/* A lobby in the protocol's lines. Live news and a snapshot are made of the same pieces, which is
 * why a client needs only one way to read them. Each appends to *out, or does nothing for NULL. */
#pragma once

#include "common/protocol/message.h"
#include "server/lobby/lobby.h"

/* All that this player needs to know, from ENTER on. */
void announce_snapshot(struct buffer *out, const struct lobby *lobby, int64_t player,
                       int64_t now_ms);

void announce_seats(struct buffer *out, const struct lobby *lobby, seat_set seats);

/* START, and every action that stands. */
void announce_game(struct buffer *out, const struct lobby *lobby);

/* ply and seats (by colour) are as the action left them. */
void announce_action(struct buffer *out, const struct lobby *lobby, const struct action *action,
                     int ply, const int *seats);
void announce_colors(struct buffer *out, const struct lobby *lobby, const int *seats);
void announce_undo(struct buffer *out, const struct lobby *lobby);
void announce_proposal(struct buffer *out, const struct lobby *lobby, enum message_kind kind,
                       int seat);
void announce_refusal(struct buffer *out, const struct lobby *lobby, int seat);
void announce_turn(struct buffer *out, const struct lobby *lobby, int64_t now_ms);
void announce_end(struct buffer *out, const struct lobby *lobby);

bool announce_shows_score(const struct lobby *lobby);
