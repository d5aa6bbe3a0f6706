/* Who the user is on a server: a guest, with a token kept on disk, or an account. */
#pragma once

#include "client/session/session.h"

/* From the command line, the last run or the system, in that order. */
void sign_in_choose_name(struct session *session);

/* As the wanted name, by its token if there is one. If that is taken, as name-2 and so on. */
bool sign_in(struct session *session);

/* As the same player, on a new link. */
bool sign_in_again(struct session *session);

bool sign_in_with_password(struct session *session, const char *name, const char *password);

/* "ann" for number 1, then "ann-2", cut to fit. */
void sign_in_numbered_name(char *name, const char *base, int number);
