/* What a tournament's hall shows, and offers. */
#pragma once

#include "client/app/view.h"

/* "Club night: round 2 of 5". */
void hall_page_write_title(struct buffer *out, const struct hall *hall);

/* What the user can do, the running games, and the standings. Plain mode's width is 0. */
void hall_page_build(const struct view *view, int width, struct page *page);

/* One player's rounds, and what can be done about them. */
void hall_page_build_player(const struct hall *hall, const struct table_row *player,
                            struct page *page);
