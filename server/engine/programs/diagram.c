#include "server/engine/programs/diagram.h"

#include "common/game/referee.h"
#include "common/protocol/settings.h"

static const char *const COLOR_NAMES[] = {"black", "white"};

static bool place_stone(struct game *game, struct point at, int color, struct problem *problem)
{
    if (point_is_pass(at))
        return refuse(problem, ERROR_SYNTAX, "a pass is not a stone");
    struct action action = action_move(at);
    if (!referee_check(game, &action, problem))
        return false;
    board_set(&game->board, at, color);
    game->ply++;
    return true;
}

static bool place_stones(const struct line *line, struct game *game, int color,
                         struct problem *problem)
{
    const char *key = COLOR_NAMES[color - BLACK];
    struct points stones;
    bool is_good = points_parse(line_value(line, key), &stones, problem);
    for (int i = 0; is_good && i < stones.count; i++)
        is_good = place_stone(game, stones.items[i], color, problem);
    points_free(&stones);
    return is_good || refuse(problem, problem->code, "%s: %s", key, problem->text);
}

/* Unless it is said, white is to move if it has fewer stones. */
static bool set_up(const struct line *line, struct game *game, struct problem *problem)
{
    if (!place_stones(line, game, BLACK, problem))
        return false;
    int black_stones = game->board.stones;
    if (!place_stones(line, game, WHITE, problem))
        return false;
    game->last_color = 2 * black_stones > game->board.stones ? BLACK : NO_STONE;
    return line_read_keyword(line, "turn", COLOR_NAMES, 2, &game->last_color, problem);
}

static bool play_moves(const struct line *line, struct game *game, struct problem *problem)
{
    struct points moves;
    bool is_good = points_parse(line_value(line, "moves"), &moves, problem);
    for (int i = 0; is_good && i < moves.count; i++)
        is_good = referee_play(game, action_move(moves.items[i]), problem) ||
                  refuse(problem, problem->code, "move %d: %s", i + 1, problem->text);
    points_free(&moves);
    return is_good;
}

static bool read_line(struct buffer *text, enum rule usual_rule, struct line *line,
                      struct problem *problem)
{
    if (!line_parse_arguments(line, text->bytes, text->length, problem))
        return false;
    if (line->word_count > 0 || line->text)
        return refuse(problem, ERROR_SYNTAX,
                      "\"%s\" has no key; a position looks like rule=renju size=15 moves=h8,i9",
                      line->word_count > 0 ? line->words[0] : line->text);
    /* The last two are passed over, so that a puzzle's line is a position. */
    if (!line_check_keys(line, RULES_KEYS " moves black white turn kind plies", problem))
        return false;
    if (!line_value(line, "rule"))
        line->fields[line->field_count++] = (struct field){"rule", RULE_NAMES[usual_rule]};
    return true;
}

bool diagram_read(struct buffer *text, enum rule usual_rule, bool must_be_open,
                  struct position *position, struct problem *problem)
{
    struct line line;
    struct rules rules;
    if (!read_line(text, usual_rule, &line, problem) ||
        !settings_read_rules(&line, &rules, problem))
        return false;
    struct game game;
    game_init(&game, &rules, OPENING_FREE, NULL);
    bool is_good = set_up(&line, &game, problem) && play_moves(&line, &game, problem);
    position_from_game(position, &game);
    if (is_good && must_be_open)
        is_good = position_check_open(position, problem) &&
                  (!game_is_over(&game) ||
                   refuse(problem, ERROR_NOT_PLAYING, "the game is over: it ended by %s",
                          game.outcome.reason == END_FOUL ? "a foul" : "two passes"));
    game_free(&game);
    return is_good;
}
