#include "server/tournament/export.h"
#include "server/tournament/standings.h"

/* A name has no comma or quote. But it may begin with a hyphen, which a spreadsheet would take for
 * a formula. */
static void write_name(struct buffer *out, const char *name)
{
    buffer_printf(out, "%s%s", *name == '-' ? "'" : "", name);
}

void csv_write_standings(struct buffer *out, const struct tournament *tournament)
{
    struct standings standings;
    standings_compute(tournament, &standings);
    buffer_add(out, "rank,name,points,buchholz,berger");
    for (int round = 1; round <= tournament->round; round++)
        buffer_printf(out, ",round %d", round);
    buffer_add(out, "\n");
    for (int i = 0; i < standings.count; i++) {
        const struct standing *row = &standings.rows[i];
        buffer_printf(out, "%d,", i + 1);
        write_name(out, tournament->entrants[row->entrant].who.name);
        buffer_printf(out, ",%s,%s,%s%s", standings_points_text(row->points).text,
                      standings_points_text(row->buchholz).text,
                      standings_points_text(row->berger).text, tournament->round > 0 ? "," : "");
        standings_write_results(out, tournament, &standings, row->entrant);
        buffer_add(out, "\n");
    }
}
