/* What each format's file offers to reader.c and writer.c. */
#pragma once

#include "common/record/builder.h"

/* Whether a game in that format starts at this place. */
bool native_starts(const char *place);
bool sgf_starts(const char *place);
bool psq_starts(const char *place);
bool playok_starts(const char *place);
bool gomocalc_starts(const char *place);
bool playok_link_starts(const char *place);
bool renju_note_starts(const char *place);

/* These read the game at the source's cursor, and leave the cursor past it even if it is bad. */
void native_read(struct builder *builder);
void sgf_read(struct builder *builder);
void psq_read(struct builder *builder);
void playok_read(struct builder *builder);
void gomocalc_read(struct builder *builder);
void playok_link_read(struct builder *builder);
void renju_note_read(struct builder *builder);
void typed_read(struct builder *builder);
void offsets_read(struct builder *builder);

/* Typed moves and offsets have no mark. These find the first game, past any title, and each later
 * one; false if there is none. */
bool typed_seek_first(struct source *source);
bool typed_seek_next(struct source *source);
bool offsets_seek_first(struct source *source);
bool offsets_seek_next(struct source *source);

/* Whether the typed lines from the cursor on are each a game, and cannot be joined. */
bool typed_has_a_game_a_line(struct source *source, const struct record_options *options);

/* A binary file holds one record. A position has no mark, only a length that fits. */
bool renlib_starts(const char *bytes, size_t length);
bool binary_pos_fits(const char *bytes, size_t length);
void renlib_read(struct builder *builder, const char *bytes, size_t length);
void binary_pos_read(struct builder *builder, const char *bytes, size_t length);

/* These are given only what writer.c found that they can hold. */
void sgf_write(struct buffer *out, const struct record *record);
void psq_write(struct buffer *out, const struct record *record);
void pos_write(struct buffer *out, const struct record *record);

/* A letter a coordinate: a to z, then A to Z. */
enum { SGF_MAX_SIDE = 52 };

/* Our own SGF properties, which other programs pass over: the opening, a decision in it, and the
 * position to open at. */
#define SGF_OPENING "XO"
#define SGF_DECISION "XD"
#define SGF_START "XS"
