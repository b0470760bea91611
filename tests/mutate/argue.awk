# argue.awk SURVIVORS TESTED: copies the lines of judge.sh, with `argued` in place of `same` for each fault
# that has a reason in SURVIVORS.

FILENAME == ARGV[1] {
    if (/^[a-z]/) has_reason[$1]
    next
}

$3 == "same" {
    split($2, half, "=")
    any_bit = half[1]
    sub(/\[[0-9]+\]$/, "[*]", any_bit)
    if ($2 in has_reason || (any_bit "=" half[2]) in has_reason || any_bit in has_reason) $3 = "argued"
}

{ print }
