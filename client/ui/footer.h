/* The rows under every screen: the status, the line being typed, and the buttons and keys. */
#pragma once

#include "client/ui/ui.h"

/* Ends the frame, since it knows where the caret goes. */
void footer_draw(struct ui *ui, const struct hints *hints, struct area whole);
