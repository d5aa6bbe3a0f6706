#!/usr/bin/env bash
# Each manual page and completion has the commands and options of its program's --help, no more.
. "$(dirname "$0")/support.sh"
. "$SOURCE_DIR/conf/completions/fiveline.bash"
PATH=$BUILD_DIR/bin:$PATH

help_of() {
    "$1" --help
    [ "$1" != fiveline ] || fiveline record --help
}

# The page as it reads, without the part about systemd's own commands.
page_of() {
    sed -E '/^\.SH SYSTEMD/,/^\.SH FILES/d; s/\\f.//g; s/\\-/-/g' "$SOURCE_DIR/docs/man/$1".[18]
}

zsh_completion_of() {
    cat "$SOURCE_DIR/conf/completions/_$1"
}

# What bash offers for the last of the words.
offers() {
    local COMP_WORDS=("$@") COMP_CWORD=$(($# - 1)) COMPREPLY=() function
    read -r _ _ function _ < <(complete -p "$1")
    "$function"
    printf '%s\n' "${COMPREPLY[@]}"
}

commands_offered() {
    offers "$@" '' | grep -v '^-' || true
}

options_offered() {
    local command
    offers "$1" --
    for command in $(commands_offered "$1"); do
        offers "$1" "$command" --
    done
    if [ "$1" = fiveline ]; then
        offers fiveline record convert --
    fi
}

# Every program has --help and --version, whether it says so or not.
options_in() {
    { echo --help --version && cat; } | grep -oE -- '--[a-z][a-z-]*' | sort -u
}

# assert_same WHAT EXPECTED FOUND
assert_same() {
    diff <(sort -u <<<"$2") <(sort -u <<<"$3") >&2 || fail "$1 (<) lacks or (>) adds those"
}

for program in "${PROGRAMS[@]}"; do
    options=$(help_of "$program" | options_in)
    assert_same "$program's manual page" "$options" "$(page_of "$program" | options_in)"
    assert_same "$program's bash completion" "$options" "$(options_offered "$program" | options_in)"
    assert_same "$program's zsh completion" "$options" \
        "$(zsh_completion_of "$program" | options_in)"
done

for program in fiveline fiveline-engine; do
    commands=$("$program" --help | sed -nE '/^Examples/q; s/^  ([a-z]+) .*/\1/p')
    assert_same "$program's manual page" "$commands" "$(page_of $program |
        sed -nE '/^\.SH COMMANDS/,/^\.SH OPTIONS/ { /^\.TP/ { n; s/ .*//; p } }')"
    assert_same "$program's bash completion" "$commands" "$(commands_offered $program)"
    assert_same "$program's zsh completion" "$commands" \
        "$(zsh_completion_of $program | sed -nE "s/^    '([a-z]+):.*/\1/p")"
done

# The refusal of a wrong value names the right ones.
for option in --rule --opening --preset --as; do
    values=$({ fiveline ai $option wrong 2>&1 || true; } |
        sed -E 's/.* is (.*), not .*/\1/; s/, | or /\n/g')
    assert_same "bash's $option" "$values" "$(offers fiveline ai $option '')"
    # The quoting of one entry is the same in bash, which fills in any command in it.
    entry=$(eval "echo $(zsh_completion_of fiveline | grep -oE ".$option=\[.*\)['\"]")")
    assert_same "zsh's $option" "$values" "$(sed -E 's/.*\((.*)\)$/\1/; y/ /\n/' <<<"$entry")"
    for value in $values; do
        assert_contains "$(page_of fiveline | grep -A3 -- "^$option ")" "$value"
    done
done
