/* What is on offer when no board is on show. */
#pragma once

#include "client/app/listing.h"
#include "client/present/page.h"

/* The user's unfinished games, the server's lobbies, and everything else to do. */
void menu_build(const struct listing *listing, struct page *page);

/* All of the user's lobbies, and then the server's. */
void menu_build_lobbies(const struct listing *listing, struct page *page);
