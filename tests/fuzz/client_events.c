/* Whatever a server sends, the client's model stays sound, and can be told and drawn. */
#include <stdlib.h>
#include <string.h>

#include "client/model/model.h"
#include "client/present/describe.h"
#include "client/present/narrate.h"
#include "client/present/scene.h"
#include "client/present/standings.h"
#include "common/text/text.h"
#include "tests/fuzz/fuzz.h"

static void show(struct buffer *out, const struct model *model, const struct lobby *lobby)
{
    static struct scene scene;
    for (int ply = lobby->ply; ply >= 0 && ply >= lobby->ply - 1; ply--) {
        const struct scene_options options = {ply, ply == lobby->ply, .review = &model->review};
        scene_build(&scene, lobby, &options);
        scene_write(out, &scene);
        describe_judgement(out, lobby, &model->review, ply, " ");
    }
    describe_settings(out, &lobby->settings, &lobby->unknown_settings);
    describe_players(out, lobby);
    describe_due(out, lobby);
    describe_proposal(out, lobby);
    describe_outcome(out, lobby);
    for (int seat = 1; seat <= MAX_PLAYERS; seat++)
        describe_clock(out, lobby_clock_ms(lobby, seat, 1));
}

static void show_table(struct buffer *out, const struct model *model,
                       const struct cross_table *table)
{
    enum { WIDTH = 80 };
    struct page page = {0};
    standings_add_table(&page, table, "ann", WIDTH);
    standings_add_boards(&page, table, "");
    for (int i = 0; i < model->tournament_count; i++) {
        standings_add_tournament(&page, &model->tournaments[i]);
        describe_wait(out, &model->tournaments[i], table, "ann", 1);
    }
    for (int i = 0; i < page.count; i++)
        buffer_printf(out, "%s\n", page.rows[i].text);
    page_free(&page);
}

static void take_line(struct model *model, struct cross_table *table, struct buffer *bytes,
                      struct buffer *out)
{
    static const struct seat BEFORE[MAX_PLAYERS + 1];
    struct message event;
    if (!message_parse(bytes->bytes, bytes->length, &event))
        return;
    bool is_taken = model_apply(model, &event, 0);
    const struct lobby *lobby = model_lobby(model, event.id);
    if (lobby && is_taken)
        narrate(out, lobby, &event, BEFORE);
    if (event.kind == MESSAGE_STANDING)
        cross_table_add(table, &event.standing);
    message_free(&event);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { REVIEWED_POSITIONS = 8 };
    struct model model = {0};
    struct cross_table table = {0};
    struct buffer line = {0};
    struct buffer out = {0};
    review_init(&model.review, 1, 0, REVIEWED_POSITIONS);
    for (size_t at = 0; at < size;) {
        const uint8_t *end = memchr(data + at, '\n', size - at);
        size_t length = end ? (size_t)(end - data) - at : size - at;
        buffer_clear(&line);
        buffer_add(&line, "");
        text_add_cleaned(&line, (const char *)data + at, length);
        take_line(&model, &table, &line, &out);
        at += length + 1;
    }
    if (model.lobby_count > 0)
        show(&out, &model, model.lobbies[0]);
    for (int i = 0; i < model.invitation_count; i++)
        describe_invitation(&out, &model.invitations[i]);
    for (int i = 0; i < model.listed_count; i++)
        buffer_printf(&out, "%d", listed_interest(&model.listed[i]));
    show_table(&out, &model, &table);
    cross_table_free(&table);
    char *rest = out.bytes;
    for (const char *text; (text = strsep(&rest, "\n"));)
        if (text_fault(text, strlen(text)))
            abort();
    buffer_free(&line);
    buffer_free(&out);
    model_clear(&model);
    return 0;
}
