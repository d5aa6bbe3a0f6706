#include "common/record/writer.h"

#include <string.h>

#include "common/base/words.h"
#include "common/record/formats.h"

const char *const RECORD_FORMAT_NAMES[RECORD_FORMAT_COUNT] = {"text", "pos", "sgf", "psq"};

static const struct {
    void (*write)(struct buffer *out, const struct record *record);
    int max_side;
    bool holds_any_game;
    bool assumes_k;
    bool is_bare_moves; /* black's and white's stones in turn, and nothing about them */
} FORMATS[RECORD_FORMAT_COUNT] = {
    [RECORD_TEXT] = {record_write_text, MAX_SIDE, .holds_any_game = true},
    [RECORD_POS] = {pos_write, MAX_SIDE, .is_bare_moves = true},
    [RECORD_SGF] = {sgf_write, SGF_MAX_SIDE, .assumes_k = true},
    [RECORD_PSQ] = {psq_write, MAX_SIDE, .assumes_k = true, .is_bare_moves = true},
};

static bool check_bare_moves(const struct record *record, struct problem *why)
{
    struct points moves;
    if (!record_moves(record, -1, &moves, why))
        return false;
    int pass = 0;
    while (pass < moves.count && !point_is_pass(moves.items[pass]))
        pass++;
    bool has_pass = pass < moves.count;
    points_free(&moves);
    return !has_pass || refuse(why, ERROR_ILLEGAL, "move %d is a pass", pass + 1);
}

static bool check_fits(const struct record *record, enum record_format format, struct problem *why)
{
    const struct rules *rules = &record->game.board.rules;
    int max_side = FORMATS[format].max_side;
    if (FORMATS[format].holds_any_game)
        return true;
    if (rules->players != 2)
        return refuse(why, ERROR_ILLEGAL, "it has %d players", rules->players);
    if (rules->width > max_side || rules->height > max_side)
        return refuse(why, ERROR_ILLEGAL, "its board is more than %d points long", max_side);
    if (FORMATS[format].assumes_k &&
        rules->k != rules_usual(rules->rule, rules->width, rules->height).k)
        return refuse(why, ERROR_ILLEGAL, "it is won by %d in a row", rules->k);
    if (format == RECORD_POS && record->game.ply == 0)
        return refuse(why, ERROR_ILLEGAL, "it has no moves");
    /* SGF is read past the end of a game, but not past a fault in its opening. */
    bool has_opening =
        record->game.opening != OPENING_FREE || record->game.action_count > record->game.ply;
    if (record->violation.text[0] && (FORMATS[format].is_bare_moves || has_opening))
        return refuse(why, ERROR_ILLEGAL, "it breaks the rules at %s", record->violation.text);
    return !FORMATS[format].is_bare_moves || check_bare_moves(record, why);
}

bool record_write(struct buffer *out, const struct record *record, enum record_format format,
                  struct problem *problem)
{
    if (!check_fits(record, format, problem))
        return refuse(problem, ERROR_ILLEGAL, "%s cannot hold this game: %s; use the text format",
                      RECORD_FORMAT_NAMES[format], problem->text);
    FORMATS[format].write(out, record);
    return true;
}

enum { MAX_OMISSIONS = 6 };

static int list_beyond_moves(const struct record *record, enum record_format format,
                             const char **parts)
{
    struct tree_contents contents = tree_contents(&record->tree);
    bool has_digit = format == RECORD_PSQ && strcmp(record_result_name(record), "none") != 0;
    int count = 0;
    if (record->game.action_count > record->game.ply)
        parts[count++] = "the opening's decisions";
    if (record->claimed && (!has_digit || record->claim.reason != END_NONE))
        parts[count++] =
            has_digit ? "the reason for the result" : "a result that is not on the board";
    if (contents.has_variations)
        parts[count++] = "variations";
    if (contents.has_comments)
        parts[count++] = "comments";
    if (contents.has_marks)
        parts[count++] = "marks and labels";
    if (record->tree.start != TREE_ROOT)
        parts[count++] = "the position to open at";
    return count;
}

/* A game alone is written so that the first release can read it. */
static int list_beyond_text(const struct record *record, const char **parts)
{
    int count = 0;
    if (record_needs_tree_text(record))
        return 0;
    if (record->event[0])
        parts[count++] = "the event";
    if (record->round[0])
        parts[count++] = "the round";
    if (tree_contents(&record->tree).has_line_breaks)
        parts[count++] = "a comment's line breaks";
    return count;
}

void record_tell_omissions(struct buffer *out, const struct record *record,
                           enum record_format format)
{
    const char *parts[MAX_OMISSIONS];
    int count = FORMATS[format].is_bare_moves ? list_beyond_moves(record, format, parts)
                : format == RECORD_TEXT       ? list_beyond_text(record, parts)
                                              : 0;
    if (count > 0) {
        buffer_printf(out, "%s has no place for ", RECORD_FORMAT_NAMES[format]);
        words_list(out, parts, count);
        buffer_add(out, format == RECORD_TEXT ? "; sgf does" : "; text and sgf do");
    }
    if (record->unkept[0] && !FORMATS[format].is_bare_moves)
        buffer_printf(out, "%sthese SGF properties are left out:%.*s", count > 0 ? "; " : "",
                      (int)strlen(record->unkept) - 1, record->unkept);
}

enum record_format record_format_for(const char *path)
{
    const char *dot = strrchr(path, '.');
    int format = words_find(RECORD_FORMAT_NAMES, RECORD_FORMAT_COUNT, dot ? dot + 1 : NULL);
    return format < 0 ? RECORD_TEXT : (enum record_format)format;
}
