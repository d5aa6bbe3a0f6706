#include "server/engine/match/match.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "common/record/reader.h"
#include "common/text/source.h"
#include "common/text/text.h"
#include "server/engine/match/openings.h"

enum { MAX_FORFEITS_IN_A_ROW = 4, FAREWELL_MS = 500 };

struct session {
    struct match *match;
    struct openings openings;
    struct standings standings;
    FILE *saved;
};

static bool refuse_file(const char *path, struct problem *problem)
{
    return refuse(problem, ERROR_STORAGE, "%s: %s", path, strerror(errno));
}

static bool read_all(FILE *file, const char *path, struct buffer *content, struct problem *problem)
{
    char bytes[BUFSIZ];
    for (size_t length; (length = fread(bytes, 1, sizeof bytes, file)) > 0;) {
        buffer_add_bytes(content, bytes, length);
        if (content->length > RECORD_MAX_BYTES)
            return refuse(problem, ERROR_LIMIT, "%s is over %d MiB", path, RECORD_MAX_BYTES >> 20);
    }
    return !ferror(file) || refuse_file(path, problem);
}

static bool load_openings(struct session *session, struct problem *problem)
{
    const char *path = session->match->openings_path;
    FILE *file = fopen(path, "re");
    if (!file)
        return refuse_file(path, problem);
    struct buffer content = {0};
    bool is_good = read_all(file, path, &content, problem) &&
                   (openings_read(&session->openings, &content, &session->match->rules, problem) ||
                    refuse(problem, problem->code, "%s: %s", path, problem->text));
    buffer_free(&content);
    fclose(file);
    return is_good;
}

/* All that must be the same for more games to belong to the same match. */
static void write_heading(const struct session *session, struct buffer *out)
{
    const struct match *match = session->match;
    const struct rules *rules = &match->rules;
    buffer_printf(out,
                  "MATCH rule=%s size=%dx%d k=%d ms=%" PRId64 ",%" PRId64 " seed=%" PRIu64
                  " openings=%" PRIx64,
                  RULE_NAMES[rules->rule], rules->width, rules->height, rules->k,
                  match->players[0].move_ms, match->players[1].move_ms, match->seed,
                  session->openings.fingerprint);
    if (match->players[0].move_nodes)
        buffer_printf(out, " nodes=%" PRIu64, match->players[0].move_nodes);
    for (int side = 0; side < SIDE_COUNT; side++) {
        const char *name = match->players[side].name;
        buffer_add(out, side == 0 ? " :(" : " against (");
        text_add_cleaned(out, name, strlen(name));
        buffer_add(out, ")");
    }
}

static bool save_line(struct session *session, const struct buffer *line, struct problem *problem)
{
    if (!session->saved)
        return true;
    fprintf(session->saved, "%s\n", buffer_text(line));
    return fflush(session->saved) == 0 || refuse_file(session->match->save_path, problem);
}

static bool recount(struct session *session, const struct buffer *content, const char *heading,
                    struct problem *problem)
{
    struct source source;
    source_init(&source, buffer_text(content), content->length);
    struct buffer line = {0};
    const char *place = source_take_line(&source, &line);
    bool is_good = (place && strcmp(line.bytes, heading) == 0) ||
                   refuse(problem, ERROR_BAD_OPTION,
                          "this is not the same match; repeat its options or save to another file");
    while (is_good && (place = source_take_line(&source, &line))) {
        struct match_game result;
        is_good = match_game_read(&line, &result, problem) &&
                  (result.number == session->standings.games ||
                   refuse(problem, ERROR_SYNTAX, "expected game %d", session->standings.games + 1));
        if (is_good)
            standings_add(&session->standings, &result);
    }
    if (!is_good)
        problem_describe(problem, problem->code, "%s, line %d: %s", session->match->save_path,
                         place ? source_line_at(&source, place) : 1, problem->text);
    session->standings.forfeits_in_a_row = 0;
    buffer_free(&line);
    source_free(&source);
    return is_good;
}

/* A last line without its end was cut off as it was written, so its game is played again. */
static bool resume(struct session *session, struct buffer *content, const char *heading,
                   struct problem *problem)
{
    while (content->length > 0 && content->bytes[content->length - 1] != '\n')
        content->length--;
    return recount(session, content, heading, problem) &&
           (ftruncate(fileno(session->saved), (off_t)content->length) == 0 ||
            refuse_file(session->match->save_path, problem));
}

static bool open_saved(struct session *session, struct problem *problem)
{
    const char *path = session->match->save_path;
    session->saved = fopen(path, "a+e");
    if (!session->saved)
        return refuse_file(path, problem);
    if (flock(fileno(session->saved), LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK)
        return refuse(problem, ERROR_DENIED, "another match is being saved to %s", path);
    struct buffer heading = {0};
    struct buffer content = {0};
    write_heading(session, &heading);
    bool is_good = read_all(session->saved, path, &content, problem) &&
                   (content.length == 0 ? save_line(session, &heading, problem)
                                        : resume(session, &content, heading.bytes, problem));
    buffer_free(&heading);
    buffer_free(&content);
    return is_good;
}

static bool play_next(struct session *session, struct problem *problem)
{
    struct match *match = session->match;
    struct match_game result = {.number = session->standings.games};
    struct game game;
    struct buffer line = {0};
    openings_open(&session->openings, &match->rules, result.number / 2, match->seed, &game);
    bool is_good = match_game_play(&result, match->players, &game, match->grace_ms, match->stop) ||
                   refuse(problem, ERROR_NOT_PLAYING, "stopped%s",
                          session->saved ? "; the same command carries on from here" : "");
    if (is_good && result.forfeiter != NO_SIDE && result.fault.code == ERROR_NOT_FOUND)
        is_good = refuse(problem, ERROR_NOT_FOUND, "%s %s", match->players[result.forfeiter].name,
                         result.fault.text);
    if (is_good) {
        standings_add(&session->standings, &result);
        match_game_write(&line, &result, &game);
        is_good = save_line(session, &line, problem);
    }
    buffer_free(&line);
    game_free(&game);
    return is_good;
}

static bool play_all(struct session *session, FILE *progress, struct problem *problem)
{
    const struct standings *standings = &session->standings;
    while (standings->games < session->match->games && !standings_are_decisive(standings)) {
        if (!play_next(session, problem))
            return false;
        standings_print_progress(standings, session->match->games, progress);
        if (standings->forfeits_in_a_row == MAX_FORFEITS_IN_A_ROW)
            return refuse(problem, ERROR_ILLEGAL, "gave up after %d forfeits in a row",
                          MAX_FORFEITS_IN_A_ROW);
    }
    return standings->forfeits == 0 ||
           refuse(problem, ERROR_ILLEGAL, "the pairs with a forfeit were left out of the score");
}

bool match_run(struct match *match, FILE *progress, FILE *report, struct problem *problem)
{
    struct session session = {match, .standings.test = match->test};
    bool is_good = (!match->openings_path || load_openings(&session, problem)) &&
                   (!match->save_path || open_saved(&session, problem));
    if (is_good) {
        is_good = play_all(&session, progress, problem);
        if (session.standings.games > 0)
            standings_print_report(&session.standings, match->players, report);
    }
    for (int side = 0; side < SIDE_COUNT; side++) {
        driver_end(&match->players[side].driver, FAREWELL_MS);
        search_free(&match->players[side].search);
    }
    if (session.saved)
        fclose(session.saved);
    standings_free(&session.standings);
    openings_free(&session.openings);
    return is_good;
}
