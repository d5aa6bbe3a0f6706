#include "server/command/secrets.h"

#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>

#include "common/sys/now.h"
#include "server/room/code.h"
#include "server/room/members.h"

struct token token_read(const char *text)
{
    struct token token;
    unsigned char digest[TOKEN_HASH_BYTES / 2];
    snprintf(token.text, sizeof token.text, "%s", text);
    crypto_generichash(digest, sizeof digest, (const unsigned char *)text, strlen(text), NULL, 0);
    sodium_bin2hex(token.hash, sizeof token.hash, digest, sizeof digest);
    return token;
}

struct token token_make(void)
{
    unsigned char secret[TOKEN_BYTES / 2];
    char text[TOKEN_BYTES];
    randombytes_buf(secret, sizeof secret);
    return token_read(sodium_bin2hex(text, sizeof text, secret, sizeof secret));
}

static struct rate connection_rate(const struct session *session)
{
    return (struct rate){session->sessions->config->limits.guesses_per_minute, MINUTE_MS};
}

static struct rate address_rate(const struct session *session)
{
    return (struct rate){session->sessions->config->limits.address_guesses_per_minute, MINUTE_MS};
}

bool guess_begin(struct session *session, struct problem *problem)
{
    int64_t now = now_ms();
    struct rate_limit *of_address = &connection_peer(session->connection)->guesses;
    if (rate_limit_has_room(of_address, address_rate(session), now) &&
        rate_limit_take(&session->guesses, connection_rate(session), now))
        return rate_limit_take(of_address, address_rate(session), now);
    return refuse(problem, ERROR_LIMIT, "too many wrong codes or passwords; wait a minute");
}

void guess_was_right(struct session *session)
{
    rate_limit_give_back(&session->guesses, connection_rate(session));
    if (session->connection)
        rate_limit_give_back(&connection_peer(session->connection)->guesses, address_rate(session));
}

struct room *request_find_visible_room(const struct command_request *request)
{
    struct room *room = room_find(&request->server->rooms, request->id, request->problem);
    if (!room || !room->lobby.settings.is_private || members_find(room, request->player) ||
        lobby_seats_reserved_for(&room->lobby, request->player->id))
        return room;
    const char *typed = line_value(request->line, "code");
    if (typed && !guess_begin(request->session, request->problem))
        return NULL;
    if (code_matches(room->lobby.code, typed)) {
        guess_was_right(request->session);
        return room;
    }
    problem_describe(request->problem, ERROR_DENIED, "lobby %" PRId64 " is private, and %s",
                     request->id, typed ? "that is not its code" : "needs its code");
    return NULL;
}
