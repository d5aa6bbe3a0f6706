#include "client/present/describe.h"

#include <ctype.h>
#include <inttypes.h>
#include <string.h>

static const char *const COLORS[MAX_PLAYERS + 1] = {"Nobody", "Black",  "White",  "Red", "Blue",
                                                    "Green",  "Purple", "Yellow", "Cyan"};

struct point_name describe_point(struct point at)
{
    struct point_name name = point_name(at);
    for (char *letter = name.text; *letter && !point_is_pass(at); letter++)
        *letter = (char)toupper((unsigned char)*letter);
    return name;
}

void describe_points(struct buffer *out, const struct point *points, int count)
{
    for (int i = 0; i < count; i++)
        buffer_printf(out, "%s%s", i > 0 ? " " : "", describe_point(points[i]).text);
}

const char *describe_color(int color)
{
    return COLORS[color];
}

const char *describe_name(const struct lobby *lobby, int seat)
{
    const char *name = lobby->seats[seat].name;
    return *name ? name : describe_color(lobby_color_of(lobby, seat));
}

static void describe_board(struct buffer *out, const struct rules *rules,
                           const struct unknown_settings *unknown)
{
    bool is_smallest = rules->width == MIN_SIDE && rules->height == MIN_SIDE;
    const char *title = *unknown->rule ? unknown->rule : RULE_TRAITS[rules->rule].title;
    if (*unknown->size)
        buffer_printf(out, "%s %s", title, unknown->size);
    else if (is_smallest && !*unknown->rule)
        buffer_add(out, "Tic-tac-toe");
    else
        buffer_printf(out, "%s %dx%d", title, rules->width, rules->height);
    if (rules->k != DEFAULT_K && !is_smallest)
        buffer_printf(out, ", %d in a row", rules->k);
}

void describe_settings(struct buffer *out, const struct settings *settings,
                       const struct unknown_settings *unknown)
{
    static const struct unknown_settings NOTHING;
    unknown = unknown ? unknown : &NOTHING;
    describe_board(out, &settings->rules, unknown);
    if (*unknown->players)
        buffer_printf(out, ", %s players", unknown->players);
    else if (settings->rules.players > MIN_PLAYERS)
        buffer_printf(out, ", %d players", settings->rules.players);
    if (*unknown->opening)
        buffer_printf(out, ", %s", unknown->opening);
    else if (settings->opening > OPENING_CENTER)
        buffer_printf(out, ", %s", OPENING_NAMES[settings->opening]);
    if (*unknown->clock || settings->clock.base_ms > 0)
        buffer_printf(out, ", %s", unknown->clock);
    if (settings->clock.base_ms > 0)
        time_control_write(out, settings->clock);
    if (settings->rated)
        buffer_add(out, ", rated");
}

void describe_person(struct buffer *out, const struct person *person)
{
    buffer_printf(out, "%s%s", person->name, describe_bot(person->is_bot));
    if (person->rating)
        buffer_printf(out, " %d", person->rating);
}

void describe_invitation(struct buffer *out, const struct invitation *invitation)
{
    describe_person(out, &invitation->from);
    buffer_add(out, " challenges you: ");
    describe_settings(out, &invitation->game.known, &invitation->game.unknown);
}

void describe_players(struct buffer *out, const struct lobby *lobby)
{
    for (int color = 1; color <= lobby->settings.rules.players; color++) {
        int seat = lobby->seat_of_color[color];
        buffer_printf(out, "%s%s%s%s is %s", color > 1 ? ", " : "", describe_name(lobby, seat),
                      describe_bot(lobby->seats[seat].is_bot),
                      seat == lobby_my_seat(lobby) ? " (you)" : "", describe_color(color));
    }
    buffer_add(out, ".");
}

void describe_watchers(struct buffer *out, const struct lobby *lobby, int most)
{
    int named = 0;
    for (const char *names = lobby->watcher_names; *names && named < most; named++) {
        int length = (int)strcspn(names, ",");
        buffer_printf(out, "%s%.*s", named > 0 ? ", " : "", length, names);
        names += length + (names[length] == ',');
    }
    if (lobby->watchers > named)
        buffer_printf(out, " and %d more", lobby->watchers - named);
}

