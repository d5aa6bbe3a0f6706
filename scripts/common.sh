# What the scripts share: installing packages, and building. Sourced from the project's root.
# shellcheck disable=SC2034  # the lists are for those scripts

BUILD_PACKAGES=(gcc libc6-dev cmake ninja-build pkg-config libevent-dev libssl-dev libncurses-dev
    libsqlite3-dev libsodium-dev libinih-dev libutf8proc-dev uthash-dev libssh-dev libseccomp-dev)
# redis-tools has the server's program too, and unlike redis-server it starts no service.
TEST_PACKAGES=(libcmocka-dev libvterm-dev libhiredis-dev redis-tools iproute2 openssl python3
    curl dpkg-dev file openssh-client)
LINT_PACKAGES=(clang-format clang-tidy shellcheck)

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# Without Debian's package manager, asks the system itself.
is_present() {
    case $1 in
    gcc | libc6-dev) command -v "${CC:-cc}" ;;
    ninja-build) command -v ninja || command -v make ;;
    iproute2) command -v ip ;;
    uthash-dev)
        echo '#include <uthash.h>' | "${CC:-cc}" -I/usr/local/include -I/opt/homebrew/include -E -
        ;;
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
    openssh-client) command -v ssh ;;
    libssh-dev | libseccomp-dev) true ;; # the rest builds without them
    libclang-rt-dev) command -v clang ;;
    dpkg-dev | file) true ;; # only a Debian package needs them
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# The same packages under the names that Homebrew and FreeBSD give them.
HOMEBREW_PACKAGES="cmake ninja pkgconf libevent openssl@3 ncurses sqlite libsodium inih utf8proc uthash
    libssh"
FREEBSD_PACKAGES="cmake ninja pkgconf libevent ncurses sqlite3 libsodium inih utf8proc uthash libssh"
# Homebrew keeps these off the usual paths, because macOS has old versions of its own.
if command -v brew >/dev/null; then
    for name in ncurses sqlite openssl@3; do
        PKG_CONFIG_PATH=$(brew --prefix)/opt/$name/lib/pkgconfig:${PKG_CONFIG_PATH:-}
    done
    export PKG_CONFIG_PATH
fi

# Tells a user without Debian's package manager how to get the given Debian packages.
name_packages() {
    echo "These are missing, by their Debian names: $*"
    # shellcheck disable=SC2086  # onto one line
    case $(uname) in
    Darwin) echo Run: xcode-select --install\; brew install $HOMEBREW_PACKAGES ;;
    FreeBSD) echo As root, run: pkg install $FREEBSD_PACKAGES ;;
    *) echo "Install your system's packages for them, then try again." ;;
    esac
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
        name_packages "${missing[@]}" >&2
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

count_cores() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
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
    cmake --build "$folder" --parallel "$(count_cores)" ${1:+--target "$@"} </dev/null
}

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
    local folder=$1
    shift
    # Most tests spend most of their time waiting.
    local at_once=$((2 * $(count_cores)))
    (cd "$folder" && ctest --output-on-failure --no-tests=error --parallel $at_once "$@")
}
