# argue.awk SURVIVORS TESTED: copies the lines of judge.sh, with `argued` in place of `same` for each fault
# that has a reason in SURVIVORS.

# Splits PLACE[BITS]=VALUE. A signal of one bit has no BITS, and a reason may have no VALUE.
function parse(name,    half, bits, count, ends) {
    split(name, half, "=")
    value = half[2]
    place = half[1]
    lowest = highest = NO_BIT
    if (!match(place, /\[.*\]$/)) return
    bits = substr(place, RSTART + 1, RLENGTH - 2)
    place = substr(place, 1, RSTART - 1)
    count = split(bits == "*" ? WIDEST ":0" : bits, ends, ":")
    highest = ends[1] + 0
    lowest = ends[count] + 0
}

BEGIN {
    NO_BIT = -1
    WIDEST = 1023
}

FILENAME == ARGV[1] {
    if (!/^[a-z]/) next
    parse($1)
    for (bit = lowest; bit <= highest; bit++) has_reason[place, bit, value]
    next
}

$3 == "same" {
    parse($2)
    if ((place, lowest, value) in has_reason || (place, lowest, "") in has_reason) $3 = "argued"
}

{ print }
