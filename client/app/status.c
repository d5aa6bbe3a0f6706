#include "client/app/status.h"

#include "client/present/describe.h"
#include "client/present/standings.h"
#include "client/present/teaching.h"
#include "client/study/annotate.h"
#include "client/study/study_words.h"
#include "common/sys/now.h"

const char HOST_HAS_CLOSED[] = "The host has closed the game. It goes on if they host again.";

void status_write_wait(struct buffer *out, const struct view *view)
{
    const struct lobby *lobby = view_lobby(view);
    const struct pending *pending = view->pending;
    if (net_destination(view->net)) {
        buffer_add(out, "Connecting to ");
        endpoint_write(out, net_destination(view->net));
        buffer_add(out, "...");
    } else if (lobby && pending_is_unseen(pending, lobby)) {
        buffer_printf(out, "Sending %s...",
                      point_is_pass(pending->stone) ? "your move"
                                                    : describe_point(pending->stone).text);
    }
}

static void write_waiting(struct buffer *out, const struct lobby *lobby)
{
    int missing = lobby_count_others(lobby, SEAT_EMPTY);
    if (*lobby->unknown_state)
        buffer_printf(out, "This lobby is %s.", lobby->unknown_state);
    else if (lobby_invited(lobby))
        buffer_printf(out, "Waiting for %s to accept.", lobby_invited(lobby));
    else if (missing == 1)
        buffer_add(out, "Waiting for one more player.");
    else if (missing > 1)
        buffer_printf(out, "Waiting for %d more players.", missing);
}

static void write_position(struct buffer *out, const struct view *view)
{
    const struct lobby *lobby = view_shown(view);
    int ply = view_ply(view);
    buffer_printf(out, "Move %d of %d.%s", ply, lobby->ply, ply > 0 ? " " : "");
    if (ply > 0 && ply == lobby->ply && lobby->state == LOBBY_OVER)
        describe_outcome(out, lobby);
    else if (ply > 0 && ply == lobby_setup_count(lobby))
        buffer_add(out, "These stones were set up.");
    else if (ply > 0)
        describe_move(out, lobby, ply);
    if (lobby_is_my_turn(lobby))
        buffer_add(out, " It is your turn in the game: /live.");
}

static bool write_loss(struct buffer *out, const struct view *view)
{
    const struct net *net = view->net;
    if (view->record || net_kind(net) == SERVER_NONE || net->presence == CONNECTING ||
        net->presence == ONLINE)
        return false;
    buffer_add(out, net->presence == OFFLINE ? "Disconnected."
                    : net->is_closed_by_host ? HOST_HAS_CLOSED
                                             : "Connection lost. Reconnecting...");
    return true;
}

static void write_turn(struct buffer *out, const struct view *view, const struct lobby *lobby)
{
    if (pending_is_unseen(view->pending, lobby))
        status_write_wait(out, view);
    else
        describe_due(out, lobby);
    if (!view->frontend->type->shows_board)
        return;
    if (lobby->due.is_stalled)
        buffer_add(out, " The server cannot store moves just now.");
    if (lobby->due.is_paused)
        buffer_add(out, " The clock stands.");
}

enum urgency status_write(struct buffer *out, const struct view *view)
{
    const struct lobby *lobby = view_shown(view);
    const struct review *review = &view->model->review;
    if (write_loss(out, view))
        return URGENCY_ALERT;
    if (net_destination(view->net)) {
        status_write_wait(out, view);
        return URGENCY_NONE;
    }
    if (!lobby && view->hall->tournament.told_ms) {
        describe_wait(out, &view->hall->tournament, &view->hall->table, view->net->login.name,
                      now_ms());
        return URGENCY_NONE;
    }
    if (!lobby) {
        listing_describe(out, view->listing);
        return URGENCY_NONE;
    }
    if (lobby_asks_me(lobby)) {
        describe_proposal(out, lobby);
        return URGENCY_ALERT;
    }
    if (review_is_running(review))
        buffer_printf(out, "Reviewing: %d of %d positions. /cancel stops it.", review->judged,
                      review->count);
    else if (view_study(view))
        study_describe_position(out, view_study(view), lobby);
    else if (!view_is_live(view))
        write_position(out, view);
    else if (view->exercise)
        teaching_describe_state(out, view->exercise, lobby);
    else if (lobby->state == LOBBY_WAITING)
        write_waiting(out, lobby);
    else if (lobby->state == LOBBY_OVER)
        describe_outcome(out, lobby);
    else
        write_turn(out, view, lobby);
    if (lobby->proposers && view_is_live(view) && view->frontend->type->shows_board) {
        buffer_add(out, " ");
        describe_proposal(out, lobby);
    }
    bool is_due = lobby_is_my_turn(lobby) && !pending_is_unseen(view->pending, lobby);
    return view_is_live(view) && is_due ? URGENCY_TURN : URGENCY_NONE;
}

