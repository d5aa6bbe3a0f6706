/* TOURNAMENT list, standings and games. */
#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/text.h"
#include "server/command/command_job.h"
#include "server/command/reply.h"
#include "server/command/seating.h"
#include "server/command/tournament_order.h"
#include "server/director/news.h"
#include "server/store/tournaments.h"
#include "server/tournament/standings.h"

enum { GAMES_PAGE = 256 };

struct list_job {
    struct command_job job;
    int64_t after;
    int64_t next;
    int count;
    struct filed_row {
        int64_t id;
        char title[TITLE_BYTES];
        char summary[LABEL_BYTES * MAX_MESSAGE_KEYS];
    } rows[TOURNAMENTS_PAGE];
};

static bool read_filed(struct command_job *job, struct database *database)
{
    struct list_job *list = (struct list_job *)job;
    tournaments_query_filed(database, list->after ? list->after : INT64_MAX);
    for (list->count = 0; list->count < TOURNAMENTS_PAGE && database_next_row(database);) {
        struct filed_row *row = &list->rows[list->count++];
        row->id = database_number(database, 0);
        text_copy(row->title, sizeof row->title, database_text(database, 1));
        text_copy(row->summary, sizeof row->summary, database_text(database, 2));
    }
    if (list->count == TOURNAMENTS_PAGE && database_next_row(database))
        list->next = list->rows[list->count - 1].id;
    return true;
}

static void write_filed(struct buffer *out, struct filed_row *row)
{
    struct line line;
    struct message told;
    line_parse_arguments(&line, row->summary, strlen(row->summary), &(struct problem){0});
    message_read_keys(&line, MESSAGE_FORMATS[MESSAGE_TOURNAMENT].verb, &told);
    told.id = row->id;
    told.text = row->title;
    message_write(out, &told);
}

static bool has_row(const struct list_job *list, int64_t id)
{
    for (int i = 0; i < list->count; i++)
        if (list->rows[i].id == id)
            return true;
    return false;
}

/* The first page begins with all those that are not over. */
static void send_list(struct command_job *job)
{
    struct list_job *list = (struct list_job *)job;
    struct command_request request = seating_resume(job->session, &job->problem);
    for (const struct director *each = list->after ? NULL : request.server->directors.by_id; each;
         each = each->hh.next)
        if (each->is_stored && !each->is_filed && !has_row(list, each->tournament.id) &&
            tournament_is_known_to(&each->tournament, &request))
            news_write(&job->lines, each, request.player->id);
    for (int i = 0; i < list->count; i++)
        write_filed(&job->lines, &list->rows[i]);
    reply_with_page(job->session, &job->lines, list->next);
}

bool tournament_send_list(const struct command_request *request, int64_t after)
{
    bool lists_filed = true;
    if (!line_read_flag(request->line, "over", &lists_filed, request->problem))
        return false;
    if (!lists_filed) {
        send_list(&(struct list_job){.job.session = request->session}.job);
        return true;
    }
    struct list_job *list = memory_alloc(1, sizeof *list);
    list->job = (struct command_job){.run = read_filed, .finish = send_list};
    list->after = after;
    command_job_start(&list->job, request->session, JOB_READS);
    return true;
}

static int64_t lobby_of(const struct director *director, int entrant)
{
    const struct room *room = director_find_board(director, entrant);
    return room_is_open(room) ? room->lobby.id : 0;
}

static void write_standing(struct buffer *out, const struct director *director,
                           const struct standings *standings, int rank)
{
    const struct tournament *tournament = &director->tournament;
    const struct standing *row = &standings->rows[rank - 1];
    const struct entrant *entrant = &tournament->entrants[row->entrant];
    struct points_text points = standings_points_text(row->points);
    struct points_text buchholz = standings_points_text(row->buchholz);
    struct points_text berger = standings_points_text(row->berger);
    struct buffer results = {0};
    standings_write_results(&results, tournament, standings, row->entrant);
    struct standing_message told = {rank,
                                    entrant->who.name,
                                    points.text,
                                    buchholz.text,
                                    berger.text,
                                    results.bytes,
                                    entrant->who.rating,
                                    entrant->who.is_bot,
                                    entrant->is_withdrawn,
                                    lobby_of(director, row->entrant)};
    message_write(out, &(struct message){MESSAGE_STANDING, tournament->id, .standing = told});
    buffer_free(&results);
}

bool tournament_send_standings(const struct command_request *request, struct director *director,
                               const struct order *order)
{
    (void)order;
    const struct tournament *tournament = &director->tournament;
    struct standings standings;
    struct buffer lines = {0};
    standings_compute(tournament, &standings);
    for (int rank = 1; rank <= standings.count; rank++)
        write_standing(&lines, director, &standings, rank);
    session_answer(request->session, &lines);
    buffer_free(&lines);

    char round[NUMBER_BYTES];
    number_write(round, tournament->round);
    session_ok_with(request->session,
                    (struct ok_message){.state = LOBBY_STATE_NAMES[tournament_state(tournament)],
                                        .round = round});
    return true;
}

static void write_game(struct buffer *out, const struct director *director, int round, int opener)
{
    const struct tournament *tournament = &director->tournament;
    const struct slot *first = tournament_slot(tournament, opener, round);
    struct buffer names = {0}, results = {0}, was = {0};
    for (int entrant = opener; entrant; entrant = entrant == opener ? first->opponent : 0) {
        const struct slot *slot = tournament_slot(tournament, entrant, round);
        line_add_item(&names, tournament->entrants[entrant].who.name);
        line_add_item(&results, RESULT_NAMES[slot->result]);
        if (first->on_board != RESULT_ABSENT && first->on_board != first->result)
            line_add_item(&was, RESULT_NAMES[slot->on_board]);
    }
    int64_t lobby = round == tournament->round ? lobby_of(director, opener) : 0;
    struct paired_message told = {round,     names.bytes,    results.bytes,
                                  was.bytes, first->game_id, lobby};
    message_write(out, &(struct message){MESSAGE_PAIRED, tournament->id, .paired = told});
    buffer_free(&names);
    buffer_free(&results);
    buffer_free(&was);
}

bool tournament_send_games(const struct command_request *request, struct director *director,
                           const struct order *order)
{
    const struct tournament *tournament = &director->tournament;
    int only_round = order->request.round;
    struct buffer page = {0};
    int64_t next = 0;
    for (int round = 1, count = 0; round <= tournament->round; round++) {
        for (int i = 1; i <= tournament->entrant_count && count < GAMES_PAGE; i++) {
            if (!tournament_slot(tournament, i, round)->opens ||
                game_position(round, i) <= order->after || (only_round && round != only_round))
                continue;
            write_game(&page, director, round, i);
            if (++count == GAMES_PAGE)
                next = game_position(round, i);
        }
    }
    reply_with_page(request->session, &page, next);
    return true;
}
