/* The commands of the table in dispatch.c. Each takes what was typed after its name, and may count
 * on what the table says it needs. False leaves the reason in the app's problem. */
#pragma once

#include "client/app/app.h"

typedef bool command_handler(struct app *app, const char *arguments);

/* play.c */
command_handler play_say, play_undo, play_draw, play_rematch, play_accept, play_decline,
    play_resign, play_hint, play_add_ai;

/* review.c */
command_handler review_next, review_back, review_go, review_live, review_start, review_cancel,
    review_mistake, review_play_on, review_board, review_stones;

/* records.c */
command_handler records_show_moves, records_save, records_replay;

/* start.c and join.c */
command_handler start_ai, start_local, start_demo, start_host, start_new, start_resume, start_quit,
    join_sit, join_watch, join_connect, join_disconnect, join_lan;

/* menu.c */
command_handler menu_return, menu_list, menu_presets;

/* people.c */
command_handler people_who, people_top, people_history, people_ratings, people_mute, people_unmute,
    people_kick, people_ban, people_unban, people_announce;

/* account.c */
command_handler account_name, account_register, account_login, account_logout;

/* The arguments if there are any, or else the user's answer to the question. False if there is
 * none, with an empty problem. */
bool dispatch_argument(struct app *app, const char *arguments, const char *question,
                       struct buffer *answer);
