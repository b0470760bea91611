#!/bin/sh
# No goal reuses what other settings made.
set -eu
. tests/support/make.sh
unset CFLAGS

run() {
    make BUILD="$work/build" "$@" >"$work/said" 2>&1
}

# Every rule that runs a tool depends on that tool's settings. A dry run gives both commands and rules.
run --dry-run --trace --print-data-base MAKE=true PKG_CONFIG=true VERILATOR='true verilator' \
    YOSYS='true yosys' CFLAGS=-DUSER_FLAG MUTATE_SEED=424242 all check-all fuzz || fail 'no dry run'
awk -f tests/make/settings.awk -v folder="$work/build/settings/" -v uses='c -DUSER_FLAG
    verilator true.verilator    yosys true.yosys           icarus iverilog.-g      ice40 nextpnr-ice40.-
    ecp5 (nextpnr-ecp5|ecppack).-    lint clang-(tidy|format).-|shellcheck.-    fuzz fsanitize=fuzzer
    riscv riscv64.*gcc    mutate 424242' "$work/said"

# compiles ARGUMENT...: whether make builds one small object again.
object=$work/build/obj/driver/modes/padding.o
compiles() {
    run "$object" "$@" || fail "make $* failed"
    said '  CC  '
}
printf '#!/bin/sh\nexec cc "$@"\n' >"$work/cc"
chmod +x "$work/cc"
compiles CFLAGS=-O0 || fail 'nothing was built'
! compiles CFLAGS=-O0 || fail 'the same settings built it again'
compiles CFLAGS="-O0 -DTEXT='\"a b\"'" || fail 'other flags did not build it again'
! compiles CFLAGS="-O0 -DTEXT='\"a b\"'" || fail 'flags with quotes are not recorded as they are'
compiles CC="$work/cc" || fail 'another compiler did not build it again'
echo '# a new release' >>"$work/cc"
compiles CC="$work/cc" || fail 'a new release of the compiler did not build it again'
run --dry-run install || fail 'no plan for install'
! said "-o $object" || fail 'install does not keep what was built'
said "rm -f $work/build/settings/c" || fail 'what install must build would pass for that of the last flags'
run --dry-run install CFLAGS=-O1 || fail 'no plan for install'
said "-o $object" || fail 'install ignores the flags on its command line'
echo 'ok: no goal reuses what other settings made'
