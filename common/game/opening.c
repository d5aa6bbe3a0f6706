#include "common/game/opening.h"

#include <stddef.h>

const char *const OPENING_NAMES[OPENING_COUNT] = {
    "free",  "center", "pro",       "longpro",  "swap",
    "swap2", "rif",    "yamaguchi", "soosyrv8", "taraguchi10",
};

/* A step without an actor ends a list. */

static const struct opening_step FREE[] = {{0}};

static const struct opening_step CENTER[] = {
    {BLACK, ACTION_MOVE, .inside = 1},
    {0},
};

static const struct opening_step PRO[] = {
    {BLACK, ACTION_MOVE, .inside = 1},
    {WHITE, .kind = ACTION_MOVE},
    {BLACK, ACTION_MOVE, .outside = 5},
    {0},
};

static const struct opening_step LONGPRO[] = {
    {BLACK, ACTION_MOVE, .inside = 1},
    {WHITE, .kind = ACTION_MOVE},
    {BLACK, ACTION_MOVE, .outside = 7},
    {0},
};

static const struct opening_step SWAP[] = {
    {BLACK, .kind = ACTION_MOVE},
    {BLACK, .kind = ACTION_MOVE},
    {BLACK, .kind = ACTION_MOVE},
    {WHITE, .kind = ACTION_SWAP},
    {0},
};

static const struct opening_step SWAP2_EXTENDED[] = {
    {WHITE, .kind = ACTION_MOVE},
    {WHITE, .kind = ACTION_MOVE},
    {BLACK, .kind = ACTION_SWAP},
    {0},
};

static const struct opening_step SWAP2[] = {
    {BLACK, .kind = ACTION_MOVE},
    {BLACK, .kind = ACTION_MOVE},
    {BLACK, .kind = ACTION_MOVE},
    {WHITE, ACTION_SWAP, .third_choice = CHOICE_EXTEND, .branch = SWAP2_EXTENDED},
    {0},
};

static const struct opening_step RIF[] = {
    {BLACK, ACTION_MOVE, .inside = 1},
    {BLACK, ACTION_MOVE, .inside = 3},
    {BLACK, ACTION_MOVE, .inside = 5},
    {WHITE, .kind = ACTION_SWAP},
    {WHITE, .kind = ACTION_MOVE},
    {BLACK, ACTION_OFFER, .count = 2},
    {WHITE, .kind = ACTION_PICK},
    {WHITE, .kind = ACTION_MOVE},
    {0},
};

static const struct opening_step YAMAGUCHI[] = {
    {BLACK, ACTION_MOVE, .inside = 1}, {BLACK, ACTION_MOVE, .inside = 3},
    {BLACK, ACTION_MOVE, .inside = 5}, {BLACK, ACTION_COUNT, .count = MAX_OFFERS},
    {WHITE, .kind = ACTION_SWAP},      {WHITE, .kind = ACTION_MOVE},
    {BLACK, .kind = ACTION_OFFER},     {WHITE, .kind = ACTION_PICK},
    {WHITE, .kind = ACTION_MOVE},      {0},
};

static const struct opening_step SOOSYRV8[] = {
    {BLACK, ACTION_MOVE, .inside = 1},
    {BLACK, ACTION_MOVE, .inside = 3},
    {BLACK, ACTION_MOVE, .inside = 5},
    {WHITE, .kind = ACTION_SWAP},
    {WHITE, .kind = ACTION_MOVE},
    {WHITE, ACTION_COUNT, .count = 8},
    {BLACK, .kind = ACTION_SWAP},
    {BLACK, .kind = ACTION_OFFER},
    {WHITE, .kind = ACTION_PICK},
    {WHITE, .kind = ACTION_MOVE},
    {0},
};

static const struct opening_step TARAGUCHI10_OFFERING[] = {
    {BLACK, ACTION_OFFER, .count = 10},
    {WHITE, .kind = ACTION_PICK},
    {0},
};

static const struct opening_step TARAGUCHI10[] = {
    {BLACK, ACTION_MOVE, .inside = 1},
    {WHITE, .kind = ACTION_SWAP},
    {WHITE, ACTION_MOVE, .inside = 3},
    {BLACK, .kind = ACTION_SWAP},
    {BLACK, ACTION_MOVE, .inside = 5},
    {WHITE, .kind = ACTION_SWAP},
    {WHITE, ACTION_MOVE, .inside = 7},
    {BLACK, ACTION_SWAP, .third_choice = CHOICE_OFFER, .branch = TARAGUCHI10_OFFERING},
    {BLACK, ACTION_MOVE, .inside = 9},
    {WHITE, .kind = ACTION_SWAP},
    {0},
};

/* min_side leaves room for every zone and offer; with min_k no game is won inside its opening. */
static const struct {
    const struct opening_step *steps;
    bool two_players;
    int min_side;
    int min_k;
} OPENINGS[OPENING_COUNT] = {
    [OPENING_FREE] = {FREE, false, MIN_SIDE, MIN_K},
    [OPENING_CENTER] = {CENTER, false, MIN_SIDE, MIN_K},
    [OPENING_PRO] = {PRO, true, 7, MIN_K},
    [OPENING_LONGPRO] = {LONGPRO, true, 9, MIN_K},
    [OPENING_SWAP] = {SWAP, true, 5, 4},
    [OPENING_SWAP2] = {SWAP2, true, 5, 4},
    [OPENING_RIF] = {RIF, true, 7, 4},
    [OPENING_YAMAGUCHI] = {YAMAGUCHI, true, 7, 4},
    [OPENING_SOOSYRV8] = {SOOSYRV8, true, 7, 4},
    [OPENING_TARAGUCHI10] = {TARAGUCHI10, true, 9, 4},
};

static const struct opening_step *unless_ended(const struct opening_step *step)
{
    return step->actor ? step : NULL;
}

const struct opening_step *opening_first_step(enum opening opening)
{
    return unless_ended(OPENINGS[opening].steps);
}

const struct opening_step *opening_next_step(const struct opening_step *step,
                                             const struct action *taken)
{
    if (step->branch && taken->choice == step->third_choice)
        return step->branch;
    return unless_ended(step + 1);
}

const struct opening_step *opening_step_ahead(const struct opening_step *step,
                                              enum action_kind kind)
{
    const struct action keep = {.kind = ACTION_SWAP, .choice = CHOICE_KEEP};
    while (step && step->kind != kind)
        step = opening_next_step(step, &keep);
    return step;
}

int opening_offers_ahead(const struct opening_step *step, int declared)
{
    const struct opening_step *offer = opening_step_ahead(step, ACTION_OFFER);
    return !offer ? 0 : offer->count ? offer->count : declared;
}

bool opening_check(enum opening opening, const struct rules *rules, struct problem *problem)
{
    const char *name = OPENING_NAMES[opening];
    int min_side = OPENINGS[opening].min_side;
    if (OPENINGS[opening].two_players && rules->players != 2)
        return refuse(problem, ERROR_BAD_OPTION, "the %s opening is for two players, not %d", name,
                      rules->players);
    if (rules->width < min_side || rules->height < min_side)
        return refuse(problem, ERROR_BAD_OPTION, "the %s opening needs a board of at least %dx%d",
                      name, min_side, min_side);
    if (rules->k < OPENINGS[opening].min_k)
        return refuse(problem, ERROR_BAD_OPTION,
                      "the %s opening needs k of %d or more, or its own stones could win", name,
                      OPENINGS[opening].min_k);
    return true;
}
