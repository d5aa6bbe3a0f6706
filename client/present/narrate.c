#include "client/present/narrate.h"

#include <string.h>

#include "client/present/describe.h"
#include "common/protocol/action_codec.h"

struct telling {
    struct buffer *out;
    const struct lobby *lobby;
    const struct message *event;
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
        buffer_printf(telling->out, "%s%s has joined%s%s.", new->name, describe_bot(new->is_bot),
                      *new->unknown_kind ? " as " : "", new->unknown_kind);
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
    const char *named = telling->event->move.opening_name;
    if (telling->lobby->ply == lobby_setup_count(telling->lobby))
        return;
    buffer_printf(telling->out, "%d. ", telling->lobby->ply);
    describe_move(telling->out, telling->lobby, telling->lobby->ply);
    if (*named)
        buffer_printf(telling->out, " This opening is %s.", named);
}

static void tell_bar(const struct telling *telling)
{
    describe_chance(telling->out, telling->lobby->bar.chance);
}

static void tell_choice(const struct telling *telling)
{
    struct buffer *out = telling->out;
    const struct chose_message *chose = &telling->event->chose;
    struct action action;
    bool is_known = keyword_is_known(&chose->topic) &&
                    action_decode(telling->event, &action, &(struct problem){0});
    buffer_add(out, telling->name);
    if (is_known && action.kind == ACTION_COUNT)
        buffer_printf(out, " declares %d fifth move%s", action.count, action.count == 1 ? "" : "s");
    else if (is_known && action.kind == ACTION_PICK)
        buffer_printf(out, " picks %s", describe_point(action.at).text);
    else if (is_known && action.choice == CHOICE_KEEP)
        buffer_printf(out, " keeps %s",
                      describe_color(lobby_color_of(telling->lobby, telling->seat)));
    else if (keyword_is_known(&chose->topic))
        buffer_printf(out, " chooses to %s", chose->option);
    else
        buffer_printf(out, " chooses %s: %s", chose->topic.text, chose->option);
    buffer_add(out, ".");
}

static void tell_offer(const struct telling *telling)
{
    const struct points *offers = &telling->event->offers;
    buffer_printf(telling->out, "%s offers ", telling->name);
    describe_points(telling->out, offers->items, offers->count);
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
    /* A refused invitation is told of as its lobby closes. */
    if (*telling->event->invitee)
        return;
    buffer_printf(telling->out, "%s says no to the %s.", telling->name,
                  telling->event->proposal.text);
}

static void tell_end(const struct telling *telling)
{
    describe_outcome(telling->out, telling->lobby);
}

static void tell_rating(const struct telling *telling)
{
    const struct rated_message *rated = &telling->event->rated;
    buffer_printf(telling->out, "%s is now rated %d (%+d).", telling->name, rated->rating,
                  rated->change);
}

static void tell_chat(const struct telling *telling)
{
    buffer_printf(telling->out, "%s: %s", telling->event->speaker, telling->event->text);
}

static void tell_hint(const struct telling *telling)
{
    const struct lobby *lobby = telling->lobby;
    if (lobby->hint_outlook == HINT_LOSES) {
        buffer_add(telling->out, "Hint: the game is lost. ");
        describe_forced_loss(telling->out, lobby_color_after(lobby, lobby->ply),
                             lobby->hint.items[0],
                             &(struct points){lobby->hint.items + 1, lobby->hint.count - 1});
        return;
    }
    buffer_printf(telling->out, "Hint: %s", describe_point(lobby->hint.items[0]).text);
    if (lobby->hint_outlook == HINT_WINS) {
        buffer_add(telling->out, " wins by force: ");
        describe_points(telling->out, lobby->hint.items, lobby->hint.count);
    }
    buffer_add(telling->out, ".");
}

enum note_kind narrate(struct buffer *out, const struct lobby *lobby, const struct message *event,
                       const struct seat *before)
{
    static const struct {
        void (*tell)(const struct telling *telling);
        enum note_kind kind;
    } EVENTS[MESSAGE_KIND_COUNT] = {
        [MESSAGE_SEAT] = {tell_seat, NOTE_NEWS},
        [MESSAGE_WATCHERS] = {tell_watchers, NOTE_PLAY},
        [MESSAGE_START] = {tell_start, NOTE_NEWS},
        [MESSAGE_MOVE] = {tell_move, NOTE_PLAY},
        [MESSAGE_CHOSE] = {tell_choice, NOTE_NEWS},
        [MESSAGE_OFFERED] = {tell_offer, NOTE_NEWS},
        [MESSAGE_COLORS] = {tell_colors, NOTE_NEWS},
        [MESSAGE_UNDO] = {tell_undo, NOTE_NEWS},
        [MESSAGE_ASKED] = {tell_asked, NOTE_PLAY},
        [MESSAGE_DECLINED] = {tell_declined, NOTE_NEWS},
        [MESSAGE_END] = {tell_end, NOTE_PLAY},
        [MESSAGE_RATED] = {tell_rating, NOTE_NEWS},
        [MESSAGE_SAID] = {tell_chat, NOTE_CHAT},
        [MESSAGE_HINT] = {tell_hint, NOTE_ANSWER},
        [MESSAGE_BAR] = {tell_bar, NOTE_PLAY},
    };
    if (!EVENTS[event->kind].tell)
        return NOTE_PLAY;
    const struct seat *seat = &lobby->seats[event->seat];
    EVENTS[event->kind].tell(&(struct telling){out, lobby, event, before, event->seat,
                                               describe_name(lobby, event->seat)});
    /* The list of players says all that there is to say of an AI sitting down. */
    bool seats_ai = event->kind == MESSAGE_SEAT && seat->kind == SEAT_AI && !seat->out;
    return seats_ai ? NOTE_PLAY : EVENTS[event->kind].kind;
}
