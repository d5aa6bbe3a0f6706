#!/usr/bin/env bash
# Makes the engine's weights in rounds of self-play and training, on two cores. The built-in weights
# play until the first training, which starts from random ones. Run it again to carry on after a stop.
set -euo pipefail
shopt -s nullglob

# Games, nodes a move, epochs, and how many of the latest rounds' games to learn from.
rounds=(
    "24000 1000 0 1"
    "26000 700 4 2"
    "40000 1000 6 3"
    "0 0 2 4"
    "25000 600 0 1"
    "58000 200 1 2"
    "107000 200 1 2"
    "86000 400 2 4"
)

if [ $# -ne 2 ]; then
    echo "usage: $0 FIVELINE_ENGINE FOLDER" >&2
    exit 2
fi
engine=$1
folder=$2

# Plays the round's games in two halves at once.
play() {
    local half halves=()
    for half in 1 2; do
        "$engine" selfplay "$folder/games-$round-$half" ${weights:+--weights "$weights"} \
            --seed "$round$half" --nodes "$nodes" --games $((count / 2)) &
        halves+=($!)
    done
    for half in "${halves[@]}"; do
        wait "$half"
    done
}

train() {
    local past games=()
    for past in $(seq $((round - window + 1)) "$round"); do
        games+=("$folder/games-$past"-[12])
    done
    "$engine" train ${weights:+--from "$weights"} --out "$folder/unfinished" --seed "$round" \
        --epochs "$epochs" "${games[@]}"
    mv "$folder/unfinished" "$folder/weights-$round"
}

trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
mkdir -p "$folder"
weights=
for round in $(seq ${#rounds[@]}); do
    read -r count nodes epochs window <<<"${rounds[round - 1]}"
    echo "round $round of ${#rounds[@]}"
    [ "$count" -eq 0 ] || play
    if [ "$epochs" -gt 0 ]; then
        [ -f "$folder/weights-$round" ] || train
        weights=$folder/weights-$round
    fi
done
echo "To use them, copy $weights to server/engine/five/weights.nnue and build."
