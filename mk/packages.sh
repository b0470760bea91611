#!/bin/sh
# packages.sh missing PACKAGE...   prints those of the Debian packages that this system lacks
# packages.sh install PACKAGE...   names them, then installs them (DEPS=yes|no answers in advance)
set -eu

has() {
    command -v "$1" >/dev/null 2>&1
}

has_module() {
    "${PKG_CONFIG:-pkg-config}" --exists "$1" 2>/dev/null
}

# Looks for what a package provides, so that a tool from elsewhere counts on any system.
present() {
    case $1 in
    gcc) compiler=${CC:-cc} && has "${compiler%% *}" ;;
    g++) compiler=${CXX:-g++} && has "${compiler%% *}" ;;
    libc6-dev) [ -e /usr/include/stdio.h ] || ! has dpkg-query ;;
    pkg-config) has "${PKG_CONFIG:-pkg-config}" ;;
    libssl-dev) has_module libcrypto ;;
    libcmocka-dev) has_module cmocka ;;
    libftdi1-dev) has_module libftdi1 ;;
    libusb-1.0-0-dev) has_module libusb-1.0 ;;
    zlib1g-dev) has_module zlib ;;
    ocl-icd-opencl-dev) has_module OpenCL ;;
    fpga-icestorm) has icepack ;;
    gcc-riscv64-unknown-elf) has "${RISCV_PREFIX:-riscv64-unknown-elf-}gcc" ;;
    openfpgaloader) has openFPGALoader ;;
    usbutils) has lsusb ;;
    python3-venv) python3 -c 'import ensurepip, venv' 2>/dev/null ;;
    groff-base) has groff ;;
    acl) has setfacl ;;
    attr) has setfattr ;;
    e2fsprogs) has chattr ;;
    time) [ -x /usr/bin/time ] ;;
    *) has "$1" || installed "$1" ;;
    esac
}

# Without dpkg, a package of libraries or data cannot be looked up by its Debian name.
installed() {
    if has dpkg-query; then
        [ "$(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null)" = installed ]
    else
        case $1 in lib* | *-icd | *-dev | *-headers | *-chipdb) ;; *) return 1 ;; esac
    fi
}

stop() {
    echo "$*" >&2
    exit 1
}

agreed() {
    [ "${DEPS:-}" = yes ] && return
    [ -t 0 ] || stop "There is no terminal to ask on. Run make again with DEPS=yes, or: $1"
    printf 'Install them with sudo apt-get? [y/N] ' >&2
    read -r answer || answer=
    case $answer in y | Y | yes | Yes) ;; *) return 1 ;; esac
}

install() {
    echo "Missing packages: $*" >&2
    case ${DEPS:-} in '' | yes | no) ;; *) stop 'DEPS must be yes or no.' ;; esac
    has apt-get || stop 'These are Debian names. Install what your system has for them.'
    by_hand="sudo apt-get install $*"
    [ "${DEPS:-}" != no ] || stop "To install them: $by_hand"
    as_root=
    if [ "$(id -u)" != 0 ]; then
        has sudo || stop "There is no sudo here. As root, run: apt-get install $*"
        agreed "$by_hand" || stop "To install them: $by_hand"
        as_root=sudo
    fi
    # One unreachable third-party source must not stop an installation that can succeed.
    $as_root apt-get -qq update || echo 'apt-get update failed; trying the old lists.' >&2
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y -o Dpkg::Use-Pty=0 \
        -o DPkg::Lock::Timeout=120 --no-install-recommends install "$@" </dev/null
}

action=${1:-}
[ $# -eq 0 ] || shift
case $action in
missing) for package; do present "$package" || echo "$package"; done ;;
install) install "$@" ;;
*) stop 'usage: packages.sh missing|install PACKAGE...' ;;
esac
