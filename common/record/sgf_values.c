#include "common/record/sgf_values.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/record/notation.h"

enum { LETTERS = 26 };

/* Gomocup's rule numbers are sums of bits. Some programs give Renju as 2. */
enum { OTHER_RENJU_NUMBER = 2, MAX_RULE_NUMBER = 15 };

const char *const SGF_SHAPE_KEYS[SHAPE_COUNT] = {"", "MA", "CR", "SQ", "TR"};

/* In Chinese, Japanese, Korean, Russian and English, with spaces between them. */
static const char *const COLOR_NAMES[WHITE + 1] = {
    [BLACK] = "黑 黒 흑 Черн черн Чёрн чёрн black",
    [WHITE] = "白 백 Бел бел white",
};
static const char DRAW_WORDS[] = "和 平 満局 引き分け 무승부 Ничья ничья draw jigo tie";
static const char WIN_WORDS[] = "胜 勝 赢 승 win won";
static const char LOSS_WORDS[] = "负 負 输 輸 败 敗 投了 超时 超時 禁手 lose lost resign";

/* Black's points, then white's. */
static const char *const SCORES[WHITE + 1] = {
    [NO_STONE] = " 0 = 1/2 ½ 1/2-1/2 ½-½ 0.5-0.5 0,5-0,5 1-1 ",
    [BLACK] = " 1-0 2-0 ",
    [WHITE] = " 0-1 0-2 ",
};

/* The rule with the highest number whose bits are all there. */
static enum rule rule_of_number(int bits)
{
    if (bits & OTHER_RENJU_NUMBER)
        bits |= RULE_TRAITS[RULE_RENJU].gomocup_number;
    enum rule found = RULE_FREESTYLE;
    for (enum rule rule = 0; rule < RULE_COUNT; rule++) {
        int number = RULE_TRAITS[rule].gomocup_number;
        if ((bits & number) == number && number > RULE_TRAITS[found].gomocup_number)
            found = rule;
    }
    return found;
}

bool sgf_parse_rule_number(const char *text, enum rule *rule)
{
    int bits;
    if (!number_parse_int(text, 0, MAX_RULE_NUMBER, &bits))
        return false;
    *rule = rule_of_number(bits);
    return true;
}

int sgf_parse_color(const char *text)
{
    int initial = toupper((unsigned char)text[0]);
    return initial == 'B' ? BLACK : initial == 'W' ? WHITE : NO_STONE;
}

static enum end_reason parse_reason(const char *text)
{
    int reason = words_find(END_REASON_NAMES, END_REASON_COUNT, text);
    if (reason >= 0)
        return (enum end_reason)reason;
    if (strcasecmp(text, "Forfeit") == 0 || strcasecmp(text, "F") == 0)
        return END_ABANDONED;
    return strcasecmp(text, "R") == 0   ? END_RESIGN
           : strcasecmp(text, "T") == 0 ? END_TIME
                                        : END_NONE;
}

/* Where the earliest of the words is in the text, or NULL. */
static const char *find_any(const char *text, const char *words)
{
    for (; *text; text++) {
        for (const char *word = words; *word; word += strspn(word, " ")) {
            size_t length = strcspn(word, " ");
            if (strncasecmp(text, word, length) == 0)
                return text;
            word += length;
        }
    }
    return NULL;
}

static bool parse_score(const char *text, int *winner)
{
    struct buffer score = {0};
    buffer_add(&score, " ");
    for (; *text; text++)
        if (*text != ' ')
            buffer_add_bytes(&score, *text == ':' ? "-" : text, 1);
    buffer_add(&score, " ");
    *winner = NO_STONE;
    while (*winner <= WHITE && !strstr(SCORES[*winner], score.bytes))
        ++*winner;
    buffer_free(&score);
    return *winner <= WHITE;
}

/* The colour that is named first has won, unless what is said of it next is that it lost. */
static bool parse_sentence(const char *text, int *winner)
{
    const char *black = find_any(text, COLOR_NAMES[BLACK]);
    const char *white = find_any(text, COLOR_NAMES[WHITE]);
    *winner = NO_STONE;
    if (find_any(text, DRAW_WORDS))
        return true;
    if (!black && !white)
        return false;
    bool is_black = black && (!white || black < white);
    const char *other = is_black ? white : black;
    const char *win = find_any(text, WIN_WORDS);
    const char *loss = find_any(text, LOSS_WORDS);
    bool has_won = win && (!other || win < other);
    if (!has_won && !loss && strchr(text, ' ') && !strchr(text, '+'))
        return false;
    *winner = (has_won || !loss || strchr(text, '+')) == is_black ? BLACK : WHITE;
    return true;
}

bool sgf_parse_result(const char *text, struct outcome *result)
{
    *result = (struct outcome){.winner = sgf_parse_color(text)};
    if (result->winner && (text[1] == '+' || !text[1])) {
        result->reason = text[1] ? parse_reason(text + 2) : END_NONE;
        return true;
    }
    if (strcasecmp(text, "Void") == 0) {
        result->reason = END_ABORTED;
        return true;
    }
    return parse_score(text, &result->winner) || parse_sentence(text, &result->winner);
}

/* Capitals are the lines from 27 on, so on a smaller board they can only be a change of case. */
static int coordinate(char letter, int side)
{
    if (letter >= 'a' && letter <= 'z')
        return letter - 'a';
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + (side > LETTERS ? LETTERS : 0) : -1;
}

bool sgf_parse_point(const struct rules *rules, const char *text, struct point *point)
{
    int side = rules->width > rules->height ? rules->width : rules->height;
    int x = coordinate(text[0], side);
    int row = x < 0 ? -1 : coordinate(text[1], side);
    *point = point_at(x, rules->height - 1 - row);
    return row >= 0;
}

bool sgf_parse_rectangle(const struct rules *rules, const char *text, struct point *from,
                         struct point *to)
{
    const char *last = strlen(text) == strlen("aa:bb") && text[2] == ':' ? text + 3 : text;
    return sgf_parse_point(rules, text, from) && sgf_parse_point(rules, last, to) && !last[2] &&
           rules_contain(rules, *to) && from->x <= to->x && from->y >= to->y;
}
