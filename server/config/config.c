#include "server/config/config.h"

#include <limits.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "common/base/memory.h"
#include "common/base/number.h"
#include "common/base/words.h"
#include "common/protocol/address.h"
#include "common/protocol/protocol.h"
#include "common/text/name.h"
#include "common/text/text.h"
#include "server/config/redis_url.h"

enum kind { NUMBER, FLAG, PATH, ADDRESS, NAMES, SENTENCE, REDIS_URL };

struct key {
    const char *name;
    size_t offset;
    enum kind kind;
    const char *usual;
    int min;
    int max; /* of a number, or of a sentence's characters */
};

#define KEY(member) #member, offsetof(struct config, member)
#define NETWORK_KEY(member) "limits." #member, offsetof(struct config, network.member)

enum { ANY = 1000 * 1000 * 1000 };

static const struct key KEYS[] = {
    {KEY(server.listen), ADDRESS, "localhost:5515", 0, 0},
    {KEY(server.data), PATH, "", 0, 0},
    {KEY(server.proxy_socket), PATH, "", 0, 0},
    {KEY(server.exit_when_empty), FLAG, "no", 0, 0},
    {KEY(server.greeting), SENTENCE, "", 0, MAX_CHAT_CHARACTERS},
    {NETWORK_KEY(connections), NUMBER, "20000", 0, ANY},
    {NETWORK_KEY(per_address), NUMBER, "256", 0, ANY},
    {NETWORK_KEY(arrivals_per_minute), NUMBER, "1200", 0, ANY},
    {NETWORK_KEY(hello_seconds), NUMBER, "60", 0, ANY},
    {NETWORK_KEY(line_bytes), NUMBER, "65536", MAX_NAMELESS_LINE_BYTES, MAX_LINE_BYTES},
    {NETWORK_KEY(output_kb), NUMBER, "1024", 0, ANY},
    {KEY(limits.commands_per_second), NUMBER, "200", 0, ANY},
    {KEY(limits.chat_per_minute), NUMBER, "30", 0, ANY},
    {KEY(limits.lobbies), NUMBER, "20", 0, ANY},
    {KEY(limits.all_lobbies), NUMBER, "50000", 0, ANY},
    {KEY(limits.ai_games), NUMBER, "20", 0, ANY},
    {KEY(limits.all_ai_games), NUMBER, "1000", 0, ANY},
    {KEY(limits.hints_per_minute), NUMBER, "30", 0, ANY},
    {KEY(limits.all_hints), NUMBER, "64", 0, ANY},
    {KEY(limits.guesses_per_minute), NUMBER, "10", 0, ANY},
    {KEY(limits.address_guesses_per_minute), NUMBER, "60", 0, ANY},
    {KEY(limits.password_queue), NUMBER, "64", 0, ANY},
    {KEY(limits.address_ai_games), NUMBER, "256", 0, ANY},
    {KEY(limits.address_games_mb), NUMBER, "48", 0, ANY},
    {KEY(limits.all_games_mb), NUMBER, "256", 0, ANY},
    {KEY(limits.address_buffers_mb), NUMBER, "32", 0, ANY},
    {KEY(limits.all_buffers_mb), NUMBER, "128", 0, ANY},
    {KEY(limits.address_disk_mb_per_hour), NUMBER, "48", 0, ANY},
    {KEY(limits.all_disk_mb_per_hour), NUMBER, "1024", 0, ANY},
    {KEY(limits.tournaments), NUMBER, "5", 0, ANY},
    {KEY(limits.address_tournaments), NUMBER, "20", 0, ANY},
    {KEY(limits.all_tournaments), NUMBER, "200", 0, ANY},
    {KEY(games.first_move_seconds), NUMBER, "60", 0, ANY},
    {KEY(games.away_seconds), NUMBER, "300", 0, ANY},
    {KEY(games.rated_move_seconds), NUMBER, "240", 0, ANY},
    {KEY(games.lag_ms), NUMBER, "500", 0, 10000},
    {KEY(games.idle_lobby_seconds), NUMBER, "3600", 0, ANY},
    {KEY(games.idle_game_seconds), NUMBER, "2592000", 0, ANY},
    {KEY(accounts.guest_days), NUMBER, "90", 0, ANY},
    {KEY(accounts.clear_passwords), FLAG, "no", 0, 0},
    {KEY(admin.accounts), NAMES, "", 0, 0},
    {KEY(ai.threads), NUMBER, "0", 0, 256},
    {KEY(ai.table_mb), NUMBER, "64", 1, 16384},
    {KEY(ai.move_ms), NUMBER, "2000", 1, 600000},
    {KEY(ai.pace_ms), NUMBER, "400", 0, 600000},
    {KEY(ai.redis), REDIS_URL, "", 0, 0},
    {KEY(ai.redis_timeout_ms), NUMBER, "500", 50, 60000},
    {KEY(tls.listen), ADDRESS, "", 0, 0},
    {KEY(tls.certificate), PATH, "", 0, 0},
    {KEY(tls.key), PATH, "", 0, 0},
    {KEY(discovery.enabled), FLAG, "no", 0, 0},
    {KEY(discovery.port), NUMBER, "5515", 1, UINT16_MAX},
    {KEY(discovery.name), SENTENCE, "", 0, 30},
    {KEY(metrics.listen), ADDRESS, "", 0, 0},
};

