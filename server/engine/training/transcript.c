#include "server/engine/training/transcript.h"

#include "common/base/number.h"
#include "common/base/words.h"
#include "server/engine/five/five.h"

#include <string.h>

static const char SPACES[] = " \t\r\n";

void transcript_write(const struct transcript *game, FILE *file)
{
    fprintf(file, "%s %d %d", RULE_NAMES[game->rules.rule], game->rules.width, game->winner);
    for (int i = 0; i < game->length; i++) {
        fprintf(file, " %s", point_name(game->moves[i].at).text);
        if (game->moves[i].was_searched)
            fprintf(file, ":%d", game->moves[i].score);
    }
    fputc('\n', file);
}

static bool parse_heading(char *line, char **rest, struct transcript *game, struct problem *problem)
{
    int rule = words_find(RULE_NAMES, RULE_COUNT, strtok_r(line, SPACES, rest));
    int side;
    if (rule < 0 || !number_parse_int(strtok_r(NULL, SPACES, rest), DEFAULT_K, MAX_SIDE, &side) ||
        !number_parse_int(strtok_r(NULL, SPACES, rest), NO_STONE, WHITE, &game->winner))
        return refuse(problem, ERROR_SYNTAX,
                      "a game starts with its rule, size and winner, as in \"renju 15 1\"");
    game->rules = rules_usual((enum rule)rule, side, side);
    return true;
}

static bool add_move(const char *word, struct transcript *game, struct problem *problem)
{
    if (game->length == TRANSCRIPT_MAX_MOVES)
        return refuse(problem, ERROR_LIMIT, "a game has at most %d moves", TRANSCRIPT_MAX_MOVES);
    struct transcript_move move = {0};
    const char *rest = point_scan(word, &move.at);
    move.was_searched = rest && *rest == ':' &&
                        number_parse_int(rest + 1, -FIVE_SCORE_WIN, FIVE_SCORE_WIN, &move.score);
    if (!rest || (*rest && !move.was_searched) || !rules_contain(&game->rules, move.at))
        return refuse(problem, ERROR_SYNTAX, "move %d is not a point of the board, as h8 or h8:-40",
                      game->length + 1);
    for (int i = 0; i < game->length; i++) {
        if (point_equal(game->moves[i].at, move.at))
            return refuse(problem, ERROR_OCCUPIED, "move %d is on a stone", game->length + 1);
    }
    game->moves[game->length++] = move;
    return true;
}

bool transcript_parse(char *line, struct transcript *game, struct problem *problem)
{
    char *rest;
    game->length = 0;
    if (!parse_heading(line, &rest, game, problem))
        return false;
    for (const char *word; (word = strtok_r(NULL, SPACES, &rest));) {
        if (!add_move(word, game, problem))
            return false;
    }
    return true;
}
