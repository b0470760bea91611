# fit.awk RAW RAW: makes Yosys's Verilog of a mutant fit in beside the modules of rtl/.
# The module `top` gets the text `ending`. A part that was used with no parameters still has its own
# name, and would hide the module in rtl/ from those who give it some. So it is renamed.

function module_name(    name) {
    name = $2
    sub(/\(.*/, "", name)
    return name
}

NR == FNR {
    if ($1 == "module" && module_name() != top && $2 !~ /^\\/) plain[module_name()] = 1
    next
}

$1 == "module" {
    in_top = module_name() == top
    if (module_name() in plain) sub(/^module /, "&mutant_")
}
$1 in plain && $2 != "#(" { sub(/^ */, "&mutant_") }
$1 == "endmodule" && in_top { print ending }
{ print }