void describe_clock(struct buffer *out, int64_t left_ms)
{
    int64_t seconds = (left_ms + 999) / 1000;
    int64_t minutes = seconds / 60;
    if (minutes >= 60)
        buffer_printf(out, "%" PRId64 ":%02d", minutes / 60, (int)(minutes % 60));
    else
        buffer_printf(out, "%d", (int)minutes);
    buffer_printf(out, ":%02d", (int)(seconds % 60));
}

void describe_clocks(struct buffer *out, const struct lobby *lobby, int64_t now_ms)
{
    for (int seat = 1; seat <= lobby->settings.rules.players; seat++) {
        buffer_printf(out, "%s%s has ", seat > 1 ? " " : "", describe_name(lobby, seat));
        describe_clock(out, lobby_clock_ms(lobby, seat, now_ms));
        buffer_add(out, ".");
    }
}

void describe_actor(struct buffer *out, const struct lobby *lobby, int seat)
{
    const char *name = describe_name(lobby, seat);
    int namesakes = 0;
    for (int other = 1; other <= lobby->settings.rules.players; other++)
        namesakes += strcmp(lobby->seats[other].name, name) == 0;
    buffer_add(out, name);
    if (namesakes > 1)
        buffer_printf(out, " (%s)", describe_color(lobby_color_of(lobby, seat)));
}

void describe_move(struct buffer *out, const struct lobby *lobby, int number)
{
    const struct move *move = &lobby->moves[number - 1];
    describe_actor(out, lobby, move->seat);
    if (point_is_pass(move->at))
        buffer_add(out, " passed");
    else
        buffer_printf(out, " played %s", describe_point(move->at).text);
    if (lobby->seat_of_color[move->color] != move->seat)
        buffer_printf(out, " for %s", describe_color(move->color));
    buffer_add(out, ".");
}

static void describe_zone(struct buffer *out, const char *where, const struct zone *zone)
{
    if (zone->is_set)
        buffer_printf(out, ", %s %s to %s", where, describe_point(zone->low).text,
                      describe_point(zone->high).text);
}

static void describe_my_move(struct buffer *out, const struct lobby *lobby)
{
    const struct due *due = &lobby->due;
    int color = lobby_color_of(lobby, due->seat);
    int next_color = lobby_color_after(lobby, lobby->ply);
    if (lobby_my_seat(lobby) == NO_SEAT)
        buffer_printf(out, "%s (%s) to move", describe_name(lobby, due->seat),
                      describe_color(color));
    else
        buffer_add(out, "Your move");
    if (lobby->settings.rules.players == MIN_PLAYERS && next_color != color)
        buffer_printf(out, ": place a %s stone", next_color == BLACK ? "black" : "white");
    describe_zone(out, "within", &due->inside);
    describe_zone(out, "outside", &due->outside);
    buffer_add(out, ".");
}

static void describe_swap(struct buffer *out, const struct lobby *lobby)
{
    int color = lobby_color_of(lobby, lobby->due.seat);
    buffer_printf(out, "keep %s, or swap to %s", describe_color(color),
                  describe_color(color == BLACK ? WHITE : BLACK));
    if (lobby->due.choices >> CHOICE_EXTEND & 1)
        buffer_add(out, ", or extend by two stones");
    if (lobby->due.choices >> CHOICE_OFFER & 1)
        buffer_add(out, ", or offer ten fifth moves");
}

