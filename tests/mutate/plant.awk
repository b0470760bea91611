# plant.awk FAULTS PLACES: prints the Yosys commands that plant those of the faults that a design has.
# Each is on while the port `fault` holds its number.

BEGIN {
    mode["0"] = "const0"
    mode["1"] = "const1"
    mode["inverted"] = "inv"
}

FILENAME == ARGV[1] {
    split($2, half, "=")
    planting[half[1]] = "mutate -ctrl fault 16 " $1 " -mode " mode[half[2]]
    next
}

{
    bit = $1 ($2 == "-" ? "" : $2)
    $1 = $2 = $3 = ""
    if (bit in planting) print planting[bit] $0
}
