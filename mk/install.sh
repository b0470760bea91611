#!/bin/sh
# install.sh install|uninstall: both walk one list of files. mk/install.mk sets the environment.
set -eu
umask 022

# Not every shell expands the ~ of NAME=~/folder on make's command line.
with_home() {
    case $1 in
    \~ | \~/*) printf %s "$HOME${1#?}" ;;
    *) printf %s "$1" ;;
    esac
}

action=$1
prefix=$(with_home "$INSTALL_PREFIX")
case $prefix in
/* | '') ;;
*) prefix=$PWD/$prefix ;;
esac
prefix=${prefix%/}
root=$(with_home "$INSTALL_DESTDIR")$prefix
data=share/aesflow
library=libaesflow.so.$VERSION
soname=libaesflow.so.${VERSION%%.*}

# file MODE SOURCE TARGET
file() {
    if [ "$action" = install ]; then
        install -D -m "$1" -- "$2" "$root/$3"
    else
        rm -f -- "$root/$3"
    fi
}

# link TEXT TARGET
link() {
    rm -f -- "$root/$2"
    [ "$action" != install ] || ln -s -- "$1" "$root/$2"
}

# Outside /usr the loader may not look in libdir, so programs are told where the library is.
pkg_config_file() {
    rpath="-Wl,-rpath,\${libdir} "
    [ "$prefix" != /usr ] || rpath=
    cat <<END
prefix=$(printf '%s\n' "$prefix" | sed 's/[\\ "#'\'']/\\&/g')
libdir=\${prefix}/lib
includedir=\${prefix}/include
rtldir=\${prefix}/$data/rtl

Name: aesflow
Description: AES through a Verilog pipeline, simulated or on an FPGA board
Version: $VERSION
Cflags: -I\${includedir}
Libs: -L\${libdir} $rpath-laesflow
END
}

if [ "$action" = install ] && ! { mkdir -p -- "$root/bin" && [ -w "$root/bin" ]; }; then
    echo "Cannot write there. Use sudo, or a prefix of your own: make install PREFIX=~/.local" >&2
    exit 1
fi

pc=$(mktemp)
trap 'rm -f "$pc"' EXIT
pkg_config_file >"$pc"

file 755 "$BUILD/aesflow" bin/aesflow
file 644 "$BUILD/$library" "lib/$library"
link "$library" "lib/$soname"
link "$soname" lib/libaesflow.so
file 644 "$pc" lib/pkgconfig/aesflow.pc
file 644 driver/cli/aesflow.1 share/man/man1/aesflow.1
file 644 "$BUILD/completion.bash" share/bash-completion/completions/aesflow
for path in $HEADERS; do
    file 644 "$path" "include/${path##*/}"
done
for path in $UDEV_RULE; do
    file 644 "$path" "lib/udev/rules.d/${path##*/}"
done
for path in rtl/*.v fw/soc/*.[ch]; do
    file 644 "$path" "$data/$path"
done

# What `make model` needs.
file 644 mk/user-model.mk "$data/model.mk"
for path in sim/model.[ch] sim/trace.[ch] sim/tops/* sim/verilator/*; do
    case $path in
    *.sh) file 755 "$path" "$data/$path" ;;
    *) file 644 "$path" "$data/$path" ;;
    esac
done

if [ "$action" = install ]; then
    for path in "$BUILD"/bitstreams/*.bin "$BUILD"/bitstreams/*.bit; do
        [ ! -f "$path" ] || file 644 "$path" "$data/bitstreams/${path##*/}"
    done
    printf 'Installed aesflow %s in %s\n' "$VERSION" "$root"
else
    # By pattern, as the build tree that says which were built may be gone.
    rm -f -- "$root/$data"/bitstreams/*-*.bin "$root/$data"/bitstreams/*-*.bit
    find "$root/$data" -type d -empty -delete 2>/dev/null || :
    printf 'Removed aesflow from %s\n' "$root"
fi
