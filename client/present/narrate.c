#include "client/present/narrate.h"

#include "client/model/fields.h"
#include "client/present/describe.h"
#include "common/base/memory.h"
#include "common/base/words.h"

struct telling {
    struct buffer *out;
    const struct lobby *lobby;
    const struct line *event;
    const struct seat *before;
    int seat;
    const char *name; /* of that seat */
};

static void tell_seat(const struct telling *telling)
{
    const struct seat *old = &telling->before[telling->seat];
    const struct seat *new = &telling->lobby->seats[telling->seat];
    if (lobby_is_mine(telling->lobby, telling->seat) && !new->out)
        return;
    if (strcmp(old->name, new->name) != 0 && new->kind == SEAT_EMPTY)
        buffer_printf(telling->out, "%s has left.", old->name);
    else if (strcmp(old->name, new->name) != 0)
        buffer_printf(telling->out, "%s has joined.", new->name);
    else if (new->out && !old->out)
        buffer_printf(telling->out, "%s is out of the game.", new->name);
    else if (new->away != old->away)
        buffer_printf(telling->out, new->away ? "%s is away." : "%s is back.", new->name);
}

static void tell_watchers(const struct telling *telling)
{
    const struct lobby *lobby = telling->lobby;
    if (lobby->watchers == 0)
        buffer_add(telling->out, "Nobody is watching now.");
    else
        buffer_printf(telling->out, "%d watching: %s.", lobby->watchers, lobby->watcher_names);
}

static void tell_start(const struct telling *telling)
{
    buffer_add(telling->out, "The game begins: ");
    describe_players(telling->out, telling->lobby);
}

static void tell_move(const struct telling *telling)
{
    const char *named = line_value(telling->event, "named");
    buffer_printf(telling->out, "%d. ", telling->lobby->ply);
    describe_move(telling->out, telling->lobby, telling->lobby->ply);
    if (named)
        buffer_printf(telling->out, " This opening is %s.", named);
}

/* The points as a person reads them, or as they came if they are none. */
static void add_points(struct buffer *out, const char *text)
{
    struct points points;
    struct problem ignored;
    if (points_parse(text, &points, &ignored))
        describe_points(out, points.items, points.count);
    else
        buffer_add(out, text);
    points_free(&points);
}

static void tell_choice(const struct telling *telling)
{
    const char *option = field_text(telling->event, "option");
    int choice = words_find(CHOICE_NAMES, CHOICE_COUNT, option);
    buffer_add(telling->out, telling->name);
    if (field_is(telling->event, "about", "count")) {
        buffer_printf(telling->out, " declares %s fifth move%s", option,
                      strcmp(option, "1") == 0 ? "" : "s");
    } else if (field_is(telling->event, "about", "fifth")) {
        buffer_add(telling->out, " picks ");
        add_points(telling->out, option);
    } else if (choice == CHOICE_KEEP) {
        buffer_printf(telling->out, " keeps %s",
                      describe_color(lobby_color_of(telling->lobby, telling->seat)));
    } else {
        buffer_printf(telling->out, " chooses to %s", option);
    }
    buffer_add(telling->out, ".");
}

static void tell_offer(const struct telling *telling)
{
    buffer_printf(telling->out, "%s offers ", telling->name);
    add_points(telling->out, field_text(telling->event, "points"));
    buffer_add(telling->out, ".");
}

static void tell_colors(const struct telling *telling)
{
    buffer_add(telling->out, "Now ");
    describe_players(telling->out, telling->lobby);
}

static void tell_undo(const struct telling *telling)
{
    if (telling->lobby->ply == 0)
        buffer_add(telling->out, "Undone: back to the start.");
    else
        buffer_printf(telling->out, "Undone: back to move %d.", telling->lobby->ply);
}

static void tell_asked(const struct telling *telling)
{
    const struct lobby *lobby = telling->lobby;
    /* An ASK speaks for every seat at this keyboard, and their ASKEDs come one by one. */
    bool is_mine = lobby_is_mine(lobby, telling->seat);
    if (is_mine && (lobby_asks_me(lobby) || lobby_count_others(lobby, SEAT_HUMAN) == 0))
        return;
    describe_proposal(telling->out, lobby);
}

static void tell_declined(const struct telling *telling)
{
    buffer_printf(telling->out, "%s says no to the %s.", telling->name,
                  field_text(telling->event, "what"));
}

static void tell_end(const struct telling *telling)
{
    describe_outcome(telling->out, telling->lobby);
}

static void tell_rating(const struct telling *telling)
{
    const char *change = field_text(telling->event, "change");
    buffer_printf(telling->out, "%s is now rated %s (%s%s).", telling->name,
                  field_text(telling->event, "rating"), strspn(change, "+-") ? "" : "+", change);
}

static void tell_chat(const struct telling *telling)
{
    buffer_printf(telling->out, "%s: %s", field_text(telling->event, "name"),
                  telling->event->text ? telling->event->text : "");
}

static void tell_hint(const struct telling *telling)
{
    const struct lobby *lobby = telling->lobby;
    buffer_printf(telling->out, "Hint: %s", describe_point(lobby->hint.items[0]).text);
    if (lobby->hint_wins) {
        buffer_add(telling->out, " wins by force: ");
        describe_points(telling->out, lobby->hint.items, lobby->hint.count);
    }
    buffer_add(telling->out, ".");
}

enum note_kind narrate(struct buffer *out, const struct lobby *lobby, const struct line *event,
                       const struct seat *before)
{
    static const struct {
        const char *verb;
        void (*tell)(const struct telling *telling);
        enum note_kind kind;
    } EVENTS[] = {
        {"SEAT", tell_seat, NOTE_NEWS},     {"WATCHERS", tell_watchers, NOTE_PLAY},
        {"START", tell_start, NOTE_NEWS},   {"MOVE", tell_move, NOTE_PLAY},
        {"CHOSE", tell_choice, NOTE_NEWS},  {"OFFERED", tell_offer, NOTE_NEWS},
        {"COLORS", tell_colors, NOTE_NEWS}, {"UNDO", tell_undo, NOTE_NEWS},
        {"ASKED", tell_asked, NOTE_PLAY},   {"DECLINED", tell_declined, NOTE_NEWS},
        {"END", tell_end, NOTE_PLAY},       {"RATED", tell_rating, NOTE_NEWS},
        {"SAID", tell_chat, NOTE_CHAT},     {"HINT", tell_hint, NOTE_ANSWER},
    };
    int seat = (int)field_number(event, "seat", MAX_PLAYERS);
    const struct telling telling = {out, lobby, event, before, seat, describe_name(lobby, seat)};
    for (int i = 0; i < COUNT_OF(EVENTS); i++) {
        if (line_is(event, EVENTS[i].verb)) {
            EVENTS[i].tell(&telling);
            /* The list of players says all that there is to say of an AI sitting down. */
            bool seats_ai = line_is(event, "SEAT") && lobby->seats[seat].kind == SEAT_AI &&
                            !lobby->seats[seat].out;
            return seats_ai ? NOTE_PLAY : EVENTS[i].kind;
        }
    }
    return NOTE_PLAY;
}
