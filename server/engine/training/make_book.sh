#!/usr/bin/env bash
# Prints the opening book, which belongs in server/engine/opening_book.inc.
set -euo pipefail

if [ $# -ne 1 ]; then
    echo "usage: $0 FIVELINE_ENGINE" >&2
    exit 2
fi

# The rule, the opening, how many positions, and the nodes for a search. One with offers takes 25.
while read -r rule opening count nodes; do
    "$1" openings --rule "$rule" --opening "$opening" --count "$count" --nodes "$nodes" |
        sed "s/.*/{\"$rule\", \"$opening\", \"&\"},/"
done <<'END'
freestyle swap 20 100000
standard swap 20 100000
renju swap 12 100000
caro swap 12 50000
caro5 swap 12 50000
renju rif 8 15000
renju yamaguchi 14 15000
renju soosyrv8 16 15000
END
