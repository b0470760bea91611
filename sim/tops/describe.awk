# describe.awk TOP.v: lays out the ports of a top in a C struct, and writes that down for both sides:
# NAME.h for the user, calls.c for ports.c, and connections.vh for model_top.v.
#
# From the environment:
#   MODEL_NAME, MODEL_PARAMS   as NAME and PARAMS of `make model`
#   MODEL_VERILATED            the model_type that the design will be compiled to
#   MODEL_FOLDER               where to write
#   MODEL_SOURCES              the folder of this file
# It reads a module's head as rtl/ writes them, with one parameter or port to a line.

function refuse(message) {
    print message > "/dev/stderr"
    exit 2
}

# Decimal, or hexadecimal and binary as C or Verilog write them. Anything else gives -1.
function number(text,    base, value, digit, i) {
    text = tolower(text)
    gsub(/_/, "", text)
    base = sub(/^(0x|[0-9]*'h)/, "", text) ? 16 : sub(/^(0b|[0-9]*'b)/, "", text) ? 2 : 10
    if (base == 10) sub(/^[0-9]*'d/, "", text)
    for (i = 1; i <= length(text); i++) {
        digit = index("0123456789abcdef", substr(text, i, 1)) - 1
        if (digit < 0 || digit >= base) return -1
        value = value * base + digit
    }
    return text == "" ? -1 : value
}

function apply_settings(    text, settings, count, i, name, value) {
    text = ENVIRON["MODEL_PARAMS"]
    gsub(/,/, " ", text)
    gsub(/[ \t]*=[ \t]*/, "=", text)
    count = split(text, settings)
    for (i = 1; i <= count; i++) {
        name = value = settings[i]
        sub(/=.*/, "", name)
        if (!sub(/^[^=]*=/, "", value)) refuse("PARAMS takes NAME=VALUE, not '" name "'.")
        if (!(name in setting)) refuse(top " has no parameter '" name "'. It has" parameters ".")
        if (name in is_set) refuse("PARAMS sets " name " twice.")
        setting[name] = number(value)
        if (setting[name] < 0 || setting[name] > MOST_VALUE)
            refuse(name " must be a whole number up to " MOST_VALUE ", not '" value "'.")
        if (name in limit && setting[name] >= limit[name])
            refuse(name " of " top " must be less than " limit[name] ".")
        is_set[name]
        overrides = overrides (overrides == "" ? "" : ", ") "." name "(" setting[name] ")"
    }
}

# One end of a range: a number, or a parameter, perhaps divided, less one.
function bound(text,    parts) {
    if (text ~ /^[0-9]+$/) return text + 0
    if (text !~ /^[A-Z_]+(\/[0-9]+)?-1$/) refuse(FILENAME ": cannot work out " text)
    split(text, parts, /[\/-]/)
    return int(setting[parts[1]] / (text ~ /\// ? parts[2] : 1)) - 1
}

function round_up(value, step) {
    return int((value + step - 1) / step) * step
}

function add_line(key, line) {
    fill[key] = fill[key] (fill[key] == "" ? "" : "\n") line
}

# The outputs' bits that no port drives, from the last that one did up to `bit`.
function pad_to(bit) {
    if (bit > driven) padding = padding (padding == "" ? "" : ", ") "out[" bit - 1 ":" driven "]"
}

# Each field is aligned to its own size, as a C compiler would put it. `side` is "in" or "out".
function place(side, name, range,    ends, bits, is_array, bytes, field, first_bit) {
    split(range, ends, ":")
    bits = range == "" ? 1 : bound(ends[1]) - bound(ends[2]) + 1
    if (bits < 1 || bits > MOST_BITS)
        refuse(name " [" range "] would have " bits " bits. See PARAMS; a model takes 1 to " MOST_BITS ".")

    is_array = range ~ /[A-Z]/ || bits > 32
    bytes = is_array ? int((bits + 7) / 8) : bits <= 8 ? 1 : bits <= 16 ? 2 : 4
    field = is_array ? "uint8_t " name "[" bytes "]" : bits == 1 ? "bool " name : "uint" 8 * bytes "_t " name
    add_line(side == "in" ? "INPUTS" : "OUTPUTS", "    " field ";" (range == "" ? "" : " /* [" range "] */"))

    if (!is_array) used[side] = round_up(used[side], bytes)
    first_bit = 8 * used[side]
    used[side] += bytes
    connections = connections ", ." name "(" side "[" first_bit + bits - 1 ":" first_bit "])"
    add_line("ROWS", "    {\"" name "\", " (side == "out" ? "true" : "false") ", " first_bit ", " bits "},")
    if (side == "out") {
        pad_to(first_bit)
        driven = first_bit + bits
    }
}

# Copies a template, with fill[KEY] for each @KEY@.
function copy_filled(template, target,    line, done) {
    template = ENVIRON["MODEL_SOURCES"] "/" template
    while ((getline line < template) > 0) {
        for (done = ""; match(line, /@[A-Z_]+@/); line = substr(line, RSTART + RLENGTH))
            done = done substr(line, 1, RSTART - 1) fill[substr(line, RSTART + 1, RLENGTH - 2)]
        print done line > (ENVIRON["MODEL_FOLDER"] "/" target)
    }
}

BEGIN {
    MOST_VALUE = 2 ^ 24
    MOST_BITS = 4096
    LEAST_WORDS = 3  # see sim/model.h
    CLOCK_BYTES = 4
}

{
    sub(/\/\/.*/, "")
    range = match($0, /\[[^]]*\]/) ? substr($0, RSTART + 1, RLENGTH - 2) : ""
}

$1 == "module" {
    top = $2
}

$1 == "parameter" {
    split($0, sides, "=")
    name = words[split(sides[1], words)]
    gsub(/[ ,]/, "", sides[2])
    setting[name] = number(sides[2])
    parameters = parameters " " name
    if (range != "") limit[name] = 2 ^ (range + 1)
}

$1 == "input" || $1 == "output" {
    sub(/,.*/, "")
    if ($NF == "clk") next
    port_side[++ports] = $1 == "input" ? "in" : "out"
    port_name[ports] = $NF
    port_range[ports] = range
}

/^\);/ {
    exit
}

END {
    apply_settings()
    count = split(parameters, names)
    for (i = 1; i <= count; i++) add_line("SETTINGS", " *     " names[i] " = " setting[names[i]])

    used["in"] = CLOCK_BYTES
    for (i = 1; i <= ports; i++) place(port_side[i], port_name[i], port_range[i])

    # A last word gives each struct the alignment of words, and `out` some padding whatever its ports.
    for (side in used) {
        filled = round_up(used[side], 4) / 4
        size[side] = filled < LEAST_WORDS ? LEAST_WORDS : filled + 1
        add_line(side == "in" ? "INPUTS" : "OUTPUTS", "    uint32_t unused_[" size[side] - filled "];")
    }
    pad_to(32 * size["out"])

    fill["NAME"] = ENVIRON["MODEL_NAME"]
    fill["VERILATED"] = ENVIRON["MODEL_VERILATED"]
    fill["TOP"] = top
    fill["IN_WORDS"] = size["in"]
    fill["OUT_WORDS"] = size["out"]
    fill["PARAMETERS"] = overrides
    fill["PORTS"] = connections
    fill["PADDING"] = padding
    common = ENVIRON["MODEL_SOURCES"] "/aesflow_model.h"
    while ((getline line < common) > 0) add_line("COMMON", line)

    copy_filled("header.in", fill["NAME"] ".h")
    copy_filled("calls.in", "calls.c")
    copy_filled("connections.in", "connections.vh")
}