static void describe_my_decision(struct buffer *out, const struct lobby *lobby)
{
    const struct due *due = &lobby->due;
    if (lobby_my_seat(lobby) == NO_SEAT)
        buffer_printf(out, "%s, choose: ", describe_name(lobby, due->seat));
    else
        buffer_add(out, "Your choice: ");
    if (*due->unknown_kind)
        buffer_add(out, due->unknown_kind);
    else if (due->kind == ACTION_SWAP)
        describe_swap(out, lobby);
    if (due->kind == ACTION_COUNT)
        buffer_printf(out, "how many fifth moves Black will offer, 1 to %d", due->count);
    if (due->kind == ACTION_OFFER)
        buffer_printf(out, "offer %d fifth move%s", due->count, due->count == 1 ? "" : "s");
    if (due->kind == ACTION_PICK) {
        buffer_add(out, "pick Black's fifth move from ");
        describe_points(out, due->fifths.items, due->fifths.count);
    }
    if (*due->unknown_options)
        buffer_printf(out, "%s %s", *due->unknown_kind ? ":" : ", or", due->unknown_options);
    buffer_add(out, ".");
}

void describe_due(struct buffer *out, const struct lobby *lobby)
{
    static const char *const DOINGS[] = {
        [ACTION_MOVE] = "to move",
        [ACTION_SWAP] = "is choosing a colour",
        [ACTION_COUNT] = "is choosing how many fifth moves",
        [ACTION_OFFER] = "is offering fifth moves",
        [ACTION_PICK] = "is picking the fifth move",
    };
    const struct due *due = &lobby->due;
    const struct seat *seat = &lobby->seats[due->seat];
    if (due->seat == NO_SEAT)
        return;
    if (!lobby_can_be_drawn(lobby)) {
        buffer_add(out, "This board needs a newer fiveline.");
    } else if (!lobby_is_my_turn(lobby) && *due->unknown_kind) {
        describe_actor(out, lobby, due->seat);
        buffer_printf(out, " to %s.", due->unknown_kind);
    } else if (!lobby_is_my_turn(lobby)) {
        describe_actor(out, lobby, due->seat);
        buffer_printf(out, " %s.",
                      seat->away              ? "is away; waiting for them"
                      : seat->kind == SEAT_AI ? "is thinking"
                                              : DOINGS[due->kind]);
    } else if (due->kind == ACTION_MOVE) {
        describe_my_move(out, lobby);
    } else {
        describe_my_decision(out, lobby);
    }
}

void describe_proposers(struct buffer *out, const struct lobby *lobby)
{
    static const char *const PROPOSALS[PROPOSAL_COUNT] = {"a draw", "an undo", "a rematch"};
    const struct keyword *proposal = &lobby->proposal;
    const char *what = keyword_is_known(proposal) ? PROPOSALS[proposal->index] : proposal->text;
    if (lobby->proposers == seat_bit(lobby_my_seat(lobby))) {
        buffer_printf(out, "You have asked for %s.", what);
        return;
    }
    const char *names[MAX_PLAYERS];
    int count = 0;
    for (int seat = 1; seat <= MAX_PLAYERS; seat++)
        if (seat_in(lobby->proposers, seat))
            names[count++] = describe_name(lobby, seat);
    for (int i = 0; i < count; i++)
        buffer_printf(out, "%s%s", i == 0 ? "" : i == count - 1 ? " and " : ", ", names[i]);
    buffer_printf(out, " ask%s for %s.", count == 1 ? "s" : "", what);
}

void describe_proposal(struct buffer *out, const struct lobby *lobby)
{
    describe_proposers(out, lobby);
    if (lobby_asks_me(lobby))
        buffer_add(out, " Do you agree? Type yes or no.");
}

static void describe_win(struct buffer *out, const struct lobby *lobby)
{
    const struct outcome *outcome = &lobby->outcome;
    const struct run *line = &outcome->line;
    const char *name = lobby->seats[outcome->winner].name;
    const char *color = describe_color(lobby_color_of(lobby, outcome->winner));
    if (outcome->winner == lobby_my_seat(lobby))
        buffer_add(out, "You win! ");
    if (*name)
        buffer_printf(out, "%s (%s) wins", name, color);
    else
        buffer_printf(out, "%s wins", color);
    if (line->length > 0)
        buffer_printf(
            out, " with %d in a row, %s to %s", line->length, describe_point(line->start).text,
            describe_point(point_step(line->start, line->direction, line->length - 1)).text);
    if (*lobby->unknown_outcome.foul)
        buffer_printf(out, ": %s", lobby->unknown_outcome.foul);
    else if (outcome->reason == END_FOUL)
        buffer_printf(out, ": Black played a forbidden %s", FOUL_NAMES[outcome->foul]);
}

