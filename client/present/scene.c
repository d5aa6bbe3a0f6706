#include "client/present/scene.h"

#include <string.h>

#include "common/base/memory.h"
#include "common/render/ascii_board.h"
#include "common/render/symbols.h"
#include "common/text/text.h"

static int index_of(const struct scene *scene, struct point at)
{
    return at.y * scene->board.rules.width + at.x;
}

void scene_put_mark(struct scene *scene, struct point at, enum mark mark)
{
    if (rules_contain(&scene->board.rules, at))
        scene->marks[index_of(scene, at)] = (uint8_t)mark;
}

void scene_put_label(struct scene *scene, struct point at, const char *text)
{
    size_t length = 0;
    int cells = 0;
    while (text[length]) {
        int32_t character;
        size_t bytes = text_next_character(text + length, strlen(text + length), &character);
        if (length + bytes >= SCENE_LABEL_BYTES ||
            cells + text_character_cells(character) > LABEL_CELLS_MAX)
            break;
        length += bytes;
        cells += text_character_cells(character);
    }
    if (cells == 0 || !rules_contain(&scene->board.rules, at))
        return;
    char *label = scene->labels[index_of(scene, at)];
    memcpy(label, text, length);
    label[length] = '\0';
    scene->has_wide_labels |= cells > 1;
}

const char *scene_label(const struct scene *scene, struct point at)
{
    return scene->labels[index_of(scene, at)];
}

static void put_marks(struct scene *scene, const struct points *points, enum mark mark)
{
    for (int i = 0; i < points->count; i++)
        if (board_get(&scene->board, points->items[i]) == NO_STONE)
            scene_put_mark(scene, points->items[i], mark);
}

static void put_step(struct scene *scene, struct point at, int step)
{
    if (step > UINT8_MAX || board_get(&scene->board, at) != NO_STONE)
        return;
    scene_put_mark(scene, at, MARK_STEP);
    scene->steps[index_of(scene, at)] = (uint8_t)step;
}

static void put_steps(struct scene *scene, const struct points *line, int first_step)
{
    for (int i = 0; i < line->count; i++)
        put_step(scene, line->items[i], first_step + i);
}

static void mark_due(struct scene *scene, const struct lobby *lobby, const struct points *offers)
{
    const struct due *due = &lobby->due;
    const struct rules *rules = &scene->board.rules;
    for (int y = 0; y < rules->height; y++)
        for (int x = 0; x < rules->width; x++)
            if (board_get(&scene->board, point_at(x, y)) == NO_STONE &&
                !due_allows(due, point_at(x, y)))
                scene_put_mark(scene, point_at(x, y), MARK_BARRED);
    put_marks(scene, &due->fouls, MARK_FOUL);
    put_marks(scene, &due->fifths, MARK_OFFER);
    if (offers)
        put_marks(scene, offers, MARK_OFFER);
    scene->first_step_color = lobby_color_of(lobby, due->seat);
    if (lobby->hint_outlook != HINT_OPEN)
        put_steps(scene, &lobby->hint, 1);
    else
        put_marks(scene, &lobby->hint, MARK_HINT);
}

static void mark_threats(struct scene *scene, const struct threats *threats)
{
    for (int i = 0; i < threats->count; i++) {
        struct run span = threat_span(&threats->items[i]);
        for (int step = 0; step < span.length; step++) {
            struct point at = point_step(span.start, span.direction, step);
            if (board_get(&scene->board, at) == threats->items[i].color)
                scene_put_mark(scene, at, MARK_THREAT);
        }
    }
}

static void mark_judgement(struct scene *scene, const struct lobby *lobby,
                           const struct scene_options *options)
{
    const struct review *review = options->review;
    const struct judgement *judgement = review_at(review, scene->ply);
    const struct points *punishment = review_punishment(review, scene->ply);
    scene->first_step_color = lobby_color_after(lobby, scene->ply);
    if (judgement->win.count > 0) {
        put_steps(scene, &judgement->win, 1);
        return;
    }
    if (judgement->has_best && board_get(&scene->board, judgement->best) == NO_STONE)
        scene_put_mark(scene, judgement->best, MARK_HINT);
    if (punishment && options->shows_punishment && scene->ply < lobby->ply) {
        put_step(scene, lobby->moves[scene->ply].at, 1);
        put_steps(scene, punishment, 2);
    }
}

static void put_pending(struct scene *scene, const struct lobby *lobby, struct point at)
{
    int color = lobby->settings.rules.players == MIN_PLAYERS
                    ? lobby_color_after(lobby, lobby->ply)
                    : lobby_color_of(lobby, lobby->due.seat);
    if (board_get(&scene->board, at) != NO_STONE)
        return;
    board_set(&scene->board, at, color);
    scene_put_mark(scene, at, MARK_PENDING);
}

/* Stones keep their look when their player leaves. */
static const char *symbol_of(const struct lobby *lobby, int seat)
{
    return (*lobby->starters[seat].symbol ? lobby->starters : lobby->seats)[seat].symbol;
}

