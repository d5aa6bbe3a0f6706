/* Quick pairing: sitting down in a waiting lobby that fits, or else opening one. */
#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "server/command/quota.h"
#include "server/command/reply.h"
#include "server/command/seating.h"
#include "server/room/pairing.h"

struct seeker {
    struct seek seek;
    struct session *session;
    struct room_request reply; /* the seating, as it is when there will be no other try */
};

static void seeker_free(struct seeker *seeker)
{
    settings_free(&seeker->seek.settings);
    free(seeker);
}

static void open_own_lobby(struct seeker *seeker)
{
    struct problem problem;
    struct command_request request = seating_resume(seeker->session, &problem);
    if (!quota_check_new_lobby(&request, &seeker->seek.settings)) {
        session_refuse(seeker->session, &problem);
        seeker_free(seeker);
        return;
    }
    struct room_options options = seating_options(&request, seeker->seek.settings);
    options.bots = seeker->seek.takes_bots ? BOTS_WELCOME : BOTS_REFUSED;
    room_open(&request.server->rooms, &options, seeker->reply);
    free(seeker);
}

static void find_seat(struct seeker *seeker);

static bool came_too_late(const struct problem *problem)
{
    return problem && (problem->code == ERROR_FULL || problem->code == ERROR_NO_LOBBY ||
                       problem->code == ERROR_DENIED || problem->code == ERROR_NAME_TAKEN);
}

static void on_tried(const struct room_request *request, const struct room_result *result)
{
    struct seeker *seeker = request->context;
    if (came_too_late(result->problem) && session_is_open(seeker->session)) {
        find_seat(seeker);
        return;
    }
    seeker->reply.done(&seeker->reply, result);
    seeker_free(seeker);
}

static void find_seat(struct seeker *seeker)
{
    struct room *room = pairing_find(&server_of(seeker->session)->rooms, &seeker->seek);
    if (!room) {
        open_own_lobby(seeker);
        return;
    }
    struct room_request attempt = seeker->reply;
    attempt.done = on_tried;
    attempt.context = seeker;
    room_submit(room, attempt);
}

static bool check_public(const struct command_request *request, const struct settings *settings)
{
    return !settings->is_private || refuse(request->problem, ERROR_BAD_OPTION,
                                           "a seek is public; CREATE opens a private lobby");
}

static bool run_seek(const struct command_request *request)
{
    struct seek seek = {0};
    if (!line_read_flag(request->line, "bots", &seek.takes_bots, request->problem) ||
        !seating_read_game(request, &seek.settings, &seek.seating))
        return false;
    if (!check_public(request, &seek.settings) || !seating_check_rated(request, &seek.settings) ||
        !quota_check_sitting(request)) {
        settings_free(&seek.settings);
        return false;
    }
    seek.seating.is_seeking = true;
    struct seeker seeker = {seek, request->session,
                            reply_when_done(request->session, seek.seating)};
    find_seat(memory_copy(&seeker, 1, sizeof seeker));
    return true;
}

const struct command COMMAND_SEEK = {
    .verb = "SEEK",
    .run = run_seek,
    .access = FOR_PLAYERS,
    .keys = SETTINGS_KEYS " symbol bots",
    .usage = "[rule=" RULE_CHOICES "] [size=15] [k=5] [players=2] [opening=free] [clock=5+3]"
             " [rated=yes] [symbol=X] [bots=yes]",
    .help = "Sit down where someone waits for such a game, or wait for someone.",
};