static void suggest(struct suggestions *suggestions, bool is_apt, const char *line)
{
    if (is_apt)
        suggestions->lines[suggestions->count++] = line;
}

static struct suggestions suggest_decision(const struct due *due)
{
    static const char *const NUMBERS[MAX_OFFERS] = {"1", "2", "3", "4",  "5",  "6",
                                                    "7", "8", "9", "10", "11", "12"};
    struct suggestions all = {.is_choice = true};
    for (int choice = 0; due->kind == ACTION_SWAP && choice < CHOICE_COUNT; choice++)
        suggest(&all, due->choices >> choice & 1, CHOICE_NAMES[choice]);
    for (int i = 0; due->kind == ACTION_COUNT && i < due->count; i++)
        suggest(&all, true, NUMBERS[i]);
    return all;
}

static bool can_be_reviewed(const struct view *view, const struct lobby *lobby)
{
    return lobby->settings.rules.players == MIN_PLAYERS && lobby->ply > 0 &&
           view->model->review.count == 0 && (lobby->state == LOBBY_OVER || view->record);
}

static struct suggestions suggest_steps(const struct view *view, const struct lobby *lobby)
{
    struct suggestions all = {0};
    suggest(&all, !view->frontend->type->shows_board, "/next");
    suggest(&all, !view->frontend->type->shows_board, "/back");
    suggest(&all, can_be_reviewed(view, lobby), "/review");
    suggest(&all, review_is_running(&view->model->review), "/cancel");
    suggest(&all, view->model->review.is_complete, "/mistake");
    suggest(&all, true,
            review_is_mistake(&view->model->review, view_ply(view)) ? "/retry" : "/play");
    suggest(&all, view->record || !lobby->my_seats || lobby->state == LOBBY_OVER, "/analyse");
    suggest(&all, true, view->record ? "/menu" : "/live");
    return all;
}

static struct suggestions suggest_study(const struct view *view, const struct study *study)
{
    const struct tree *tree = &study->record.tree;
    bool is_variation = tree_variation_start(tree, study_node(study)) != NO_NODE;
    bool has_mistake = annotate_next_mistake(study) != NO_NODE;
    struct suggestions all = {0};
    suggest(&all, study->setting_up, "/done");
    suggest(&all, is_variation, "/main");
    suggest(&all, is_variation, "/promote");
    suggest(&all, is_variation, "/delete");
    suggest(&all,
            !is_variation && !has_mistake && study->length > 1 &&
                can_be_reviewed(view, view->record),
            "/review");
    suggest(&all, !is_variation && has_mistake, "/mistake");
    suggest(&all, true, annotate_is_mistake(tree, study_node(study)) ? "/retry" : "/play");
    suggest(&all, true, view->net->connector.guest ? "/moves" : "/save");
    return all;
}

static struct suggestions suggest_exercise(const struct view *view, const struct exercise *exercise)
{
    const struct lobby *lobby = view->record;
    bool is_renju = lobby->settings.rules.rule == RULE_RENJU;
    if (!view_is_live(view))
        return (struct suggestions){{"/live"}, .count = 1};
    bool is_over = lobby->state == LOBBY_OVER;
    struct suggestions all = {.is_choice = is_over, .has_default = is_over};
    suggest(&all, exercise->is_solved, "/next");
    suggest(&all, lobby->ply > exercise->first_ply, "/retry");
    suggest(&all, !exercise->is_solved, "/hint");
    suggest(&all, !exercise->is_solved, "/next");
    suggest(&all, exercise->source == FROM_LESSONS, "/lessons");
    suggest(&all, exercise->source == FROM_PUZZLES && exercise->is_solved,
            is_renju ? "/puzzle rule=freestyle" : "/puzzle rule=renju");
    suggest(&all, true, "/menu");
    return all;
}

