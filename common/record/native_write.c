#include <string.h>

#include "common/record/notation.h"

enum { LINE_BYTES = 78, STONES_PER_WORD = 12 };

/* Words, wrapped into lines. */
struct page {
    struct buffer *out;
    size_t column;
    struct buffer word; /* the one being made */
};

static void end_line(struct page *page)
{
    if (page->column > 0)
        buffer_add(page->out, "\n");
    page->column = 0;
}

static void end_word(struct page *page)
{
    if (page->column + 1 + page->word.length > LINE_BYTES)
        end_line(page);
    buffer_printf(page->out, "%s%s", page->column > 0 ? " " : "", buffer_text(&page->word));
    page->column += (page->column > 0) + page->word.length;
    buffer_clear(&page->word);
}

__attribute__((format(printf, 2, 3))) static void put(struct page *page, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&page->word, format, arguments);
    va_end(arguments);
    end_word(page);
}

static void add_escaped(struct buffer *out, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (strchr(" %,`{}", text[i]))
            buffer_printf(out, "%%%02X", text[i]);
        else
            buffer_add_bytes(out, &text[i], 1);
    }
}

static void put_settings(struct page *page, const struct record *record)
{
    const struct rules *rules = &record->game.board.rules;
    put(page, NATIVE_MARK "%d", NATIVE_VERSION);
    put(page, "rule=%s", RULE_NAMES[rules->rule]);
    if (rules->width == rules->height)
        put(page, "size=%d", rules->width);
    else
        put(page, "size=%dx%d", rules->width, rules->height);
    if (rules->k != DEFAULT_K)
        put(page, "k=%d", rules->k);
    if (rules->players != MIN_PLAYERS)
        put(page, "players=%d", rules->players);
    if (record->game.opening != OPENING_FREE)
        put(page, "opening=%s", OPENING_NAMES[record->game.opening]);
    if (record->clock.base_ms > 0) {
        buffer_add(&page->word, "clock=");
        time_control_write(&page->word, record->clock);
        end_word(page);
    }
    if (record->rated)
        put(page, "rated=yes");
    if (record->date[0])
        put(page, "date=%s", record->date);
}

static void put_players(struct page *page, const struct record *record)
{
    const struct game *game = &record->game;
    bool has_symbols = false;
    for (int color = 1; color <= game->board.rules.players; color++) {
        const struct record_player *player = &record->players[game->seats[color]];
        has_symbols |= player->symbol[0] != '\0';
        if (!player->name[0])
            continue;
        buffer_printf(&page->word, "%s=", COLOR_WORDS[color]);
        add_escaped(&page->word, player->name, strlen(player->name));
        end_word(page);
    }
    if (!has_symbols)
        return;
    for (int color = 1; color <= game->board.rules.players; color++) {
        const char *symbol = record->players[game->seats[color]].symbol;
        buffer_add(&page->word, color == 1 ? "symbols=" : ",");
        add_escaped(&page->word, symbol, strlen(symbol));
    }
    end_word(page);
}

static void put_result(struct page *page, const struct record *record)
{
    const struct outcome *outcome = &record->game.outcome;
    put(page, "result=%s", record_result_name(record));
    if (outcome->reason != END_NONE)
        put(page, "reason=%s", END_REASON_NAMES[outcome->reason]);
    if (outcome->foul != FOUL_NONE)
        put(page, "foul=%s", FOUL_NAMES[outcome->foul]);
}

static void put_setup_stones(struct page *page, const struct record *record, int color)
{
    for (int i = 0, stones = 0; i < record->game.setup_count; i++) {
        const struct past_action *stone = &record->game.actions[i];
        if (stone->color != color)
            continue;
        if (page->word.length == 0)
            buffer_printf(&page->word, "add-%s=", COLOR_WORDS[color]);
        else
            buffer_add(&page->word, ",");
        buffer_add(&page->word, point_name(stone->at).text);
        if (++stones % STONES_PER_WORD == 0)
            end_word(page);
    }
    if (page->word.length > 0)
        end_word(page);
}

static void put_comment(struct page *page, const char *text)
{
    buffer_add(&page->word, "{");
    for (;;) {
        size_t length = strcspn(text, " \n");
        for (size_t i = 0; i < length; i++) {
            if (text[i] == ',')
                buffer_add(&page->word, ",");
            else
                add_escaped(&page->word, &text[i], 1);
        }
        if (!text[length])
            break;
        end_word(page);
        text += length + 1;
    }
    put(page, "}");
}

/* A game does not keep when a player dropped out, but it shows: their turn is skipped. */
static void put_dropouts(struct page *page, const struct game *game, int last_color, int next_color,
                         bool *told)
{
    int players = game->board.rules.players;
    for (int i = 0; players > 2 && i < players; i++) {
        int color = (last_color + i) % players + 1;
        if (color == next_color)
            return;
        if (game->out[game->seats[color]] && !told[color]) {
            put(page, "out=%s", COLOR_WORDS[color]);
            told[color] = true;
        }
    }
}

static void put_actions(struct page *page, const struct record *record)
{
    const struct game *game = &record->game;
    bool told[MAX_PLAYERS + 1] = {false};
    int last_color = NO_STONE;
    for (int i = record->game.setup_count, node = TREE_ROOT;;
         i++, node = tree_child(&record->tree, node)) {
        if (*tree_comment(&record->tree, node))
            put_comment(page, tree_comment(&record->tree, node));
        if (i == game->action_count)
            break;
        struct action action = game_action(game, i);
        if (action_is_move(&action)) {
            put_dropouts(page, game, last_color, action.color, told);
            last_color = action.color;
        }
        notation_write_action(&page->word, &action);
        end_word(page);
    }
    put_dropouts(page, game, last_color, NO_STONE, told);
}

void record_write_text(struct buffer *out, const struct record *record)
{
    struct page page = {.out = out};
    put_settings(&page, record);
    end_line(&page);
    put_players(&page, record);
    put_result(&page, record);
    end_line(&page);
    put_setup_stones(&page, record, BLACK);
    put_setup_stones(&page, record, WHITE);
    if (record->game.setup_turn)
        put(&page, "turn=%s", COLOR_WORDS[record->game.setup_turn]);
    end_line(&page);
    put_actions(&page, record);
    end_line(&page);
    buffer_free(&page.word);
}
