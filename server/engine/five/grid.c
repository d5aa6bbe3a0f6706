#include "server/engine/five/grid.h"

#include "common/sys/byte_order.h"
#include "server/engine/generic/position.h"

#include <string.h>

enum { SPOTS_PER_BYTE = 8 / SPOT_BITS, LINE_MARGIN = 2 * SHAPE_REACH };

static uint64_t scramble(uint64_t value)
{
    value = (value + 1) * UINT64_C(0x9e3779b97f4a7c15);
    value = (value ^ value >> 31) * UINT64_C(0xbf58476d1ce4e5b9);
    return value ^ value >> 29;
}

static uint64_t stone_key(int cell, int side)
{
    return scramble((uint64_t)cell * SIDE_COUNT + (uint64_t)side);
}

uint64_t grid_key_after(const struct grid *grid, int cell, int side)
{
    return grid_key(grid, side ^ 1) ^ stone_key(cell, side);
}

/* Flips bits of the spot at `slot`, and returns the spots from LINE_MARGIN before it on. Reading
 * and writing the same eight bytes lets the processor forward one to the other. */
static inline uint64_t flip_spot(uint8_t *line, unsigned slot, int bits)
{
    uint8_t *bytes = line + (slot - LINE_MARGIN) / SPOTS_PER_BYTE;
    unsigned shift = (slot - LINE_MARGIN) % SPOTS_PER_BYTE * SPOT_BITS;
    uint64_t stored;
    memcpy(&stored, bytes, sizeof stored);
    uint64_t spots = le64toh(stored) ^ (uint64_t)bits << (shift + LINE_MARGIN * SPOT_BITS);
    stored = htole64(spots);
    memcpy(bytes, &stored, sizeof stored);
    return spots >> shift;
}

uint64_t grid_window(const struct grid *grid, int cell, int direction)
{
    unsigned first = grid->slots[cell][direction] - (unsigned)SHAPE_REACH;
    uint32_t stored;
    memcpy(&stored, grid->lines[direction] + first / SPOTS_PER_BYTE, sizeof stored);
    return le32toh(stored) >> first % SPOTS_PER_BYTE * SPOT_BITS;
}

/* The lower bit of each empty spot in a window, but for the middle. */
static inline uint32_t empty_spots(uint64_t window)
{
    const uint32_t around_the_middle = 0x155155;
    return (uint32_t) ~(window | window >> 1) & around_the_middle;
}

/* They come last in DIRECTIONS. */
static inline bool is_diagonal(int direction)
{
    return direction >= DIRECTION_COUNT / 2;
}

static inline void set_threat(struct grid *grid, int cell, int side, uint8_t threat)
{
    uint8_t before = grid->threats[cell][side];
    uint64_t *sets = grid->words[cell_word(cell)].threats[side];
    sets[before] ^= cell_bit(cell);
    sets[threat] ^= cell_bit(cell);
    grid->threat_counts[side][before]--;
    grid->threat_counts[side][threat]++;
    grid->threats[cell][side] = threat;
}

static inline void update_threats(struct grid *grid, struct grid_threat_change *change)
{
    int cell = change->cell;
    uint64_t tally = grid->crossings[cell].tally;
    memcpy(change->threats_before, grid->threats[cell], sizeof change->threats_before);
    set_threat(grid, cell, SIDE_BLACK, tally_threat(&grid->tally_table, tally, SIDE_BLACK));
    set_threat(grid, cell, SIDE_WHITE, tally_threat(&grid->tally_table, tally, SIDE_WHITE));
}

static inline uint64_t tally_of(const struct grid *grid, unsigned pattern)
{
    return grid->tally_table.by_pair[grid->pattern_table.pairs[pattern]];
}

struct counts {
    size_t changes;
    size_t threat_changes;
};