/* How the names begin of the keys that a running server follows. It reads the others once. */
static const char *const RELOADED[] = {
    "limits.",    "games.",          "accounts.",
    "admin.",     "server.greeting", "server.exit_when_empty",
    "ai.pace_ms", "tls.certificate", "tls.key",
};

static const char ENGINES_PREFIX[] = "engines.";
static const char NAME_SEPARATORS[] = ", ";

static void *field_of(const struct config *config, const struct key *key)
{
    return (char *)config + key->offset;
}

static bool is_text(const struct key *key)
{
    return key->kind != NUMBER && key->kind != FLAG;
}

static bool set_flag(bool *flag, const char *value, struct problem *problem)
{
    static const char *const FLAGS[] = {"no", "yes", "false", "true", "off", "on", "0", "1"};
    int found = words_find(FLAGS, COUNT_OF(FLAGS), value);
    if (found < 0)
        return refuse(problem, ERROR_BAD_OPTION, "must be yes or no, not \"%s\"", value);
    *flag = found % 2;
    return true;
}

/* Whether any of the listed names passes the test. */
static bool any_name(const char *names, bool (*test)(const char *name, void *context),
                     void *context)
{
    char *copy = memory_copy_text(names);
    bool found = false;
    for (char *rest = copy, *name; !found && (name = strsep(&rest, NAME_SEPARATORS));)
        found = *name && test(name, context);
    free(copy);
    return found;
}

static bool is_malformed(const char *name, void *problem)
{
    return !name_check(name, problem);
}

static bool is_same(const char *name, void *other)
{
    return name_equal(name, other);
}

static bool check_sentence(const char *text, int max_characters, struct problem *problem)
{
    const char *fault = text_fault(text, strlen(text));
    if (fault)
        return refuse(problem, ERROR_BAD_OPTION, "must not contain %s", fault);
    return text_count_characters(text) <= max_characters ||
           refuse(problem, ERROR_BAD_OPTION, "must be at most %d characters", max_characters);
}

/* Refuses what could only fail later, as a host that cannot be found. */
static bool check_address(const char *text, struct problem *problem)
{
    static const char HOST_CHARACTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_:%*";
    struct address address;
    if (!address_parse(text, DEFAULT_PORT, &address, problem))
        return false;
    if (number_parse_int(text, 1, UINT16_MAX, &address.port))
        return refuse(problem, ERROR_BAD_OPTION, "a port has a colon before it, as in :%s", text);
    const char *odd = address.host + strspn(address.host, HOST_CHARACTERS);
    return !*odd || refuse(problem, ERROR_BAD_OPTION,
                           "must be HOST:PORT in ASCII, and \"%.*s\" cannot be in it",
                           (int)text_next_character(odd, strlen(odd), &(int32_t){0}), odd);
}

