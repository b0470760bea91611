#!/bin/sh
# check.sh BOARD LINK LOG CLK_HZ LINK_MHZ [LUTS RAMS]
# Reads nextpnr's log of one bitstream and prints its row of the table in docs/boards.md.
# nextpnr judges only the clocks and the die that it believes in, so this fails unless the routed
# design has just the clocks named (LINK_MHZ is 0 for none), each timed at that rate and met, and
# stays within the rating, if one is given. FAST_MHZ, in the environment, names the cipher's own clock.
set -eu

[ $# -eq 5 ] || [ $# -eq 7 ] || {
    echo 'usage: check.sh BOARD LINK LOG CLK_HZ LINK_MHZ [LUTS RAMS]' >&2
    exit 2
}

LC_ALL=C awk -v board="$1" -v link="$2" -v clk_hz="$4" -v link_mhz="$5" \
    -v fast_mhz="${FAST_MHZ:-0}" -v rated_luts="${6:-0}" -v rated_rams="${7:-0}" '
function fail(why) {
    printf "%s:%s %s. See %s.\n", board, link, why, FILENAME > "/dev/stderr"
    exit 1
}

# "30 (85)" for the clock that was timed at mhz. A derived period is rounded to picoseconds.
function clock(mhz,    name) {
    for (name in needs) {
        if (needs[name] < mhz * 0.999 || needs[name] > mhz * 1.005)
            continue
        if (reaches[name] < mhz)
            fail("reaches only " reaches[name] " of " mhz " MHz")
        delete needs[name]
        return mhz " (" int(reaches[name]) ")"
    }
    fail("has no clock that was timed at " mhz " MHz")
}

function share(used, offered, rated, what) {
    if (rated && used > rated)
        fail("uses " used " " what ", and the part is rated for " rated)
    return used " of " (rated ? rated : offered)
}

$2 ~ /^(ICESTORM_LC|TRELLIS_COMB):$/ { sub("/", " "); cells = $3; all_cells = $4 }
$2 == "TRELLIS_FF:" { flip_flops = $3 + 0 }
$2 ~ /^(ICESTORM_RAM|DP16KD):$/ { sub("/", " "); rams = $3; all_rams = $4 }
/Routing complete/ { routed = 1 }
routed && /Max frequency for clock/ {
    name = $(NF - 6)
    sub(":$", "", name)
    reaches[name] = $(NF - 5) + 0
    needs[name] = $(NF - 1) + 0
}

END {
    if (!routed || !cells)
        fail("was not routed")
    share(flip_flops, 0, rated_luts, "flip-flops")
    row = share(cells, all_cells, rated_luts, "LUTs") " | " share(rams, all_rams, rated_rams, "block RAMs")
    row = row " | " clock(clk_hz / 1000000) (fast_mhz ? " and " clock(fast_mhz) : "")
    row = row " | " (link_mhz ? clock(link_mhz) : "none")
    for (name in needs)
        fail("has a clock that nothing constrains, " name)
    printf "| `%s` | `%s` | %s |\n", board, link, row
}' "$3"
