#!/bin/sh
# Gives row.sh made-up routes of one row of the report. It must print their median, but never more than
# the part's limit. Usage: limits.sh ROW LIMIT RAM_LIMIT
set -eu
row=$1 limit=$2 ram_limit=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
echo '     TRELLIS_FF 7' > "$work/cells.txt"
echo 55 > "$work/latency.txt"

# expect MHZ BLOCK_RAMS ROUTED_MHZ...
expect() {
    expected=$1 rams=$2
    shift 2
    rm -f "$work"/*.log
    for routed; do
        cat > "$work/$routed.log" <<END
Info: TRELLIS_COMB: 100/ 200
Info: DP16KD: $rams/ 56
Info: Max frequency for clock 'clk': 1.00 MHz, as placed
Info: Max frequency for clock 'clk': $routed.00 MHz
END
    done
    printed=$("$(dirname "$0")/row.sh" "$row" 128 1 "$limit" "$ram_limit" "$work" "$work"/*.log | cut -f 6)
    if [ "$printed" != "$expected.0" ]; then
        echo "$row, routed at $* MHz with $rams block RAMs, prints $printed and not $expected.0" >&2
        exit 1
    fi
}

expect 99 0 100 98 99
expect "$limit" 0 997 998 999
expect "$ram_limit" 1 999
