#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/record/formats.h"
#include "common/record/notation.h"

/* A chat may have put the record between backticks. */
#define SEPARATORS BLANKS "`"

#define TAG_KEYS                                                                                   \
    RULES_KEYS " opening clock rated date event round symbols result reason foul"                  \
               " black white color3 color4 color5 color6 color7 color8"

static const char *const ACTION_KEYS[] = {"add-black", "add-white", "turn",  "out",   "count",
                                          "offer",     "pick",      "label", "cross", "circle",
                                          "square",    "triangle",  "start"};

bool native_starts(const char *place)
{
    return notation_starts_with(place, NATIVE_MARK) &&
           isdigit((unsigned char)place[strlen(NATIVE_MARK)]);
}

static bool has_action_key(const char *word)
{
    for (int i = 0; i < COUNT_OF(ACTION_KEYS); i++)
        if (notation_value(word, ACTION_KEYS[i]))
            return true;
    return false;
}

static bool is_tag(const char *word)
{
    return word[strcspn(word, SEPARATORS "(){=")] == '=' && !has_action_key(word);
}

/* A parenthesis is a word of its own, except in a tag. */
static size_t word_length(const char *start)
{
    if (*start == '{')
        return 1 + strcspn(start + 1, "{}");
    if (*start == '(' || *start == ')')
        return 1;
    return strcspn(start, is_tag(start) ? SEPARATORS "{" : SEPARATORS "{()");
}

/* Replaces *word with the next word or {comment}. False at the end of the game. */
static bool take_word(struct builder *builder, struct buffer *word)
{
    struct source *source = builder->source;
    const char *start = source->cursor + strspn(source->cursor, SEPARATORS);
    source->cursor = start;
    if (!*start || native_starts(start))
        return false;
    size_t length = word_length(start);
    builder->place = start;
    if (*start == '{' && start[length] != '}') {
        builder_fail_game(builder, "a comment is not closed with }");
        length = strcspn(start, "\n");
    } else if (*start == '{') {
        source->cursor++;
    }
    source->cursor += length;
    buffer_clear(word);
    source_add_text(source, word, start, length, NULL);
    return true;
}

/* The caller frees it. */
static char *read_text(const struct line *tags, const char *key)
{
    const char *escaped = line_value(tags, key);
    return notation_unescape(escaped, escaped ? strlen(escaped) : 0);
}

static void read_event(struct record *record, const struct line *tags)
{
    char *event = read_text(tags, "event");
    char *round = read_text(tags, "round");
    record_set_event(record, event, round);
    free(event);
    free(round);
}

static void read_players(struct builder *builder, const struct line *tags, int players)
{
    const char *symbols = line_value(tags, "symbols");
    for (int color = 1; color <= players; color++) {
        size_t length = symbols ? strcspn(symbols, ",") : 0;
        char *name = read_text(tags, COLOR_WORDS[color]);
        char *symbol = notation_unescape(symbols, length);
        record_set_player(builder->record, color, name, symbol);
        free(name);
        free(symbol);
        symbols = symbols && symbols[length] ? symbols + length + 1 : NULL;
    }
}

static bool read_result(struct builder *builder, const struct line *tags, int players,
                        struct problem *why)
{
    const char *result = line_value(tags, "result");
    int reason = END_NONE;
    int foul = FOUL_NONE;
    if (!line_read_keyword(tags, "reason", END_REASON_NAMES, END_REASON_COUNT, &reason, why) ||
        !line_read_keyword(tags, "foul", FOUL_NAMES, FOUL_COUNT, &foul, why))
        return false;
    if (!result || strcasecmp(result, "open") == 0)
        return true;
    bool is_draw = strcasecmp(result, "draw") == 0;
    int winner = is_draw ? NO_STONE : words_find(COLOR_WORDS, players + 1, result);
    if (winner < 0)
        return refuse(why, ERROR_SYNTAX, "result is a colour, draw, none or open, not \"%s\"",
                      result);
    if (winner == NO_STONE && !is_draw && reason == END_NONE)
        reason = END_ABORTED;
    builder_claim(builder, winner, (enum end_reason)reason);
    builder->claim.foul = (enum foul)foul;
    return true;
}

static bool read_clock_and_date(struct record *record, const struct line *tags, struct problem *why)
{
    const char *clock = line_value(tags, "clock");
    const char *date = line_value(tags, "date");
    if (date && !notation_parse_date(date, record->date))
        return refuse(why, ERROR_SYNTAX, "date looks like 2026-12-31, not \"%s\"", date);
    return (!clock || time_control_parse(clock, &record->clock, why)) &&
           line_read_flag(tags, "rated", &record->rated, why);
}

static void apply_tags(struct builder *builder, struct buffer *words)
{
    struct line tags;
    struct rules rules;
    int opening = OPENING_FREE;
    struct problem why;
    if (!line_parse_arguments(&tags, words->bytes, words->length, &why) ||
        !line_check_keys(&tags, TAG_KEYS, &why) || !settings_read_rules(&tags, &rules, &why) ||
        !line_read_keyword(&tags, "opening", OPENING_NAMES, OPENING_COUNT, &opening, &why) ||
        !read_clock_and_date(builder->record, &tags, &why) ||
        !read_result(builder, &tags, rules.players, &why)) {
        builder_fail(builder, "%s", why.text);
        builder->is_refused = true;
        return;
    }
    if (tags.text)
        builder_fail(builder, "a tag cannot start with a colon");
    if (rules.players > 2 && !opening_check((enum opening)opening, &rules, &why))
        builder_fail(builder, "%s", why.text);
    builder_begin(builder, &rules, (enum opening)opening);
    read_players(builder, &tags, rules.players);
    read_event(builder->record, &tags);
}

