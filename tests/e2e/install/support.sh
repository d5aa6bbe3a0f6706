# What the tests of an installed copy share. Nothing is written outside $scratch and the build.
set -euo pipefail

PROGRAMS=(fiveline fivelined fiveline-engine pbrain-fiveline)
[ ! -x "$BUILD_DIR/bin/fiveline-ssh" ] || PROGRAMS+=(fiveline-ssh)

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

assert_contains() {
    [[ $1 == *"$2"* ]] || fail "\"$2\" is not in: $1"
}

# assert_files ROOT PATH...
assert_files() {
    local path
    for path in "${@:2}"; do
        [ -s "$1/$path" ] || fail "$path is not installed"
    done
}

# Runs a command with nothing of this environment and, given a mount namespace, with the checkout
# and the build out of sight.
as_a_stranger() {
    # shellcheck disable=SC2016  # the inner shell expands them
    local hide=(unshare --map-root-user --mount sh -c
        'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && shift 2 && exec "$@"' -
        "$BUILD_DIR" "$SOURCE_DIR")
    if ! "${hide[@]}" test -d "$scratch" 2>/dev/null; then
        echo "The checkout cannot be hidden here, and stays in sight." >&2
        hide=()
    fi
    (cd "$scratch" && "${hide[@]}" env -i HOME="$scratch/home" "$@")
}

# assert_it_works PREFIX CONFIGURATION
assert_it_works() {
    local bin=$1/bin program
    for program in "${PROGRAMS[@]}"; do
        assert_files "$1" "share/bash-completion/completions/$program"
    done
    assert_files "$1" lib/systemd/system/fivelined{,-worker}.service \
        share/doc/fiveline/docs/playing.md
    [ ! -x "$bin/fiveline-ssh" ] || assert_files "$1" lib/systemd/system/fiveline-ssh.service

    assert_contains "$(echo h8 | as_a_stranger "$bin/fiveline" ai --as black)" "2. ai-4 played"
    assert_contains "$(as_a_stranger "$bin/fivelined" --config "$2" --check)" "localhost:5515"
    assert_contains "$(echo size=3 moves=a1 | as_a_stranger "$bin/fiveline-engine" solve --exact)" \
        "draw b2"
    assert_contains "$(printf 'START 15\nBEGIN\nEND\n' |
        as_a_stranger "$bin/pbrain-fiveline" --level 4)" "7,7"
}