static struct suggestions suggest_meanwhile(const struct view *view, const struct lobby *lobby)
{
    const char *join = view->advice[ADVICE_JOIN];
    const char *ai = view->advice[ADVICE_AI];
    struct suggestions all = {.is_choice = true};
    suggest(&all, *join, join);
    suggest(&all, !lobby_invited(lobby) && !*ai, "/addai");
    suggest(&all, true, *ai ? ai : "/ai");
    suggest(&all, true, "/watch");
    suggest(&all, true, "/menu");
    suggest(&all, true, "/quit");
    return all;
}

struct suggestions status_suggest(const struct view *view)
{
    const struct lobby *lobby = view_shown(view);
    struct suggestions all = {0};
    if (!lobby)
        return all;
    if (lobby_asks_me(lobby))
        return (struct suggestions){{"yes", "no"}, 2, .is_choice = lobby->state == LOBBY_OVER};
    if (view_study(view))
        return suggest_study(view, view_study(view));
    if (view->exercise)
        return suggest_exercise(view, view->exercise);
    if (!view_is_live(view))
        return suggest_steps(view, lobby);
    if (lobby_is_my_wait(lobby))
        return suggest_meanwhile(view, lobby);
    if (lobby_is_my_turn(lobby) &&
        (lobby->due.kind == ACTION_SWAP || lobby->due.kind == ACTION_COUNT))
        return suggest_decision(&lobby->due);

    bool plays = lobby->my_seats && lobby->state == LOBBY_PLAYING;
    bool is_over = lobby->state == LOBBY_OVER;
    bool has_gaps = lobby_count_others(lobby, SEAT_EMPTY) > 0;
    all.is_choice = lobby->state != LOBBY_PLAYING;
    bool is_casual = !lobby->tournament;
    suggest(&all, !plays && !is_casual && hall_is_open(view->hall), "/standings");
    suggest(&all, plays && is_casual, lobby_can_be_called_off(lobby) ? "/abort" : "/undo");
    suggest(&all, plays && is_casual && !lobby->settings.rated, "/hint");
    suggest(&all, plays, "/draw");
    suggest(&all, plays, "/resign");
    suggest(&all, is_over && is_casual && lobby->my_seats && !has_gaps, "/rematch");
    suggest(&all, is_over && is_casual && has_gaps && lobby_opponent(lobby), "/challenge");
    suggest(&all, can_be_reviewed(view, lobby), "/review");
    suggest(&all, is_over, "/analyse");
    suggest(&all, is_over, view->net->connector.guest ? "/moves" : "/save");
    suggest(&all, lobby->state == LOBBY_PLAYING && lobby_may_have_bar(lobby), "/bar");
    suggest(&all, !plays && (is_casual || !hall_is_open(view->hall)), "/menu");
    suggest(&all, !plays, "/quit");
    return all;
}

void status_tell_review(const struct view *view)
{
    const struct review *review = &view->model->review;
    const struct lobby *lobby = view_shown(view);
    if (!lobby)
        return;
    struct buffer text = {0};
    buffer_add(&text, "The review is done.");
    if (review->lost > 0 && review->lost <= lobby->ply) {
        buffer_printf(&text, " Move %d lost the game: ", review->lost);
        describe_move(&text, lobby, review->lost);
    }
    int missed = 0;
    for (int ply = 0; ply < review->count; ply++)
        if (review->positions[ply].missed)
            buffer_printf(&text, "%s %d", missed++ ? "," : " Forced wins were missed at move",
                          ply + 1);
    buffer_add(&text, missed ? "." : " No forced win was missed.");
    int others = 0;
    for (int ply = 0; ply < review->count; ply++)
        if (review_is_mistake(review, ply) && !review->positions[ply].missed &&
            review->lost != ply + 1)
            buffer_printf(&text, "%s %d", others++ ? "," : " Other mistakes: move", ply + 1);
    buffer_add(&text, others ? "." : "");
    frontend_note(view->frontend, NOTE_ANSWER, "%s", text.bytes);
    buffer_free(&text);
}

bool status_is_busy(const struct view *view)
{
    const struct net *net = view->net;
    if (net->presence == RECONNECTING) {
        const struct lobby *lobby = view_lobby(view);
        return lobby && lobby->state != LOBBY_OVER;
    }
    return net->presence == ONLINE &&
           (net_awaits_reply(net) || pending_has_move(view->pending) ||
            view->pending->awaits_hint || review_is_running(&view->model->review) ||
            analysis_is_running(&view->model->analysis));
}
