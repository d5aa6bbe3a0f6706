/* A board as it is to be drawn, in either mode: the stones at some move, and what marks them. */
#pragma once

#include "client/model/lobby.h"
#include "client/model/review.h"
#include "common/game/threats.h"

enum mark {
    MARK_NONE,
    MARK_BARRED, /* outside the part of the board that the opening allows */
    MARK_FOUL,
    MARK_OFFER, /* an offered fifth move */
    MARK_HINT,
    MARK_STEP,   /* in a forced win; see steps */
    MARK_THREAT, /* a stone of a line that is pointed out */
    MARK_LAST,
    MARK_WIN,
    MARK_PENDING, /* the user's stone, which the server has yet to take */
};

enum { LABEL_CELLS_MAX = 2, SCENE_LABEL_BYTES = 8 };

struct scene {
    struct board board;
    int ply;
    uint8_t marks[MAX_POINTS];
    uint8_t steps[MAX_POINTS]; /* a forced win's moves, from 1 */
    int first_step_color;
    char labels[MAX_POINTS][SCENE_LABEL_BYTES]; /* drawn in the place of a stone or a mark */
    bool has_wide_labels;
    const char *symbols[MAX_PLAYERS + 1]; /* by colour; they last as long as the lobby */
    bool has_own_symbols;                 /* chosen by the players, and not just X and O */
};

struct scene_options {
    int ply;
    bool is_live; /* show what is due */
    bool is_ascii;
    bool keeps_symbols;    /* the user chose one */
    bool shows_punishment; /* of a mistake; plain mode gives it in words alone */
    const struct review *review;
    const struct points *offers;   /* those that the user has marked so far */
    const struct threats *threats; /* to point out, or NULL */
    const struct point *pending;   /* or NULL */
};

void scene_build(struct scene *scene, const struct lobby *lobby,
                 const struct scene_options *options);

/* These two ignore a point off the board. As much of a clean text is kept as fits in two cells. */
void scene_put_mark(struct scene *scene, struct point at, enum mark mark);
void scene_put_label(struct scene *scene, struct point at, const char *text);

/* Empty where there is none. */
const char *scene_label(const struct scene *scene, struct point at);

static inline bool scene_is_tic_tac_toe(const struct rules *rules)
{
    return rules->width == MIN_SIDE && rules->height == MIN_SIDE && rules->players == MIN_PLAYERS;
}

/* The point must be on the board. */
enum mark scene_mark(const struct scene *scene, struct point at);

/* The colour that plays there in the forced win on show, or NO_STONE. */
int scene_step_color(const struct scene *scene, struct point at);

/* The point as one cell of text: its stone, its mark or a dot. */
const char *scene_glyph(const struct scene *scene, struct point at);

/* The two characters that flank a point with this mark, or NULL. */
const char *scene_brackets(enum mark mark);

/* The whole board in lines of text, with coordinates. */
void scene_write(struct buffer *out, const struct scene *scene);
