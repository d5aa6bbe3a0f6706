/* Getting back in after the link is lost, with back-off, and without holding the user up. */
#pragma once

#include "client/app/app.h"

/* The timeout, shortened to when reconnect_step next has work. */
int reconnect_timeout(const struct net *net, int timeout_ms);

void reconnect_step(struct app *app);
