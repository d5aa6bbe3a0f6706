#include "tests/unit/game/games.h"

#include "common/base/memory.h"
#include "common/protocol/action_codec.h"
#include "common/protocol/settings.h"
#include "tests/support/test.h"

struct point point_named(const char *name)
{
    struct point point;
    if (!point_parse(name, &point))
        fail_because("not a point: %s", name);
    return point;
}

void start_game(struct game *game, const char *settings)
{
    char *bytes = memory_copy_text(settings);
    struct line line;
    struct settings read;
    struct problem problem;
    if (!line_parse_arguments(&line, bytes, strlen(bytes), &problem) ||
        !settings_read(&line, &read, &problem))
        fail_because("%s: %s", settings, problem.text);
    game_free(game);
    game_init(game, &read.rules, read.opening, NULL);
    settings_free(&read);
    free(bytes);
}

struct action action_named(const char *word)
{
    struct action action;
    struct problem problem;
    if (word[0] == '+')
        assert_true(action_parse_word(word + 1, ANSWER_OFFER, &action, &problem));
    else
        assert_true(action_parse_word(word + (word[0] == '!'), ANSWER_CHOOSE, &action, &problem));
    if (action.kind == ACTION_PICK && word[0] != '!')
        action.kind = ACTION_MOVE;
    return action;
}

void play(struct game *game, const char *words)
{
    char *copy = memory_copy_text(words);
    struct problem problem;
    for (char *rest = copy, *word; (word = strsep(&rest, " "));)
        if (!referee_play(game, action_named(word), &problem))
            fail_because("%s: %s", word, problem.text);
    free(copy);
}

void assert_refused(struct game *game, const char *word, enum error code, const char *part)
{
    struct problem problem;
    if (referee_play(game, action_named(word), &problem))
        fail_because("%s was allowed", word);
    assert_contains(problem.text, part);
    assert_string_equal(ERROR_NAMES[problem.code], ERROR_NAMES[code]);
}

struct point turned(const struct rules *rules, struct point at, int symmetry)
{
    int last = rules->width - 1;
    if (point_is_pass(at))
        return at;
    struct point doubled = point_transform(point_at(2 * at.x - last, 2 * at.y - last), symmetry);
    return point_at((doubled.x + last) / 2, (doubled.y + last) / 2);
}

static int random_between(struct random *random, int min, int max)
{
    return min + random_below(random, max - min + 1);
}

void start_random_game(struct game *game, int max_side, struct random *random)
{
    struct rules rules;
    enum opening opening;
    struct problem problem;
    do {
        enum rule rule = (enum rule)random_below(random, RULE_COUNT);
        int width = random_between(random, MIN_SIDE, max_side);
        int height = random_below(random, 2) ? width : random_between(random, MIN_SIDE, max_side);
        rules = rules_usual(rule, width, height);
        if (random_below(random, 3) == 0)
            rules.k = random_between(random, MIN_K, 7);
        opening = (enum opening)random_below(random, OPENING_COUNT);
        if (random_below(random, 3) == 0) {
            rules.players = random_between(random, 3, MAX_PLAYERS);
            opening = random_below(random, 2) ? OPENING_FREE : OPENING_CENTER;
        }
    } while (!rules_check(&rules, &problem) || !opening_check(opening, &rules, &problem));

    int seats[MAX_PLAYERS + 1] = {0};
    int shift = random_below(random, rules.players);
    for (int color = 1; color <= rules.players; color++)
        seats[color] = (color + shift) % rules.players + 1;
    game_init(game, &rules, opening, seats);
}

static struct point random_point(const struct rules *rules, struct random *random)
{
    int reach = random_below(random, 8) ? random_below(random, 6) : rules->width + rules->height;
    int across = random_between(random, -reach, reach);
    int up = random_between(random, -reach, reach);
    return point_at(abs(rules_center(rules).x + across), abs(rules_center(rules).y + up));
}

struct action random_action(const struct game *game, struct random *random)
{
    struct turn turn = game_turn(game);
    struct action action = {.kind = turn.kind};
    if (random_below(random, 10) == 0)
        action.kind = (enum action_kind)random_below(random, ACTION_PICK + 1);
    if (action.kind == ACTION_SWAP)
        action.choice = (enum choice)random_below(random, CHOICE_COUNT);
    if (action.kind == ACTION_COUNT)
        action.count = random_below(random, MAX_OFFERS + 2);
    if (action.kind == ACTION_OFFER)
        action.count = turn.count;
    for (int i = 0; action.kind == ACTION_OFFER && i < action.count; i++) {
        action.offers[i].x = (int16_t)random_below(random, game->board.rules.width);
        action.offers[i].y = (int16_t)random_below(random, game->board.rules.height);
    }
    if (action_is_move(&action))
        action.at =
            random_below(random, 15) ? random_point(&game->board.rules, random) : point_pass();
    if (action.kind == ACTION_PICK && game->offer_count > 0 && turn.kind == ACTION_PICK &&
        random_below(random, 2))
        action.at = game->offers[random_below(random, game->offer_count)];
    return action;
}
