#!/usr/bin/env bash
# Makes the engine's weights from nothing, in rounds of self-play and training.
# Run it again on the same folder to carry on after a stop.
set -euo pipefail

if [ $# -lt 2 ] || [ $# -gt 3 ] || ! [[ ${3:-100} =~ ^[1-9][0-9]*$ ]]; then
    echo "usage: $0 FIVELINE_ENGINE FOLDER [PERCENT_OF_THE_GAMES]" >&2
    exit 2
fi
engine=$1
folder=$2
percent=${3:-100}

# Games, nodes a move, epochs, and how many of the latest rounds' games to learn from.
rounds=(
    "600 200 8 1"
    "1000 300 8 1"
    "1500 400 6 1"
    "3000 600 5 2"
    "5000 1000 6 2"
    "6000 1200 6 2"
    "5000 3000 5 2"
    "5000 4000 14 4"
    "10000 2000 8 3"
    "4000 2500 10 4"
    "16000 1200 4 1"
    "8000 1300 5 2"
)

mkdir -p "$folder"
"$engine" train --out "$folder/weights-0" --seed 1
games=()
for round in $(seq ${#rounds[@]}); do
    read -r count nodes epochs window <<<"${rounds[round - 1]}"
    games+=("$folder/games-$round")
    last=$folder/weights-$((round - 1))
    [ -f "$folder/weights-$round" ] && continue

    echo "round $round of ${#rounds[@]}"
    "$engine" selfplay "${games[-1]}" --weights "$last" --seed "$round" --nodes "$nodes" \
        --games $(((count * percent + 99) / 100))
    "$engine" train --from "$last" --out "$folder/unfinished" --seed "$round" --epochs "$epochs" \
        "${games[@]: -window}"
    mv "$folder/unfinished" "$folder/weights-$round"
done
echo "To use them, copy $folder/weights-${#rounds[@]} to server/engine/five/weights.inc and build."
