/* What plain mode prints, and when. */
#pragma once

#include "client/app/view.h"
#include "client/plain/menu_numbers.h"

/* Where things stood when the user was last told. */
struct moment {
    int64_t serial;
    int64_t turn;
    int ply;
    int viewed_ply;
    enum lobby_state state;
    int review_stage;
    bool has_lines; /* the engine has said all that it will of a study's position */
};

struct report {
    const struct view *view;
    int64_t introduced; /* the serial of the view that has been introduced */
    struct moment told;
    struct moment drawn;
    struct menu_numbers numbers; /* of the last menu; to be freed */
    bool has_offered_questions;
};

struct report report_start(const struct view *view);

void report_note(struct report *report, enum note_kind kind, const char *text);

/* Frees the page. */
void report_page(struct page *page);

/* These two print only what has changed since they last did. */
void report_board(struct report *report);
void report_changes(struct report *report);
