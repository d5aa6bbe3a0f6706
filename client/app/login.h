/* Who the user is on a server: a guest, with a token kept on disk, or an account. */
#pragma once

#include "client/app/app.h"

/* From the command line, the last run or the system, in that order. */
void login_choose_name(struct app *app);

/* As the wanted name, by its token if there is one. If that is taken, as name-2 and so on. */
bool login_begin(struct app *app);

/* As the same player, on a new link. */
bool login_resume(struct app *app);

bool login_with_password(struct app *app, const char *name, const char *password);

/* "ann" for number 1, then "ann-2", cut to fit. */
void login_numbered_name(char *name, const char *base, int number);
