/* The numbers that both ends of a connection agree on. docs/protocol.md is the reference. */
#pragma once

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 5515,
    DEFAULT_TLS_PORT = 5516,
    MAX_LINE_BYTES = 64 * 1024, /* not counting the line's end */
    MAX_NAMELESS_LINE_BYTES = 1024,
    MAX_CHAT_CHARACTERS = 400,
    MIN_LEVEL = 1,
    DEFAULT_LEVEL = 4,
    MAX_LEVEL = 10,
    MIN_SKILL = 1,
    MAX_SKILL = 25,
    MAX_EXACT = 16,
    DISCOVERY_QUESTION_BYTES = 256, /* padded, since an answer is never longer than its question */
};

#define PRODUCT_NAME "fiveline"
#define AI_SKILL_PREFIX "ai-skill" /* and the number: the name of an AI of the ladder */
#define BANNED_SENTENCE "you are banned from this server" /* how that refusal begins */
#define DISCOVERY_QUESTION "FIND " PRODUCT_NAME
