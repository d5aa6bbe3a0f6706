/* The stones that follow a command such as BOARD, one a line, up to DONE. */
#pragma once

#include "common/game/board.h"
#include "common/protocol/points.h"

struct stone_list {
    bool has_owners;      /* each line is x,y,owner; else x,y */
    struct board board;   /* its colours are GOMOCUP_OWN and GOMOCUP_OPPONENTS */
    struct points points; /* in order, without passes */
    int first_owner;      /* of a stone or a pass; 0 while there is none */
};

/* Empties the list, which may be zeroed or in use. */
void stone_list_begin(struct stone_list *list, const struct rules *rules, bool has_owners);
void stone_list_free(struct stone_list *list);

bool stone_list_add(struct stone_list *list, const char *line, struct problem *problem);

/* The protocol names no colours. Returns the one that GOMOCUP_OWN stands for, and stores the board
 * in black and white. In a list that is in the order of play, the first stone is black's. In any
 * other, the side to move is white if it has fewer stones. */
int stone_list_paint(const struct stone_list *list, bool is_in_order, struct board *board);
