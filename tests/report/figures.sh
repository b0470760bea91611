#!/bin/sh
# Holds the routed figures in the README and docs/ to each other, and to what the tools gave.
#   figures.sh table                 prints the table of docs/performance.md as report.tsv has it
#   figures.sh pages ROW...          it has no other rows, and what other places repeat of it agrees
#   figures.sh report TSV            it has each row of a report.tsv, with the same figures
#   figures.sh boards SUMMARY...     each row of the table in docs/boards.md is among these
#   figures.sh fit LOG               docs/soc.md gives the figures of this route
#   figures.sh other-tools YOSYS NEXTPNR_ICE40 [NEXTPNR_ECP5]   names one whose release the page does not
set -eu
export LC_ALL=C
here=$(dirname "$0")

fail() {
    printf 'FAILED: %s\n' "$1" >&2
    exit 1
}

# The page has no columns for the width and the latency.
table() {
    printf 'name\twidth\tluts\tffs\trams\tmhz\tlatency\tgbps\n'
    sed -n '/^## The core, routed/,/^#/p' docs/performance.md | tr -d ,\` |
        awk -F ' *[|] *' -v OFS='\t' '$8 ~ /^[0-9.]+$/ { sub(/ .*/, "", $2); print $2, "-", $5, $6, $7, $8, "-", $9 }'
}

# says FILE TEXT
says() {
    grep -qF -- "$2" "$1" || fail "$1 should say \"$2\""
}

pages() {
    for name in $(table | sed 1d | cut -f 1); do
        printf '%s\n' "$@" | grep -qxF "$name" || fail "make report has no row $name"
    done

    # The README rounds. Its rows have no names, but no two cores have the same number of LUTs.
    wrong=$({ table && tr -d , <README.md; } | awk -F '\t| *[|] *' '
        function rounds_to(exact, shown,    places) {
            places = index(shown, ".") ? length(shown) - index(shown, ".") : 0
            return exact != "" && (exact - shown) ^ 2 <= (0.5001 / 10 ^ places) ^ 2
        }
        /\t/ { mhz[$3] = $6; gbps[$3] = $8 }
        /^[|]/ && $3 ~ /^([0-9]+ x )?(8|32|128)$/ && ++rows && !(rounds_to(mhz[$4], $5) && rounds_to(gbps[$4], $6))
        END { if (!rows) print "it has no table" }')
    [ -z "$wrong" ] || fail "README.md differs from docs/performance.md: $wrong"

    table | awk -f "$here/plot.awk" | cmp -s - docs/report.svg ||
        fail "the plot is out of date: $0 table | awk -f $here/plot.awk > docs/report.svg"

    headline=$(table | grep "^ecp5-25f$(printf '\t')")
    says docs/performance.md "$(echo "$headline" | awk '{ printf "gives %.2f Mbit/s", 1000 * $8 / $3 }')"
    says docs/performance.md "$(echo "$headline" | awk '{ printf "| %.2f | routed |", 2 ^ 21 / $6 / 1000 }')"
}

report() {
    wrong=$(table | awk -F '\t' '
        { figures = $3 " LUTs, " $4 " flip-flops, " $5 " RAMs, " $6 " MHz, " $8 " Gbit/s" }
        FILENAME == "-" { documented[$1] = figures; next }
        documented[$1] != figures { print "  " $1 " gives " figures }' - "$1")
    [ -z "$wrong" ] || fail "the table in docs/performance.md differs from $1:
$wrong"
}

boards() {
    rows=$(sed -n '/^## Sizes and clocks/,/^#/{/^| `/p}' docs/boards.md)
    [ -n "$rows" ] || fail 'docs/boards.md has no table of sizes and clocks'
    routed=$(cat "$@")
    wrong=$(echo "$rows" | grep -vxF "$routed") || [ $? = 1 ]
    [ -z "$wrong" ] || fail "these rows of docs/boards.md are not what make bitstreams prints:
$wrong"
}

fit() {
    says docs/soc.md "$(tr / ' ' <"$1" | awk '
        function commas(n) { return sprintf("%d,%03d", n / 1000, n % 1000) }
        $2 == "ICESTORM_LC:" { cells = commas($3) " of " commas($4) }
        $2 == "ICESTORM_RAM:" { rams = $3 " of " $4 }
        /Max frequency/ { mhz = $(NF - 5) }
        END { printf "%s cells and %s RAMs at %.1f MHz", cells, rams, mhz }')"
}

# other_release NAME COMMAND...: a tool that is absent will be installed at the page's release.
other_release() {
    name=$1
    shift
    found=$("$@" 2>&1 | grep -oE '[0-9]+(\.[0-9]+)+' | head -n 1)
    [ -z "$found" ] || grep -qE "$name $found([ ,]|\.( |$))" docs/performance.md ||
        echo "they are not those of $name $found"
}

other_tools() {
    {
        other_release Yosys "$1" -V
        other_release nextpnr-ice40 "$2" --version
        [ -z "${3:-}" ] || other_release nextpnr-ecp5 "$3" --version
    } | head -n 1
}

case ${1:-} in
other-tools) shift && other_tools "$@" ;;
table | pages | report | boards | fit) "$@" ;;
*) echo 'usage: figures.sh table|pages|report|boards|fit|other-tools ...' >&2 && exit 2 ;;
esac
