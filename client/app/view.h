/* Which board is on show, and at which move. With neither a lobby nor a record, it is the menu, or
 * a tournament's hall. */
#pragma once

#include "client/app/hall.h"
#include "client/app/listing.h"
#include "client/app/pending.h"
#include "client/model/exercise.h"
#include "client/present/scene.h"
#include "client/study/study.h"

enum { LIVE = -1 };

enum { ADVICE_AI, ADVICE_JOIN, ADVICE_COUNT };

struct view {
    struct model *model;
    struct net *net;
    struct frontend *frontend;
    struct listing *listing;
    struct pending *pending;
    struct hall *hall;
    bool is_ascii;
    bool keeps_symbols;             /* the user chose one */
    char correspondent[NAME_BYTES]; /* who last told the user something */
    bool wants_bar;                 /* in every game that the user watches */
    int64_t called;       /* a lobby of the user's whose game has begun out of sight, or 0 */
    int64_t round_called; /* the last tournament game that the user was called to */
    int64_t hall_at_ms;   /* when a finished tournament game gives way to the standings, or 0 */

    int64_t serial; /* changes whenever another board is shown */
    int64_t lobby;
    struct lobby *record;      /* owned: a saved game, or a lobby that has closed */
    struct buffer record_text; /* what it was read from, if anything */
    struct study *study;       /* the last on the analysis board, or NULL; see study_keeper.h */
    bool shows_study;          /* the record is then its line */
    struct exercise *exercise; /* owned: the lesson or puzzle that the record is, or NULL */
    int ply;                   /* or LIVE */
    struct buffer invitation;  /* what a friend should type to join the lobby */
    char advice[ADVICE_COUNT]
               [LABEL_BYTES];   /* commands to suggest while the lobby waits; see seek.h */
    bool is_quiet;              /* its events are not narrated */
    struct threats pointed_out; /* marked on the live board, until that changes */
    bool was_helped;            /* by a hint or an undo, in the game on show */
};

/* The lobby on show; the lobby or the record on show. NULL if there is none. */
struct lobby *view_lobby(const struct view *view);
struct lobby *view_shown(const struct view *view);

/* NULL unless the analysis board is on show. */
static inline struct study *view_study(const struct view *view)
{
    return view->shows_study ? view->study : NULL;
}

/* How many moves of the game on show are on the board. */
int view_ply(const struct view *view);

static inline bool view_is_live(const struct view *view)
{
    return view->ply == LIVE;
}

/* These need a game on show. The page is the board in letters, and who is who; or in words. */
void view_scene(const struct view *view, struct scene *scene);
void view_write_board(const struct view *view, struct page *page);
void view_write_stones(const struct view *view, struct page *page);

/* A lobby's last move is its live position, unless there is a review to look at. */
void view_go_to(struct view *view, int64_t ply);

/* These two first leave whatever else was on show. The record is taken over. */
void view_show_lobby(struct view *view, int64_t id);
void view_show_record(struct view *view, struct lobby *record, const char *text);

/* The same for the view's study. */
void view_show_study(struct view *view);

/* Brings the record and the move on show up to date with the study, if that is on show. */
void view_follow_study(struct view *view);

/* Adds to the lobby on show what a friend should type to join it, if one can. */
void view_invite(struct view *view);

/* The ssh line that leads to the lobby on show, for a host who lets guests in. False otherwise. */
bool view_write_ssh(struct buffer *out, const struct view *view);

/* What a friend should type to run those words on this server: with the program, or by ssh. False
 * if they cannot. */
bool view_write_command(struct buffer *out, const struct view *view, const char *words);
bool view_write_ssh_command(struct buffer *out, const struct view *view, const char *words);

/* Goes to the menu. A seat is kept unless its game is over, and so is a board that waits for those
 * invited to it. Any other lobby is left. */
void view_leave(struct view *view);

/* The same, giving up the lobby on show in any case. */
void view_give_up(struct view *view);

/* Before leaving a server: keeps only the seats in running games, and a record that is on show. */
void view_leave_server(struct view *view);

/* The user's game has begun in that lobby, which is not on show. */
void view_call(struct view *view, const struct lobby *lobby);

/* Calls the user to a tournament game of theirs that they have yet to hear of, however it came. */
void view_notice_round(struct view *view);

/* Goes to the menu, and tells the server nothing. */
void view_clear(struct view *view);

/* Gives up any lobby of the user's, and forgets it. */
void view_quit_lobby(struct view *view, int64_t id);

/* Tells of the user's games that ended while they were away, and gives up those lobbies. */
void view_quit_finished(struct view *view);

/* Says that the lobby has closed, and why if it was a challenge. */
void view_tell_closed(struct view *view, const struct lobby *lobby);

/* The lobby on show has closed. It is taken over, and stays on show if it has a game. */
void view_lose_lobby(struct view *view, struct lobby *lobby);

/* After an event of the lobby on show. */
void view_follow(struct view *view, const struct message *event);

/* Between commands: goes where the user is called, plays a forced move, and keeps the menu fresh.
 * Returns when to call again, or 0. */
int64_t view_keep_up(struct view *view);
