#!/usr/bin/env bash
# The Debian package is complete, names the libraries that it needs, and works once unpacked.
. "$(dirname "$0")/support.sh"

if ! command -v dpkg-shlibdeps >/dev/null; then
    echo "A Debian package cannot be made here."
    exit 77
fi

"$CPACK" --config "$BUILD_DIR/CPackConfig.cmake" -B "$scratch" >/dev/null
package=$(echo "$scratch"/fiveline_*.deb)
root=$scratch/root
dpkg-deb --raw-extract "$package" "$root"

depends=$(dpkg-deb --field "$package" Depends)
for library in libc6 libevent libinih libncursesw libsodium libsqlite3 libssl libutf8proc; do
    assert_contains "$depends" $library
done
if grep -q libhiredis "$root/usr/bin/fivelined"; then
    assert_contains "$depends" libhiredis
fi
if [[ ${PROGRAMS[*]} == *fiveline-ssh* ]]; then
    assert_contains "$depends" libssh
    assert_files "$root/usr/share" man/man8/fiveline-ssh.8.gz
fi

assert_files "$root/usr/share" man/man1/{fiveline,fiveline-engine,pbrain-fiveline}.1.gz \
    man/man8/fivelined.8.gz "${PROGRAMS[@]/#/zsh/vendor-completions/_}" doc/fiveline/copyright
assert_contains "$(cat "$root/usr/lib/systemd/system/fivelined.service")" "ExecStart=/usr/bin/fivelined "
assert_it_works "$root/usr" "$root$(cat "$root/DEBIAN/conffiles")"
