#include "server/command/secrets.h"

#include <ctype.h>
#include <sodium.h>
#include <stdio.h>

#include "server/runtime/now.h"

/* Nothing that is easily taken for something else: no 0 or o, no 1, i or l. */
static const char CODE_ALPHABET[] = "23456789abcdefghjkmnpqrstuvwxyz";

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

void code_make(char code[CODE_LENGTH + 1])
{
    for (int i = 0; i < CODE_LENGTH; i++)
        code[i] = CODE_ALPHABET[randombytes_uniform(sizeof CODE_ALPHABET - 1)];
    code[CODE_LENGTH] = '\0';
}

bool code_matches(const char *code, const char *typed)
{
    char plain[CODE_LENGTH + 1] = {0};
    for (int length = 0; typed && *typed && length <= CODE_LENGTH; typed++)
        if (*typed != '-')
            plain[length++] = (char)tolower((unsigned char)*typed);
    return sodium_memcmp(plain, code, sizeof plain) == 0;
}

static struct rate connection_rate(const struct session *session)
{
    return (struct rate){session->server->config->limits.guesses_per_minute, MINUTE_MS};
}

static struct rate address_rate(const struct session *session)
{
    return (struct rate){session->server->config->limits.address_guesses_per_minute, MINUTE_MS};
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
