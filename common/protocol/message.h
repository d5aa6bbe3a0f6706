/* The lines that a server sends: events and replies. One table in message.c describes each, and
 * drives both the writer and the reader. docs/protocol.md says what they mean.
 *
 * A member that is zero or NULL stands for a key that is absent. */
#pragma once

#include "common/protocol/tournament_terms.h"
#include "common/protocol/values.h"

enum message_kind {
    MESSAGE_OK,
    MESSAGE_ERR,
    MESSAGE_WELCOME,
    MESSAGE_HERE,
    MESSAGE_BYE,
    MESSAGE_NOTICE,
    MESSAGE_TEXT,
    MESSAGE_TOLD,

    MESSAGE_LISTED,
    MESSAGE_GONE,
    MESSAGE_ENTER,
    MESSAGE_LOBBY,
    MESSAGE_SEAT,
    MESSAGE_WATCHERS,
    MESSAGE_SAID,
    MESSAGE_INVITED,

    MESSAGE_START,
    MESSAGE_TURN,
    MESSAGE_MOVE,
    MESSAGE_CHOSE,
    MESSAGE_OFFERED,
    MESSAGE_COLORS,
    MESSAGE_UNDO,
    MESSAGE_ASKED,
    MESSAGE_DECLINED,
    MESSAGE_END,
    MESSAGE_RATED,
    MESSAGE_HINT,
    MESSAGE_BAR,

    MESSAGE_JUDGED,
    MESSAGE_REVIEWED,
    MESSAGE_LINE,
    MESSAGE_ANALYSED,

    MESSAGE_TOURNAMENT,
    MESSAGE_STANDING,
    MESSAGE_PAIRED,

    MESSAGE_THREAT,
    MESSAGE_ONLINE,
    MESSAGE_RANKED,
    MESSAGE_RATING,
    MESSAGE_PLAYED,
    MESSAGE_BANNED,
    MESSAGE_VOIDED,
    MESSAGE_EXERCISE,
    MESSAGE_TRIED,

    MESSAGE_KIND_COUNT
};

struct ok_message {
    const char *name;
    const char *token;
    bool is_account;
    int64_t lobby;
    int seat;
    const char *code;
    int64_t review;
    int positions;
    int64_t analysis;
    int missed_move;
    int64_t next;
    const char *found;
    const char *address;
    int online;
    int64_t tournament;
    const char *state;
    const char *round; /* as text, since 0 is written too */
};

/* WELCOME, and HERE, the answer to a search of the LAN. */
struct server_message {
    const char *product;
    int protocol;
    int port;
    const char *id;
    const char *name;
};

/* LOBBY and LISTED. */
struct lobby_message {
    struct keyword state;
    struct announced_settings settings;
    const char *code;
    struct points stones[WHITE + 1]; /* of a diagram, by colour */
    const char *turn;                /* after the diagram */
    struct points moves;
    const char *names;
    int watchers;
    int ply;
    struct numbers ratings; /* in the order of the names; 0 for a guest or an AI */
    const char *bots;
    const char *invited;
    int64_t tournament;
    int round;
    bool is_deserted; /* a running game whose players are all away */
};

struct invited_message {
    const char *from;
    struct announced_settings settings;
    int rating;
    bool is_bot;
};

struct seat_message {
    struct keyword kind;
    const char *name;
    const char *symbol;
    int level;
    int skill;
    const char *engine;
    bool away;
    bool out;
    const char *score;
    int rating;
    bool is_bot;
    const char *invited;
};

struct watchers_message {
    int count;
    const char *names;
};

/* START and COLORS. */
struct start_message {
    int64_t game;
    struct numbers colors; /* the seat of colour 1, 2 and so on */
};

struct turn_message {
    int64_t number;
    int ply;
    struct keyword answer;
    struct zone inside;
    struct zone outside;
    struct points fouls;
    struct keyword topic;
    const char *options;
    int count;
    struct numbers clocks_ms;
    bool is_paused;
    bool is_stalled;
};

struct move_message {
    int ply;
    int color;
    struct point at;
    const char *opening_name;
};

struct chose_message {
    struct keyword topic;
    const char *option;
};

struct end_message {
    struct keyword winner;
    struct keyword reason;
    struct points line;
    struct keyword foul;
    struct numbers clocks_ms;
};

/* RATED and VOIDED. */
struct rated_message {
    const char *name; /* in VOIDED */
    int rating;
    int change;
};

struct hint_message {
    int64_t turn;
    struct point at;
    struct points win;
    struct points loss;
};

struct judged_message {
    int ply;
    int chance_percent;
    struct point best; /* a pass if there is none */
    struct points win;
    bool missed;
    bool slipped;
    struct points line;
};

