/* Settings that a server can run with, but that cannot be what the operator meant. --check fails on
 * them; a server only logs them, so that an engine that has gone missing stops no other game. */
#pragma once

#include "server/config/config.h"

/* False, with the first that it finds. */
bool mistakes_check(const struct config *config, struct problem *problem);
