#!/usr/bin/env bash
# What cmake --install leaves under a prefix is complete, and works by itself.
. "$(dirname "$0")/support.sh"

prefix="$scratch/a prefix"
# Naming the only component leaves a real installation's manifest alone.
DESTDIR='' "$CMAKE" --install "$BUILD_DIR" --prefix "$prefix" --component Unspecified >/dev/null

assert_files "$prefix/share" man/man1/{fiveline,fiveline-engine,pbrain-fiveline}.1 \
    man/man8/fivelined.8 "${PROGRAMS[@]/#/zsh/site-functions/_}"
for unit in "$prefix"/lib/systemd/system/*.service; do
    program=$(basename "${unit/-worker/}" .service)
    assert_contains "$(cat "$unit")" "ExecStart=\"$prefix/bin/$program\" --"
    if command -v systemd-analyze >/dev/null; then
        systemd-analyze verify --man=no "$unit"
    fi
done
assert_it_works "$prefix" "$prefix/share/doc/fiveline/conf/fivelined.conf"
