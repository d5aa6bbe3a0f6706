#include "client/app/frontend.h"

#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/words.h"
#include "common/text/text.h"

void frontend_note(struct frontend *frontend, enum note_kind kind, const char *format, ...)
{
    if (frontend->is_terse && kind != NOTE_ANSWER)
        return;
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    frontend->type->note(frontend->self, kind, text.bytes);
    buffer_free(&text);
}

void frontend_complain(struct frontend *frontend, const struct problem *problem)
{
    const char *text = problem->text;
    if (!*text)
        return;
    bool is_ended = strchr(".?!", text[strlen(text) - 1]);
    frontend_note(frontend, NOTE_ERROR, "Sorry, %s%s", text, is_ended ? "" : ".");
}

void frontend_show_page(struct frontend *frontend, struct page *page)
{
    frontend->type->show_page(frontend->self, page);
}

void frontend_ask(struct frontend *frontend, enum question_kind kind, const char *text,
                  answer_handler *on_answer, void *context)
{
    frontend->question = (struct question){kind, .on_answer = on_answer, .context = context};
    buffer_add(&frontend->question.text, text);
    frontend->type->ask(frontend->self, &frontend->question);
}

void frontend_drop_question(struct frontend *frontend)
{
    buffer_free(&frontend->question.text);
    frontend->question.on_answer = NULL;
}

void frontend_withdraw_question(struct frontend *frontend)
{
    frontend_drop_question(frontend);
    frontend->type->withdraw(frontend->self);
}

void frontend_answer(struct frontend *frontend, const char *answer)
{
    answer_handler *on_answer = frontend->question.on_answer;
    frontend_drop_question(frontend);
    on_answer(frontend->question.context, answer);
}

enum consent consent_parse(const char *text)
{
    static const char *const ANSWERS[] = {"n", "y", "no", "yes"};
    struct buffer folded = {0};
    text_add_folded(&folded, text);
    int found = words_find(ANSWERS, COUNT_OF(ANSWERS), folded.bytes);
    buffer_free(&folded);
    return found < 0 ? CONSENT_UNCLEAR : found % 2 ? CONSENT_YES : CONSENT_NO;
}

bool switch_parse(const char *text, bool *is_on, struct problem *problem)
{
    enum consent consent = consent_parse(text);
    bool says_on = consent == CONSENT_YES || strcasecmp(text, "on") == 0;
    if (!says_on && consent != CONSENT_NO && strcasecmp(text, "off") != 0)
        return refuse(problem, ERROR_SYNTAX, "that is on or off, not \"%s\"", text);
    *is_on = says_on;
    return true;
}
