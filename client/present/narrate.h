/* A sentence for each event that a person would want to hear of. */
#pragma once

#include "client/model/lobby.h"

enum note_kind {
    NOTE_PLAY,     /* what the board or the status line shows anyway */
    NOTE_NEWS,     /* what happened around the game */
    NOTE_CHAT,     /* "name: text" */
    NOTE_TOLD,     /* the same, to or from one person, whatever is on show */
    NOTE_ANSWER,   /* the result of what the user just did */
    NOTE_ERROR,    /* why it could not be done */
    NOTE_PROGRESS, /* what the client is busy with; to be shown at once */
    NOTE_ALARM,    /* news that must not be missed, so it rings */
    NOTE_CALL,     /* the same, with another board on show: what was being typed is void */
};

/* The lobby has already taken the event in; before is its seats as they were.
 * Appends nothing if there is nothing to say. */
enum note_kind narrate(struct buffer *out, const struct lobby *lobby, const struct message *event,
                       const struct seat *before);
