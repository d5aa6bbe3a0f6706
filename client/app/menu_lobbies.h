/* The rows of a list of lobbies. */
#pragma once

#include "client/app/listing.h"
#include "client/present/page.h"

/* The user's invitations, and then their own lobbies from the latest: at most that many. Without
 * `with_untouched`, games against the AI in which they have not moved are left out. Returns how
 * many did not fit. */
int menu_lobbies_add_own(struct page *page, const struct model *model, bool with_untouched,
                         int most);

/* The same for other people's: those that wait for a player, then running games by interest, then
 * finished ones. Narrow rows have the game's settings last, where a screen may cut them. */
int menu_lobbies_add_others(struct page *page, const struct listing *listing, bool is_narrow,
                            int most);