struct line_message {
    int rank;
    int depth;
    int chance_percent;
    struct points moves;
};

struct bar_message {
    int64_t turn;
    int ply;
    int chance_percent;
};

struct tournament_message {
    struct keyword state;
    struct keyword system;
    int round;
    int rounds;
    int entrants;
    int running;
    int64_t wait_ms; /* for the next round */
    struct announced_settings settings;
    const char *organiser;
    const char *code;
    bool is_entered;
};

struct standing_message {
    int rank;
    const char *name;
    const char *points;
    const char *buchholz;
    const char *berger;
    const char *results;
    int rating;
    bool is_bot;
    bool is_withdrawn;
    int64_t lobby;
};

struct paired_message {
    int round;
    const char *names;
    const char *results;
    const char *was;
    int64_t game;
    int64_t lobby;
};

struct threat_message {
    struct keyword kind;
    int color;
    struct point from;
    struct point to;
    struct point next;
};

struct online_message {
    const char *name;
    bool is_account;
    bool is_playing;
    int rating;
    bool is_bot;
};

/* RANKED and RATING. */
struct rating_message {
    int64_t rank;
    const char *name;
    struct announced_rule rule;
    int rating;
    int deviation;
    int64_t games;
};

struct played_message {
    int64_t ended_unix_seconds;
    struct announced_settings settings;
    const char *names;
    struct keyword winner;
    struct keyword reason;
    int plies;
};

struct banned_message {
    const char *name;
    const char *what;
    const char *address;
    int64_t minutes; /* that are left; 0 for good */
};

struct exercise_message {
    int number;
    int count;
    struct keyword goal;
    struct keyword kind; /* this and the rest are a puzzle's */
    int plies;
    int grade;
};

struct tried_message {
    struct keyword result;
    struct points line;
};

struct message {
    enum message_kind kind;
    int64_t id;       /* after the verb: a lobby's, but a game's in a reply's row, or a review's */
    int seat;         /* whom an event of a lobby is about */
    const char *text; /* after the colon */
    union {
        struct ok_message ok;
        struct keyword error;
        struct server_message server;
        struct {
            struct keyword bye_reason;
            bool is_hosted; /* BYE: the server was a player's, who has quit */
        };
        struct lobby_message lobby;
        struct numbers own_seats; /* ENTER */
        struct seat_message occupant;
        struct watchers_message watchers;
        struct {
            const char *speaker;      /* SAID, TOLD */
            int64_t about_tournament; /* TOLD */
        };
        struct invited_message invited;
        struct start_message start;
        struct turn_message turn;
        struct move_message move;
        struct chose_message chose;
        struct points offers;
        int undone_to_ply;
        struct {
            struct keyword proposal; /* ASKED, DECLINED */
            const char *invitee;     /* DECLINED, in place of a proposal */
        };
        struct end_message end;
        struct rated_message rated;
        struct hint_message hint;
        struct judged_message judged;
        int losing_ply; /* REVIEWED */
        struct line_message line;
        struct bar_message bar;
        struct tournament_message tournament;
        struct standing_message standing;
        struct paired_message paired;
        struct threat_message threat;
        struct online_message online;
        struct rating_message rating;
        struct played_message played;
        struct banned_message banned;
        struct exercise_message exercise;
        struct tried_message tried;
    };
};

enum { MAX_MESSAGE_KEYS = 20 };

struct message_format {
    const char *verb;
    enum {
        SUBJECT_NONE,
        SUBJECT_LOBBY,
        SUBJECT_REVIEW,
        SUBJECT_ANALYSIS,
        SUBJECT_REPLY, /* it is a row of the reply that follows it */
    } subject;
    struct message_key keys[MAX_MESSAGE_KEYS]; /* in order, up to the first without a type */
    bool has_text;
};

extern const struct message_format MESSAGE_FORMATS[MESSAGE_KIND_COUNT];

static inline struct message message_error(enum error code, const char *text)
{
    return (struct message){MESSAGE_ERR, .text = text, .error = keyword_of(code)};
}

/* Appends the line, with its end. Text must be clean. */
void message_write(struct buffer *out, const struct message *message);

/* Reads a line without its end, in place, as line_parse does. False if the verb is unknown or the
 * line makes no sense without a value that it lacks. Otherwise a number that is malformed or out of
 * range reads as absent, and unknown keys are skipped. Text points into the bytes, and is never
 * NULL. The message may be freed in either case. */
bool message_parse(char *bytes, size_t length, struct message *message);

/* These two handle only the keys, each after a space, for stored formats that share them. */
void message_write_keys(struct buffer *out, const struct message *message);
bool message_read_keys(const struct line *line, const char *verb, struct message *message);

/* Frees the lists of points, which a message that was read owns. */
void message_free(struct message *message);
