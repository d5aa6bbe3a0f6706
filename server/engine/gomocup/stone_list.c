#include "server/engine/gomocup/stone_list.h"

#include "server/engine/gomocup/gomocup.h"

void stone_list_begin(struct stone_list *list, const struct rules *rules, bool has_owners)
{
    stone_list_free(list);
    *list = (struct stone_list){.has_owners = has_owners};
    board_init(&list->board, rules);
}

void stone_list_free(struct stone_list *list)
{
    points_free(&list->points);
}

bool stone_list_add(struct stone_list *list, const char *line, struct problem *problem)
{
    int numbers[] = {0, 0, GOMOCUP_OWN};
    if (!gomocup_parse_numbers(line, list->has_owners ? 3 : 2, numbers))
        return refuse(problem, ERROR_SYNTAX, "expected %s", list->has_owners ? "x,y,owner" : "x,y");
    struct point at = point_at(numbers[0], numbers[1]);
    int owner = numbers[2];
    bool is_pass = list->has_owners && point_is_pass(at);
    if (!is_pass && !gomocup_check_empty(&list->board, at, problem))
        return false;
    if (owner != GOMOCUP_OWN && owner != GOMOCUP_OPPONENTS)
        return refuse(problem, ERROR_BAD_OPTION, "a stone's owner is 1 or 2, not %d", owner);
    if (list->first_owner == 0)
        list->first_owner = owner;
    if (!is_pass) {
        board_set(&list->board, at, owner);
        points_add(&list->points, at);
    }
    return true;
}

static int own_color(const struct stone_list *list, bool is_in_order)
{
    if (is_in_order)
        return list->first_owner == GOMOCUP_OPPONENTS ? WHITE : BLACK;
    int own = 0;
    for (int i = 0; i < list->points.count; i++)
        own += board_get(&list->board, list->points.items[i]) == GOMOCUP_OWN;
    return 2 * own < list->points.count ? WHITE : BLACK;
}

int stone_list_paint(const struct stone_list *list, bool is_in_order, struct board *board)
{
    int color = own_color(list, is_in_order);
    board_init(board, &list->board.rules);
    for (int i = 0; i < list->points.count; i++) {
        struct point at = list->points.items[i];
        bool is_own = board_get(&list->board, at) == GOMOCUP_OWN;
        board_set(board, at, is_own ? color : BLACK + WHITE - color);
    }
    return color;
}
