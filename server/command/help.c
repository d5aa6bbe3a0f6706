#include "server/command/command.h"

static const char FIRST_STEPS[] =
    "To play the AI, type these, with the lobby number that CREATE gives you:\n"
    "  HELLO yourname\n"
    "  CREATE first=1\n"
    "  ADDAI 1\n"
    "  MOVE 1 h8\n"
    "  BOARD 1\n"
    "To play a person, LIST the lobbies and JOIN one. All the commands:\n";

bool command_help(const struct command_request *request)
{
    const char *verb = request->line->words[0];
    const struct command *command = verb ? command_find(verb) : NULL;
    if (verb && !command)
        return refuse(request->problem, ERROR_UNKNOWN_COMMAND,
                      "HELP lists the commands; there is no %s", verb);
    struct buffer text = {0};
    if (command) {
        buffer_printf(&text, "%s %s\n  %s\n", command->verb, command->usage, command->help);
    } else {
        buffer_add(&text, FIRST_STEPS);
        for (int i = 0; i < COMMAND_COUNT; i++)
            buffer_printf(&text, "  %-9s %s\n", COMMANDS[i].verb, COMMANDS[i].help);
    }
    session_answer_text(request->session, text.bytes);
    buffer_free(&text);
    session_ok(request->session);
    return true;
}
