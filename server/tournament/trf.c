#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <utf8proc.h>

#include "common/base/number.h"
#include "common/text/text.h"
#include "server/tournament/export.h"
#include "server/tournament/standings.h"

enum { NAME_COLUMNS = 33, MAX_RATING = 9999, ASCII_END = 0x80 };

static const char RESULT_CODES[RESULT_COUNT + 1] = "Z 1=0+-UHZ";

struct ascii_name {
    char text[NAME_COLUMNS + 1];
};

/* Some readers count columns in bytes and some in characters, so only ASCII suits them all.
 * Accents are dropped, and any other character becomes a question mark. */
static struct ascii_name ascii_name_of(const char *name)
{
    struct ascii_name ascii = {0};
    utf8proc_uint8_t *plain = NULL;
    utf8proc_map((const utf8proc_uint8_t *)name, 0, &plain,
                 UTF8PROC_NULLTERM | UTF8PROC_COMPAT | UTF8PROC_COMPOSE | UTF8PROC_STRIPMARK);
    const char *rest = plain ? (const char *)plain : "";
    for (int i = 0; *rest && i < NAME_COLUMNS; i++) {
        int32_t character;
        rest += text_next_character(rest, strlen(rest), &character);
        ascii.text[i] = (char)(character < ASCII_END ? character : '?');
    }
    free(plain);
    return ascii;
}

static void write_date(struct buffer *out, const char *code, int64_t unix_seconds)
{
    struct tm day;
    if (unix_seconds > 0 && gmtime_r(&(time_t){(time_t)unix_seconds}, &day))
        buffer_printf(out, "%s %04d/%02d/%02d\n", code, day.tm_year + 1900, day.tm_mon + 1,
                      day.tm_mday);
}

static void write_header(struct buffer *out, const struct tournament *tournament, bool is_over)
{
    buffer_printf(out, "012 %s\n", tournament->title);
    write_date(out, "042", tournament->started_unix_seconds);
    write_date(out, "052", is_over ? tournament->changed_unix_seconds : 0);
    buffer_printf(out, "062 %d\n092 Individual: %s\n", tournament->entrant_count,
                  tournament->system == SYSTEM_SWISS ? "Swiss-System" : "Round-Robin");
    buffer_printf(out, "XXR %d\nXXC white1\n", tournament->rounds);
}

static void write_slot(struct buffer *out, const struct slot *slot)
{
    if (slot->opponent == NO_ENTRANT)
        buffer_printf(out, "  0000 - %c", RESULT_CODES[slot->result]);
    else
        buffer_printf(out, "  %4d %c %c", slot->opponent, slot->opens ? 'w' : 'b',
                      RESULT_CODES[slot->result]);
}

static void write_player(struct buffer *out, const struct tournament *tournament,
                         const struct standings *standings, int entrant)
{
    const struct occupant *who = &tournament->entrants[entrant].who;
    int rank = standings->ranks[entrant];
    int quarters = standings->rows[rank - 1].points;
    /* A precision of 0 leaves a rating of 0 blank. */
    buffer_printf(out, "001 %4d      %-33s %4.0d%27s %2d.%d %4d", entrant,
                  ascii_name_of(who->name).text, (int)number_clamp(who->rating, 0, MAX_RATING), "",
                  quarters / 4, quarters % 4 ? 5 : 0, rank);
    for (int round = 1; round <= tournament->round; round++)
        write_slot(out, tournament_slot(tournament, entrant, round));
    buffer_add(out, "\n");
}

void trf_write(struct buffer *out, const struct tournament *tournament)
{
    struct tournament complete = *tournament;
    complete.round -= tournament->games_running > 0;
    struct standings standings;
    standings_compute(&complete, &standings);
    write_header(out, &complete, tournament_state(tournament) == LOBBY_OVER);
    for (int i = 1; i <= complete.entrant_count; i++)
        write_player(out, &complete, &standings, i);
    for (int i = 1; i <= complete.entrant_count; i++) {
        const char *name = complete.entrants[i].who.name;
        if (strcmp(ascii_name_of(name).text, name) != 0)
            buffer_printf(out, "### %4d is %s\n", i, name);
    }
}
