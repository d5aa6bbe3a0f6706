#include "server/command/dispatch.h"

#include "common/base/number.h"
#include "common/base/words.h"
#include "common/protocol/action_codec.h"
#include "common/protocol/protocol.h"
#include "common/sys/now.h"
#include "server/command/table.h"

static bool read_word(struct command_request *request, enum word kind, const char *word)
{
    int what;
    switch (kind) {
    case WORD_ID:
        return number_parse(word, 0, INT64_MAX, &request->id) ||
               refuse(request->problem, ERROR_SYNTAX, "an id is a number, not \"%s\"", word);
    case WORD_NAME:
    case WORD_OPTIONAL_NAME:
        request->name = word;
        return name_check(word, request->problem);
    case WORD_POINT:
        return action_parse_word(word, ANSWER_MOVE, &request->action, request->problem);
    case WORD_OPTION:
        return action_parse_word(word, ANSWER_CHOOSE, &request->action, request->problem);
    case WORD_POINTS:
        return action_parse_word(word, ANSWER_OFFER, &request->action, request->problem);
    case WORD_PROPOSAL:
        what = words_find(PROPOSAL_NAMES, PROPOSAL_COUNT, word);
        request->what = (enum proposal)what;
        return what >= 0 || refuse(request->problem, ERROR_SYNTAX,
                                   "ask for a draw, an undo or a rematch, not \"%s\"", word);
    default:
        return true;
    }
}

static bool has_the_right_shape(const struct command *command, const struct line *line)
{
    int least = 0;
    int most = 0;
    bool takes_text = false;
    bool needs_text = false;
    for (int i = 0; i < COMMAND_MAX_WORDS && command->words[i] != WORD_NONE; i++) {
        enum word kind = command->words[i];
        bool is_text = kind == WORD_TEXT || kind == WORD_OPTIONAL_TEXT;
        takes_text |= is_text;
        needs_text |= kind == WORD_TEXT;
        most += !is_text;
        least += !is_text && kind != WORD_OPTIONAL_NAME && kind != WORD_OPTIONAL_ANY;
    }
    return line->word_count >= least && line->word_count <= most &&
           (needs_text ? line->text && *line->text : takes_text || !line->text);
}

static bool read_words(struct command_request *request, const struct command *command)
{
    if (!has_the_right_shape(command, request->line))
        return refuse(request->problem, ERROR_SYNTAX, "write it as: %s%s%s", command->verb,
                      *command->usage ? " " : "", command->usage);
    for (int i = 0; i < request->line->word_count; i++)
        if (!read_word(request, command->words[i], request->line->words[i]))
            return false;
    return true;
}

static bool check_access(const struct command_request *request, const struct command *command)
{
    const struct player *player = request->player;
    if (command->access != FOR_ANYONE && !player)
        return refuse(request->problem, ERROR_HELLO_FIRST, "give your name first: HELLO name");
    if (command->keys && !line_check_keys(request->line, command->keys, request->problem))
        return false;
    return command->access != FOR_ADMINS || server_is_admin(request->server, player) ||
           refuse(request->problem, ERROR_DENIED, "only an administrator may %s", command->verb);
}

static bool answers_a_turn(const struct command *command)
{
    enum word last = command->words[1];
    return last == WORD_POINT || last == WORD_OPTION || last == WORD_POINTS;
}

/* Games go on when someone else at their address has used up its time. */
static bool check_time(const struct session *session, const struct command *command,
                       struct problem *problem)
{
    if (command && answers_a_turn(command))
        return budget_check_reserve(session_budget(session), COST_TIME_US, problem);
    return budget_check(session_budget(session), COST_TIME_US, 0, problem);
}

static bool run_line(struct session *session, char *bytes, size_t length, struct problem *problem)
{
    struct line line;
    if (!line_parse(&line, bytes, length, problem))
        return false;
    const struct command *command = command_find(line.verb);
    if (!check_time(session, command, problem))
        return false;
    if (!command)
        return refuse(problem, ERROR_UNKNOWN_COMMAND, "HELP lists the commands; there is no %s",
                      line.verb);
    struct command_request request = {server_of(session), session, session->player, &line,
                                      .problem = problem};
    return read_words(&request, command) && check_access(&request, command) &&
           command->run(&request);
}

/* A web page can make a browser post commands here, so nothing after its first line is read. */
static bool is_http_request(const char *bytes, size_t length)
{
    const char *end = bytes + length;
    const char *version = end;
    while (version > bytes && *--version != ' ')
        continue;
    return end - version >= (ptrdiff_t)strlen(" HTTP/1") &&
           memcmp(version, " HTTP/", strlen(" HTTP/")) == 0 && !memmem(bytes, length, " :", 2);
}

static void turn_browser_away(struct session *session)
{
    struct message refusal = message_error(
        ERROR_UNKNOWN_COMMAND,
        "this is a fiveline game server, not a web server; connect with fiveline or nc");
    session_dismiss(session, &refusal);
}

static void on_line(void *owner, char *bytes, size_t length)
{
    struct session *session = owner;
    if (strspn(bytes, " ") >= length)
        return;
    server_of(session)->commands_total++;
    struct problem problem;
    if (!session->player && is_http_request(bytes, length))
        turn_browser_away(session);
    else if (!session_check_pace(session, now_ms(), &problem) ||
             !run_line(session, bytes, length, &problem))
        session_refuse(session, &problem);
}

static void *on_opened(void *context, struct connection *connection)
{
    struct server *server = context;
    struct session *session = session_open(&server->sessions, connection);
    struct server_message welcome = {PRODUCT_NAME, PROTOCOL_VERSION,
                                     .id = server->identity.server_id};
    connection_answer_message(connection, &(struct message){MESSAGE_WELCOME, .server = welcome});
    const char *greeting = server->config->server.greeting;
    if (*greeting)
        connection_answer_message(connection, &(struct message){MESSAGE_NOTICE, .text = greeting});
    return session;
}

static void on_closed(void *owner)
{
    session_closed(owner);
}

struct network_handlers dispatch_handlers(struct server *server)
{
    return (struct network_handlers){on_opened, on_line,         on_closed,
                                     server,    &server->budget, &server->meter};
}
