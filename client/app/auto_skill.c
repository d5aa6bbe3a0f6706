#include "client/app/auto_skill.h"

#include <inttypes.h>
#include <string.h>

#include "client/config/profile.h"
#include "client/config/strength.h"
#include "common/base/number.h"

enum {
    LEAST_SIDE = 9,  /* on a smaller board, most games are drawn */
    LEAST_PLIES = 6, /* a game that is given up sooner says nothing */
};

static const char LOBBY_KEY[] = "auto-skill";

void auto_skill_choose(struct options *options)
{
    char *const *values = options->values;
    if (values[OPTION_ENGINE])
        return;
    if (values[OPTION_LEVEL] || values[OPTION_SKILL]) {
        profile_set("level", values[OPTION_LEVEL] ? values[OPTION_LEVEL] : "");
        profile_set("skill", values[OPTION_SKILL] ? values[OPTION_SKILL] : "");
        return;
    }
    struct profile_value level = profile_get("level");
    struct profile_value skill = profile_get("skill");
    if (number_parse_int(level.text, MIN_LEVEL, MAX_LEVEL, &(int){0}))
        options_set(options, OPTION_LEVEL, level.text);
    else if (number_parse_int(skill.text, MIN_SKILL, MAX_SKILL, &(int){0}))
        options_set(options, OPTION_SKILL, skill.text);
    else
        options_set(options, OPTION_SKILL, "auto");
}

bool auto_skill_has_choice(void)
{
    return *profile_get("level").text || *profile_get("skill").text || strength_get().stride != 0;
}

static struct profile_value name_lobby(const struct view *view)
{
    struct profile_value name;
    snprintf(name.text, sizeof name.text, "%s %" PRId64, view->net->server_id, view->lobby);
    return name;
}

static bool shows_strength(const struct settings *settings)
{
    const struct rules *rules = &settings->rules;
    return setup_count(&settings->setup) == 0 && rules->players == MIN_PLAYERS &&
           rules->k == DEFAULT_K && rules->width >= LEAST_SIDE && rules->height >= LEAST_SIDE;
}

void auto_skill_begin(struct view *view)
{
    const struct lobby *lobby = view_lobby(view);
    if (!lobby || !shows_strength(&lobby->settings) || auto_skill_is_on(view))
        return;
    struct strength strength = strength_get();
    profile_set(LOBBY_KEY, name_lobby(view).text);
    frontend_note(view->frontend, NOTE_NEWS, "The computer plays at skill %d of %d, %s.",
                  strength.skill, MAX_SKILL, strength_describe(strength.skill));
    if (strength.stride == 0)
        frontend_note(view->frontend, NOTE_NEWS,
                      "Get five in a row: across, down or diagonally. Type /coach to have threats "
                      "pointed out.");
}

void auto_skill_end(const struct view *view)
{
    if (auto_skill_is_on(view))
        profile_set(LOBBY_KEY, "");
}

bool auto_skill_is_on(const struct view *view)
{
    return strcmp(profile_get(LOBBY_KEY).text, name_lobby(view).text) == 0;
}

static void take_result(struct view *view, const struct lobby *lobby)
{
    struct strength old = strength_get();
    int seat = lobby_my_seat(lobby);
    if (seat == NO_SEAT || lobby->seats[seat % MIN_PLAYERS + 1].skill != old.skill ||
        lobby->outcome.winner == NO_SEAT || lobby->ply < LEAST_PLIES || !auto_skill_is_on(view))
        return;
    bool has_won = lobby->outcome.winner == seat;
    if (has_won && view->was_helped) {
        frontend_note(view->frontend, NOTE_NEWS, "Win with no hint or undo to move up a skill.");
        return;
    }
    struct strength new = strength_after(old, has_won);
    strength_set(new);
    frontend_note(view->frontend, NOTE_NEWS, "The next game is %s skill %d, %s.",
                  new.skill > old.skill   ? "harder:"
                  : new.skill < old.skill ? "easier:"
                                          : "again at",
                  new.skill, strength_describe(new.skill));
}

void auto_skill_follow(struct view *view, const struct message *event)
{
    if (event->kind == MESSAGE_START)
        view->was_helped = false;
    else if (event->kind == MESSAGE_HINT || event->kind == MESSAGE_UNDO)
        view->was_helped = true;
    else if (event->kind == MESSAGE_END)
        take_result(view, view_lobby(view));
}
