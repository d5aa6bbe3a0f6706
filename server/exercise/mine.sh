#!/usr/bin/env bash
# Prints the built-in puzzles, which belong in server/exercise/puzzles.txt.
set -euo pipefail

if [ $# -ne 1 ]; then
    echo "usage: $0 FIVELINE_ENGINE" >&2
    exit 2
fi

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

GAMES=1200 # for each rule; a game gives at most one puzzle

seed=0
for rule in freestyle renju; do
    options=(--rule "$rule" --seed "$((++seed))")
    "$1" openings "${options[@]}" --count "$((GAMES / 2))" --nodes 100 >"$work/openings"
    "$1" match level=7 level=6 "${options[@]}" --games "$GAMES" --openings "$work/openings" \
        --save "$work/$rule" >&2
    sed -n "s|^GAME .* moves=|fiveline/1 rule=$rule |p" "$work/$rule" | tr , ' ' | "$1" puzzles -
done
