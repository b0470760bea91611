#!/bin/sh
# KEY_BITS=, INVERSE= and FAST= reach every board's synthesis and load, each build has files of its own,
# and what cannot be built is refused before anything runs.
set -eu
. tests/support/make.sh

plan() {
    make --dry-run BUILD="$work/build" "$@" >"$work/said" 2>&1
}

has() {
    said "$1" || fail "expected \"$1\""
}

# refused WORDS ARGUMENT...
refused() {
    words=$1
    shift
    if plan "$@" || grep -q SYNTH "$work/said"; then fail "make $* was not refused"; fi
    has "$words"
}

plan load BOARD=ulx3s-12f LINK=fifo KEY_BITS=192 INVERSE=yes || fail 'no plan'
has '-chparam KEY_BITS 192 -chparam INVERSE 1'
has '-chparam WIDTH 32 '
has "--bits 192 --inverse \"\$AESFLOW_LOAD_DEVICE\" $work/build/bitstreams/ulx3s-12f-fifo-192-inverse.bit"
plan load BOARD=hx8k KEY_BITS=128 INVERSE=no || fail 'no plan'
has '-chparam KEY_BITS 128 -chparam INVERSE 0'
has "--bits 128 \"\$AESFLOW_LOAD_DEVICE\" $work/build/bitstreams/hx8k-uart.bin"

plan load BOARD=ecp5-evn FAST=yes || fail 'no plan'
has '-chparam TABLE_ROUNDS 0 '
has '-chparam FAST_HZ 300000000'
has "--fast \"\$AESFLOW_LOAD_DEVICE\" $work/build/bitstreams/ecp5-evn-jtag-fast.bit"
# One PLL ties the system clock to the cipher's, and the baud rate to that.
plan bitstream BOARD=icebreaker FAST=yes MHZ=60 || fail 'no plan'
has '-chparam CLK_HZ 30000000'
has '-chparam BAUD 6000000 -chparam FAST_HZ 60000000'
refused 'at 60 MHz, set BAUD to one of: 6000000' bitstream BOARD=icebreaker FAST=yes MHZ=60 BAUD=12000000
refused 'set MHZ to one of: 72 60 48' bitstream BOARD=icebreaker FAST=yes MHZ=73
refused 'MHZ is for FAST=yes only' bitstream BOARD=icebreaker MHZ=60
refused 'Set FAST to yes or no' bitstream BOARD=hx8k FAST=1
for baud in 115200=115200 3=3000000 3M=3000000 3000000=3000000; do
    plan bitstream BOARD=hx8k BAUD="${baud%=*}" || fail 'no plan'
    has "-chparam BAUD ${baud#*=}"
done

refused 'ecp5-evn has no build for KEY_BITS=256 FAST=yes' bitstream BOARD=ecp5-evn KEY_BITS=256 FAST=yes

refused 'as in PORT=/dev/ttyACM0' load BOARD=colorlight-i5
refused 'as in PORT=/dev/ttyACM0' load BOARD=colorlight-i5 PORT=
refused 'PORT is a path' load BOARD=colorlight-i5 PORT=ttyACM0
refused 'PORT is for LINK=uart only' load BOARD=ecp5-evn PORT=/dev/ttyUSB1
refused 'Leave out PORT for upduino' load BOARD=upduino FLASH=yes PORT=/dev/ttyUSB0
refused 'openFPGALoader cannot load icesugar' load BOARD=icesugar PORT=/dev/ttyACM0
plan first-report BOARD=icesugar PORT=/dev/ttyACM0 || fail 'no plan'
has ' bitstream >'
# shellcheck disable=SC2016 # it is make that must not expand this
plan load BOARD=colorlight-i5 'PORT=/dev/$(error expanded);x' || fail 'no plan'
if grep -q 'expanded' "$work/said"; then fail 'PORT reached make or the shell'; fi

for bits in 512 64 '128 256' % 256-inverse; do
    refused 'Set KEY_BITS to 128, 192 or 256' bitstream BOARD=ecp5-evn "KEY_BITS=$bits"
done
refused 'Set INVERSE to yes or no' load BOARD=ecp5-evn INVERSE=1
refused 'icebreaker has no room for INVERSE=yes' bitstream BOARD=icebreaker INVERSE=yes
refused 'hx8k has no room for KEY_BITS=256 INVERSE=yes' load BOARD=hx8k KEY_BITS=256 INVERSE=yes
has "'KEY_BITS=192' 'KEY_BITS=256'"
refused 'builds every board, link and option' bitstreams KEY_BITS=256

plan bitstreams || fail 'no plan'
for board in icebreaker hx8k; do
    for options in '' -192 -256; do has "/$board-spi$options.bin"; done
done
for board in ulx3s-12f-uart ulx3s-25f-uart ulx3s-45f-uart ulx3s-85f-uart ecpix5-45f-jtag \
    ecpix5-85f-jtag ecp5-evn-jtag; do
    for options in '' -192 -256 -inverse -192-inverse -256-inverse; do has "/$board$options.bit"; done
done

# Boards may share a netlist, but only if they ask for the same one.
grep -e '--json' "$work/said" | sed 's/.*--json \([^ ]*\).*--log \([^ ]*\).*/\1 \2/' >"$work/routes"
[ "$(wc -l <"$work/routes")" -ge 96 ] || fail 'some routes were not found'
while read -r netlist log; do
    bits=$(echo "$log" | sed -nE 's/.*-(192|256)[-/].*/\1/p')
    case $log in *-inverse*) inverse=1 ;; *) inverse=0 ;; esac
    grep -F "write_json $netlist" "$work/said" |
        grep -qF -- "-chparam KEY_BITS ${bits:-128} -chparam INVERSE $inverse" ||
        fail "$log is routed from $netlist, which has other options"
done <"$work/routes"
echo 'ok: each option has a build of its own'
