/* The server's settings. conf/fivelined.conf says what each one means. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"
#include "common/protocol/ai_player.h"

/* Each takes 0 for no limit. */
struct network_limits {
    int connections;
    int per_address;
    int arrivals_per_minute; /* from one address */
    int hello_seconds;
    int line_bytes;
    int output_kb;
};

/* An outside Gomocup program. */
struct ai_program {
    char name[AI_ENGINE_NAME_BYTES];
    char *command; /* a path and its arguments, split at spaces outside quotes; no shell */
};

/* All text is owned, and never NULL. */
struct config {
    struct {
        char *listen;
        char *data;
        char *proxy_socket;
        char *greeting;
        bool exit_when_empty;
    } server;
    struct network_limits network;
    struct {
        int commands_per_second;
        int chat_per_minute;
        int lobbies;
        int all_lobbies;
        int tournaments;
        int address_tournaments;
        int all_tournaments;
        int ai_games;
        int address_ai_games;
        int all_ai_games;
        int address_games_mb;
        int all_games_mb;
        int address_buffers_mb;
        int all_buffers_mb;
        int address_disk_mb_per_hour;
        int all_disk_mb_per_hour;
        int hints_per_minute;
        int all_hints;
        int guesses_per_minute;
        int address_guesses_per_minute;
        int password_queue;
    } limits;
    struct {
        int first_move_seconds;
        int away_seconds;
        int rated_move_seconds;
        int lag_ms;
        int idle_lobby_seconds;
        int idle_game_seconds;
    } games;
    struct {
        int guest_days;
        bool clear_passwords;
    } accounts;
    struct {
        char *accounts;
    } admin;
    struct {
        int threads;
        int table_mb;
        int move_ms;
        int pace_ms;
        char *redis; /* may hold a password */
        int redis_timeout_ms;
    } ai;
    struct ai_program *engines;
    int engine_count;
    struct {
        char *listen;
        char *certificate;
        char *key;
    } tls;
    struct {
        bool enabled;
        int port;
        char *name;
    } discovery;
    struct {
        char *listen;
    } metrics;
};

/* Gives every key its default. */
void config_init(struct config *config);
void config_free(struct config *config);

/* name is "section.key". A relative path is taken from `folder`, unless that is NULL. */
bool config_set(struct config *config, const char *name, const char *value, const char *folder,
                struct problem *problem);

bool config_read_file(struct config *config, const char *path, struct problem *problem);

/* Whether the keys go together. */
bool config_check(const struct config *config, struct problem *problem);

/* Takes from `fresh` the keys that a running server follows, and frees it. Any other key that
 * differs keeps its value, and is named in `waiting`. */
void config_reload(struct config *config, struct config *fresh, struct buffer *waiting);

/* Appends "section.key = value" lines, with any password masked. */
void config_write(struct buffer *out, const struct config *config);

bool config_names_admin(const struct config *config, const char *name);
