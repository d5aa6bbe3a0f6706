# The work of scripts/layers. Its first file is the table, and the rest are formatted C.
# A file uses another if it includes it, or calls a function that it defines.

function fault(text) {
    print text
    faults++
}

function folder_of(path) {
    sub(/\/[^\/]*$/, "", path)
    return path
}

# A source file and its header count as one.
function module_of(path) {
    sub(/\.[a-z]+$/, "", path)
    return path
}

function read_row(    folder, i, below) {
    folder = $1
    sub(/:$/, "", folder)
    for (i = 2; i <= NF; i++) {
        if ($i == "*:") {
            forbids_circles[folder] = 1
            continue
        }
        if (!($i in rows))
            fault(FILENAME ":" FNR ": " $i " must stand above " folder)
        for (below in rows)
            if (($i, below) in may_use)
                may_use[folder, below] = 1
    }
    rows[folder] = may_use[folder, folder] = 1
}

function note_use(file, used, how,    from, to) {
    from = folder_of(file)
    to = used == "system" ? used : folder_of(used)
    if ((from in rows) && !((from, to) in may_use))
        fault(file ": " from " may not use " to " (" how ")")
    if (from != to || !(from in forbids_circles))
        return
    from = module_of(file)
    to = module_of(used)
    if (from != to && !((from, to) in linked)) {
        linked[from, to] = 1
        uses[from] = uses[from] " " to
    }
}

# A file named no_*.c is linked in place of a part whose library is missing, so it repeats its names.
function note_definition(name) {
    if (FILENAME ~ /\/no_[a-z]*\.c$/)
        return
    if ((name in defined_in) && defined_in[name] != FILENAME)
        fault(FILENAME ": " name " is also defined in " defined_in[name])
    defined_in[name] = FILENAME
}

function note_calls(code) {
    gsub(/"([^"\\]|\\.)*"/, "", code)
    gsub(/\/\*([^*]|\*[^\/])*(\*\/)?|^ *\* .*|(\.|->)[a-z_0-9]+/, " ", code)
    for (; match(code, /[a-z_][a-z_0-9]*\(/); code = substr(code, RSTART + RLENGTH))
        called[FILENAME, substr(code, RSTART, RLENGTH - 1)] = 1
}

function find_circle(module, path,    next_ones, count, i) {
    if (state[module] == "open")
        fault("a circle:" substr(path, index(path " ", " " module " ")) " " module)
    if (state[module])
        return
    state[module] = "open"
    count = split(uses[module], next_ones, " ")
    for (i = 1; i <= count; i++)
        find_circle(next_ones[i], path " " module)
    state[module] = "done"
}

BEGIN {
    rows["system"] = may_use["system", "system"] = 1
    SYSTEM_HEADER = "^#include <(sys/|event2/|net|arpa/|(unistd|fcntl|poll|signal|pthread|spawn)\\.h)"
    SYSTEM_CALL = "[^a-z_.>](time|clock|clock_gettime|timespec_get|fopen|getenv)\\("
}

NR == FNR {
    if (NF > 0 && $1 !~ /^#/)
        read_row()
    next
}

FNR == 1 && FILENAME !~ /^tests/ && !(folder_of(FILENAME) in rows) {
    fault(FILENAME ": its folder has no row in the table")
}

/^#include "/ {
    split($0, parts, "\"")
    note_use(FILENAME, parts[2], "it includes " parts[2])
    next
}

$0 ~ SYSTEM_HEADER || $0 ~ SYSTEM_CALL {
    note_use(FILENAME, "system", "line " FNR)
}

# A definition begins in the first column, and its body with a brace on a line of its own.
/^[A-Za-z_].*\(/ {
    sub(/^__attribute__[^ ]*( [0-9][^ ]*)*/, "")
    heading = match($0, /[A-Za-z_0-9]+\(/) ? substr($0, RSTART, RLENGTH - 1) : ""
    is_private = /(^| )static / && FILENAME ~ /\.c$/
}

/^\{$/ {
    if (is_private)
        private[FILENAME, heading] = 1
    else if (heading != "main" && heading != "")
        note_definition(heading)
}

FILENAME ~ /\.c$/ {
    note_calls($0)
}

END {
    for (pair in called) {
        split(pair, parts, SUBSEP)
        if ((parts[2] in defined_in) && !(pair in private) && defined_in[parts[2]] !~ /^tests/)
            note_use(parts[1], defined_in[parts[2]], "it calls " parts[2])
    }
    for (pair in linked) {
        split(pair, parts, SUBSEP)
        find_circle(parts[1], "")
    }
    exit faults > 0
}
