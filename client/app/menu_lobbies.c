#include "client/app/menu_lobbies.h"

#include <inttypes.h>
#include <stdlib.h>

#include "client/present/describe.h"
#include "common/base/memory.h"

enum { MAX_NAMED = 3, ID_CELLS = 5, PLAYERS_CELLS = 22, GAME_CELLS = 30, STATE_CELLS = 9 };

static void write_opponents(struct buffer *out, const struct lobby *lobby)
{
    int named = 0;
    for (int seat = 1; seat <= lobby->settings.rules.players; seat++) {
        if (seat == lobby_my_seat(lobby) || lobby->seats[seat].kind == SEAT_EMPTY)
            continue;
        if (named < MAX_NAMED)
            buffer_printf(out, "%s %s", named > 0 ? "," : " with", lobby->seats[seat].name);
        named++;
    }
    if (named > MAX_NAMED)
        buffer_printf(out, " and %d more", named - MAX_NAMED);
}

static void add_resumable(struct page *page, const struct lobby *lobby)
{
    struct buffer command = {0};
    struct buffer text = {0};
    buffer_printf(&command, "/resume %" PRId64, lobby->id);
    buffer_printf(&text, "Resume #%" PRId64, lobby->id);
    write_opponents(&text, lobby);
    buffer_add(&text, lobby_asks_me(lobby)         ? " (a proposal waits): "
                      : lobby->state == LOBBY_OVER ? " (over): "
                      : lobby_is_my_wait(lobby)    ? " (waiting): "
                      : lobby_is_my_turn(lobby)    ? " (your turn): "
                                                   : ": ");
    describe_settings(&text, &lobby->settings, &lobby->unknown_settings);
    page_add(page, command.bytes, "%s, move %d", text.bytes, lobby->ply);
    page->rows[page->count - 1].is_lobby = true;
    buffer_free(&command);
    buffer_free(&text);
}

static void add_invitation(struct page *page, const struct invitation *invitation)
{
    struct buffer command = {0};
    struct buffer text = {0};
    buffer_printf(&command, "/accept %" PRId64, invitation->lobby);
    describe_invitation(&text, invitation);
    page_add(page, command.bytes, "%s", text.bytes);
    buffer_free(&command);
    buffer_free(&text);
}

int menu_lobbies_add_own(struct page *page, const struct model *model, bool with_untouched,
                         int most)
{
    int count = 0;
    for (int i = 0; i < model->invitation_count; i++)
        if (count++ < most)
            add_invitation(page, &model->invitations[i]);
    for (int i = model->lobby_count - 1; i >= 0; i--) {
        const struct lobby *lobby = model->lobbies[i];
        if (lobby->my_seats && (with_untouched || !lobby_is_untouched(lobby)) && count++ < most)
            add_resumable(page, lobby);
    }
    return count > most ? count - most : 0;
}

static void write_players(struct buffer *out, const struct listed *listed)
{
    int missing = listed->settings.rules.players - listed->seated;
    for (int i = 0; i < listed->seated; i++) {
        buffer_add(out, i > 0 ? ", " : "");
        describe_person(out, &listed->players[i]);
    }
    if (listed->state == LOBBY_WAITING && missing > 0)
        buffer_printf(out, "%s(%d %s)", listed->seated ? ", " : "", missing,
                      listed->is_reserved ? "invited" : "open");
}

static void write_state(struct buffer *out, const struct listed *listed, const char *verb,
                        bool is_narrow)
{
    bool has_moves = listed->state == LOBBY_PLAYING && listed->ply > 0;
    if (!has_moves || !is_narrow)
        buffer_add(out, listed->state == LOBBY_OVER ? "finished" : verb);
    if (has_moves)
        buffer_printf(out, is_narrow ? "move %d" : " (move %d)", listed->ply);
    if (listed->is_deserted)
        buffer_add(out, " (paused)");
    if (*listed->unknown_state)
        buffer_printf(out, " (%s)", listed->unknown_state);
    if (listed->watchers > 0)
        buffer_printf(out, " (%d watching)", listed->watchers);
}

static void add_lobby(struct page *page, const struct listed *listed, bool may_join, bool is_narrow)
{
    const char *verb = may_join && listed_is_open(listed) ? "join" : "watch";
    struct buffer text = {0};
    struct buffer cell = {0};
    struct buffer game = {0};
    buffer_printf(&cell, "#%" PRId64, listed->id);
    page_pad(&text, cell.bytes, ID_CELLS);
    buffer_clear(&cell);
    write_players(&cell, listed);
    page_pad(&text, buffer_text(&cell), PLAYERS_CELLS);
    buffer_clear(&cell);
    write_state(&cell, listed, verb, is_narrow);
    describe_settings(&game, &listed->settings, &listed->unknown_settings);
    page_pad(&text, is_narrow ? cell.bytes : game.bytes, is_narrow ? STATE_CELLS : GAME_CELLS);
    buffer_add(&text, is_narrow ? game.bytes : cell.bytes);
    buffer_clear(&cell);
    buffer_printf(&cell, "/%s %" PRId64, verb, listed->id);
    page_add(page, cell.bytes, "%s", text.bytes);
    page->rows[page->count - 1].is_lobby = true;
    buffer_free(&text);
    buffer_free(&cell);
    buffer_free(&game);
}

struct ranked {
    const struct listed *listed;
    int group;
    int interest;
};

static struct ranked rank(const struct listed *listed, bool is_for_watching)
{
    enum { JOINABLE, RUNNING, NOT_BEGUN, DESERTED, FINISHED };
    if (listed->state == LOBBY_PLAYING)
        return (struct ranked){listed, listed->is_deserted ? DESERTED : RUNNING,
                               listed_interest(listed)};
    if (listed->state == LOBBY_OVER)
        return (struct ranked){listed, FINISHED, 0};
    return (struct ranked){listed,
                           listed_is_open(listed) && !is_for_watching ? JOINABLE : NOT_BEGUN, 0};
}

static int compare_ranked(const void *first, const void *second)
{
    const struct ranked *a = first;
    const struct ranked *b = second;
    if (a->group != b->group)
        return a->group - b->group;
    if (a->interest != b->interest)
        return b->interest - a->interest;
    return (a->listed->id > b->listed->id) - (a->listed->id < b->listed->id);
}

int menu_lobbies_add_others(struct page *page, const struct listing *listing, bool is_narrow,
                            int most)
{
    const struct model *model = listing->model;
    bool watches = listing_is_for_watching(listing);
    struct ranked *ranked = memory_alloc(MAX_LISTED, sizeof *ranked);
    int count = 0;
    for (int i = 0; i < model->listed_count; i++) {
        int64_t id = model->listed[i].id;
        if (!model_has_seat(model, id) && !model_invitation(model, id))
            ranked[count++] = rank(&model->listed[i], watches);
    }
    qsort(ranked, (size_t)count, sizeof *ranked, compare_ranked);
    for (int i = 0; i < count && i < most; i++)
        add_lobby(page, ranked[i].listed, !watches, is_narrow);
    free(ranked);
    if (count == 0)
        page_add(page, NULL, "Nobody else has a lobby open.");
    return count > most ? count - most : 0;
}
