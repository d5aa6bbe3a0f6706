/* `fiveline tournament VERB` and `/tournament VERB`. */
#pragma once

#include "client/app/commands/command.h"

/* Does what the command's options say. */
command_step tournament_start;

/* The rest is for the verbs' own files. In a verb's steps the hall is loaded, and the arguments are
 * the words after the verb and the tournament's number. */

/* Sends "TOURNAMENT verb N", and then the rest. */
__attribute__((format(printf, 5, 6))) bool
tournament_request(struct command *command, command_step *next, struct problem *problem,
                   const char *verb, const char *format, ...);

/* A verb's last step. From a shell, a verb that does not stay at the tournament ends the program.
 */
command_step tournament_finish;

command_step tournament_show_list, tournament_show_standings, tournament_show_games,
    tournament_show_player, tournament_export_files;
