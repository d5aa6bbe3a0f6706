#include "server/command/dispatch.h"

#include "common/base/number.h"
#include "common/base/words.h"
#include "common/protocol/plays.h"
#include "common/protocol/protocol.h"
#include "server/command/command.h"
#include "server/host/now.h"

static bool read_word(struct call *call, enum word kind, const char *word)
{
    int what;
    switch (kind) {
    case WORD_ID:
        return number_parse(word, 0, INT64_MAX, &call->id) ||
               refuse(call->problem, ERROR_SYNTAX, "an id is a number, not \"%s\"", word);
    case WORD_NAME:
    case WORD_OPTIONAL_NAME:
        call->name = word;
        return name_check(word, call->problem);
    case WORD_POINT:
        call->action.kind = ACTION_MOVE;
        return point_parse(word, &call->action.at) ||
               refuse(call->problem, ERROR_SYNTAX,
                      "a point is a column and a row, like h8, not \"%s\"", word);
    case WORD_OPTION:
        return plays_parse_option(word, &call->action, call->problem);
    case WORD_POINTS:
        return plays_parse_offers(word, &call->action, call->problem);
    case WORD_PROPOSAL:
        what = words_find(PROPOSAL_NAMES, PROPOSAL_COUNT, word);
        call->what = (enum proposal)what;
        return what >= 0 || refuse(call->problem, ERROR_SYNTAX,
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
    for (int i = 0; i < COMMAND_MAX_WORDS && command->words[i] != WORD_NONE; i++) {
        enum word kind = command->words[i];
        takes_text |= kind == WORD_TEXT;
        most += kind != WORD_TEXT;
        least += kind != WORD_TEXT && kind != WORD_OPTIONAL_NAME && kind != WORD_OPTIONAL_ANY;
    }
    return line->word_count >= least && line->word_count <= most &&
           (takes_text ? line->text && *line->text : !line->text);
}

static bool read_words(struct call *call, const struct command *command)
{
    if (!has_the_right_shape(command, call->line))
        return refuse(call->problem, ERROR_SYNTAX, "write it as: %s%s%s", command->verb,
                      *command->usage ? " " : "", command->usage);
    for (int i = 0; i < call->line->word_count; i++)
        if (!read_word(call, command->words[i], call->line->words[i]))
            return false;
    return true;
}

static bool check_access(const struct call *call, const struct command *command)
{
    const struct player *player = call->player;
    if (command->access != FOR_ANYONE && !player)
        return refuse(call->problem, ERROR_HELLO_FIRST, "give your name first: HELLO name");
    if (!line_check_keys(call->line, command->keys, call->problem))
        return false;
    return command->access != FOR_ADMINS ||
           (player->is_account && config_names_admin(call->hub->config, player->name)) ||
           refuse(call->problem, ERROR_DENIED, "only an administrator may %s", command->verb);
}

static bool run_line(struct session *session, char *bytes, size_t length, struct problem *problem)
{
    struct line line;
    if (!line_parse(&line, bytes, length, problem))
        return false;
    const struct command *command = command_find(line.verb);
    if (!command)
        return refuse(problem, ERROR_UNKNOWN_COMMAND, "HELP lists the commands; there is no %s",
                      line.verb);
    struct call call = {session->hub, session, session->player, &line, .problem = problem};
    return read_words(&call, command) && check_access(&call, command) && command->run(&call);
}

/* A web page can make a browser post commands here, so nothing after its first line is read. */
static bool is_http_request(const char *bytes, size_t length)
{
    const char *version = memrchr(bytes, ' ', length);
    return version && bytes + length - version >= (ptrdiff_t)strlen(" HTTP/1") &&
           memcmp(version, " HTTP/", strlen(" HTTP/")) == 0 && !memmem(bytes, length, " :", 2);
}

static void on_line(void *owner, char *bytes, size_t length)
{
    struct session *session = owner;
    if (strspn(bytes, " ") >= length)
        return;
    session->hub->totals.commands++;
    int64_t started_ms = now_ms();
    struct problem problem;
    if (!session->player && is_http_request(bytes, length))
        session_dismiss(session, "ERR unknown-command :this is a fiveline game server, not a web "
                                 "server; connect with fiveline or nc\n");
    else if (!session_check_pace(session, started_ms, &problem) ||
             !run_line(session, bytes, length, &problem))
        session_refuse(session, &problem);
    session_charge_work(session, started_ms);
}

static void *on_opened(void *context, struct connection *connection)
{
    struct hub *hub = context;
    struct session *session = session_open(hub, connection);
    struct buffer welcome = {0};
    buffer_printf(&welcome, "WELCOME fiveline protocol=%d server=%s\n", PROTOCOL_VERSION,
                  hub->identity.server_id);
    session_answer(session, &welcome);
    buffer_free(&welcome);
    return session;
}

static void on_closed(void *owner)
{
    session_closed(owner);
}

struct network_handlers dispatch_handlers(struct hub *hub)
{
    return (struct network_handlers){on_opened, on_line, on_closed, hub};
}
