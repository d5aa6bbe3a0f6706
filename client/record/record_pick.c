#include "client/record/record_pick.h"

enum { FIRST_MOVES = 5 };

void record_report_free(struct record_report *report)
{
    buffer_free(&report->notes);
    buffer_free(&report->games);
}

/* False if the record names nobody. */
static bool write_players(struct buffer *out, const struct record *record)
{
    const struct game *game = &record->game;
    bool has_names = false;
    for (int seat = 1; seat <= game->board.rules.players; seat++)
        has_names |= record->players[seat].name[0] != '\0';
    for (int color = 1; has_names && color <= game->board.rules.players; color++) {
        const char *name = record->players[game->seats[color]].name;
        buffer_printf(out, "%s%s", color == 1 ? "  " : " - ", *name ? name : "?");
    }
    return has_names;
}

static void write_first_moves(struct buffer *out, const struct game *game)
{
    for (int i = 0, moves = 0; i < game->action_count && moves < FIRST_MOVES; i++)
        if (past_action_is_move(&game->actions[i]))
            buffer_printf(out, "%s%s", moves++ ? " " : "  ", point_name(game->actions[i].at).text);
}

void record_pick_describe(struct buffer *out, int number, const struct record *record,
                          const struct problem *problem)
{
    if (!record) {
        buffer_printf(out, "%3d  %s\n", number, problem->text);
        return;
    }
    buffer_printf(out, "%3d  %-6s %3d move%s", number,
                  record->violation.text[0] ? "faulty" : record_result_name(record),
                  record->game.ply, record->game.ply == 1 ? " " : "s");
    if (record->date[0])
        buffer_printf(out, "  %s", record->date);
    if (!write_players(out, record))
        write_first_moves(out, &record->game);
    buffer_add(out, "\n");
}

static void list_game(struct record_report *report, enum record_status status,
                      const struct record *record, const struct problem *problem)
{
    record_pick_describe(&report->games, ++report->game_count, status == RECORD_BAD ? NULL : record,
                         problem);
}

static void list_the_rest(struct record_reader *reader, struct record_report *report)
{
    struct record record;
    struct problem problem;
    for (enum record_status status;
         (status = record_reader_next(reader, &record, &problem)) != RECORD_END;) {
        list_game(report, status, &record, &problem);
        record_free(&record);
    }
}

bool record_pick(struct record_reader *reader, int number, struct record *record,
                 struct record_report *report, struct problem *problem)
{
    enum record_status status = record_reader_next(reader, record, problem);
    int count = 1;
    for (; count < number && status != RECORD_END; count++) {
        record_free(record);
        status = record_reader_next(reader, record, problem);
    }
    buffer_add(&report->notes, record_reader_notes(reader));
    if (number == GAME_UNCHOSEN) {
        list_game(report, status, record, problem);
        list_the_rest(reader, report);
    }
    record_reader_describe_guess(reader, &report->notes);
    record_reader_close(reader);
    if (status == RECORD_END)
        return refuse(problem, ERROR_NOT_FOUND, "there is no game %d; the last is game %d", number,
                      count - 1);
    if (status == RECORD_BAD && report->game_count > 1)
        return refuse(problem, problem->code, "game 1 of %d: %s", report->game_count,
                      problem->text);
    return status != RECORD_BAD;
}
