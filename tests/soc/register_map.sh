#!/bin/sh
# The Verilog, the header and the docs have the register map of fw/soc/registers.txt, and no more.
set -eu
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# agrees LANGUAGE FILE SED_SCRIPT: the script picks the map's lines out of the file.
agrees() {
    awk -v language="$1" -f tests/soc/register_map.awk fw/soc/registers.txt >"$work/map"
    sed -n "$3" "$2" | sed 's/^ *//' | diff - "$work/map" >&2 || {
        echo "FAIL: $2 has the lines marked <, where fw/soc/registers.txt gives those marked >" >&2
        exit 1
    }
}

agrees verilog rtl/aesflow_registers.v '/The map[.]/,/The end of the map/{/localparam/p}'
agrees c fw/soc/aesflow_soc.h '/The map[.]/,/The end of the map/{/^ *\(#define \)*AESFLOW_SOC_/p}'
agrees markdown docs/soc.md '/^| Offset | Name/,/^$/{/`/p}'
echo '[       OK ] the Verilog, the header and the docs have the one register map'
