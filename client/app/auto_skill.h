/* An AI at skill=auto plays at the user's strength, and the results move that up or down. The
 * profile remembers its lobby, so a game that is resumed another day counts too. */
#pragma once

#include "client/app/view.h"
#include "client/config/options.h"

/* For a game against the AI that is begun inside the program. A level or a skill in the options is
 * remembered. Options that name no AI get the last such choice, which at first is skill=auto. */
void auto_skill_choose(struct options *options);
bool auto_skill_has_choice(void);

/* The lobby on show has such an AI, from now on; or has none any more. */
void auto_skill_begin(struct view *view);
void auto_skill_end(const struct view *view);

bool auto_skill_is_on(const struct view *view);

/* After an event of the lobby on show. */
void auto_skill_follow(struct view *view, const struct message *event);
