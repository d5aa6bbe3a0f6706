#include "server/store/schema.h"

#include <stdio.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/memory.h"

enum {
    APPLICATION_ID = 0x356c696e, /* "5lin" */
    FULLY_CHECKED_PAGES = 1024,  /* a few milliseconds' worth */
};

/* Migration n takes version n to n + 1. Never change one that has been released: add the next, and
 * a fixture made by it in tests/fixtures. */
static const char *const MIGRATIONS[] = {
    "CREATE TABLE server ("
    "  id TEXT NOT NULL,"
    "  last_lobby INTEGER NOT NULL DEFAULT 0,"
    "  last_game INTEGER NOT NULL DEFAULT 0,"
    "  swept INTEGER NOT NULL DEFAULT 0,"
    "  failed_commits INTEGER NOT NULL DEFAULT 0);"
    "INSERT INTO server (id) VALUES (lower(hex(randomblob(16))));"

    "CREATE TABLE players ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  name TEXT NOT NULL,"
    "  name_key TEXT NOT NULL,"
    "  password_hash TEXT,"
    "  seen INTEGER NOT NULL);"
    "CREATE UNIQUE INDEX accounts ON players (name_key) WHERE password_hash IS NOT NULL;"
    "CREATE INDEX guests ON players (seen) WHERE password_hash IS NULL;"

    "CREATE TABLE tokens ("
    "  id INTEGER PRIMARY KEY,"
    "  hash TEXT NOT NULL UNIQUE,"
    "  player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE);"
    "CREATE INDEX tokens_of_player ON tokens (player);"

    "CREATE TABLE bans (name_key TEXT PRIMARY KEY, origin TEXT NOT NULL, until INTEGER NOT NULL);"
    "CREATE INDEX banned_origins ON bans (origin);"

    "CREATE TABLE lobbies ("
    "  id INTEGER PRIMARY KEY,"
    "  opening TEXT NOT NULL,"
    "  first_entry INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE journal (id INTEGER PRIMARY KEY, lobby INTEGER NOT NULL, events TEXT NOT NULL);"

    "CREATE TABLE games ("
    "  id INTEGER PRIMARY KEY,"
    "  ended INTEGER NOT NULL,"
    "  private INTEGER NOT NULL,"
    "  summary TEXT NOT NULL,"
    "  record TEXT NOT NULL);"
    "CREATE TABLE participants ("
    "  player INTEGER NOT NULL,"
    "  game INTEGER NOT NULL,"
    "  PRIMARY KEY (player, game)) WITHOUT ROWID;"

    "CREATE TABLE ratings ("
    "  player INTEGER NOT NULL,"
    "  rule TEXT NOT NULL,"
    "  rating REAL NOT NULL,"
    "  deviation REAL NOT NULL,"
    "  volatility REAL NOT NULL,"
    "  games INTEGER NOT NULL,"
    "  played INTEGER NOT NULL,"
    "  PRIMARY KEY (player, rule)) WITHOUT ROWID;"
    "CREATE INDEX leaderboard ON ratings (rule, rating DESC);",

    "ALTER TABLE lobbies ADD COLUMN checksum INTEGER;"
    "ALTER TABLE journal ADD COLUMN checksum INTEGER;"
    "CREATE TABLE unfiled_games ("
    "  id INTEGER PRIMARY KEY,"
    "  ended INTEGER NOT NULL,"
    "  private INTEGER NOT NULL,"
    "  summary TEXT NOT NULL,"
    "  record TEXT NOT NULL,"
    "  players TEXT NOT NULL);",

    "ALTER TABLE bans RENAME TO old_bans;"
    "CREATE TABLE bans ("
    "  id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  kind TEXT NOT NULL,"
    "  name_key TEXT NOT NULL,"
    "  name TEXT NOT NULL,"
    "  origin TEXT NOT NULL,"
    "  reason TEXT NOT NULL,"
    "  until INTEGER NOT NULL,"
    "  UNIQUE (name_key, kind));"
    "INSERT INTO bans SELECT NULL, 'entry', name_key, name_key, origin, '', until FROM old_bans;"
    "DROP TABLE old_bans;"
    "CREATE INDEX banned_origins ON bans (origin);"
    "CREATE TABLE password_codes ("
    "  player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,"
    "  hash TEXT NOT NULL,"
    "  until INTEGER NOT NULL);"
    "CREATE TABLE erasures (player INTEGER PRIMARY KEY, name TEXT NOT NULL);",

    "CREATE TABLE rating_changes ("
    "  game INTEGER NOT NULL,"
    "  player INTEGER NOT NULL,"
    "  opponent INTEGER NOT NULL,"
    "  rule TEXT NOT NULL,"
    "  played INTEGER NOT NULL,"
    "  change REAL NOT NULL,"
    "  deviation_before REAL NOT NULL,"
    "  PRIMARY KEY (game, player)) WITHOUT ROWID;"
    "CREATE INDEX meetings ON rating_changes (player, opponent, rule, played);",

    "ALTER TABLE players ADD COLUMN bot INTEGER NOT NULL DEFAULT 0;",

    "CREATE INDEX guest_names ON players (name_key, seen) WHERE password_hash IS NULL;",

    /* Viewer 0 is everyone. history_index_old_games fills it, since old games may be damaged. */
    "CREATE TABLE visible_games ("
    "  player INTEGER NOT NULL,"
    "  viewer INTEGER NOT NULL,"
    "  game INTEGER NOT NULL,"
    "  PRIMARY KEY (player, viewer, game)) WITHOUT ROWID;"
    "CREATE INDEX viewers ON visible_games (game);"
    "CREATE TRIGGER show_game AFTER INSERT ON participants BEGIN"
    "  INSERT OR IGNORE INTO visible_games"
    "    SELECT new.player, iif(private, new.player, 0), id FROM games WHERE id = new.game;"
    "  INSERT OR IGNORE INTO visible_games"
    "    SELECT player, new.player, game FROM visible_games"
    "      WHERE game = new.game AND viewer = player"
    "    UNION ALL SELECT new.player, player, game FROM visible_games"
    "      WHERE game = new.game AND viewer = player;"
    "END;"
    "CREATE TRIGGER hide_game AFTER DELETE ON participants BEGIN"
    "  DELETE FROM visible_games WHERE game = old.game AND old.player IN (player, viewer);"
    "END;"
    "ALTER TABLE server ADD COLUMN games_are_indexed INTEGER NOT NULL DEFAULT 0;",

    /* A tournament has no summary until it is over. `player` is whom a line names. */
    "CREATE TABLE tournaments ("
    "  id INTEGER PRIMARY KEY,"
    "  organiser INTEGER NOT NULL,"
    "  title TEXT NOT NULL,"
    "  summary TEXT);"
    "CREATE INDEX unfiled_tournaments ON tournaments (id) WHERE summary IS NULL;"
    "CREATE INDEX listed_tournaments ON tournaments (id) WHERE summary != '';"
    "CREATE INDEX organisers ON tournaments (organiser);"
    "CREATE TABLE tournament_journal ("
    "  id INTEGER PRIMARY KEY,"
    "  tournament INTEGER NOT NULL,"
    "  player INTEGER,"
    "  line TEXT NOT NULL);"
    "CREATE INDEX tournament_lines ON tournament_journal (tournament);"
    "CREATE INDEX tournament_names ON tournament_journal (player) WHERE player NOT NULL;",
};

