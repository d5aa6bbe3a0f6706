#include "server/room/rating_hook.h"

#include "common/base/memory.h"
#include "common/protocol/message.h"
#include "common/sys/now.h"
#include "server/room/members.h"
#include "server/store/ratings.h"

enum { RATED_K = 5, LEAST_RATED_SIDE = 15 };

struct rating_job {
    struct game_end_job job;
    const struct players *players; /* not for the store's thread */
    int64_t lobby_id;
    int64_t game_id;
    enum rule rule;
    bool counts;
    struct rating_change changes[2]; /* seat 1's, then seat 2's */
};

static void run(struct game_end_job *job, struct database *database)
{
    struct rating_job *rating = (struct rating_job *)job;
    if (rating->counts) {
        ratings_apply(database, rating->game_id, rating->rule, rating->changes, now_unix_seconds());
        return;
    }
    for (int i = 0; i < 2; i++)
        rating->changes[i].rating = ratings_find(database, rating->changes[i].player, rating->rule);
}

static void done(struct game_end_job *job, struct buffer *news)
{
    const struct rating_job *rating = (struct rating_job *)job;
    for (int seat = 1; seat <= 2; seat++) {
        const struct rating_change *change = &rating->changes[seat - 1];
        if (rating->counts)
            members_set_rating(player_by_id(rating->players, change->player), rating->rule,
                               change->rating);
        message_write(news, &(struct message){MESSAGE_RATED, rating->lobby_id, seat,
                                              .rated = {.rating = change->rating, change->change}});
    }
}

static bool is_a_real_game(const struct lobby *ended)
{
    const struct rules *rules = &ended->settings.rules;
    return rules->k == RATED_K && rules->width >= LEAST_RATED_SIDE &&
           rules->height >= LEAST_RATED_SIDE && lobby_seat_is_engaged(ended, 1) &&
           lobby_seat_is_engaged(ended, 2);
}

static struct game_end_job *make_job(void *context, const struct lobby *ended)
{
    const struct outcome *outcome = &ended->game.outcome;
    if (!ended->settings.rated || outcome->reason == END_ABORTED)
        return NULL;
    struct rating_job *rating = memory_alloc(1, sizeof *rating);
    rating->job = (struct game_end_job){.run = run, .done = done};
    rating->players = context;
    rating->lobby_id = ended->id;
    rating->rule = ended->settings.rules.rule;
    rating->game_id = ended->game_id;
    rating->counts = is_a_real_game(ended);
    for (int seat = 1; seat <= 2; seat++)
        rating->changes[seat - 1] = (struct rating_change){
            .player = ended->lineup[seat].player,
            .score = outcome->winner == NO_SEAT ? 0.5 : outcome->winner == seat,
        };
    return &rating->job;
}

struct game_end_hook rating_hook(struct players *players)
{
    return (struct game_end_hook){make_job, players};
}