static bool check_text(const struct key *key, const char *value, struct problem *problem)
{
    if (!*value || key->kind == PATH)
        return true;
    if (key->kind == ADDRESS)
        return check_address(value, problem);
    if (key->kind == SENTENCE)
        return check_sentence(value, key->max, problem);
    if (key->kind == REDIS_URL)
        return redis_url_parse(value, &(struct redis_url){0}, problem);
    return !any_name(value, is_malformed, problem);
}

static char *resolve_path(const char *path, const char *folder)
{
    const char *home = getenv("HOME");
    struct buffer resolved = {0};
    if (home && strncmp(path, "~/", 2) == 0)
        buffer_printf(&resolved, "%s%s", home, path + 1);
    else if (folder && *path && *path != '/')
        buffer_printf(&resolved, "%s/%s", folder, path);
    else
        buffer_add(&resolved, path);
    return resolved.bytes;
}

static bool set_key(struct config *config, const struct key *key, const char *value,
                    const char *folder, struct problem *problem)
{
    void *field = field_of(config, key);
    if (key->kind == FLAG)
        return set_flag(field, value, problem);
    if (key->kind == NUMBER)
        return number_parse_int(value, key->min, key->max, field) ||
               refuse(problem, ERROR_BAD_OPTION, "must be a whole number from %d to %d, not \"%s\"",
                      key->min, key->max, value);
    if (!check_text(key, value, problem))
        return false;
    char **text = field;
    free(*text);
    *text = key->kind == PATH ? resolve_path(value, folder) : memory_copy_text(value);
    return true;
}

static bool closes_its_quotes(const char *command)
{
    while ((command = strpbrk(command, "\"'"))) {
        command = strchr(command + 1, *command);
        if (!command)
            return false;
        command++;
    }
    return true;
}

static bool set_engine(struct config *config, const char *name, const char *command,
                       struct problem *problem)
{
    if (!name_check(name, problem) || strlen(name) >= AI_ENGINE_NAME_BYTES)
        return refuse(problem, ERROR_BAD_OPTION,
                      "an engine's name is 1 to %d letters, digits, _ or -",
                      AI_ENGINE_NAME_BYTES - 1);
    if (!*command)
        return refuse(problem, ERROR_BAD_OPTION, "needs the command that starts the engine");
    if (!closes_its_quotes(command))
        return refuse(problem, ERROR_BAD_OPTION, "a quote is not closed in: %s", command);
    int i = 0;
    while (i < config->engine_count && strcasecmp(config->engines[i].name, name) != 0)
        i++;
    if (i == config->engine_count)
        config->engines =
            memory_resize(config->engines, (size_t)++config->engine_count, sizeof *config->engines);
    else
        free(config->engines[i].command);
    snprintf(config->engines[i].name, AI_ENGINE_NAME_BYTES, "%s", name);
    config->engines[i].command = memory_copy_text(command);
    return true;
}

static bool set_by_name(struct config *config, const char *name, const char *value,
                        const char *folder, struct problem *problem)
{
    if (strncasecmp(name, ENGINES_PREFIX, strlen(ENGINES_PREFIX)) == 0)
        return set_engine(config, name + strlen(ENGINES_PREFIX), value, problem);
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (strcasecmp(KEYS[i].name, name) == 0)
            return set_key(config, &KEYS[i], value, folder, problem);
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        const char *dot = strrchr(name, '.');
        if (strcasecmp(strchr(KEYS[i].name, '.') + 1, dot ? dot + 1 : name) == 0)
            return refuse(problem, ERROR_BAD_OPTION, "no such key; is it %s?", KEYS[i].name);
    }
    return refuse(problem, ERROR_BAD_OPTION, "no such key; fivelined --check lists them all");
}

bool config_set(struct config *config, const char *name, const char *value, const char *folder,
                struct problem *problem)
{
    return set_by_name(config, name, value, folder, problem) ||
           refuse(problem, ERROR_BAD_OPTION, "%.80s: %s", name, problem->text);
}

void config_init(struct config *config)
{
    *config = (struct config){0};
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        set_key(config, &KEYS[i], KEYS[i].usual, NULL, &(struct problem){0});
}