/* The symbol that the server gives to that seat, if it is free. */
static const char *find_symbol(const struct scene *scene, int seat, int color)
{
    const char *usual = symbol_default(seat);
    return symbol_is_free(scene->symbols, color, usual) ? usual
                                                        : symbol_find_free(scene->symbols, color);
}

/* The server gives X to seat 1 and O to seat 2. Left at that, X is better kept for Black, so that
 * a swap or a rematch does not turn the stones over. */
static void choose_symbols(struct scene *scene, const struct lobby *lobby,
                           const struct scene_options *options)
{
    int players = lobby->settings.rules.players;
    bool are_chosen = options->keeps_symbols || players > MIN_PLAYERS;
    for (int seat = 1; seat <= players; seat++) {
        const char *symbol = symbol_of(lobby, seat);
        are_chosen |= *symbol && strcmp(symbol, symbol_default(seat)) != 0;
    }
    scene->has_own_symbols = are_chosen;
    for (int color = 1; color <= MAX_PLAYERS; color++) {
        const char *symbol = symbol_of(lobby, lobby->seat_of_color[color]);
        bool is_usable =
            are_chosen && text_width_cells(symbol) == 1 && (!options->is_ascii || !symbol[1]);
        scene->symbols[color] = is_usable ? symbol : "";
    }
    for (int color = 1; color <= MAX_PLAYERS; color++)
        if (!*scene->symbols[color])
            scene->symbols[color] =
                find_symbol(scene, are_chosen ? lobby->seat_of_color[color] : color, color);
}

void scene_build(struct scene *scene, const struct lobby *lobby,
                 const struct scene_options *options)
{
    const struct rules *rules = &lobby->settings.rules;
    board_init(&scene->board, rules);
    size_t points = (size_t)rules->width * (size_t)rules->height;
    memset(scene->marks, MARK_NONE, points);
    memset(scene->labels, 0, points * sizeof *scene->labels);
    scene->has_wide_labels = false;
    scene->ply = options->ply;
    choose_symbols(scene, lobby, options);
    for (int i = 0; i < scene->ply; i++)
        if (!point_is_pass(lobby->moves[i].at))
            board_set(&scene->board, lobby->moves[i].at, lobby->moves[i].color);

    if (options->is_live)
        mark_due(scene, lobby, options->offers);
    else if (review_at(options->review, scene->ply))
        mark_judgement(scene, lobby, options);
    if (options->is_live && options->threats)
        mark_threats(scene, options->threats);
    if (options->pending)
        put_pending(scene, lobby, *options->pending);
    const struct run *line = &lobby->outcome.line;
    if (scene->ply > lobby_setup_count(lobby))
        scene_put_mark(scene, lobby->moves[scene->ply - 1].at, MARK_LAST);
    for (int i = 0; scene->ply == lobby->ply && i < line->length; i++)
        scene_put_mark(scene, point_step(line->start, line->direction, i), MARK_WIN);
}

enum mark scene_mark(const struct scene *scene, struct point at)
{
    return scene->marks[index_of(scene, at)];
}

static int step_at(const struct scene *scene, struct point at)
{
    return scene_mark(scene, at) == MARK_STEP ? scene->steps[index_of(scene, at)] : 0;
}

int scene_step_color(const struct scene *scene, struct point at)
{
    int step = step_at(scene, at);
    if (step == 0)
        return NO_STONE;
    return (scene->first_step_color + step - 2) % scene->board.rules.players + 1;
}

const char *scene_glyph(const struct scene *scene, struct point at)
{
    static const char *const MARKS[] = {
        [MARK_NONE] = ".",    [MARK_BARRED] = " ", [MARK_FOUL] = "!", [MARK_OFFER] = "?",
        [MARK_HINT] = "*",    [MARK_STEP] = "+",   [MARK_LAST] = ".", [MARK_WIN] = ".",
        [MARK_PENDING] = ".", [MARK_THREAT] = ".",
    };
    static const char *const STEPS[] = {"1", "2", "3", "4", "5", "6", "7", "8", "9", "a", "b", "c",
                                        "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n"};
    int color = board_get(&scene->board, at);
    int step = step_at(scene, at);
    if (color != NO_STONE)
        return scene->symbols[color];
    return step > 0 && step <= COUNT_OF(STEPS) ? STEPS[step - 1] : MARKS[scene_mark(scene, at)];
}

const char *scene_brackets(enum mark mark)
{
    static const char *const BRACKETS[] = {
        [MARK_THREAT] = "++", [MARK_LAST] = "()", [MARK_WIN] = "==", [MARK_PENDING] = "{}"};
    return BRACKETS[mark];
}

static struct ascii_point get_point(const void *scene, struct point at)
{
    enum mark mark = scene_mark(scene, at);
    const char *label = scene_label(scene, at);
    return (struct ascii_point){*label ? label : scene_glyph(scene, at),
                                .is_last_move = mark == MARK_LAST,
                                .is_in_winning_line = mark == MARK_WIN};
}

void scene_write(struct buffer *out, const struct scene *scene)
{
    ascii_board_write(out, &scene->board.rules,
                      scene->has_wide_labels ? ASCII_BOARD_RECORD : ASCII_BOARD_PLAIN, get_point,
                      scene);
}
