#include "client/app/seek.h"

#include <inttypes.h>
#include <stdio.h>

#include "client/app/auto_skill.h"
#include "client/present/describe.h"
#include "common/base/number.h"
#include "common/protocol/protocol.h"
#include "common/sys/now.h"

enum {
    ADVICE_MS = 10 * SECOND_MS,
    MAX_DIFFERENCES = 2,

    /* A rule of thumb: a new account meets the usual level. */
    NEW_RATING = 1500,
    USUAL_LEVEL = 4,
    RATING_A_LEVEL = 150,
};

static const struct lobby *waiting_lobby(const struct seek *seek)
{
    const struct lobby *lobby = model_lobby(seek->view->model, seek->lobby);
    return lobby && lobby_is_my_wait(lobby) ? lobby : NULL;
}

static int64_t latest_game(const struct model *model)
{
    int64_t latest = 0;
    for (int i = 0; i < model->lobby_count; i++)
        if (lobby_is_my_game_with_people(model->lobbies[i]) && model->lobbies[i]->game > latest)
            latest = model->lobbies[i]->game;
    return latest;
}

void seek_begin(struct seek *seek, int64_t lobby)
{
    *seek = (struct seek){seek->view, lobby, latest_game(seek->view->model),
                          .advice_ms = now_ms() + ADVICE_MS};
}

void seek_cancel(struct seek *seek)
{
    if (waiting_lobby(seek) && seek->view->lobby == seek->lobby)
        view_give_up(seek->view);
    else if (waiting_lobby(seek))
        view_quit_lobby(seek->view, seek->lobby);
    seek->lobby = 0;
}

/* Plain /ai is the user's usual opponent. The rating is only a guess, for someone who has none. */
static void write_ai_command(char command[LABEL_BYTES], const struct lobby *lobby)
{
    int rating = lobby->seats[lobby_my_seat(lobby)].rating;
    int level = USUAL_LEVEL + (rating - NEW_RATING) / RATING_A_LEVEL;
    enum rule rule = lobby->settings.rules.rule;
    struct buffer text = {0};
    buffer_add(&text, "/ai");
    if (rating && !auto_skill_has_choice())
        buffer_printf(&text, " level=%d", (int)number_clamp(level, MIN_LEVEL, MAX_LEVEL));
    if (rule != RULE_FREESTYLE)
        buffer_printf(&text, " rule=%s", RULE_NAMES[rule]);
    snprintf(command, LABEL_BYTES, "%s", text.bytes);
    buffer_free(&text);
}

static const struct listed *find_nearest(const struct view *view, const struct settings *wanted)
{
    const struct listed *nearest = NULL;
    int fewest = MAX_DIFFERENCES + 1;
    for (int i = 0; i < view->model->listed_count; i++) {
        const struct listed *listed = &view->model->listed[i];
        bool may_sit = listed_is_open(listed) && listed->seated > 0 &&
                       !model_has_seat(view->model, listed->id) &&
                       (!listed->settings.rated || view->net->login.is_account);
        if (may_sit && listed_differences(listed, wanted) < fewest) {
            nearest = listed;
            fewest = listed_differences(listed, wanted);
        }
    }
    return nearest;
}

static void offer_buttons(struct view *view, const struct lobby *lobby, const struct listed *near)
{
    write_ai_command(view->advice[ADVICE_AI], lobby);
    view->advice[ADVICE_JOIN][0] = '\0';
    if (near)
        snprintf(view->advice[ADVICE_JOIN], LABEL_BYTES, "/join %" PRId64, near->id);
}

/* Each thing is said once. */
static void advise(struct seek *seek, const struct lobby *lobby)
{
    struct view *view = seek->view;
    const struct listed *near = find_nearest(view, &lobby->settings);
    struct buffer text = {0};
    if (view->lobby == lobby->id)
        offer_buttons(view, lobby, near);
    if (near && near->id != seek->near_lobby) {
        describe_person(&text, &near->players[0]);
        buffer_add(&text, " is waiting to play ");
        describe_settings(&text, &near->settings, &near->unknown_settings);
        buffer_printf(&text, ": /join %" PRId64 " sits down there.", near->id);
        seek->near_lobby = near->id;
    } else if (!seek->has_advised && view->lobby == lobby->id) {
        buffer_printf(&text,
                      "Nobody has come yet. Meanwhile %s plays the computer; you keep your place.",
                      view->advice[ADVICE_AI]);
    }
    seek->has_advised = true;
    if (text.length > 0)
        frontend_note(view->frontend, NOTE_ANSWER, "%s", text.bytes);
    buffer_free(&text);
}

int64_t seek_keep_up(struct seek *seek)
{
    struct view *view = seek->view;
    const struct lobby *lobby = waiting_lobby(seek);
    if (!lobby)
        seek->lobby = 0;
    if (!lobby || view->net->presence != ONLINE)
        return 0;
    if (latest_game(view->model) > seek->latest_game) {
        seek_cancel(seek);
        frontend_note(view->frontend, NOTE_NEWS, "You have a game, so you wait for no other.");
        return 0;
    }
    if (now_ms() < seek->advice_ms)
        return seek->advice_ms;
    if (!listing_refresh(view->listing))
        return 0;
    advise(seek, lobby);
    seek->advice_ms = now_ms() + ADVICE_MS;
    return seek->advice_ms;
}
