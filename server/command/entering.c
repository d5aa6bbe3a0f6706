/* Coming and going. */
#include "server/command/entering.h"

#include <stdio.h>

#include "common/base/memory.h"
#include "server/host/now.h"
#include "server/live/upkeep.h"
#include "server/store/bans.h"

static bool refuse_taken(const char *name, struct problem *problem)
{
    return refuse(problem, ERROR_NAME_TAKEN, "someone else is using the name %s; choose another",
                  name);
}

static bool check_name_is_free(const struct hub *hub, const char *name, int64_t for_player,
                               struct problem *problem)
{
    const struct player *holder = player_by_name(hub, name);
    return !holder || holder->id == for_player || !player_holds_name(holder) ||
           refuse_taken(name, problem);
}

static void finish_entry(struct errand *errand)
{
    const struct entry *entry = (struct entry *)errand;
    struct session *session = errand->session;
    bool is_account = entry->player.password_hash[0];
    /* Someone may have taken it while the database was busy. */
    if (!is_account &&
        !check_name_is_free(session->hub, entry->player.name, entry->player.id, &errand->problem)) {
        session_refuse(session, &errand->problem);
        return;
    }
    struct player *player = player_load(session->hub, &entry->player);
    session_become(session, player);
    session_ok_with(session, "name=%s token=%s%s", player->name, entry->token.text,
                    is_account ? " account=yes" : "");
    player_release(player);
}

struct entry *entry_new(const struct session *session, struct token token)
{
    struct entry *entry = memory_alloc(1, sizeof *entry);
    entry->errand.finish = finish_entry;
    entry->token = token;
    snprintf(entry->origin, sizeof entry->origin, "%s",
             connection_origin(session->connection)->name);
    return entry;
}

bool entry_check_welcome(struct entry *entry, struct database *database)
{
    const struct stored_player *player = &entry->player;
    struct problem *problem = &entry->errand.problem;
    bool is_account = player->password_hash[0];
    if (!is_account && players_find_account(database, player->name, &(struct stored_player){0}))
        return refuse(problem, ERROR_NAME_TAKEN,
                      "%s is an account: choose another name or, if it is yours, log in",
                      player->name);
    return !bans_keep_out(database, player->name, is_account ? "" : entry->origin,
                          now_unix_seconds()) ||
           refuse(problem, ERROR_DENIED, "you are banned from this server");
}

static bool add_guest(struct errand *errand, struct database *database)
{
    struct entry *entry = (struct entry *)errand;
    if (!entry_check_welcome(entry, database))
        return false;
    entry->player.id = players_add_guest(database, entry->player.name, now_unix_seconds());
    players_add_token(database, entry->player.id, entry->token.hash);
    return true;
}

bool command_hello(const struct call *call)
{
    if (!name_check_unreserved(call->name, call->problem))
        return false;
    if (call->player)
        return refuse(call->problem, ERROR_DENIED, "you are already here as %s",
                      call->player->name);
    if (!check_name_is_free(call->hub, call->name, NO_PLAYER, call->problem))
        return false;
    struct entry *entry = entry_new(call->session, token_make());
    snprintf(entry->player.name, NAME_BYTES, "%s", call->name);
    entry->errand.run = add_guest;
    errand_start(&entry->errand, call->session, ERRAND_WRITES);
    return true;
}

static bool find_by_token(struct errand *errand, struct database *database)
{
    struct entry *entry = (struct entry *)errand;
    if (!players_find_by_token(database, entry->token.hash, &entry->player))
        return refuse(&errand->problem, ERROR_DENIED,
                      "that token is unknown or has expired; enter with HELLO or LOGIN");
    return entry_check_welcome(entry, database);
}

/* Stored apart from the entry, so that a player can come back to a server whose disk is full. */
static void finish_resuming(struct errand *errand)
{
    upkeep_note_seen(errand->session->hub, ((struct entry *)errand)->player.id);
    finish_entry(errand);
}

bool command_resume(const struct call *call)
{
    struct entry *entry = entry_new(call->session, token_read(call->line->words[0]));
    entry->errand.run = find_by_token;
    entry->errand.finish = finish_resuming;
    errand_start(&entry->errand, call->session, ERRAND_READS);
    return true;
}

bool command_ping(const struct call *call)
{
    session_ok(call->session);
    return true;
}

bool command_quit(const struct call *call)
{
    session_dismiss(call->session, "OK\n");
    return true;
}
