#!/bin/sh
# c_examples.sh BUILD: the programs in examples/ do what they say.
set -eu
unset AESFLOW_DEVICE
examples=$1/examples

block=$("$examples/one_block")
if [ "$block" != 0e80 ]; then
    echo "one_block printed '$block'" >&2
    exit 1
fi

half='\001\002\003\004\005\006\007\010\201\202\203\204\205\206\207\210'
for key in "$half" "$half$half"; do
    # shellcheck disable=SC2059 # the format spells the bytes
    printf "$key" >"$examples/key"
    "$examples/encrypt_stream" "$examples/key" <LICENSE >"$examples/encrypted"
    "$1/aesflow" decrypt -k "$examples/key" "$examples/encrypted" | cmp - LICENSE
done

# The command would read these 32 bytes as a key of 16.
printf 000102030405060708090a0b0c0d0e0f >"$examples/key"
"$examples/encrypt_stream" "$examples/key" </dev/null 2>&1 | grep -q 'and not text'
"$examples/encrypt_stream" "$examples/absent" </dev/null 2>&1 | grep -q 'key file: No such file'

# readme_block LANGUAGE FILE: the README's block of that language is FILE, which the tests run.
readme_block() {
    awk -v fence='```'"$1" '/^```/ { inside = $0 == fence; next } inside' README.md | diff - "$2"
}
readme_block c examples/one_block.c
readme_block verilog examples/encrypt_block.v
echo 'The C examples work.'
