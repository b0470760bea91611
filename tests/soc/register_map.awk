# register_map.awk registers.txt: the map, as the lines that the `language` verilog, c or markdown has.

function meaning_after(words,    text, i) {
    text = $0
    for (i = 0; i < words; i++) sub(/^[^ ]+ */, "", text)
    return text
}

function print_row(offset, name, bits, access, meaning,    row) {
    row = "| " offset " | " name " | " bits " | " access " | " meaning " |"
    gsub(/  +/, " ", row)
    print row
}

$1 == "register" {
    register = $2
    if (language == "verilog") print "localparam [7:0] " $2 " = 8'h" substr($3, 3) ";"
    if (language == "c") print "AESFLOW_SOC_" $2 " = " $3 ","
    if (language == "markdown")
        print_row("`" $3 "`", "**`" $2 "`**", "", $4 == "both" ? "read, write" : $4, meaning_after(4))
}

$1 == "field" || $1 == "payload" {
    name = register "_" $2
    if (language == "verilog" && $1 == "field")
        print "localparam " name " = " $3 ($4 > 1 ? ", " name "_BITS = " $4 : "") ";"
    if (language == "c") printf "AESFLOW_SOC_%s = 0x%x << %d,\n", name, 2 ^ $4 - 1, $3
    if (language == "markdown")
        print_row("", "`" $2 "`", ($4 > 1 ? $3 + $4 - 1 ":" : "") $3, "", meaning_after(4))
}

$1 == "constant" {
    if (language == "verilog") print "localparam [31:0] " $2 " = 32'h" substr($3, 3) ";"
    if (language == "c") print "#define AESFLOW_SOC_" $2 " UINT32_C(" $3 ")"
}
