/* Guests and accounts, and the tokens that stand for them. Only hashes of secrets come here. */
#pragma once

#include "common/text/name.h"
#include "server/store/database.h"

enum { PASSWORD_HASH_BYTES = 128, TOKENS_PER_PLAYER = 32 };

struct stored_player {
    int64_t id;
    char name[NAME_BYTES];
    char password_hash[PASSWORD_HASH_BYTES]; /* empty for a guest */
    bool is_bot;
};

bool players_find_by_id(struct database *database, int64_t id, struct stored_player *player);
bool players_find_by_token(struct database *database, const char *token_hash,
                           struct stored_player *player);
bool players_find_account(struct database *database, const char *name,
                          struct stored_player *player);

/* The account of that name, or else the guest who used it last. */
bool players_find_by_name(struct database *database, const char *name,
                          struct stored_player *player);

/* Returns the new id. */
int64_t players_add_guest(struct database *database, const char *name, int64_t unix_seconds);

/* False if an account has that player's name. */
bool players_register(struct database *database, int64_t id, const char *password_hash);

/* For good. */
void players_mark_bot(struct database *database, int64_t id);

/* Past TOKENS_PER_PLAYER, the oldest is forgotten. */
void players_add_token(struct database *database, int64_t id, const char *token_hash);
void players_forget_tokens(struct database *database, int64_t id);

/* A code lets its holder set an account's password. An account has one at most. */
void players_set_code(struct database *database, int64_t id, const char *code_hash,
                      int64_t until_unix_seconds);
bool players_has_code(struct database *database, int64_t id, const char *code_hash,
                      int64_t unix_seconds);

/* Forgets the account's tokens and its code. */
void players_change_password(struct database *database, int64_t id, const char *password_hash);

void players_note_seen(struct database *database, int64_t id, int64_t unix_seconds);

/* Their games stay, under the names that they were played with. */
void players_expire_guests(struct database *database, int64_t seen_before_unix_seconds);
