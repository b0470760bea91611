# argue.awk SURVIVORS TESTED: copies the lines of judge.sh, with `argued` in place of `same` for each fault
# that has a reason in SURVIVORS.

FILENAME == ARGV[1] {
    if (/^[a-z]/) has_reason[$1]
    next
}

$3 == "same" {
    split($2, half, "=")
    place = half[1]
    sub(/\[[0-9]+\]$/, "", place)
    if ($2 in has_reason || half[1] in has_reason || (place "=" half[2]) in has_reason || place in has_reason)
        $3 = "argued"
}

{ print }