static int read_color(struct builder *builder, const char *word)
{
    int color = words_find(COLOR_WORDS, builder->record->game.board.rules.players + 1, word);
    if (color > NO_STONE)
        return color;
    builder_fail(builder, "\"%s\" is not a colour of this game", word);
    return BLACK;
}

static void read_stones(struct builder *builder, const char *list, int color)
{
    struct points stones;
    struct problem why;
    if (!points_parse(list, &stones, &why))
        builder_fail(builder, "%s", why.text);
    for (int i = 0; i < stones.count; i++)
        builder_set_stone(builder, stones.items[i], color);
    points_free(&stones);
}

static bool is_move_number(const char *word)
{
    return notation_take_number(&word) >= 0 && strcmp(word, ".") == 0;
}

/* Its own line breaks are escaped, and any other only wraps it. */
static void read_comment(struct builder *builder, const char *escaped)
{
    struct buffer words = {0};
    notation_add_words(&words, escaped, strlen(escaped));
    char *comment = notation_unescape(buffer_text(&words), words.length);
    builder_comment(builder, comment);
    free(comment);
    buffer_free(&words);
}

static bool read_mark(struct builder *builder, const char *word)
{
    struct point at;
    for (enum shape shape = SHAPE_CROSS; shape < SHAPE_COUNT; shape++) {
        if (point_parse(notation_value(word, SHAPE_WORDS[shape]), &at)) {
            builder_mark(builder, at, shape, NULL);
            return true;
        }
    }
    const char *value = notation_value(word, "label");
    const char *rest = value ? point_scan(value, &at) : NULL;
    if (!rest || *rest != ':')
        return false;
    char *label = notation_unescape(rest + 1, strlen(rest + 1));
    builder_mark(builder, at, SHAPE_NONE, label);
    free(label);
    return true;
}

static void read_word(struct builder *builder, const char *word)
{
    struct action action;
    if (word[0] == '{') {
        read_comment(builder, word + 1);
    } else if (notation_parse_action(word, &action)) {
        builder_act(builder, action);
    } else if (notation_value(word, "add-black")) {
        read_stones(builder, notation_value(word, "add-black"), BLACK);
    } else if (notation_value(word, "add-white")) {
        read_stones(builder, notation_value(word, "add-white"), WHITE);
    } else if (notation_value(word, "turn")) {
        builder_set_turn(builder, read_color(builder, notation_value(word, "turn")));
    } else if (notation_value(word, "out")) {
        builder_drop_out(builder, read_color(builder, notation_value(word, "out")));
    } else if (strcasecmp(word, NATIVE_START) == 0) {
        builder_set_start(builder);
    } else if (is_tag(word)) {
        builder_fail(builder, "tags come before the moves, and this one does not: %s", word);
    } else if (!read_mark(builder, word) && !is_move_number(word)) {
        builder_fail(builder, "move %d: a move looks like h8, not \"%.40s\"",
                     builder_next_move(builder), word);
    }
}

/* A variation replaces the action before it, or goes on from there if "end" stands between. */
static void read_tree_word(struct builder *builder, const char *word)
{
    if (word[0] == '(') {
        builder_save(builder);
        if (builder->cursor.is_at_end)
            builder_branch(builder);
        else
            builder_branch_before(builder);
        builder->cursor.is_at_end = false;
    } else if (word[0] == ')') {
        if (!builder_restore(builder))
            builder_fail(builder, "there is a ) without its (");
    } else if (strcasecmp(word, NATIVE_END) == 0) {
        builder->cursor.is_at_end = true;
    } else if (!builder_is_stopped(builder)) {
        read_word(builder, word);
    }
}

void native_read(struct builder *builder)
{
    const char *start = builder->source->cursor;
    builder->is_own_format = true;
    builder->source->cursor += strlen(NATIVE_MARK);
    int version = notation_take_number(&builder->source->cursor);
    if (version != NATIVE_VERSION && version != NATIVE_TREE_VERSION)
        builder_fail(builder, "this record is in a format of a newer fiveline; upgrade to read it");

    struct buffer word = {0};
    struct buffer tags = {0};
    buffer_add(&tags, "");
    bool has_word = take_word(builder, &word);
    for (; has_word && is_tag(buffer_text(&word)); has_word = take_word(builder, &word))
        buffer_printf(&tags, " %s", buffer_text(&word));
    const char *first_move = builder->place;
    builder->place = start;
    apply_tags(builder, &tags);
    builder->place = first_move;
    for (; has_word; has_word = take_word(builder, &word))
        read_tree_word(builder, buffer_text(&word));
    if (builder_restore(builder))
        builder_fail_game(builder, "a variation is not closed with )");
    buffer_free(&tags);
    buffer_free(&word);
}
