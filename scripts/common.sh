# What the scripts share: installing packages, and building. Sourced from the project's root.
# shellcheck disable=SC2034  # the lists are for those scripts

BUILD_PACKAGES=(gcc libc6-dev cmake ninja-build pkg-config libevent-dev libssl-dev libncurses-dev
    libsqlite3-dev libsodium-dev libinih-dev libutf8proc-dev uthash-dev)
# redis-tools has the server's program too, and unlike redis-server it starts no service.
TEST_PACKAGES=(libcmocka-dev libvterm-dev libhiredis-dev redis-tools iproute2 openssl python3
    curl dpkg-dev file)

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# Without Debian's package manager, asks the system itself.
is_present() {
    case $1 in
    gcc | libc6-dev) command -v "${CC:-cc}" ;;
    ninja-build) command -v ninja || command -v make ;;
    iproute2) command -v ip ;;
    uthash-dev) echo '#include <uthash.h>' | "${CC:-cc}" -E - ;;
    libevent-dev) pkg-config libevent ;;
    libssl-dev) pkg-config openssl ;;
    libncurses-dev) pkg-config ncursesw ;;
    libsqlite3-dev) pkg-config sqlite3 ;;
    libsodium-dev) pkg-config libsodium ;;
    libinih-dev) pkg-config inih ;;
    libutf8proc-dev) pkg-config libutf8proc ;;
    libcmocka-dev) pkg-config cmocka ;;
    libvterm-dev) pkg-config vterm ;;
    libhiredis-dev) pkg-config hiredis ;;
    redis-tools) command -v redis-server || command -v redis-check-rdb ;;
    libclang-rt-dev) command -v clang ;;
    dpkg-dev | file) true ;; # only a Debian package needs them
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# Installs those of the given Debian packages that are missing, or names them and fails.
need_packages() {
    local check=is_present missing=() package sudo=()
    command -v apt-get >/dev/null && check=is_installed
    for package; do
        $check "$package" || missing+=("$package")
    done
    [ ${#missing[@]} -eq 0 ] && return

    if [ $check = is_present ]; then
        echo "Install your system's packages for these Debian ones, then try again: ${missing[*]}" >&2
        return 1
    fi
    if [ "$(id -u)" -ne 0 ]; then
        sudo=(sudo)
        if ! command -v sudo >/dev/null; then
            echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
            return 1
        fi
    fi
    echo "Installing${sudo:+ with sudo}: ${missing[*]}" >&2
    # Standard input and output belong to the game, which may be on a pipe.
    {
        "${sudo[@]}" apt-get update -qq || echo "Trying with the package lists at hand."
        "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install -qq --no-install-recommends "${missing[@]}"
    } </dev/null >&2
}

# configure FOLDER [CMAKE OPTION...]
configure() {
    local generator="Unix Makefiles"
    command -v ninja >/dev/null && generator=Ninja
    CMAKE_GENERATOR=$generator cmake -S . -B "$@" --log-level=WARNING >/dev/null
}

# build FOLDER [TARGET...]
build() {
    local folder=$1
    shift
    cmake --build "$folder" --parallel "$(nproc)" ${1:+--target "$@"} </dev/null
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
    local folder=$1
    shift
    (cd "$folder" && ctest --output-on-failure --no-tests=error --parallel "$(nproc)" "$@")
}
