/* TOURNAMENT export. Games are read on the store's thread, and rewritten as SGF on the directors',
 * so that no move waits for them. */
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/record/reader.h"
#include "common/record/writer.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/command/command_job.h"
#include "server/command/tournament_order.h"
#include "server/store/history.h"
#include "server/tournament/export.h"

enum { PAGE_GAMES = 256, PAGE_BYTES = 128 * 1024 };

struct game_page {
    char title[TITLE_BYTES];
    int count;
    bool has_more;
    struct listed_game {
        int64_t id;
        int round;
        int opener;
    } games[PAGE_GAMES];
};

struct reading {
    struct command_job job; /* its lines are the records, with a NUL after each */
    struct game_page page;
};

struct rewriting {
    struct director_job job;
    struct session *session;
    struct game_page page;
    struct buffer records;
    struct buffer sgf;
    bool is_sound;
    struct problem problem;
    int64_t took_us;
};

static bool rewrite_game(struct rewriting *rewriting, const char *text, int round)
{
    struct record record;
    char number[NUMBER_BYTES];
    if (!record_read(text, strlen(text), NULL, &record, &rewriting->problem))
        return false;
    number_write(number, round);
    record_set_event(&record, rewriting->page.title, number);
    bool fits = record_write(&rewriting->sgf, &record, RECORD_SGF, &rewriting->problem);
    record_free(&record);
    return fits;
}

static void rewrite(struct director_job *job)
{
    struct rewriting *rewriting = (struct rewriting *)job;
    int64_t started_us = now_thread_cpu_us();
    const char *text = rewriting->records.bytes;
    rewriting->is_sound = true;
    for (int i = 0; rewriting->is_sound && i < rewriting->page.count; i++, text += strlen(text) + 1)
        rewriting->is_sound = rewrite_game(rewriting, text, rewriting->page.games[i].round);
    rewriting->took_us = now_thread_cpu_us() - started_us;
}

static int64_t next_of(const struct game_page *page)
{
    int last = page->count - 1;
    return page->has_more ? game_position(page->games[last].round, page->games[last].opener) : 0;
}

static void on_rewritten(struct job *job)
{
    struct rewriting *rewriting = (struct rewriting *)job;
    struct session *session = rewriting->session;
    if (session->connection)
        budget_charge(session_budget(session), COST_TIME_US, rewriting->took_us);
    if (rewriting->is_sound) {
        session_answer_text(session, buffer_text(&rewriting->sgf));
        session_ok_with(session, (struct ok_message){.next = next_of(&rewriting->page)});
    } else {
        session_refuse(session, &rewriting->problem);
    }
    buffer_free(&rewriting->records);
    buffer_free(&rewriting->sgf);
    free(rewriting);
}

static void start_rewriting(struct command_job *job)
{
    struct rewriting *rewriting = memory_alloc(1, sizeof *rewriting);
    rewriting->job = (struct director_job){{.done = on_rewritten}, rewrite};
    rewriting->session = job->session;
    rewriting->page = ((struct reading *)job)->page;
    rewriting->records = job->lines;
    job->lines = (struct buffer){0};
    job_thread_submit(server_of(job->session)->directors.thread, &rewriting->job.job);
}

static bool read_records(struct command_job *job, struct database *database)
{
    struct game_page *page = &((struct reading *)job)->page;
    int count = 0;
    for (; count < page->count && job->lines.length < PAGE_BYTES; count++) {
        if (!history_find_record(database, page->games[count].id, HISTORY_ANY_VIEWER, &job->lines,
                                 &job->problem))
            return false;
        buffer_add_bytes(&job->lines, "", 1);
    }
    page->has_more |= count < page->count;
    page->count = count;
    return true;
}

static void list_games(const struct tournament *tournament, int64_t after, struct game_page *page)
{
    text_copy(page->title, TITLE_BYTES, tournament->title);
    for (int round = 1; round <= tournament->round; round++) {
        for (int i = 1; i <= tournament->entrant_count; i++) {
            const struct slot *slot = tournament_slot(tournament, i, round);
            if (!slot->opens || slot->game_id == 0 || game_position(round, i) <= after)
                continue;
            page->has_more = page->count == PAGE_GAMES;
            if (!page->has_more)
                page->games[page->count++] = (struct listed_game){slot->game_id, round, i};
        }
    }
}

bool tournament_export(const struct command_request *request, struct director *director,
                       const struct order *order)
{
    if (order->format == EXPORT_SGF) {
        struct reading *reading = memory_alloc(1, sizeof *reading);
        reading->job = (struct command_job){.run = read_records, .finish = start_rewriting};
        list_games(&director->tournament, order->after, &reading->page);
        command_job_start(&reading->job, request->session, JOB_READS);
        return true;
    }
    struct buffer text = {0};
    (order->format == EXPORT_CSV ? csv_write_standings : trf_write)(&text, &director->tournament);
    session_answer_text(request->session, text.bytes);
    buffer_free(&text);
    session_ok(request->session);
    return true;
}