void config_free(struct config *config)
{
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        if (is_text(&KEYS[i]))
            free(*(char **)field_of(config, &KEYS[i]));
    for (int i = 0; i < config->engine_count; i++)
        free(config->engines[i].command);
    free(config->engines);
}

static bool is_loopback(const char *listen)
{
    struct address address;
    return address_parse(listen, 0, &address, &(struct problem){0}) &&
           (strcmp(address.host, "localhost") == 0 || strcmp(address.host, "::1") == 0 ||
            (strncmp(address.host, "127.", 4) == 0 &&
             address.host[strspn(address.host, "0123456789.")] == '\0'));
}

bool config_check(const struct config *config, struct problem *problem)
{
    if (!*config->server.listen)
        return refuse(problem, ERROR_BAD_OPTION, "server.listen needs an address, such as :5515");
    if (*config->tls.listen && !(*config->tls.certificate && *config->tls.key))
        return refuse(problem, ERROR_BAD_OPTION, "tls.listen needs tls.certificate and tls.key");
    if (*config->metrics.listen && !is_loopback(config->metrics.listen))
        return refuse(problem, ERROR_BAD_OPTION,
                      "metrics.listen must be on loopback, such as 127.0.0.1:5517");
    return true;
}

void config_write(struct buffer *out, const struct config *config)
{
    for (int i = 0; i < COUNT_OF(KEYS); i++) {
        const void *field = field_of(config, &KEYS[i]);
        buffer_printf(out, "%s = ", KEYS[i].name);
        if (KEYS[i].kind == NUMBER)
            buffer_printf(out, "%d", *(const int *)field);
        else if (KEYS[i].kind == FLAG)
            buffer_add(out, *(const bool *)field ? "yes" : "no");
        else if (KEYS[i].kind == REDIS_URL)
            redis_url_write_masked(out, *(char *const *)field);
        else
            buffer_add(out, *(char *const *)field);
        buffer_add(out, "\n");
    }
    for (int i = 0; i < config->engine_count; i++)
        buffer_printf(out, "%s%s = %s\n", ENGINES_PREFIX, config->engines[i].name,
                      config->engines[i].command);
}

static bool is_reloaded(const struct key *key)
{
    for (int i = 0; i < COUNT_OF(RELOADED); i++)
        if (strncmp(key->name, RELOADED[i], strlen(RELOADED[i])) == 0)
            return true;
    return false;
}

static size_t field_bytes(const struct key *key)
{
    return is_text(key) ? sizeof(char *) : key->kind == FLAG ? sizeof(bool) : sizeof(int);
}

static bool have_same_value(const struct config *a, const struct config *b, const struct key *key)
{
    return is_text(key) ? strcmp(*(char **)field_of(a, key), *(char **)field_of(b, key)) == 0
                        : memcmp(field_of(a, key), field_of(b, key), field_bytes(key)) == 0;
}

static bool have_same_engines(const struct config *a, const struct config *b)
{
    bool same = a->engine_count == b->engine_count;
    for (int i = 0; same && i < a->engine_count; i++)
        same = strcmp(a->engines[i].name, b->engines[i].name) == 0 &&
               strcmp(a->engines[i].command, b->engines[i].command) == 0;
    return same;
}

void config_reload(struct config *config, struct config *fresh, struct buffer *waiting)
{
    struct config old = *config;
    for (const struct key *key = KEYS; key < KEYS + COUNT_OF(KEYS); key++) {
        if (is_reloaded(key)) {
            memcpy(field_of(config, key), field_of(fresh, key), field_bytes(key));
            memcpy(field_of(fresh, key), field_of(&old, key), field_bytes(key));
        } else if (!have_same_value(config, fresh, key)) {
            buffer_printf(waiting, "%s%s", waiting->length > 0 ? ", " : "", key->name);
        }
    }
    if (!have_same_engines(config, fresh))
        buffer_printf(waiting, "%s[engines]", waiting->length > 0 ? ", " : "");
    config_free(fresh);
}

bool config_names_admin(const struct config *config, const char *name)
{
    return any_name(config->admin.accounts, is_same, (void *)name);
}
