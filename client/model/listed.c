#include "client/model/listed.h"

#include <stdlib.h>
#include <string.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/text/text.h"

enum {
    MAX_RATING = 9999,
    GUEST_INTEREST = 1400, /* in rating points, like the rest */
    AI_INTEREST = 600,
    WATCHER_INTEREST = 100,
    MAX_COUNTED_WATCHERS = 1000,
};

struct person person_make(const char *name, int rating, bool is_bot)
{
    struct person person = {.rating = (int)number_clamp(rating, 0, MAX_RATING), .is_bot = is_bot};
    text_copy(person.name, sizeof person.name, name);
    return person;
}

static void read_players(struct listed *listed, const struct lobby_message *told)
{
    char *names = memory_copy_text(told->names);
    char *rest = names;
    for (const char *name; listed->seated < MAX_PLAYERS && (name = strsep(&rest, ",")) && *name;) {
        int index = listed->seated++;
        int64_t rating = index < told->ratings.count ? told->ratings.items[index] : 0;
        listed->players[index] = person_make(name, (int)number_clamp(rating, 0, MAX_RATING),
                                             line_has_item(told->bots, name));
    }
    free(names);
}

struct listed listed_read(int64_t id, const struct lobby_message *told)
{
    /* A lobby in a state that we lack can be watched, like one that is playing. */
    struct listed listed = {
        .id = id,
        .state = keyword_is_known(&told->state) ? told->state.index : LOBBY_PLAYING,
        .settings = told->settings.known,
        .unknown_settings = told->settings.unknown,
        .is_reserved = *told->invited != '\0',
        .is_deserted = told->is_deserted,
        .ply = told->ply,
        .watchers = told->watchers,
    };
    keyword_keep_unknown(listed.unknown_state, &told->state);
    read_players(&listed, told);
    return listed;
}

bool listed_is_open(const struct listed *listed)
{
    return listed->state == LOBBY_WAITING && !listed->is_reserved &&
           listed->seated < listed->settings.rules.players;
}

int listed_interest(const struct listed *listed)
{
    int strength = 0;
    for (int i = 0; i < listed->seated; i++) {
        const struct person *player = &listed->players[i];
        bool is_ai = strncmp(player->name, AI_NAME_PREFIX, strlen(AI_NAME_PREFIX)) == 0;
        strength += player->rating ? player->rating : is_ai ? AI_INTEREST : GUEST_INTEREST;
    }
    return (listed->seated ? strength / listed->seated : 0) +
           WATCHER_INTEREST * (int)number_clamp(listed->watchers, 0, MAX_COUNTED_WATCHERS);
}

int listed_differences(const struct listed *listed, const struct settings *wanted)
{
    const struct settings *game = &listed->settings;
    const struct rules *a = &game->rules;
    const struct rules *b = &wanted->rules;
    return (a->rule != b->rule) + (a->width != b->width || a->height != b->height) +
           (a->k != b->k) + (a->players != b->players) +
           (game->opening != wanted->opening &&
            (game->opening > OPENING_CENTER || wanted->opening > OPENING_CENTER)) +
           (game->clock.base_ms != wanted->clock.base_ms ||
            game->clock.increment_ms != wanted->clock.increment_ms) +
           (game->rated != wanted->rated);
}
