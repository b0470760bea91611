#!/bin/sh
# encrypt.sh BUILD BOARD KEY_BITS MODEL [spoiled]: has the real driver encrypt 1 KiB through a
# gate-level model on the virtual board, in ECB (data goes to the board) and in CTR (the board counts),
# and compares each result with openssl's. With `spoiled`, the driver must refuse the board instead.
set -eu
build=$1 board=$2 bits=$3 model=$4
work=${model%.so}.run
key=$(echo 000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f | head -c $((bits / 4)))
iv=f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff

fail() {
    echo "FAILED: $model: $*" >&2
    exit 1
}

on_board() {
    "$build/virtual-board" "$board:uart" --bitstream "$model" --limit 5 -- \
        "$build/aesflow" encrypt -d "$board:uart" -K "$key" "$@" "$work/plain"
}

mkdir -p "$work"
head -c 1024 /dev/zero | openssl enc -aes-128-ctr -K "$iv" -iv "$iv" > "$work/plain"

if [ "${5:-}" = spoiled ]; then
    status=0
    on_board -m ecb --no-pad > "$work/ecb" 2> "$work/message" || status=$?
    if [ "$status" != 1 ] || [ -s "$work/ecb" ] || ! grep -q known-answer "$work/message"; then
        cat "$work/message" >&2
        fail "the driver did not refuse a spoiled bitstream (exit status $status)"
    fi
    echo "$board: a spoiled bitstream is refused: $(head -n 1 "$work/message")"
    exit
fi

on_board -m ecb --no-pad > "$work/ecb" || fail 'the driver gave up in ECB'
openssl enc "-aes-$bits-ecb" -K "$key" -nopad -in "$work/plain" | cmp - "$work/ecb" ||
    fail 'ECB differs from openssl'
on_board -m ctr --iv "$iv" > "$work/ctr" || fail 'the driver gave up in CTR'
openssl enc "-aes-$bits-ctr" -K "$key" -iv "$iv" -in "$work/plain" | cmp - "$work/ctr" ||
    fail 'CTR differs from openssl'
echo "${model##*/}: 1 KiB through the gates equals openssl at $bits bits, in ECB and in CTR"
