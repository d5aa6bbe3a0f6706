#include "server/store/ratings.h"

#include <inttypes.h>
#include <math.h>

#include "common/sys/now.h"
#include "server/store/glicko.h"

/* A steady deviation of 60 grows to about 110 in an idle year. */
enum { IDLE_PERIOD_SECONDS = 5 * DAY_SECONDS };

#define SELECT_RATING "SELECT rating, deviation, volatility, played, games"
enum {
    COLUMN_RATING,
    COLUMN_DEVIATION,
    COLUMN_VOLATILITY,
    COLUMN_PLAYED,
    COLUMN_GAMES,
    COLUMN_LABEL
};

static struct glicko rating_in_row(const struct database *database, int64_t unix_seconds)
{
    struct glicko stored = {database_real(database, COLUMN_RATING),
                            database_real(database, COLUMN_DEVIATION),
                            database_real(database, COLUMN_VOLATILITY)};
    int64_t idle_seconds = unix_seconds - database_number(database, COLUMN_PLAYED);
    return glicko_rest(stored, (double)idle_seconds / IDLE_PERIOD_SECONDS);
}

static struct glicko rating_of(struct database *database, int64_t player, enum rule rule,
                               int64_t unix_seconds)
{
    bool found =
        database_find(database, SELECT_RATING " FROM ratings WHERE player = ? AND rule = ?",
                      WITH(number(player), text(RULE_NAMES[rule])));
    return found ? rating_in_row(database, unix_seconds) : GLICKO_NEWCOMER;
}

void ratings_apply(struct database *database, enum rule rule, struct rating_change changes[2],
                   int64_t unix_seconds)
{
    struct glicko before[2];
    for (int i = 0; i < 2; i++)
        before[i] = rating_of(database, changes[i].player, rule, unix_seconds);
    for (int i = 0; i < 2; i++) {
        struct glicko after =
            glicko_update(before[i], &(struct glicko_result){before[1 - i], changes[i].score}, 1);
        database_run(database,
                     "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6)"
                     " ON CONFLICT (player, rule) DO UPDATE SET rating = ?3, deviation = ?4,"
                     " volatility = ?5, games = games + 1, played = ?6",
                     WITH(number(changes[i].player), text(RULE_NAMES[rule]), real(after.rating),
                          real(after.deviation), real(after.volatility), number(unix_seconds)));
        changes[i].rating = lround(after.rating);
        changes[i].change = lround(after.rating) - lround(before[i].rating);
    }
}

static void write_rating(struct buffer *out, const struct database *database, int64_t unix_seconds)
{
    struct glicko rating = rating_in_row(database, unix_seconds);
    buffer_printf(out, " rating=%ld rd=%ld games=%" PRId64 "\n", lround(rating.rating),
                  lround(rating.deviation), database_number(database, COLUMN_GAMES));
}

int64_t ratings_write_page(struct database *database, enum rule rule, int64_t after_rank,
                           int64_t unix_seconds, struct buffer *out)
{
    database_query(database,
                   SELECT_RATING ", (SELECT name FROM players WHERE id = player) FROM ratings"
                                 " WHERE rule = ? ORDER BY rating DESC, player LIMIT -1 OFFSET ?",
                   WITH(text(RULE_NAMES[rule]), number(after_rank)));
    for (int64_t rank = after_rank + 1; database_next_row(database); rank++) {
        if (rank > after_rank + LEADERBOARD_PAGE)
            return rank - 1;
        buffer_printf(out, "RANKED rank=%" PRId64 " name=%s", rank,
                      database_text(database, COLUMN_LABEL));
        write_rating(out, database, unix_seconds);
    }
    return 0;
}

void ratings_write_player(struct database *database, int64_t player, int64_t unix_seconds,
                          struct buffer *out)
{
    database_query(database, SELECT_RATING ", rule FROM ratings WHERE player = ? ORDER BY rule",
                   WITH(number(player)));
    while (database_next_row(database)) {
        buffer_printf(out, "RATING rule=%s", database_text(database, COLUMN_LABEL));
        write_rating(out, database, unix_seconds);
    }
}