void describe_outcome(struct buffer *out, const struct lobby *lobby)
{
    static const char *const REASONS[END_REASON_COUNT] = {
        [END_RESIGN] = " by resignation",
        [END_TIME] = " on time",
        [END_ABANDONED] = ": the game was abandoned",
        [END_FULL] = ": the board is full",
        [END_AGREED] = ", by agreement",
        [END_PASSES] = ": both passed",
    };
    const char *reason = REASONS[lobby->outcome.reason];
    if (*lobby->unknown_outcome.winner)
        buffer_printf(out, "The winner is %s", lobby->unknown_outcome.winner);
    else if (lobby->outcome.winner == NO_SEAT && *lobby->unknown_outcome.reason)
        buffer_add(out, "Nobody wins");
    else if (lobby->outcome.reason == END_ABORTED)
        buffer_add(out, "The game was called off");
    else if (lobby->outcome.winner == NO_SEAT)
        buffer_add(out, "It is a draw");
    else
        describe_win(out, lobby);
    if (*lobby->unknown_outcome.reason)
        buffer_printf(out, ": %s", lobby->unknown_outcome.reason);
    buffer_printf(out, "%s.", reason ? reason : "");
}

void describe_chance(struct buffer *out, int chance)
{
    if (chance == 0 || chance == FULL_CHANCE)
        buffer_printf(out, "%s has a forced win.", describe_color(chance ? BLACK : WHITE));
    else
        buffer_printf(out, "Black's chance is %d%%.", chance);
}

static void describe_answer(struct buffer *out, int color, struct point move, const char *verb,
                            const struct points *line)
{
    buffer_printf(out, "After %s, %s %s: ", describe_point(move).text,
                  describe_color(color == BLACK ? WHITE : BLACK), verb);
    describe_points(out, line->items, line->count);
    buffer_add(out, ".");
}

void describe_forced_loss(struct buffer *out, int color, struct point move,
                          const struct points *win)
{
    describe_answer(out, color, move, "wins by force", win);
}

void describe_punishment(struct buffer *out, const struct review *review, int ply, int color,
                         struct point move)
{
    if (review_at(review, ply + 1)->win.count > 0)
        describe_forced_loss(out, color, move, review_punishment(review, ply));
    else
        describe_answer(out, color, move, "answers", review_punishment(review, ply));
}

void describe_judgement(struct buffer *out, const struct lobby *lobby, const struct review *review,
                        int ply, const char *between)
{
    const struct judgement *judgement = review_at(review, ply);
    if (!judgement)
        return;
    const char *mover = describe_color(lobby_color_after(lobby, ply));
    buffer_printf(out, "Black's chance is %d%%.", judgement->chance);
    bool loses = ply < lobby->ply && review->lost == ply + 1;
    if (loses || (ply < lobby->ply && judgement->slipped && !judgement->missed))
        buffer_printf(out, " %s's next move, %s, %s.", mover,
                      describe_point(lobby->moves[ply].at).text,
                      loses ? "lost the game" : "was a mistake");
    if (judgement->win.count > 0) {
        buffer_printf(out, " %s %s a forced win: ", mover, judgement->missed ? "missed" : "has");
        describe_points(out, judgement->win.items, judgement->win.count);
        buffer_add(out, ".");
    } else if (judgement->has_best &&
               !(loses && point_equal(judgement->best, lobby->moves[ply].at))) {
        buffer_printf(out, " Best for %s: %s.", mover, describe_point(judgement->best).text);
    }
    if (ply < lobby->ply && review_punishment(review, ply)) {
        buffer_add(out, between);
        describe_punishment(out, review, ply, lobby_color_after(lobby, ply), lobby->moves[ply].at);
    }
}
