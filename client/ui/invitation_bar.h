/* The oldest invitation, across the top of every screen, and the one key that answers it. */
#pragma once

#include "client/ui/ui.h"

void invitation_bar_draw(const struct ui *ui, struct area whole);

/* False if the key is left for the screen. */
bool invitation_bar_press(struct ui *ui, const struct key *key);
