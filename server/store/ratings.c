#include "server/store/ratings.h"

#include <math.h>

#include "common/base/words.h"
#include "common/sys/now.h"
#include "common/text/text.h"
#include "server/store/glicko.h"

/* A steady deviation of 60 grows to about 110 in an idle year. */
enum { IDLE_PERIOD_SECONDS = 5 * DAY_SECONDS };

/* Of a pair's next game in a day, against their last. However many they play are worth five. */
static const double REPEAT_WEIGHT = 0.8;

#define SELECT_RATING                                                                              \
    "SELECT rating, deviation, volatility, played, games, rule,"                                   \
    " (SELECT name FROM players WHERE id = player) FROM ratings"
enum {
    COLUMN_RATING,
    COLUMN_DEVIATION,
    COLUMN_VOLATILITY,
    COLUMN_PLAYED,
    COLUMN_GAMES,
    COLUMN_RULE,
    COLUMN_NAME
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
    bool found = database_find(database, SELECT_RATING " WHERE player = ? AND rule = ?",
                               WITH(number(player), text(RULE_NAMES[rule])));
    return found ? rating_in_row(database, unix_seconds) : GLICKO_NEWCOMER;
}

int ratings_find(struct database *database, int64_t player, enum rule rule)
{
    return (int)lround(rating_of(database, player, rule, 0).rating);
}

/* Counting stops where the weight has come to nothing. */
static int64_t count_recent_games(struct database *database, enum rule rule,
                                  const struct rating_change changes[2], int64_t unix_seconds)
{
    return database_scalar(
        database,
        "SELECT count(*) FROM (SELECT 1 FROM rating_changes WHERE player = ? AND opponent = ?"
        " AND rule = ? AND played > ? LIMIT 100)",
        WITH(number(changes[0].player), number(changes[1].player), text(RULE_NAMES[rule]),
             number(unix_seconds - DAY_SECONDS)));
}

static struct glicko part_of_the_way(struct glicko from, struct glicko to, double part)
{
    return (struct glicko){from.rating + part * (to.rating - from.rating),
                           from.deviation + part * (to.deviation - from.deviation),
                           from.volatility + part * (to.volatility - from.volatility)};
}

void ratings_apply(struct database *database, int64_t game, enum rule rule,
                   struct rating_change changes[2], int64_t unix_seconds)
{
    int64_t repeats = count_recent_games(database, rule, changes, unix_seconds);
    struct glicko before[2];
    for (int i = 0; i < 2; i++)
        before[i] = rating_of(database, changes[i].player, rule, unix_seconds);
    for (int i = 0; i < 2; i++) {
        struct glicko after =
            glicko_update(before[i], &(struct glicko_result){before[1 - i], changes[i].score}, 1);
        after = part_of_the_way(before[i], after, pow(REPEAT_WEIGHT, (double)repeats));
        database_run(database, "INSERT INTO rating_changes VALUES (?, ?, ?, ?, ?, ?, ?)",
                     WITH(number(game), number(changes[i].player), number(changes[1 - i].player),
                          text(RULE_NAMES[rule]), number(unix_seconds),
                          real(after.rating - before[i].rating), real(before[i].deviation)));
        database_run(database,
                     "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, 1, ?6)"
                     " ON CONFLICT (player, rule) DO UPDATE SET rating = ?3, deviation = ?4,"
                     " volatility = ?5, games = games + 1, played = ?6",
                     WITH(number(changes[i].player), text(RULE_NAMES[rule]), real(after.rating),
                          real(after.deviation), real(after.volatility), number(unix_seconds)));
        changes[i].rating = (int)lround(after.rating);
        changes[i].change = changes[i].rating - (int)lround(before[i].rating);
    }
}

/* A deviation can be put back only if no game has come since. */
static void take_back(struct database *database, int64_t game, int64_t player, const char *rule)
{
    const struct parameter *row = WITH(number(game), number(player), text(rule));
    database_run(database,
                 "UPDATE ratings SET games = games - 1, rating = rating -"
                 " (SELECT change FROM rating_changes WHERE game = ?1 AND player = ?2)"
                 " WHERE player = ?2 AND rule = ?3",
                 row);
    database_run(database,
                 "UPDATE ratings SET (deviation, played) ="
                 " (SELECT deviation_before, played FROM rating_changes"
                 "  WHERE game = ?1 AND player = ?2)"
                 " WHERE player = ?2 AND rule = ?3 AND ?1 ="
                 " (SELECT game FROM rating_changes WHERE player = ?2 AND rule = ?3"
                 "  ORDER BY played DESC, game DESC)",
                 row);
    database_run(database, "DELETE FROM ratings WHERE player = ?2 AND rule = ?3 AND games = 0",
                 row);
}

bool ratings_void(struct database *database, int64_t game, enum rule *rule,
                  struct rating_change changes[2])
{
    if (!database_find(database, "SELECT player, opponent, rule FROM rating_changes WHERE game = ?",
                       WITH(number(game))))
        return false;
    int found = words_find(RULE_NAMES, RULE_COUNT, database_text(database, 2));
    if (found < 0)
        return false;
    *rule = (enum rule)found;
    for (int i = 0; i < 2; i++)
        changes[i].player = database_number(database, i);
    for (int i = 0; i < 2; i++) {
        int before = ratings_find(database, changes[i].player, *rule);
        take_back(database, game, changes[i].player, RULE_NAMES[*rule]);
        changes[i].rating = ratings_find(database, changes[i].player, *rule);
        changes[i].change = changes[i].rating - before;
    }
    database_run(database, "DELETE FROM rating_changes WHERE game = ?", WITH(number(game)));
    return true;
}

static void read_page(struct database *database, int64_t unix_seconds, struct rating_page *page)
{
    *page = (struct rating_page){0};
    while (page->count < LEADERBOARD_PAGE && database_next_row(database)) {
        int rule = words_find(RULE_NAMES, RULE_COUNT, database_text(database, COLUMN_RULE));
        if (rule < 0)
            continue;
        struct glicko rating = rating_in_row(database, unix_seconds);
        struct rating_row *row = &page->rows[page->count++];
        *row = (struct rating_row){.rule = (enum rule)rule,
                                   .rating = (int)lround(rating.rating),
                                   .deviation = (int)lround(rating.deviation),
                                   .games = database_number(database, COLUMN_GAMES)};
        text_copy(row->name, sizeof row->name, database_text(database, COLUMN_NAME));
    }
}

void ratings_read_leaderboard(struct database *database, enum rule rule, bool of_bots,
                              int64_t after_rank, int64_t unix_seconds, struct rating_page *page)
{
    database_query(database,
                   SELECT_RATING
                   " WHERE rule = ? AND (SELECT bot FROM players WHERE id = player) = ?"
                   " ORDER BY rating DESC, player LIMIT -1 OFFSET ?",
                   WITH(text(RULE_NAMES[rule]), number(of_bots), number(after_rank)));
    read_page(database, unix_seconds, page);
    if (page->count == LEADERBOARD_PAGE && database_next_row(database))
        page->next = after_rank + LEADERBOARD_PAGE;
}

void ratings_read_player(struct database *database, int64_t player, int64_t unix_seconds,
                         struct rating_page *page)
{
    database_query(database, SELECT_RATING " WHERE player = ? ORDER BY rule", WITH(number(player)));
    read_page(database, unix_seconds, page);
}

void ratings_find_all(struct database *database, int64_t player, int ratings[RULE_COUNT])
{
    struct rating_page page;
    ratings_read_player(database, player, 0, &page);
    for (int i = 0; i < page.count; i++)
        ratings[page.rows[i].rule] = page.rows[i].rating;
}
