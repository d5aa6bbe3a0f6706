/* A board where it stands on the screen, and what its painters share. */
#pragma once

#include "client/present/scene.h"
#include "client/ui/board_layout.h"

struct board_view {
    const struct board_layout *layout;
    const struct scene *scene;
    bool is_painted;
    bool has_cursor;
    struct point cursor;
};

void board_view_for_each(const struct board_view *view,
                         void (*draw)(const struct board_view *view, struct point at));
bool board_view_is_aimed(const struct board_view *view, struct point at);

/* The colour that says what marks a point. */
enum ink board_view_ground(const struct board_view *view, struct point at);

const char *board_view_crossing(const struct rules *rules, struct point at);
bool board_view_is_star(const struct rules *rules, struct point at);
