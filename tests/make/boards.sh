#!/bin/sh
# A folder under boards/ is all that make needs to know of a board, and a mistake in one is named.
# With `run`, it also builds the tree with such a folder, and encrypts on that virtual board.
set -eu
. tests/support/make.sh

# expect WORDS COMMAND...
expect() {
    words=$1
    shift
    "$@" >said 2>&1 || :
    said "$words" || fail "$*: expected \"$words\""
}

cp -R Makefile boards driver examples fw mk rtl sim tests "$work"
sed -n '/^    # boards\/my-board\/board.mk/,/^$/s/^    //p' docs/contributing.md >"$work/example.mk"
cd "$work"

# The example of the docs is the only board, which spares building the others' models.
for file in boards/*/board.mk; do
    rm "$file"
done
mkdir boards/my-board
cp example.mk boards/my-board/board.mk
cp boards/ecpix5/pins.lpf boards/my-board

make build/boards/catalog_rows.h build/virtual/wiring_rows.h build/completion.bash >said 2>&1 ||
    fail 'the tables were not made'
expect '.name = "my-board"' cat build/boards/catalog_rows.h
expect '.name = "my-board"' cat build/virtual/wiring_rows.h
expect 'my-board my-board:uart' cat build/completion.bash
expect build/bitstreams/my-board-uart.bit make --dry-run bitstream BOARD=my-board
expect my-board-uart-256.bit make --dry-run bitstream BOARD=my-board KEY_BITS=256
expect "no room for KEY_BITS=256 INVERSE=yes. It takes one of: 'KEY_BITS=256' 'INVERSE=yes'" \
    make --dry-run bitstream BOARD=my-board KEY_BITS=256 INVERSE=yes

if [ "${1:-}" = run ]; then
    make CFLAGS=-O0 build/aesflow build/virtual-board >said 2>&1 || fail 'the tree did not build'
    expect 'selftest passed: my-board:uart at 12 Mbaud' \
        build/virtual-board my-board -- build/aesflow selftest -d my-board
fi

sed '/PORTS/d' example.mk >boards/my-board/board.mk
expect 'boards/my-board/board.mk lacks my-board.uart.PORTS' make --dry-run
sed 's/\.ID := .*/.ID := 256/' example.mk >boards/my-board/board.mk
expect 'must set my-board.ID to a number from 1 to 255' make --dry-run
sed 's/BAUD := .*/BAUD := 921600/' example.mk >boards/my-board/board.mk
expect 'must set BAUD to 12000000 or' make --dry-run
sed 's/WIDTH=/WIDHT=/' example.mk >boards/my-board/board.mk
expect 'has WIDHT=128 in a WITH row' make --dry-run
cp example.mk boards/my-board/board.mk
mkdir boards/twin
sed 's/my-board/twin/' example.mk >boards/twin/board.mk
expect 'shares its ID' make --dry-run
echo 'ok: a board is one folder'
