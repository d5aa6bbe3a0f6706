#include "server/engine/training/game_file.h"

#include "common/base/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAGIC_BYTES = sizeof GAME_FILE_MAGIC - 1, STARTS_PER_BLOCK = 1 << 16 };

static bool refuse_access(const struct game_file *file, const char *verb, struct problem *problem)
{
    return refuse(problem, ERROR_STORAGE, "cannot %s %s: %s", verb, file->path, strerror(errno));
}

static bool read_byte(FILE *stream, int least, int most, int *value)
{
    *value = getc_unlocked(stream);
    return *value >= least && *value <= most;
}

static bool read_empty_point(FILE *stream, const struct board *board, struct point *at)
{
    int x;
    int y;
    if (!read_byte(stream, 0, MAX_SIDE, &x) || !read_byte(stream, 0, MAX_SIDE, &y))
        return false;
    *at = point_at(x, y);
    return board_get(board, *at) == NO_STONE;
}

static bool read_option(FILE *stream, const struct board *board, struct played_option *option)
{
    int low;
    int high;
    if (!read_empty_point(stream, board, &option->move) || !read_byte(stream, 0, UINT8_MAX, &low) ||
        !read_byte(stream, 0, UINT8_MAX, &high))
        return false;
    option->score = (int16_t)(high << 8 | low);
    return abs(option->score) <= FIVE_SCORE_WIN;
}

static bool read_move(FILE *stream, const struct board *board, struct played_move *move)
{
    bool is_good = read_empty_point(stream, board, &move->at) &&
                   read_byte(stream, 0, FIVE_VARIATIONS_MAX, &move->options.count);
    for (int i = 0; is_good && i < move->options.count; i++)
        is_good = read_option(stream, board, &move->options.items[i]);
    return is_good;
}

static bool read_game(FILE *stream, struct played_game *game)
{
    int rule;
    int side;
    if (!read_byte(stream, 0, RULE_COUNT - 1, &rule) ||
        !read_byte(stream, DEFAULT_K, MAX_SIDE, &side) ||
        !read_byte(stream, NO_STONE, WHITE, &game->winner) ||
        !read_byte(stream, 1, PLAYED_MAX_MOVES, &game->length))
        return false;
    game->rules = rules_usual((enum rule)rule, side, side);
    struct board board;
    board_init(&board, &game->rules);
    for (int i = 0; i < game->length; i++) {
        if (!read_move(stream, &board, &game->moves[i]))
            return false;
        board_set(&board, game->moves[i].at, BLACK + i % 2);
    }
    return true;
}

/* Sets *end past the last whole game. */
static bool find_games(struct game_file *file, off_t *end, struct problem *problem)
{
    char magic[MAGIC_BYTES];
    size_t length = fread(magic, 1, MAGIC_BYTES, file->stream);
    if (memcmp(magic, GAME_FILE_MAGIC, length) != 0)
        return refuse(problem, ERROR_SYNTAX, "%s is not a file of games that this selfplay wrote",
                      file->path);
    *end = length == MAGIC_BYTES ? MAGIC_BYTES : 0;
    for (struct played_game game; read_game(file->stream, &game); *end = ftello(file->stream)) {
        if (file->count % STARTS_PER_BLOCK == 0)
            file->starts =
                memory_resize(file->starts, (size_t)file->count + STARTS_PER_BLOCK, sizeof(off_t));
        file->starts[file->count++] = *end;
    }
    if (ferror(file->stream))
        return refuse_access(file, "read", problem);
    return feof(file->stream) ||
           refuse(problem, ERROR_SYNTAX, "%s: game %d is damaged", file->path, file->count + 1);
}

bool game_file_open(struct game_file *file, const char *path, bool to_add, struct problem *problem)
{
    *file = (struct game_file){.path = path, .stream = fopen(path, to_add ? "a+" : "r")};
    if (!file->stream)
        return refuse_access(file, to_add ? "write" : "read", problem);
    rewind(file->stream);
    off_t end;
    if (!find_games(file, &end, problem))
        return false;
    if (!to_add)
        return true;
    return (ftruncate(fileno(file->stream), end) == 0 && fseeko(file->stream, 0, SEEK_END) == 0 &&
            (end > 0 || fputs(GAME_FILE_MAGIC, file->stream) >= 0)) ||
           refuse_access(file, "add to", problem);
}

void game_file_close(struct game_file *file)
{
    if (file->stream)
        fclose(file->stream);
    free(file->starts);
}

bool game_file_read(struct game_file *file, int number, struct played_game *game,
                    struct problem *problem)
{
    return (fseeko(file->stream, file->starts[number], SEEK_SET) == 0 &&
            read_game(file->stream, game)) ||
           refuse(problem, ERROR_STORAGE, "%s: game %d can no longer be read", file->path,
                  number + 1);
}

static void write_move(FILE *stream, const struct played_move *move)
{
    fprintf(stream, "%c%c%c", move->at.x, move->at.y, move->options.count);
    for (int i = 0; i < move->options.count; i++) {
        struct played_option option = move->options.items[i];
        fprintf(stream, "%c%c%c%c", option.move.x, option.move.y, (uint8_t)option.score,
                (uint16_t)option.score >> 8);
    }
}

bool game_file_add(struct game_file *file, const struct played_game *game, struct problem *problem)
{
    fprintf(file->stream, "%c%c%c%c", game->rules.rule, game->rules.width, game->winner,
            game->length);
    for (int i = 0; i < game->length; i++)
        write_move(file->stream, &game->moves[i]);
    file->count++;
    return (fflush(file->stream) == 0 && !ferror(file->stream)) ||
           refuse_access(file, "write", problem);
}
