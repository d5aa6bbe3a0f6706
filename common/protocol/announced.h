/* Settings as a client reads them from a server, which may be newer. Nothing is refused: a value
 * that we lack has its default, and is kept as it came, to be shown. settings.h has the writers. */
#pragma once

#include "common/protocol/keywords.h"
#include "common/protocol/settings.h"

struct announced_rule {
    enum rule known;
    char unknown[LABEL_BYTES]; /* empty if we know it */
};

/* Each is empty if we know it. A board or a number of players is unknown beyond our limits. */
struct unknown_settings {
    char rule[LABEL_BYTES];
    char size[LABEL_BYTES];
    char players[LABEL_BYTES];
    char opening[LABEL_BYTES];
    char clock[LABEL_BYTES];
};

struct announced_settings {
    struct settings known; /* without moves */
    struct unknown_settings unknown;
};

struct announced_rule announced_rule_read(const struct line *line);
struct announced_settings announced_settings_read(const struct line *line);
