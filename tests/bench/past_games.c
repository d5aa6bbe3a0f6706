#include "tests/bench/past_games.h"

#include "server/store/history.h"
#include "server/store/players.h"
#include "tests/support/test.h"

/* Far above any that the server gives out. */
enum { FIRST_GAME = 1000000000, OPPONENT = 1000000000 };

static struct database *open_database(const struct test_server *server)
{
    return database_open(path_join(&server->folder, "data/fiveline.db").text, false);
}

static void close_database(struct database *database)
{
    struct problem problem;
    if (!database_finish(database, &problem))
        fail_because("%s", problem.text);
    database_close(database);
}

void past_games_add(const struct test_server *server, int private_games)
{
    struct database *database = open_database(server);
    database_run(database, "BEGIN IMMEDIATE", NULL);
    struct finished_game game = {
        .players = {[1] = players_add_guest(database, "hermit", 0), [2] = OPPONENT}};
    players_register(database, game.players[1], "no password");
    buffer_add(&game.summary, " rule=freestyle names=hermit,friend winner=1 reason=resign plies=2");
    buffer_add(&game.record, "h8 h9");
    for (int i = 0; i <= HISTORY_PAGE + private_games; i++) {
        game.id = FIRST_GAME + i;
        game.is_private = i > HISTORY_PAGE;
        history_add(database, &game);
    }
    database_run_script(database, "COMMIT; PRAGMA wal_checkpoint(TRUNCATE)");
    close_database(database);
    buffer_free(&game.summary);
    buffer_free(&game.record);
}

int64_t past_games_database_bytes(const struct test_server *server)
{
    struct database *database = open_database(server);
    int64_t bytes = database_scalar(
        database, "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size", NULL);
    close_database(database);
    return bytes;
}
