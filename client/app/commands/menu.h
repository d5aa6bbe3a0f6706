/* What is on offer when no board is on show. */
#pragma once

#include "client/app/app.h"

/* The user's unfinished games, the server's lobbies, and everything else to do. */
void menu_build(const struct app *app, struct page *page);
