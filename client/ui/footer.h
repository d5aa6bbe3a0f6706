/* The rows under every screen: the status, the line being typed, and the buttons and keys. */
#pragma once

#include "client/ui/ui.h"

/* The first row that it covers. A long status grows upwards, over the body. */
int footer_top(const struct ui *ui, const struct hints *hints, struct area whole);

/* Ends the frame, since it knows where the caret goes. */
void footer_draw(struct ui *ui, const struct hints *hints, struct area whole);