/* It lists every cell as a change of threat and keeps some, which is quicker than a branch. */
static inline struct counts update_line(struct grid *grid, struct grid_move *move, int direction,
                                        struct counts counts)
{
    uint64_t spots = flip_spot(grid->lines[direction], grid->slots[move->cell][direction],
                               SPOT_BLACK + move->side);
    unsigned step = (unsigned)grid->steps[direction];
    unsigned first = (unsigned)move->cell - SHAPE_REACH * step;
    uint32_t empty = empty_spots(spots >> SHAPE_REACH * SPOT_BITS) & grid->reach;
    for (; empty; empty &= empty - 1) {
        unsigned shift = (unsigned)__builtin_ctz(empty);
        unsigned cell = first + shift / SPOT_BITS * step;
        struct grid_crossing *crossing = &grid->crossings[cell];
        move->changed_cells[counts.changes] = (uint16_t)cell;
        move->crossings_before[counts.changes++] = *crossing;

        unsigned pattern = pattern_of(&grid->pattern_table, spots >> shift, is_diagonal(direction));
        uint64_t difference =
            tally_of(grid, pattern) - tally_of(grid, crossing->patterns.along[direction]);
        crossing->patterns.along[direction] = (uint16_t)pattern;
        crossing->tally += difference;
        move->threat_changes[counts.threat_changes].cell = (uint16_t)cell;
        counts.threat_changes += tally_moves_threats(difference);
    }
    return counts;
}

/* A loop without a branch is quicker than a set that every move must keep up. */
static void list_relevant(struct grid *grid)
{
    int end = (grid->last_word + 1) * WORD_CELLS;
    end = end < grid->cell_limit ? end : grid->cell_limit;
    size_t count = 0;
#pragma GCC unroll 8
    for (int cell = grid->first_word * WORD_CELLS; cell < end; cell++) {
        grid->relevant.cells[count] = (uint16_t)cell;
        count += tally_is_relevant(grid->crossings[cell].tally);
    }
    grid->relevant.count = (int)count;
    grid->relevant.key = grid->key;
}

const struct grid_relevant *grid_relevant(struct grid *grid)
{
    if (grid->relevant.key != grid->key)
        list_relevant(grid);
    return &grid->relevant;
}

void grid_commit(struct grid *grid)
{
    grid->ply = 0;
}

static void widen_words(struct grid *grid, int cell)
{
    int reach = SHAPE_REACH * (grid->stride + 1);
    int first = cell_word(cell > reach ? cell - reach : 0);
    int last = cell_word(cell + reach < grid->cell_limit ? cell + reach : grid->cell_limit - 1);
    if (first < grid->first_word)
        grid->first_word = first;
    if (last > grid->last_word)
        grid->last_word = last;
}

void grid_play(struct grid *grid, int cell, int side)
{
    struct grid_move *move = &grid->moves[grid->ply++];
    move->cell = cell;
    move->side = side;
    move->changed_cells[0] = move->threat_changes[0].cell = (uint16_t)cell;
    move->crossings_before[0] = grid->crossings[cell];
    move->first_word_before = grid->first_word;
    move->last_word_before = grid->last_word;

    grid->key ^= stone_key(cell, side);
    grid->empty_points--;
    grid->spots[cell] = (uint8_t)(SPOT_BLACK + side);
    widen_words(grid, cell);
    grid->crossings[cell].tally = 0;

    struct counts counts = {1, 1};
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        counts = update_line(grid, move, direction, counts);
    move->change_count = (int)counts.changes;
    move->threat_change_count = (int)counts.threat_changes;
    for (size_t i = 0; i < counts.threat_changes; i++)
        update_threats(grid, &move->threat_changes[i]);
}

void grid_undo(struct grid *grid)
{
    const struct grid_move *move = &grid->moves[--grid->ply];
    for (int i = 0, count = move->change_count; i < count; i++)
        grid->crossings[move->changed_cells[i]] = move->crossings_before[i];
    for (int i = 0, count = move->threat_change_count; i < count; i++) {
        struct grid_threat_change change = move->threat_changes[i];
        set_threat(grid, change.cell, SIDE_BLACK, change.threats_before[SIDE_BLACK]);
        set_threat(grid, change.cell, SIDE_WHITE, change.threats_before[SIDE_WHITE]);
    }
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        flip_spot(grid->lines[direction], grid->slots[move->cell][direction],
                  SPOT_BLACK + move->side);

    grid->key ^= stone_key(move->cell, move->side);
    grid->empty_points++;
    grid->spots[move->cell] = SPOT_EMPTY;
    grid->first_word = move->first_word_before;
    grid->last_word = move->last_word_before;
}

