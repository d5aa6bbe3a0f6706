#!/usr/bin/env bash
# Improves the engine's weights in rounds of self-play and training. It starts from the built-in
# ones, and runs the rounds that are listed after theirs. Run it again to carry on after a stop.
set -euo pipefail

# Games, nodes a move, epochs, and how many of the latest rounds' games to learn from.
# The weights that round 1 started from are not kept, nor are the rounds that made them.
rounds=(
    "1362 1500 0 1"
    "9311 700 2 2"
    "7000 700 1 3"
)
built_in_round=3

if [ $# -ne 2 ]; then
    echo "usage: $0 FIVELINE_ENGINE FOLDER" >&2
    exit 2
fi
engine=$1
folder=$2
built_in=$(dirname "$0")/../five/weights.nnue
if [ $built_in_round -eq ${#rounds[@]} ]; then
    echo "The built-in weights are those of the last round. Add rounds to $0." >&2
    exit 1
fi

mkdir -p "$folder"
cp "$built_in" "$folder/weights-$built_in_round"
for round in $(seq $((built_in_round + 1)) ${#rounds[@]}); do
    [ -f "$folder/weights-$round" ] && continue
    read -r count nodes epochs window <<<"${rounds[round - 1]}"
    last=$folder/weights-$((round - 1))
    echo "round $round of ${#rounds[@]}"
    "$engine" selfplay "$folder/games-$round" --weights "$last" --seed "$round" --nodes "$nodes" \
        --games "$count"

    # The games behind the built-in weights are there only if they were played in this folder.
    games=()
    for past in $(seq $((round - window + 1)) "$round"); do
        if [ -f "$folder/games-$past" ]; then
            games+=("$folder/games-$past")
        fi
    done
    cp "$last" "$folder/unfinished"
    if [ "$epochs" -gt 0 ]; then
        "$engine" train --from "$last" --out "$folder/unfinished" --seed "$round" \
            --epochs "$epochs" "${games[@]}"
    fi
    mv "$folder/unfinished" "$folder/weights-$round"
done
echo "To use them, copy $folder/weights-${#rounds[@]} to $built_in, raise built_in_round and build."
