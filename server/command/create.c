/* Opening a lobby, for anyone or for those who are invited. */
#include "common/base/memory.h"
#include "common/protocol/protocol.h"
#include "common/text/text.h"
#include "server/command/chat.h"
#include "server/command/command_job.h"
#include "server/command/quota.h"
#include "server/command/reply.h"
#include "server/command/seating.h"
#include "server/room/invitations.h"

/* Someone who is invited may be away, and then only the database knows them. */
struct creation {
    struct command_job job;
    struct settings settings; /* whose moves are the ones below */
    struct lobby_request first;
    int invitee_count;
    struct stored_player invitees[MAX_PLAYERS]; /* each with an id of NO_PLAYER until it is found */
    struct point moves[];
};

static bool sits(const struct creation *creation)
{
    return creation->first.kind == decide_join;
}

static int first_invited_seat(const struct creation *creation)
{
    return sits(creation) ? 2 : 1;
}

static bool add_invitee(struct creation *creation, const char *name, struct problem *problem)
{
    int free_seats = creation->settings.rules.players + 1 - first_invited_seat(creation);
    if (!name_check(name, problem))
        return false;
    if (creation->invitee_count == free_seats)
        return refuse(problem, ERROR_BAD_OPTION, "there are more names than free seats, %d",
                      free_seats);
    if (sits(creation) && name_equal(name, creation->first.occupant.name))
        return refuse(problem, ERROR_BAD_OPTION, "you cannot invite yourself");
    for (int i = 0; i < creation->invitee_count; i++)
        if (name_equal(name, creation->invitees[i].name))
            return refuse(problem, ERROR_BAD_OPTION, "%s is invited twice", name);
    text_copy(creation->invitees[creation->invitee_count++].name, NAME_BYTES, name);
    return true;
}

static bool read_invitees(const struct command_request *request, struct creation *creation)
{
    const char *list = line_value(request->line, "invite");
    char *copy = list ? memory_copy_text(list) : NULL;
    bool sound = true;
    for (char *rest = copy; sound && rest;)
        sound = add_invitee(creation, strsep(&rest, ","), request->problem);
    free(copy);
    return sound;
}

/* Returns a reference, or NULL. Whoever holds the name comes before one who used to. */
static struct player *load_invitee(struct players *players, const struct stored_player *stored)
{
    struct player *holder = player_by_name(players, stored->name);
    if (holder && (holder->is_account || !*stored->password_hash))
        return player_retain(holder);
    return stored->id != NO_PLAYER ? player_load(players, stored) : NULL;
}

static bool check_invitee(const struct command_request *request, const struct settings *settings,
                          const char *name, struct player *invitee)
{
    if (!invitee)
        return refuse(request->problem, ERROR_NOT_FOUND, "nobody here is called %s", name);
    if (settings->rated && !invitee->is_account)
        return refuse(request->problem, ERROR_DENIED,
                      "%s is a guest, and a rated game needs an account", name);
    return invitations_check(invitee, request->player, request->problem);
}

static bool open_lobby(const struct command_request *request, const struct creation *creation)
{
    struct room_options options = seating_options(request, creation->settings);
    struct player **invitees = options.invitees + first_invited_seat(creation);
    bool may_open = (!sits(creation) || seating_check_rated(request, &options.settings)) &&
                    quota_check_new_lobby(request, &options.settings) &&
                    quota_check_sitting(request);
    for (int i = 0; may_open && i < creation->invitee_count; i++) {
        invitees[i] = load_invitee(&request->server->sessions.players, &creation->invitees[i]);
        may_open =
            check_invitee(request, &options.settings, creation->invitees[i].name, invitees[i]);
    }
    may_open = may_open && (creation->invitee_count == 0 || chat_take_turn(request));
    if (may_open) {
        struct points *moves = &options.settings.moves;
        moves->items = memory_copy(creation->moves, (size_t)moves->count, sizeof *moves->items);
        room_open(&request->server->rooms, &options,
                  reply_when_done(request->session, creation->first));
    }
    for (int i = 0; i < creation->invitee_count; i++)
        player_release(invitees[i]);
    return may_open;
}

static bool find_invitees(struct command_job *job, struct database *database)
{
    struct creation *creation = (struct creation *)job;
    for (int i = 0; i < creation->invitee_count; i++)
        players_find_by_name(database, creation->invitees[i].name, &creation->invitees[i]);
    return true;
}

static void open_for_invitees(struct command_job *job)
{
    struct command_request request = seating_resume(job->session, &job->problem);
    if (!open_lobby(&request, (struct creation *)job))
        session_refuse(job->session, &job->problem);
}

/* Frees the settings. */
static struct creation *creation_new(struct settings *settings, struct lobby_request first)
{
    size_t move_bytes = (size_t)settings->moves.count * sizeof *settings->moves.items;
    struct creation *creation = memory_alloc(1, sizeof *creation + move_bytes);
    creation->job = (struct command_job){.run = find_invitees, .finish = open_for_invitees};
    creation->first = first;
    creation->settings = *settings;
    creation->settings.moves.items = creation->moves;
    for (int i = 0; i < settings->moves.count; i++)
        creation->moves[i] = settings->moves.items[i];
    settings_free(settings);
    return creation;
}

static bool run_create(const struct command_request *request)
{
    struct lobby_request seating;
    struct settings settings;
    bool takes_seat = true;
    if (!line_read_flag(request->line, "sit", &takes_seat, request->problem) ||
        !seating_read_game(request, &settings, &seating))
        return false;
    struct creation *creation = creation_new(
        &settings, takes_seat ? seating : (struct lobby_request){.kind = decide_nothing});
    bool sound = read_invitees(request, creation);
    if (sound && creation->invitee_count > 0) {
        command_job_start(&creation->job, request->session, JOB_READS);
        return true;
    }
    sound = sound && open_lobby(request, creation);
    free(creation);
    return sound;
}

const struct command COMMAND_CREATE = {
    .verb = "CREATE",
    .run = run_create,
    .access = FOR_PLAYERS,
    .keys = SETTINGS_KEYS " " DIAGRAM_KEYS " symbol sit invite",
    .usage = "[rule=" RULE_CHOICES "] [size=15] [k=5] [players=2] [first=SEAT] "
             "[opening=free]"
             " [clock=5+3] [moves=h8,i9] [symbol=X] [sit=no] [private=yes] [rated=yes]"
             " [invite=NAME,NAME] [black=h8,i9 white=a1 turn=white]",
    .help = "Open a lobby, and take seat 1.",
};
