# Lists the places of a Yosys JSON netlist where a fault can be planted: a line for each input of a cell,
#     PLACE BIT WIDTH -module NAME -cell NAME -port NAME -portbit N
# BIT is as `[3]`, or `-` in a signal of one bit. WIDTH is that of the signal which is read or of the one
# which is made, whichever is less. The rest is for Yosys's `mutate`.
#
# Only the modules that match the regex `modules` are listed.
#
# A place is one signal as the logic of another reads it: `aesflow_level.rises:down` is `down`, in what
# aesflow_level computes as `rises`. It is the same place in every instance and every configuration.

function key(    text) {
    text = $0
    sub(/^ *"/, "", text)
    sub(/": .*/, "", text)
    gsub(/\\\\/, "\\", text)
    return text
}

function value(    text) {
    text = $0
    sub(/^[^:]*": "?/, "", text)
    sub(/"?,?$/, "", text)
    return text
}

function list(    text) {
    text = $0
    sub(/.*\[ */, "", text)
    sub(/ *\].*/, "", text)
    gsub(/,/, "", text)
    return text
}

# Without its generate blocks, so that every turn of a loop is the same place.
function plain(name) {
    sub(/.*\./, "", name)
    sub(/^\\+/, "", name)
    return name
}

# Of a net's names, a port's wins, then the shortest, then the first.
function name_nets(wire, bits,    count, nets, i, rank) {
    rank = sprintf("%d %03d %s", !(wire in is_port), length(plain(wire)), plain(wire))
    count = split(bits, nets)
    if (count > widest[plain(wire)]) widest[plain(wire)] = count
    for (i = 1; i <= count; i++) {
        if (nets[i] ~ /"/ || (nets[i] in ranks && ranks[nets[i]] <= rank)) continue
        ranks[nets[i]] = rank
        signal[nets[i]] = plain(wire)
        index_of[nets[i]] = count == 1 ? "-" : "[" (i - 1 + offset[wire]) "]"
        width_of[nets[i]] = count
    }
}

# The first by name of the signals that an input of a cell helps to make, or "" if it makes none.
function made_by(input,    cell, count, nets, i, n, inputs, j, best, name) {
    cell = cell_of[input]
    if (type[cell] !~ /^\$[a-z]/ || type[cell] ~ /^\$paramod/) return plain(cell) "." port_of[input]
    if (type[cell] ~ /^\$memwr/) return plain(memory[cell])
    if (cell in made) return made[cell]
    made[cell] = best = ""
    count = split(outputs[cell], nets)
    for (i = 1; i <= count; i++) {
        n = nets[i] in signal ? 1 : split(readers[nets[i]], inputs)
        for (j = 1; j <= n; j++) {
            name = nets[i] in signal ? signal[nets[i]] : made_by(inputs[j])
            if (name != "" && (best == "" || name < best)) best = name
        }
    }
    return made[cell] = best
}

function end_module(    wire, input, count, nets, i, target, made_width) {
    for (wire in wires) name_nets(wire, wires[wire])
    for (input = 1; input <= input_count && source ~ /^(aes|fw_|link_|cdc_)/ && source ~ "^(" modules ")$"; input++) {
        target = made_by(input)
        count = split(bits_of[input], nets)
        # A port of an instance, or of a memory, is as wide as what is joined to it.
        made_width = target in widest ? widest[target] : count
        for (i = 1; i <= count && target != ""; i++) {
            if (!(nets[i] in signal) || signal[nets[i]] ~ /(clk|jtck)$/) continue
            print source "." target ":" signal[nets[i]], index_of[nets[i]],
                (width_of[nets[i]] < made_width ? width_of[nets[i]] : made_width),
                "-module", module, "-cell", cell_of[input], "-port", port_of[input], "-portbit", i - 1
        }
    }
    input_count = 0
    split("", wires); split("", offset); split("", is_port); split("", ranks); split("", signal)
    split("", outputs); split("", readers); split("", made); split("", widest)
}

function connect(port, bits,    count, nets, i) {
    if (direction[port] == "output") {
        outputs[item] = outputs[item] " " bits
        return
    }
    cell_of[++input_count] = item
    port_of[input_count] = port
    bits_of[input_count] = bits
    count = split(bits, nets)
    for (i = 1; i <= count; i++)
        if (!((module, nets[i], input_count) in seen)) {
            seen[module, nets[i], input_count]
            readers[nets[i]] = readers[nets[i]] " " input_count
        }
}

# Yosys writes one item a line, and indents by depth.
/^    "/         { module = key() }
/^      "/       { section = key() }
/^        "/     { item = key() }
/^          "/   { field = key() }
/^    }/         { end_module() }

section == "attributes" && /^        "src"/ {
    source = value()
    sub(/\.v:.*/, "", source)
    sub(/.*\//, "", source)
}
section == "ports" && /^        "/ { is_port[item] }
section == "cells" && /^          "type"/ { type[item] = value() }
section == "cells" && /^            "/ {
    if (field == "parameters" && key() == "MEMID") memory[item] = value()
    if (field == "port_directions") direction[key()] = value()
    if (field == "connections") connect(key(), list())
}
section == "netnames" && item !~ /\$/ && /^          "bits"/   { wires[item] = list() }
section == "netnames" && item !~ /\$/ && /^          "offset"/ { offset[item] = value() }
