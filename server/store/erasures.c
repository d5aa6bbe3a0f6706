#include "server/store/erasures.h"

#include <string.h>

#include "common/base/buffer.h"
#include "common/record/record.h"
#include "common/text/text.h"
#include "server/store/tournaments.h"

/* A step is over when it reaches either, which takes a millisecond or so. */
enum { STEP_GAMES = 25, STEP_BYTES = 64 * 1024 };

const char ANONYMOUS[] = "(anonymous)";

void erasures_delete_account(struct database *database, const struct stored_player *account)
{
    database_run(database, "DELETE FROM players WHERE id = ?", WITH(number(account->id)));
    database_run(database, "DELETE FROM ratings WHERE player = ?", WITH(number(account->id)));
    tournaments_erase_name(database, account->id, account->name);
    database_run(database, "INSERT INTO erasures VALUES (?, ?)",
                 WITH(number(account->id), text(account->name)));
}

static bool is_word(const char *start, size_t length, const char *word)
{
    return length == strlen(word) && memcmp(start, word, length) == 0;
}

/* A summary has names=ann,bob, and a record has black=ann white=bob. */
static bool holds_names(const char *key, size_t length)
{
    for (int color = 1; color <= MAX_PLAYERS; color++)
        if (is_word(key, length, record_color_name(color)))
            return true;
    return is_word(key, length, "names");
}

/* The rest stays byte for byte, since today's rules may not read an old game as it was played. */
static void add_without_name(struct buffer *out, const char *stored, const char *name)
{
    bool is_in_names = false;
    while (*stored) {
        size_t length = strcspn(stored, "=, \n");
        char after = stored[length];
        if (is_in_names && is_word(stored, length, name))
            buffer_add(out, ANONYMOUS);
        else
            buffer_add_bytes(out, stored, length);
        if (after != ',')
            is_in_names = after == '=' && holds_names(stored, length);
        buffer_add_bytes(out, &after, after != '\0');
        stored += length + (after != '\0');
    }
}

/* Returns the length of the record. */
static size_t erase_from_game(struct database *database, int64_t game, const char *name)
{
    if (!database_find(database, "SELECT summary, record FROM games WHERE id = ?",
                       WITH(number(game))))
        return 0;
    struct buffer summary = {0};
    struct buffer record = {0};
    add_without_name(&summary, database_text(database, 0), name);
    add_without_name(&record, database_text(database, 1), name);
    database_run(database, "UPDATE games SET summary = ?, record = ? WHERE id = ?",
                 WITH(text(buffer_text(&summary)), text(buffer_text(&record)), number(game)));
    size_t length = record.length;
    buffer_free(&summary);
    buffer_free(&record);
    return length;
}

#define HAS_GAMES "EXISTS (SELECT 1 FROM participants WHERE player = erasures.player)"

int64_t erasures_step(struct database *database, int64_t after)
{
    /* An unfiled game has yet to join the history, at a later start. */
    database_run(database,
                 "DELETE FROM erasures WHERE player > ? AND NOT " HAS_GAMES " AND NOT EXISTS"
                 " (SELECT 1 FROM unfiled_games"
                 "  WHERE instr(' ' || players || ' ', ' ' || erasures.player || ' '))",
                 WITH(number(after)));
    if (!database_find(database,
                       "SELECT player, name FROM erasures WHERE player > ? AND " HAS_GAMES
                       " ORDER BY player",
                       WITH(number(after))))
        return 0;
    int64_t player = database_number(database, 0);
    char name[NAME_BYTES];
    text_copy(name, sizeof name, database_text(database, 1));
    for (size_t games = 0, bytes = 0; games < STEP_GAMES && bytes < STEP_BYTES; games++) {
        int64_t game = database_scalar(database, "SELECT game FROM participants WHERE player = ?",
                                       WITH(number(player)));
        if (game == 0)
            break;
        bytes += erase_from_game(database, game, name);
        database_run(database, "DELETE FROM participants WHERE player = ? AND game = ?",
                     WITH(number(player), number(game)));
    }
    return player;
}
