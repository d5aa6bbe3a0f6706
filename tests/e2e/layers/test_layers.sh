#!/usr/bin/env bash
# The code keeps to its layers, and scripts/layers finds each way of breaking them.
set -euo pipefail
source=$1
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

"$source/scripts/layers"

# assert_found FILE CODE FAULT: with the code added to that file, the check fails and names the fault.
assert_found() {
    local report
    rm -rf "${scratch:?}"/*
    (cd "$source" && cp -r --parents common server client scripts tests/support "$scratch")
    mkdir -p "$(dirname "$scratch/$1")"
    printf '%b\n' "$2" >>"$scratch/$1"
    if report=$("$source/scripts/layers" "$scratch") || [[ $report != *"$3"* ]]; then
        echo "FAILED: \"$3\" is not in: $report" >&2
        exit 1
    fi
}

assert_found server/lobby/lobby.c '#include "common/sys/now.h"' "server/lobby may not use common/sys"
assert_found server/lobby/lobby.c '    return time(NULL);' "server/lobby may not use system"
assert_found common/game/game.c '#include <unistd.h>' "common/game may not use system"
assert_found server/session/player.c '    room_submit(room, request);' "it calls room_submit"
assert_found client/net/link.h '#include "client/model/model.h"' "may not use client/model"
assert_found server/room/state.c '#include "server/room/room.h"' "a circle:"
assert_found client/net/link.c 'void session_ok(void)\n{\n}' "session_ok is also defined"
assert_found server/new/new.c '/* */' "its folder has no row"
assert_found scripts/layers.txt 'common/new: server/newer' "server/newer must stand above"