void grid_mark_lines(const struct grid *grid, int cell, struct cell_set *set)
{
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint32_t empty = empty_spots(grid_window(grid, cell, direction));
        for (; empty; empty &= empty - 1) {
            int distance = __builtin_ctz(empty) / SPOT_BITS - SHAPE_REACH;
            cell_set_add(set, cell + distance * grid->steps[direction]);
        }
    }
}

/* Gives each point of each line in that direction a slot, and opens it. */
static void lay_out_lines(struct grid *grid, int direction)
{
    struct point step = DIRECTIONS[direction];
    grid->steps[direction] = step.y * grid->stride + step.x;
    memset(grid->lines[direction], UINT8_MAX, GRID_LINE_BYTES);
    unsigned slot = LINE_MARGIN;
    for (int cell = 1; cell < grid->cell_limit; cell++) {
        struct point at = grid_point(grid, cell);
        if (!rules_contain(&grid->rules, at) ||
            rules_contain(&grid->rules, point_step(at, step, -1)))
            continue;
        for (; rules_contain(&grid->rules, at); at = point_step(at, step, 1), slot++) {
            grid->slots[grid_cell(grid, at)][direction] = (uint16_t)slot;
            flip_spot(grid->lines[direction], slot, SPOT_WALL);
        }
        slot += SHAPE_REACH;
    }
}

static void open_cell(struct grid *grid, int cell)
{
    grid->spots[cell] = SPOT_EMPTY;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        uint64_t window = grid_window(grid, cell, direction);
        unsigned pattern = pattern_of(&grid->pattern_table, window, is_diagonal(direction));
        grid->crossings[cell].patterns.along[direction] = (uint16_t)pattern;
        grid->crossings[cell].tally += tally_of(grid, pattern);
    }
}

static void fill_tables(struct grid *grid, enum rule rule)
{
    shape_table_init(&grid->table, rule);
    pattern_table_init(&grid->pattern_table, &grid->table);
    tally_table_init(&grid->tally_table);
    /* Only where the ends of a five matter does a stone act five points away. */
    grid->reach = position_line_ends_matter(rule) ? 0x155155 : 0x055154;
}

void grid_clear(struct grid *grid, const struct rules *rules)
{
    if (grid->stride == 0 || grid->table.rule != rules->rule)
        fill_tables(grid, rules->rule);
    grid->rules = *rules;
    grid->stride = rules->width + ROW_GAP;
    grid->cell_limit = grid_cell(grid, point_at(rules->width - 1, rules->height - 1)) + 1;
    grid->key = scramble(scramble(scramble(rules->rule) + (uint64_t)rules->width) +
                         (uint64_t)rules->height);
    grid->empty_points = rules->width * rules->height;
    grid->first_word = MAX_CELL_WORDS;
    grid->last_word = -1;
    grid->ply = 0;

    size_t cells = (size_t)grid->cell_limit;
    memset(grid->threat_counts, 0, sizeof grid->threat_counts);
    memset(grid->words, 0, (cells / WORD_CELLS + 1) * sizeof grid->words[0]);
    memset(grid->crossings, 0, cells * sizeof grid->crossings[0]);
    memset(grid->threats, THREAT_NONE, cells * sizeof grid->threats[0]);
    memset(grid->spots, SPOT_WALL, cells);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        lay_out_lines(grid, direction);
    for (int y = 0; y < rules->height; y++) {
        for (int x = 0; x < rules->width; x++)
            open_cell(grid, grid_cell(grid, point_at(x, y)));
    }
}

void grid_load(struct grid *grid, const struct board *board)
{
    grid_clear(grid, &board->rules);
    for (int y = 0; y < board->rules.height; y++) {
        for (int x = 0; x < board->rules.width; x++) {
            int color = board_get(board, point_at(x, y));
            if (color == NO_STONE)
                continue;
            grid_play(grid, grid_cell(grid, point_at(x, y)), color - BLACK);
            grid_commit(grid);
        }
    }
}
