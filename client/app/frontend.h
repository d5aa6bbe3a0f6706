/* The side that faces the user, as the rest of the client sees it: the full screen, or plain lines.
 */
#pragma once

#include "client/present/narrate.h"
#include "client/present/page.h"

enum question_kind { QUESTION_YES_NO, QUESTION_TEXT, QUESTION_SECRET };

/* The answer is NULL for a no, or if none was given. */
typedef void answer_handler(void *context, const char *answer);

struct question {
    enum question_kind kind;
    struct buffer text;
    answer_handler *on_answer; /* NULL while no question is open */
    void *context;
};

struct frontend_type {
    bool shows_board; /* at all times */

    void (*note)(void *self, enum note_kind kind, const char *text);

    /* Takes the page over, and leaves it zeroed. */
    void (*show_page)(void *self, struct page *page);

    /* Shows the question and returns. The answer goes to frontend_answer. */
    void (*ask)(void *self, const struct question *question);

    /* Takes a yes-or-no question off the screen. */
    void (*withdraw)(void *self);
};

struct frontend {
    const struct frontend_type *type;
    void *self;
    bool is_scripted; /* input comes from a pipe or a file, and nobody is there to be asked */
    bool is_terse;    /* only answers are shown, and no news */
    bool rings;       /* when the user's turn comes */
    struct question question;
};

__attribute__((format(printf, 3, 4))) void
frontend_note(struct frontend *frontend, enum note_kind kind, const char *format, ...);

/* Shows the problem as a sentence, unless it has no text. */
void frontend_complain(struct frontend *frontend, const struct problem *problem);

void frontend_show_page(struct frontend *frontend, struct page *page);

/* One question is open at a time. Events go on meanwhile. */
void frontend_ask(struct frontend *frontend, enum question_kind kind, const char *text,
                  answer_handler *on_answer, void *context);
void frontend_answer(struct frontend *frontend, const char *answer);

/* The open question, if any, will have no answer. */
void frontend_drop_question(struct frontend *frontend);

/* The same for an open yes-or-no question, while the user is there to see it go. */
void frontend_withdraw_question(struct frontend *frontend);

static inline bool frontend_is_asking(const struct frontend *frontend)
{
    return frontend->question.on_answer != NULL;
}

enum consent { CONSENT_UNCLEAR, CONSENT_NO, CONSENT_YES };

/* Reads yes, y, no or n. */
enum consent consent_parse(const char *text);

/* Reads on or off, and takes yes or no for them. */
bool switch_parse(const char *text, bool *is_on, struct problem *problem);
