#!/bin/sh
# install.sh archive FILE | clone: installs as a stranger would, deletes the sources and the build
# tree, and then uses what was installed.
set -eu

fail() {
    echo "install test: $*" >&2
    exit 1
}

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 1' INT TERM HUP
unset MAKEFLAGS MFLAGS MAKELEVEL AESFLOW_DEVICE LD_LIBRARY_PATH
source=$work/source
prefix=$work/prefix

if [ "$1" = archive ]; then
    mkdir "$source"
    tar -xzf "$2" -C "$source" --strip-components=1
elif [ -e .git ]; then
    git -c advice.detachedHead=false clone -q . "$source"
else
    echo 'install test: skipped from a clone, as this is no git checkout'
    exit 0
fi

quiet_make() {
    make -C "$source" "$@" >"$work/log" 2>&1 || { cat "$work/log" && fail "make $1 failed"; }
}

files_in() {
    (cd "$1" && find . ! -type d | sort)
}

mkdir -p "$source/build/bitstreams"
echo 'stands for a built bitstream' >"$source/build/bitstreams/icebreaker-uart.bin"
quiet_make install PREFIX="$prefix"

stage="$work/a stage's \`folder\`"
quiet_make install DESTDIR="$stage" PREFIX=/usr
[ "$(files_in "$stage/usr")" = "$(files_in "$prefix")" ] || fail 'DESTDIR changes the files'
grep -qx prefix=/usr "$stage/usr/lib/pkgconfig/aesflow.pc" || fail 'DESTDIR is in aesflow.pc'
plan=$(make -C "$source" -n install) || fail 'install has no plan'
case $plan in *' -c -o '*) fail 'install would build again' ;; esac
HOME=$work/home quiet_make install DESTDIR=\~/stage
[ -x "$work/home/stage/usr/local/bin/aesflow" ] || fail 'DESTDIR does not take ~ for the home'

"$prefix/bin/aesflow" keygen -o "$source/my.key"
quiet_make dist
packed=$(tar -tzf "$source"/build/aesflow-*.tar.gz | grep -e '/my\.key$' -e '/LICENSE$')
[ "${packed#*/}" = LICENSE ] || fail "the archive should hold LICENSE and no key, not $packed"

quiet_make clean
quiet_make uninstall DESTDIR="$stage" PREFIX=/usr
[ -z "$(files_in "$stage")" ] || fail "uninstall left $(files_in "$stage")"

awk '/^```/ { if (inside) exit; inside = $0 == "```c"; next } inside' "$source/README.md" \
    >"$work/example.c"
rm -rf "$source"
mkdir "$work/elsewhere"
cd "$work/elsewhere"

for path in "$prefix"/lib/udev/rules.d/*.rules "$prefix"/share/aesflow/rtl/aes128_stream.v \
    "$prefix"/share/aesflow/bitstreams/icebreaker-uart.bin "$prefix"/share/aesflow/fw/soc/aesflow_soc.c \
    "$prefix"/share/bash-completion/completions/aesflow; do
    [ -s "$path" ] || fail "$path is missing"
done
warnings=$(groff -man -ww -z "$prefix/share/man/man1/aesflow.1" 2>&1)
[ -z "$warnings" ] || fail "the man page: $warnings"

PATH=$prefix/bin:$PATH
head -c 100000 /dev/urandom >plain
aesflow keygen -o key
aesflow encrypt -k key -o encrypted plain
aesflow decrypt -k key -o decrypted encrypted
cmp plain decrypted

library=$prefix/lib/libaesflow.so
readelf -d "$library" | grep -q 'SONAME.*libaesflow\.so\.[0-9]' || fail 'no versioned soname'
if ldd "$library" "$prefix/bin/aesflow" | grep 'libstdc++'; then
    fail 'libstdc++ is linked'
fi
nm -D --defined-only "$library" | awk '$2 != "A" { sub(/@.*/, "", $3); print $3 }' |
    sort >exported
cat "$prefix"/include/*.h | cc -E -P -I"$prefix/include" - | grep -v '^typedef' |
    grep -o 'aesflow_[a-z0-9_]*(' | tr -d '(' | sort -u >declared
diff declared exported || fail 'the library does not export exactly what its headers declare'

export PKG_CONFIG_PATH="$prefix/lib/pkgconfig"
[ "aesflow $(pkg-config --modversion aesflow)" = "$(aesflow --version)" ] || fail 'versions differ'
[ -s "$work/example.c" ] || fail 'the README has no C example'
# shellcheck disable=SC2046 # the flags are several words
cc -o example "$work/example.c" $(pkg-config --cflags --libs aesflow)
./example </dev/null >/dev/null || fail "the README's example failed"

if [ "$1" = archive ]; then
    make -f "$prefix/share/aesflow/model.mk" model TOP=aesflow_hold NAME=hold >"$work/log" 2>&1 ||
        { cat "$work/log" && fail 'the installed make model failed'; }
    echo 'int main(void) { hold *it = hold_open(); it->in.rst = true; hold_tick(it);
        it->in.rst = false; hold_tick(it); hold_tick(it); return !it->out.s_axis_tready; }' >hold.c
    cc -include hold.h -o hold hold.c libhold.a -lm -pthread
    ./hold || fail 'the model of an installed copy does not run'
fi
echo "install test: passed from the $1"
