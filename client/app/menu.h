/* What is on offer when no board is on show. */
#pragma once

#include "client/app/listing.h"
#include "client/present/page.h"

/* How much a screen can show without scrolling. Plain mode's is zeroed, and has no end. */
struct menu_room {
    int lines;
    int columns; /* of short rows */
};

/* The user's invitations and unfinished games, a server's lobbies and people, and everything else
 * to do. Its lists are cut to the room, and lead to the whole ones. */
void menu_build(const struct listing *listing, struct menu_room room, struct page *page);

/* All of the user's lobbies, and then the server's. */
void menu_build_lobbies(const struct listing *listing, bool is_narrow, struct page *page);
