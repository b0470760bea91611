#!/bin/sh
# A tool on PATH is used only if it will do. Each case puts stand-ins ahead of the real tools.
set -eu
. tests/support/make.sh
unset VERILATOR YOSYS NEXTPNR_ICE40 PKG_CONFIG
mkdir "$work/bin"

# stand_in TOOL VERSION_LINE [HELP]
stand_in() {
    cat >"$work/bin/$1" <<END
#!/bin/sh
if [ "\$1" = --help ]; then echo '${3:-}'; else echo '$2'; fi
END
    chmod +x "$work/bin/$1"
}

# expect WORDS GOAL...: what make says, or would run, holds these words.
expect() {
    words=$1
    shift
    PATH=$work/bin:$PATH make --dry-run BUILD="$work/build" "$@" >"$work/said" 2>&1 || :
    said "$words" || fail "make $*: expected \"$words\""
}

# nextpnr_ecp5 VERSION PLACERS WORDS
nextpnr_ecp5() {
    stand_in nextpnr-ecp5 "\"nextpnr-ecp5\" -- Next Generation Place and Route (Version $1)" "$2"
    expect "$3" bitstream BOARD=ulx3s-85f
    case $3 in
    *PATH*) grep -q 'yowasp-nextpnr-ecp5 --lpf' "$work/said" ;;
    *) ! grep -q yowasp "$work/said" ;;
    esac || fail "the wrong nextpnr-ecp5 is used in place of $1"
}

stand_in ecppack ''
nextpnr_ecp5 0.6-3build5 'sa, heap' 'the one on PATH is 0.6, and --placer static came with 0.7'
nextpnr_ecp5 c73d4cf6 'sa, heap' 'the one on PATH has no --placer static'
nextpnr_ecp5 nextpnr-0.7 'sa, heap, static' 'nextpnr-ecp5 --lpf'
nextpnr_ecp5 nextpnr-0.11.1-92-g5e2718b6 'sa, heap, static' 'nextpnr-ecp5 --lpf'
nextpnr_ecp5 '20241022 (9c2d96f8)' 'sa, heap, static' 'nextpnr-ecp5 --lpf'
stand_in nextpnr-ecp5 'cannot open libboost_thread.so.1.74.0'
echo 'exit 127' >>"$work/bin/nextpnr-ecp5"
expect 'from PyPI: the one on PATH does not run' bitstream BOARD=ulx3s-85f
rm "$work/bin/"*

# too_old TOOL VERSION_LINE WORDS GOAL...
too_old() {
    tool=$1
    stand_in "$1" "$2"
    shift 2
    expect "$@"
    rm "$work/bin/$tool"
}

too_old verilator 'Verilator 4.038 2020-07-11 rev v4.036' 'Verilator 4.038 is too old: 5.006' all
too_old yosys 'Yosys 0.9 (git sha1 1979e0b)' 'Yosys 0.9 is too old: 0.23' bitstream BOARD=hx8k
too_old nextpnr-ice40 'nextpnr-ice40 (Version 0.3)' 'nextpnr-ice40 0.3 is too old' bitstream BOARD=hx8k
too_old iverilog 'Icarus Verilog version 10.3 (stable)' 'Icarus Verilog 10.3 is too old' test
too_old openFPGALoader 'openFPGALoader v0.6.1' 'openFPGALoader 0.6.1 is too old' load BOARD=hx8k
too_old pkg-config 1.1.1f 'OpenSSL 1.1.1 is too old: 3.0' all
too_old pkg-config 1.4 'libftdi 1.4 is too old: 1.5' all

# An old tool stops only the goals that use it, and the variable that names another is heeded.
stand_in yosys 'Yosys 0.9'
stand_in newer-yosys 'Yosys 0.100+12'
expect libaesflow.a all
expect 'newer-yosys -q' bitstream BOARD=hx8k YOSYS=newer-yosys
echo 'ok: a tool that is too old is named, or replaced'
