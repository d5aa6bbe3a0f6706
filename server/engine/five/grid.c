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
    uint32_t shapes = grid->shapes[cell];
    unsigned force = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        force += grid->forces[(uint8_t)(shapes >> 8 * direction)];
    memcpy(change->threats_before, grid->threats[cell], sizeof change->threats_before);
    set_threat(grid, cell, SIDE_BLACK, grid->threats_by_force[force & UINT8_MAX]);
    set_threat(grid, cell, SIDE_WHITE, grid->threats_by_force[force >> 8]);
}

/* This and the next write every entry and keep some, which is quicker than a branch on each. */
static inline int list_changes(struct grid *grid, struct grid_move *move, int direction, int count)
{
    uint64_t spots = flip_spot(grid->lines[direction], grid->slots[move->cell][direction],
                               SPOT_BLACK + move->side);
    int step = grid->steps[direction];
    int first = move->cell - SHAPE_REACH * step;
    uint32_t empty = empty_spots(spots >> SHAPE_REACH * SPOT_BITS) & grid->reach;
    for (; empty; empty &= empty - 1) {
        unsigned shift = (unsigned)__builtin_ctz(empty);
        int cell = first + (int)(shift / SPOT_BITS) * step;
        uint32_t before = grid->shapes[cell];
        unsigned pattern = pattern_of(&grid->pattern_table, spots >> shift, is_diagonal(direction));
        uint8_t flipped = (uint8_t)(grid->pattern_table.pairs[pattern] ^ before >> 8 * direction);
        move->changes[count] =
            (struct grid_change){grid->patterns[cell], before, (uint16_t)cell, (uint16_t)pattern,
                                 (uint8_t)direction,   flipped};
        count += pattern != grid->patterns[cell].along[direction];
    }
    return count;
}

static inline void apply_changes(struct grid *grid, struct grid_move *move)
{
    move->threat_changes[0].cell = (uint16_t)move->cell;
    int threat_changes = 1;
    for (int i = 0, count = move->change_count; i < count; i++) {
        struct grid_change change = move->changes[i];
        uint8_t pair = (uint8_t)(change.shapes_before >> 8 * change.direction);
        grid->shapes[change.cell] = grid_change_shapes(change);
        grid->patterns[change.cell].along[change.direction] = change.pattern;
        move->threat_changes[threat_changes].cell = change.cell;
        threat_changes += grid->forces[pair] != grid->forces[pair ^ change.flipped_bits];
    }
    move->threat_change_count = threat_changes;
    for (int i = 0; i < threat_changes; i++)
        update_threats(grid, &move->threat_changes[i]);
}

/* Does or undoes a move's effect on the relevant set. */
static void toggle_relevant(struct grid *grid, const struct grid_move *move)
{
    uint64_t *words = grid->relevant.words;
    words[cell_word(move->cell)] ^= shape_is_relevant(move->shapes_before) * cell_bit(move->cell);
    for (int i = 0; i < move->change_count; i++) {
        struct grid_change change = move->changes[i];
        bool toggles = shape_is_relevant(change.shapes_before) !=
                       shape_is_relevant(grid_change_shapes(change));
        words[cell_word(change.cell)] ^= toggles * cell_bit(change.cell);
    }
}

const struct cell_set *grid_relevant(struct grid *grid)
{
    while (grid->relevant_ply < grid->ply)
        toggle_relevant(grid, &grid->moves[grid->relevant_ply++]);
    return &grid->relevant;
}

void grid_commit(struct grid *grid)
{
    grid_relevant(grid);
    grid->ply = 0;
    grid->relevant_ply = 0;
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
    move->patterns_before = grid->patterns[cell];
    move->shapes_before = grid->shapes[cell];
    move->first_word_before = grid->first_word;
    move->last_word_before = grid->last_word;

    grid->key ^= stone_key(cell, side);
    grid->empty_points--;
    grid->spots[cell] = (uint8_t)(SPOT_BLACK + side);
    widen_words(grid, cell);
    grid->shapes[cell] = 0;

    int count = 0;
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        count = list_changes(grid, move, direction, count);
    move->change_count = count;
    apply_changes(grid, move);
}

void grid_undo(struct grid *grid)
{
    const struct grid_move *move = &grid->moves[--grid->ply];
    if (grid->relevant_ply > grid->ply)
        toggle_relevant(grid, &grid->moves[--grid->relevant_ply]);
    for (int i = 0, count = move->change_count; i < count; i++) {
        const struct grid_change *change = &move->changes[i];
        grid->shapes[change->cell] = change->shapes_before;
        grid->patterns[change->cell] = change->patterns_before;
    }
    grid->shapes[move->cell] = move->shapes_before;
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
        grid->patterns[cell].along[direction] = (uint16_t)pattern;
        grid->shapes[cell] |= (uint32_t)grid->pattern_table.pairs[pattern] << 8 * direction;
    }
}

/* Each is more than the shapes below it can add up to, but two fours equal an open one. */
enum { FORCE_OF_THREE = 1, FORCE_OF_FOUR = 5, FORCE_OF_OPEN_FOUR = 10, FORCE_OF_FIVE = 41 };

static int force_of(enum shape shape)
{
    if (shape == SHAPE_FIVE)
        return FORCE_OF_FIVE;
    if (shape >= SHAPE_FOUR)
        return shape == SHAPE_FOUR ? FORCE_OF_FOUR : FORCE_OF_OPEN_FOUR;
    return shape >= SHAPE_OPEN_THREE ? FORCE_OF_THREE : 0;
}

static enum threat threat_of(int force)
{
    if (force >= FORCE_OF_OPEN_FOUR)
        return force >= FORCE_OF_FIVE ? THREAT_FIVE : THREAT_OPEN_FOUR;
    if (force >= FORCE_OF_FOUR)
        return force > FORCE_OF_FOUR ? THREAT_FOUR_THREE : THREAT_FOUR;
    if (force >= FORCE_OF_THREE)
        return force > FORCE_OF_THREE ? THREAT_DOUBLE_THREE : THREAT_THREE;
    return THREAT_NONE;
}

static void fill_tables(struct grid *grid, enum rule rule)
{
    shape_table_init(&grid->table, rule);
    pattern_table_init(&grid->pattern_table, &grid->table);
    /* Only where the ends of a five matter does a stone act five points away. */
    grid->reach = position_line_ends_matter(rule) ? 0x155155 : 0x055154;
    for (uint32_t pair = 0; pair < SHAPE_PAIRS; pair++)
        grid->forces[pair] = (uint16_t)(force_of(shape_along(pair, 0, SIDE_BLACK)) |
                                        force_of(shape_along(pair, 0, SIDE_WHITE)) << 8);
    for (int force = 0; force <= UINT8_MAX; force++)
        grid->threats_by_force[force] = (uint8_t)threat_of(force);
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
    grid->relevant_ply = 0;
    grid->relevant = (struct cell_set){{0}};

    size_t cells = (size_t)grid->cell_limit;
    memset(grid->threat_counts, 0, sizeof grid->threat_counts);
    memset(grid->words, 0, (cells / WORD_CELLS + 1) * sizeof grid->words[0]);
    memset(grid->shapes, 0, cells * sizeof grid->shapes[0]);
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
