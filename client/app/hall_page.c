#include "client/app/hall_page.h"

#include <inttypes.h>
#include <stdio.h>

#include "client/present/standings.h"
#include "common/sys/now.h"

void hall_page_write_title(struct buffer *out, const struct hall *hall)
{
    buffer_printf(out, "#%" PRId64 " %s: ", hall->tournament.id, hall->tournament.title);
    describe_stage(out, &hall->tournament);
}

static void offer(struct page *page, bool is_apt, const char *command, const char *text)
{
    if (is_apt)
        page_add(page, command, "%s", text);
}

static void add_actions(struct page *page, const struct hall *hall)
{
    const struct listed_tournament *tournament = &hall->tournament;
    bool has_entered = cross_table_find(&hall->table, hall->net->login.name);
    bool is_on = tournament->state != LOBBY_OVER;
    bool organises = is_on && hall_is_organised_by_user(hall);
    bool admits =
        is_on && (tournament->round == 0 || (tournament->system.index == SYSTEM_SWISS &&
                                             tournament->round <= tournament->rounds / 2));
    int first = page->count;
    /* The first is what Enter does, so it must do no harm unasked. */
    offer(page, !organises && admits && !has_entered, "/tournament join", "Enter");
    offer(page, is_on && has_entered && !tournament->is_entered, "/tournament join", "Come back");
    offer(page, organises && tournament->running == 0, "/tournament start",
          tournament->round == 0 ? "Start" : "Start the next round");
    offer(page, tournament->round > 0, "/tournament games", "All the games");
    offer(page, organises && admits && !has_entered, "/tournament join", "Play in it too");
    offer(page, organises && admits && !tournament->settings.known.rated, "/tournament addai",
          "Add an AI");
    offer(page, organises, "/tournament say", "Speak to everyone");
    offer(page, !is_on && tournament->round > 0 && !hall->net->connector.guest,
          "/tournament export", "Save CSV, TRF and SGF");
    offer(page, hall_expects_user(hall), "/tournament leave", "Withdraw");
    offer(page, organises, "/tournament end", "End it early");
    offer(page, true, "/menu", "The server's menu");
    page_mark_short(page, first);
}

static void add_ways_in(struct page *page, const struct view *view)
{
    const struct listed_tournament *tournament = &view->hall->tournament;
    struct buffer words = {0}, line = {0};
    const char *code = tournament->code;
    buffer_printf(&words, "tournament join %" PRId64, tournament->id);
    if (view_write_command(&line, view, words.bytes))
        page_add(page, NULL, "Players run: %s%s%s", line.bytes, *code ? " --code " : "", code);
    buffer_clear(&line);
    if (view_write_ssh_command(&line, view, words.bytes))
        page_add(page, NULL, "By ssh: %s%s%s", line.bytes, *code ? " " : "", code);
    if (view->net->connector.gateway.service.pid)
        page_add(page, NULL, "Your host key is %s", view->net->connector.gateway.key);
    buffer_free(&words);
    buffer_free(&line);
}

void hall_page_build(const struct view *view, int width, struct page *page)
{
    const struct hall *hall = view->hall;
    const struct listed_tournament *tournament = &hall->tournament;
    if (!tournament->told_ms)
        return;
    hall_page_write_title(&page->title, hall);
    /* The status line says so too, but news may cover that. */
    if (width > 0 && tournament->round_at_ms) {
        buffer_add(&page->title, ", the next in ");
        describe_countdown(&page->title, tournament, now_ms());
    }
    struct buffer text = {0};
    describe_format(&text, tournament);
    page_add(page, NULL, "%s. Organised by %s.", text.bytes, tournament->organiser);
    if (tournament->state == LOBBY_WAITING && hall_is_organised_by_user(hall))
        add_ways_in(page, view);
    if (width > 0 && hall->announcement.length > 0)
        page_add(page, NULL, "%s", hall->announcement.bytes);
    add_actions(page, hall);
    page_add(page, NULL, "%s", "");
    standings_add_table(page, &hall->table, hall->net->login.name, width);

    buffer_clear(&text);
    describe_wait(&text, tournament, &hall->table, hall->net->login.name, now_ms());
    if (width == 0)
        page_add(page, NULL, "%s", text.bytes);
    else if (tournament->running > 0)
        page_add(page, NULL, "Watch a game:");
    standings_add_boards(page, &hall->table, tournament->code);
    buffer_free(&text);
}

static void add_corrections(struct page *page, const struct cross_table *table,
                            const struct table_row *player, int round)
{
    enum result now = player->cells[round - 1].result;
    int first = page->count;
    char verb[sizeof "correct round=255"];
    snprintf(verb, sizeof verb, "correct round=%hhu", (unsigned char)round);
    for (enum result result = RESULT_WIN; result <= RESULT_LOSS; result++) {
        struct buffer command = {0};
        standings_write_command(&command, verb, table, player);
        buffer_printf(&command, " %s", RESULT_NAMES[result]);
        if (result != now)
            page_add(page, command.bytes, "  Make it a %s", RESULT_NAMES[result]);
        buffer_free(&command);
    }
    page_mark_short(page, first);
}

void hall_page_build_player(const struct hall *hall, const struct table_row *player,
                            struct page *page)
{
    bool organises = hall_is_organised_by_user(hall);
    struct buffer text = {0};
    buffer_add(&page->title, player->name);
    buffer_printf(&text, "/watch %" PRId64 "%s", player->lobby, hall_code_key(hall).text);
    offer(page, player->lobby != 0, text.bytes, "Watch their game");
    buffer_clear(&text);
    buffer_printf(&text, "/tell %s", player->name);
    offer(page, !name_is_reserved(player->name), text.bytes, "Send a message");
    for (int round = 1; round <= player->rounds; round++) {
        struct table_cell cell = player->cells[round - 1];
        buffer_clear(&text);
        describe_cell(&text, &hall->table, cell);
        page_add(page, NULL, "Round %d: %s", round, text.bytes);
        if (organises && cell.opponent && cell.result != RESULT_PLAYING)
            add_corrections(page, &hall->table, player, round);
    }
    buffer_clear(&text);
    standings_write_command(&text, "remove", &hall->table, player);
    offer(page, organises && hall->tournament.state != LOBBY_OVER, text.bytes,
          "Remove from the tournament");
    buffer_free(&text);
}
