#!/bin/sh
# compile.sh: turns Verilog into objects that C can link. CC, CXX, LD, OBJCOPY and VERILATOR name the tools.
#
#   compile.sh runtime OBJECT                         Verilator's runtime
#   compile.sh design NAME.o TOP OPTIMISATION ARG...  a design, as the model_type NAME of sim/model.h.
#                                                     OPTIMISATION is for C++, and each ARG for Verilator
#   compile.sh seal OBJECT ROOT GLOBAL PART...        one object that needs no C++ library, with all of
#                                                     the parts that the symbol ROOT reaches. Only the
#                                                     symbols that match a glob of GLOBAL stay global
set -euf
here=${0%/*}
verilator=${VERILATOR:-verilator}
include=$("$verilator" --getenv VERILATOR_ROOT)/include
cxx="${CXX:-g++} -std=gnu++17 -w -fPIC -fvisibility=hidden -ffunction-sections -fdata-sections
    -I$include -I$include/vltstd"

runtime() {
    # shellcheck disable=SC2086 # a command and its flags
    "$here/patches.sh" runtime "$1" "$include" $cxx -O0
}

design() {
    object=$1 top=$2 optimisation=$3
    shift 3
    folder=${object%.o}
    name=${folder##*/}
    rm -rf "$folder"

    # Warnings are the business of `make lint`.
    "$verilator" --cc --lib-create "$name" --prefix "V$name" --top-module "$top" -Mdir "$folder" \
        -O3 -fno-table --x-assign fast -Wno-fatal -Wno-lint -Wno-style "$@" >/dev/null

    # The files are compiled as one, because Verilator's headers take most of the time of a small one.
    "$here/patches.sh" model "$folder" "$name"
    # shellcheck disable=SC2086 # flags
    $cxx $optimisation -c -o "$folder/all.o" "$folder/all.cc"
    ${CC:-cc} -std=c11 -fPIC -DMODEL="$name" -DMODEL_PROTOTYPES='"prototypes.h"' -I"$here/.." -I"$folder" \
        -c -o "$folder/entry_points.o" "$here/entry_points.c"
    ${LD:-ld} -r -o "$object" "$folder/all.o" "$folder/entry_points.o"
}

# A program may then bring its own copies of Verilator's runtime and of libstdc++, in any version.
seal() {
    object=$1 root=$2 global=$3
    shift 3
    # shellcheck disable=SC2086 # a command and its flags
    "$here/patches.sh" library "$object" ${CXX:-g++} -r -nostdlib "$@" -l:libstdc++.a \
        -Wl,--force-group-allocation,--gc-sections,--undefined="$root"

    # objcopy cannot localise a unique symbol, so those are weakened first.
    ${OBJCOPY:-objcopy} --wildcard --weaken-symbol='_Z*' "$object"
    # shellcheck disable=SC2046,SC2086 # each glob becomes an option
    ${OBJCOPY:-objcopy} --wildcard $(printf ' --keep-global-symbol=%s' $global) --strip-unneeded "$object"
}

case ${1:-} in
runtime | design | seal) "$@" ;;
*) echo 'usage: compile.sh runtime|design|seal ...' >&2 && exit 2 ;;
esac
