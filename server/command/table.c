#include "server/command/command.h"

#include <strings.h>

#include "common/base/memory.h"

/* clang-format off */
const struct command COMMANDS[] = {
    {"HELLO", command_hello, FOR_ANYONE, {WORD_NAME}, "",
     "name", "Enter as a guest."},
    {"LIST", command_list, FOR_PLAYERS, {WORD_NONE}, "follow after",
     "[follow=yes] [after=ID]", "Show the public lobbies."},
    {"CREATE", command_create, FOR_PLAYERS, {WORD_NONE}, SETTINGS_KEYS " symbol sit",
     "[rule=freestyle|standard|renju|caro] [size=15] [k=5] [players=2] [first=SEAT] [opening=free]"
     " [clock=5+3] [moves=h8,i9] [symbol=X] [sit=no] [private=yes] [rated=yes]",
     "Open a lobby, and take seat 1."},
    {"JOIN", command_join, FOR_PLAYERS, {WORD_ID}, "code symbol guest",
     "lobby [code=CODE] [symbol=X] [guest=NAME]", "Take a free seat."},
    {"ADDAI", command_add_ai, FOR_PLAYERS, {WORD_ID}, "level exact seed engine seat",
     "lobby [level=1..10] [exact=N] [seed=N] [engine=NAME] [seat=N]", "Fill a seat with an AI."},
    {"WATCH", command_watch, FOR_PLAYERS, {WORD_ID}, "code",
     "lobby [code=CODE]", "Spectate."},
    {"LEAVE", command_leave, FOR_PLAYERS, {WORD_ID}, "",
     "lobby", "Leave a lobby, resigning any game that you play there."},
    {"MOVE", command_answer_turn, FOR_PLAYERS, {WORD_ID, WORD_POINT}, "turn",
     "lobby point|pass [turn=N]", "Play a stone, such as h8: column h, row 8."},
    {"CHOOSE", command_answer_turn, FOR_PLAYERS, {WORD_ID, WORD_OPTION}, "turn",
     "lobby option [turn=N]", "Make an opening's decision."},
    {"OFFER", command_answer_turn, FOR_PLAYERS, {WORD_ID, WORD_POINTS}, "turn",
     "lobby point,point [turn=N]", "Offer fifth moves."},
    {"BOARD", command_board, FOR_PLAYERS, {WORD_ID}, "",
     "lobby", "Draw the board, and say whose turn it is."},
    {"RESIGN", command_resign, FOR_PLAYERS, {WORD_ID}, "seat",
     "lobby [seat=N]", "Give up."},
    {"ASK", command_ask, FOR_PLAYERS, {WORD_ID, WORD_PROPOSAL}, "",
     "lobby draw|undo|rematch", "Propose that, or agree to it."},
    {"DECLINE", command_decline, FOR_PLAYERS, {WORD_ID}, "",
     "lobby", "Refuse a proposal."},
    {"HINT", command_hint, FOR_PLAYERS, {WORD_ID}, "",
     "lobby", "Ask the AI for advice."},
    {"RECORD", command_record, FOR_PLAYERS, {WORD_ID}, "",
     "lobby", "Show the game so far."},
    {"SAY", command_say, FOR_PLAYERS, {WORD_ID, WORD_TEXT}, "",
     "lobby :text", "Chat."},
    {"MUTE", command_mute, FOR_PLAYERS, {WORD_NAME}, "",
     "name", "Stop hearing someone's chat."},
    {"UNMUTE", command_unmute, FOR_PLAYERS, {WORD_NAME}, "",
     "name", "Hear it again."},
    {"WHO", command_who, FOR_PLAYERS, {WORD_NONE}, "after",
     "[after=N]", "Show who is online."},
    {"TOP", command_top, FOR_PLAYERS, {WORD_NONE}, "rule after",
     "[rule=RULE] [after=N]", "Show the leaderboard."},
    {"RATINGS", command_ratings, FOR_PLAYERS, {WORD_OPTIONAL_NAME}, "",
     "[name]", "Show an account's ratings."},
    {"HISTORY", command_history, FOR_PLAYERS, {WORD_OPTIONAL_NAME}, "after",
     "[name] [after=N]", "Show someone's past games."},
    {"GAME", command_game, FOR_PLAYERS, {WORD_ID}, "",
     "game", "Show a past game's record."},
    {"REVIEW", command_review, FOR_PLAYERS, {WORD_NONE}, RULES_KEYS " moves",
     "moves=h8,i9 [rule=RULE] [size=15] [k=5]", "Have the AI judge a game."},
    {"CANCEL", command_cancel, FOR_PLAYERS, {WORD_NONE}, "",
     "", "Stop your review."},
    {"RESUME", command_resume, FOR_ANYONE, {WORD_ANY}, "",
     "token", "Come back as the player that HELLO or LOGIN gave this token."},
    {"REGISTER", command_register, FOR_PLAYERS, {WORD_TEXT}, "",
     ":password", "Keep your name as an account."},
    {"LOGIN", command_login, FOR_ANYONE, {WORD_NAME, WORD_TEXT}, "",
     "name :password", "Enter as an account."},
    {"LOGOUT", command_logout, FOR_PLAYERS, {WORD_NONE}, "",
     "", "Make all your tokens useless, and close."},
    {"KICK", command_kick, FOR_ADMINS, {WORD_NAME}, "",
     "name", "Close someone's connection."},
    {"BAN", command_ban, FOR_ADMINS, {WORD_NAME}, "minutes",
     "name [minutes=N]", "Keep someone out."},
    {"UNBAN", command_unban, FOR_ADMINS, {WORD_NAME}, "",
     "name", "Let them in again."},
    {"ANNOUNCE", command_announce, FOR_ADMINS, {WORD_TEXT}, "",
     ":text", "Tell everyone."},
    {"HELP", command_help, FOR_ANYONE, {WORD_OPTIONAL_ANY}, "",
     "[verb]", "Show this, or how to write one command."},
    {"PING", command_ping, FOR_ANYONE, {WORD_NONE}, "",
     "", "Get an OK."},
    {"QUIT", command_quit, FOR_ANYONE, {WORD_NONE}, "",
     "", "Close the connection. That resigns nothing."},
};
/* clang-format on */

const int COMMAND_COUNT = COUNT_OF(COMMANDS);

const struct command *command_find(const char *verb)
{
    for (int i = 0; i < COMMAND_COUNT; i++)
        if (strcasecmp(COMMANDS[i].verb, verb) == 0)
            return &COMMANDS[i];
    return NULL;
}
