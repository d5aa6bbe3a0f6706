#include "client/app/study_keeper.h"

#include <stdio.h>

#include "client/study/study_file.h"
#include "common/sys/now.h"

/* Writing a large library takes a while, so it is done less often. */
enum { DELAY_MS = 2 * SECOND_MS, NODES_PER_EXTRA_MS = 20 };

static bool write_study(struct study_keeper *keeper, struct problem *problem)
{
    struct study *study = keeper->view->study;
    keeper->due_ms = 0;
    if (study->edits != keeper->kept_edits &&
        !(keeper->is_guest ? study_file_keep_guests(study, problem)
                           : study_file_keep(study, problem)))
        return false;
    keeper->kept_edits = study->edits;
    return true;
}

static bool has_news(const struct study_keeper *keeper)
{
    return keeper->view->study && keeper->view->study->edits != keeper->told_edits;
}

static void tell_where(struct study_keeper *keeper)
{
    struct view *view = keeper->view;
    struct problem problem;
    keeper->told_edits = view->study->edits;
    if (write_study(keeper, &problem))
        frontend_note(view->frontend, NOTE_ANSWER, "Your notes are kept; %s.",
                      keeper->is_guest ? "/analyse at the menu returns to them"
                                       : "/studies lists them");
    else
        frontend_note(view->frontend, NOTE_ANSWER,
                      "Your notes will be printed when you quit, since %s.", problem.text);
}

int64_t study_keeper_keep_up(struct study_keeper *keeper)
{
    const struct study *study = view_study(keeper->view);
    struct problem problem;
    if (!study && has_news(keeper))
        tell_where(keeper);
    if (!study || study->edits == keeper->kept_edits || study->edits == keeper->told_edits)
        return 0;
    if (!keeper->due_ms)
        keeper->due_ms = now_ms() + DELAY_MS + study->record.tree.node_count / NODES_PER_EXTRA_MS;
    if (keeper->due_ms <= now_ms() && !write_study(keeper, &problem))
        tell_where(keeper);
    return keeper->due_ms;
}

/* True if it had changes, and they are in a file of their own. */
static bool put_away(struct study_keeper *keeper)
{
    struct study *study = keeper->view->study;
    struct problem problem;
    bool is_changed = study && study->edits > 0;
    bool is_kept = is_changed && write_study(keeper, &problem) && !keeper->is_guest;
    if (is_kept) {
        buffer_printf(&keeper->farewell, "Your notes are in %s\n", study->kept_path.bytes);
    } else if (is_changed) {
        buffer_printf(&keeper->farewell, "Here are your notes, since %s:\n",
                      keeper->is_guest ? "only the last study is kept over ssh" : problem.text);
        record_write_text(&keeper->farewell, &study->record);
    }
    study_delete(study);
    keeper->view->study = NULL;
    keeper->kept_edits = keeper->told_edits = 0;
    return is_kept;
}

void study_keeper_open(struct study_keeper *keeper, struct study *study)
{
    view_leave(keeper->view);
    bool had_news = has_news(keeper);
    bool is_kept = put_away(keeper);
    keeper->view->study = study;
    view_show_study(keeper->view);
    if (had_news && is_kept)
        frontend_note(keeper->view->frontend, NOTE_ANSWER,
                      "Your earlier notes are kept; /studies lists them.");
}

void study_keeper_finish(struct study_keeper *keeper)
{
    put_away(keeper);
    fputs(buffer_text(&keeper->farewell), stdout);
    fflush(stdout);
    buffer_free(&keeper->farewell);
}
