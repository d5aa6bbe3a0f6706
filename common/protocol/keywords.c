#include "common/protocol/keywords.h"

#include "common/base/words.h"
#include "common/text/text.h"

const char *const LOBBY_STATE_NAMES[LOBBY_STATE_COUNT] = {"waiting", "playing", "over"};
const char *const SEAT_KIND_NAMES[SEAT_KIND_COUNT] = {"empty", "human", "ai"};
const char *const PROPOSAL_NAMES[PROPOSAL_COUNT] = {"draw", "undo", "rematch"};
const char *const BYE_REASON_NAMES[BYE_REASON_COUNT] = {"replaced", "kicked", "slow", "shutdown"};
const char *const ANSWER_NAMES[ANSWER_COUNT] = {"move", "choose", "offer"};
const char *const TOPIC_NAMES[TOPIC_COUNT] = {NULL, "swap", "count", "fifth"};
const char *const WINNER_NAMES[MAX_PLAYERS + 1] = {"none", "1", "2", "3", "4", "5", "6", "7", "8"};

void keyword_keep_unknown(char label[LABEL_BYTES], const struct keyword *keyword)
{
    text_copy(label, LABEL_BYTES, keyword_is_known(keyword) ? "" : keyword->text);
}

struct keyword keyword_parse(const char *text, const char *const *names, int count)
{
    struct keyword keyword = {.index = words_find(names, count, text)};
    text_copy(keyword.text, sizeof keyword.text, text);
    return keyword;
}
