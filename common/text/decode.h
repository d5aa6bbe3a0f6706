/* The one place where bytes become text. */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"

/* How some bytes were read. */
struct decoding {
    const char *encoding; /* the caller's name, or a constant */
    bool is_guess;        /* they could well be in another encoding, so tell the user */
    bool is_wide;         /* taken for UTF-16 or UTF-32, whose lines cannot be split as bytes */
    size_t mark_length;   /* of the byte-order mark of UTF-8 that they start with, or 0 */
};

/* Appends the bytes as UTF-8, without a byte-order mark. The result is not yet clean.
 *
 * The encoding's name goes to iconv as it is. False, with nothing appended, if iconv does not know
 * it or the bytes are not in it.
 *
 * Without a name it guesses, as version 0.1 did, and is always true: UTF-16 or UTF-32, valid UTF-8,
 * GBK, Windows-1252, or else the bytes unchanged. The guess is kept so that files read as before.
 * Do not add to it: short texts fit too many encodings. */
bool text_decode(struct buffer *out, const char *bytes, size_t length, const char *encoding,
                 struct decoding *decoding, struct problem *problem);

/* Whether text_decode knows that name. */
bool text_check_encoding(const char *encoding, struct problem *problem);