static bool check_version(struct database *database, int64_t *version, struct problem *problem)
{
    int64_t application = database_scalar(database, "PRAGMA application_id", NULL);
    int64_t tables = database_scalar(database, "SELECT count(*) FROM sqlite_schema", NULL);
    *version = database_scalar(database, "PRAGMA user_version", NULL);
    if (!database_finish(database, problem))
        return false;
    bool is_new = application == 0 && tables == 0 && *version == 0;
    if (!is_new && (application != APPLICATION_ID || *version < 1))
        return refuse(problem, ERROR_STORAGE, "it is not a fiveline database");
    if (*version > COUNT_OF(MIGRATIONS))
        return refuse(problem, ERROR_STORAGE,
                      "it is from a newer fiveline (schema %d, and this one knows %d)",
                      (int)*version, COUNT_OF(MIGRATIONS));
    return true;
}

/* Checking a large file would make start-up as slow as its history is long. There, damage to what
 * is open shows as recovery reads it. Damage to past games alone is no reason not to serve. */
static bool check_pages(struct database *database, struct problem *problem)
{
    bool is_damaged = database_scalar(database, "PRAGMA page_count", NULL) <= FULLY_CHECKED_PAGES &&
                      database_find(database,
                                    "SELECT 1 FROM sqlite_schema, pragma_quick_check(name)"
                                    " WHERE type = 'table' AND quick_check != 'ok'"
                                    " AND name NOT IN ('games', 'participants', 'visible_games')",
                                    NULL);
    return database_finish(database, problem) &&
           (!is_damaged || database_refuse_damaged("its pages do not add up", problem));
}

/* Without a write-ahead log, a backup would hold up every move. */
static bool start_log(struct database *database, struct problem *problem)
{
    bool has_log = database_find(database, "PRAGMA journal_mode = WAL", NULL) &&
                   (strcmp(database_text(database, 0), "wal") == 0 ||
                    strcmp(database_text(database, 0), "memory") == 0);
    return database_finish(database, problem) &&
           (has_log || refuse(problem, ERROR_STORAGE,
                              "SQLite cannot keep a write-ahead log on that file system"));
}

static void migrate(struct database *database, int64_t version)
{
    struct buffer script = {0};
    buffer_add(&script, "BEGIN IMMEDIATE;");
    for (; version < COUNT_OF(MIGRATIONS); version++)
        buffer_add(&script, MIGRATIONS[version]);
    buffer_printf(&script, "PRAGMA application_id = %d; PRAGMA user_version = %d; COMMIT;",
                  APPLICATION_ID, COUNT_OF(MIGRATIONS));
    database_run_script(database, script.bytes);
    buffer_free(&script);
}

bool schema_prepare(struct database *database, struct problem *problem)
{
    int64_t version;
    if (!check_version(database, &version, problem) || !check_pages(database, problem) ||
        !start_log(database, problem))
        return false;
    /* Only FULL survives a power cut. Temporary files would need descriptors that may be gone.
     * The log grows while a backup reads, and is then cut back to twice its usual 4 MiB. */
    database_run_script(database, "PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
                                  "PRAGMA journal_size_limit = 8388608;"
                                  "PRAGMA foreign_keys = ON; PRAGMA temp_store = MEMORY;");
    if (version < COUNT_OF(MIGRATIONS))
        migrate(database, version);
    return database_finish(database, problem);
}

void schema_read_identity(struct database *database, struct identity *identity)
{
    if (!database_find(database, "SELECT id, last_lobby, last_game FROM server", NULL))
        return;
    snprintf(identity->server_id, SERVER_ID_BYTES, "%s", database_text(database, 0));
    identity->last_lobby_id = database_number(database, 1);
    identity->last_game_id = database_number(database, 2);
}
