#include "client/app/study_engine.h"

#include <string.h>

#include "client/study/engine_lines.h"
#include "common/sys/now.h"

enum {
    WATCHED_MS = 30 * SECOND_MS, /* where the lines are seen to deepen */
    PRINTED_MS = 500,            /* where they are printed once */
    HELD_KEY_MS = 120,           /* positions that pass as quickly are not asked about */
    RETRY_MS = 2 * SECOND_MS,
};

static void take_refusal(struct study_engine *engine, const struct problem *refusal)
{
    engine->view->model->analysis.refusal = *refusal;
    if (refusal->code == ERROR_LIMIT)
        engine->ask_ms = now_ms() + RETRY_MS;
    if (refusal->code == ERROR_UNKNOWN_COMMAND) {
        engine->lines = 0;
        frontend_note(engine->view->frontend, NOTE_ERROR,
                      "Sorry, this server is too old to analyse positions. The engine is off.");
    }
}

static void on_reply(void *context, struct reply *reply, const struct problem *failure)
{
    struct study_engine *engine = context;
    struct analysis_lines *analysis = &engine->view->model->analysis;
    if (--engine->awaited > 0 || engine->ask_ms || analysis->request.length == 0)
        return;
    if (failure) {
        take_refusal(engine, failure);
        return;
    }
    analysis->id = reply->ok.analysis;
    analysis->refusal = (struct problem){0};
}

static void write_request(struct buffer *out, const struct study_engine *engine)
{
    const struct view *view = engine->view;
    const struct study *study = view_study(view);
    int usual_ms = view->frontend->type->shows_board ? WATCHED_MS : PRINTED_MS;
    if (study && view->net->presence == ONLINE)
        engine_lines_write_request(out, &study->game, engine->lines,
                                   engine->think_ms ? engine->think_ms : usual_ms);
}

/* The request is taken over. */
static void move_on(struct study_engine *engine, struct buffer request)
{
    struct view *view = engine->view;
    struct analysis_lines *analysis = &view->model->analysis;
    int64_t now = now_ms();
    bool is_rushing = now - engine->changed_ms < HELD_KEY_MS && view->frontend->type->shows_board;
    if (analysis_is_running(analysis) && !engine->ask_ms)
        net_try(view->net, "CANCEL analysis");
    analysis_free(analysis);
    analysis->request = request;
    engine->changed_ms = now;
    engine->ask_ms = request.length == 0 ? 0 : is_rushing ? now + HELD_KEY_MS : now;
}

int64_t study_engine_keep_up(struct study_engine *engine)
{
    struct analysis_lines *analysis = &engine->view->model->analysis;
    struct buffer request = {0};
    write_request(&request, engine);
    if (strcmp(buffer_text(&request), buffer_text(&analysis->request)) != 0)
        move_on(engine, request);
    else
        buffer_free(&request);
    if (engine->ask_ms && engine->ask_ms <= now_ms()) {
        engine->ask_ms = 0;
        engine->awaited += analysis->request.length > 0 &&
                           net_request(engine->view->net, (struct completion){on_reply, engine},
                                       &analysis->refusal, "%s", analysis->request.bytes);
    }
    return engine->ask_ms;
}
