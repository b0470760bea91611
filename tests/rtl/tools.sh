#!/bin/sh
# tools.sh FOLDER SIM_OBJECT: rtl/ and the C model, used with plain commands as a newcomer would.
# Run it from the root of the repository. It works in FOLDER.
set -eu

work=$1
sim_object=$2
log=$work/log
mkdir -p "$work"

fail() {
    cat "$log" >&2
    echo "FAIL: $claim: $1" >&2
    exit 1
}

# elaborate TOOL TOP NAME=VALUE...
elaborate() {
    tool=$1
    top=$2
    shift 2
    # shellcheck disable=SC2046 # each setting becomes a word
    case $tool in
    verilator)
        "${VERILATOR:-verilator}" --lint-only --top-module "$top" $(printf ' -G%s' "$@") rtl/*.v
        ;;
    iverilog)
        iverilog -g2005 -t null -s "$top" $(printf " -P$top.%s" "$@") rtl/*.v
        ;;
    yosys)
        "${YOSYS:-yosys}" -q -p "read_verilog -defer rtl/*.v;
            chparam $(printf ' -set %s' "$@" | tr '=' ' ') $top; hierarchy -check -top $top"
        ;;
    esac >"$log" 2>&1
}

rtl_compiles_as_it_is() {
    "${VERILATOR:-verilator}" --lint-only rtl/*.v >"$log" 2>&1 || fail Verilator
    iverilog -g2005 -t null rtl/*.v >"$log" 2>&1 || fail Icarus
    "${YOSYS:-yosys}" -q -p 'read_verilog rtl/*.v; hierarchy -check' >"$log" 2>&1 || fail Yosys
}

# refused TOP NAME=VALUE...: each tool stops, and names the rule of the first parameter.
refused() {
    rule=${2%=*}_must_be
    for each in verilator iverilog yosys; do
        ! elaborate $each "$@" || fail "$each takes $*"
        grep -q "$rule" "$log" || fail "$each does not say $rule for $*"
    done
}

illegal_parameters_stop_the_build_and_are_named() {
    refused aes128_stream WIDTH=64
    refused aes128_stream WIDTH=16
    refused aes128_stream KEY_AGILE=1 WIDTH=32
    refused aes128_stream KEY_AGILE=2
    refused aesflow_block INVERSE=2
    for setting in WIDTH=64 KEY_BITS=32 KEY_SLOTS=3 USER_WIDTH=0; do
        refused aesflow_block $setting
    done
    for setting in WIDTH=16 KEY_BITS=512 KEY_SLOTS=0 KEY_SLOTS=32; do
        refused aesflow_ctr $setting
    done
    for setting in WIDTH=64 KEY_BITS=512 KEY_SLOTS=3 USER_WIDTH=0; do
        refused aesflow_gcm $setting
    done
    for setting in WIDTH=64 USER_WIDTH=0 MAX_BYTES=0; do
        refused aesflow_hold $setting
    done
    refused aesflow_axil MODE=3 WIDTH=8
    refused aesflow_axil INVERSE=1 MODE=1 WIDTH=8
    refused aesflow_wishbone WINDOW=2 MODE=0 WIDTH=8
    refused aesflow_wishbone IV_DEPTH=3 MODE=1 WIDTH=8
}

the_parameters_have_their_documented_order_and_defaults() {
    cat >"$work/parameters.v" <<'END'
`define SHOW(u) $write("%0d %0d %0d %0d %0d, ", u.WIDTH, u.KEY_BITS, u.KEY_SLOTS, u.USER_WIDTH, u.TABLE_ROUNDS)
`define SHOW_BUS(u) `SHOW(u); $write("%0d %0d %0d %0d, ", u.INVERSE, u.MODE, u.WINDOW, u.IV_DEPTH)
module parameters;
    aesflow_block block ();
    aesflow_ctr ctr ();
    aesflow_block #(8, 192, 4, 5, 14'h3fff, 1) set_block ();
    aesflow_ctr #(8, 256, 2, 3, 14'h3ffe) set_ctr ();
    aesflow_gcm gcm ();
    aesflow_gcm #(8, 256, 2, 3, 14'h3ffe) set_gcm ();
    aesflow_hold hold ();
    aesflow_hold #(8, 3, 99) set_hold ();
    aesflow_axil axil ();
    aesflow_axil #(8, 192, 4, 5, 14'h3fff, 1, 0, 0, 8) set_axil ();
    aesflow_wishbone wishbone ();
    aesflow_wishbone #(8, 192, 4, 5, 14'h3fff, 1, 0, 0, 8) set_wishbone ();
    initial begin
        `SHOW_BUS(axil); `SHOW_BUS(set_axil); $display("axil");
        `SHOW_BUS(wishbone); `SHOW_BUS(set_wishbone); $display("wishbone");
        `SHOW(block); `SHOW(ctr); `SHOW(set_block); `SHOW(set_ctr);
        $display("%0d %0d", block.INVERSE, set_block.INVERSE);
        `SHOW(gcm); `SHOW(set_gcm);
        $write("%0d %0d %0d, ", hold.WIDTH, hold.USER_WIDTH, hold.MAX_BYTES);
        $display("%0d %0d %0d", set_hold.WIDTH, set_hold.USER_WIDTH, set_hold.MAX_BYTES);
    end
endmodule
END
    iverilog -g2005 -o "$work/parameters" -s parameters "$work/parameters.v" rtl/*.v >"$log" 2>&1 ||
        fail 'it does not compile'
    vvp -n "$work/parameters" >"$log"
    grep -qx '128 128 1 1 0, 128 128 1 1 0, 8 192 4 5 16383, 8 256 2 3 16382, 0 1' "$log" ||
        fail 'they differ'
    grep -qx '128 128 1 1 0, 8 256 2 3 16382, 128 1 1536, 8 3 99' "$log" || fail 'those of GCM differ'
    for bus in axil wishbone; do
        grep -qx "128 128 1 1 0, 0 2 1 2, 8 192 4 5 16383, 1 0 0 8, $bus" "$log" || fail "those of $bus differ"
    done
}

the_verilog_example_prints_the_fips_197_answer() {
    iverilog -g2005 -o "$work/example" -s encrypt_block examples/encrypt_block.v rtl/*.v \
        >"$log" 2>&1 || fail 'it does not compile'
    timeout 60 vvp -n "$work/example" >"$log" || fail 'it does not finish'
    grep -qx 8960494b9049fceabf456751cab7a28e "$log" || fail 'wrong output'
}

the_fusesoc_file_lists_all_of_rtl() {
    : >"$log"
    for file in rtl/*.v; do
        grep -q -- "- $file\$" aesflow.core || fail "aesflow.core lacks $file"
    done
}

the_example_of_the_model_needs_only_a_c_compiler() {
    ${CC:-cc} -std=c11 -Wall -Wextra -Isim -o "$work/model" examples/drive_model.c "$sim_object" -lm \
        -pthread >"$log" 2>&1 || fail 'it does not build'
    "$work/model" >"$log" || fail 'it fails'
    grep -qx ecad5400be15fbaddedf35bc7fcccda5 "$log" || fail 'wrong answer'
    ldd "$work/model" >"$log"
    ! grep -q 'libstdc++' "$log" || fail 'it needs libstdc++'
}

the_model_exports_only_its_headers() {
    nm --defined-only --extern-only "$sim_object" >"$log"
    ! grep -qEv ' T (aesflow|af)_sim_' "$log" || fail 'another symbol is global'
}

a_changed_entry_point_stops_the_build() {
    echo 'long long example_protectlib_combo_update(void*, svLogicVecVal*, const svLogicVecVal*);' \
        >"$work/changed.h"
    ! ${CC:-cc} -DMODEL_PROTOTYPES='"changed.h"' -I"$work" -fsyntax-only -Isim sim/verilator/entry_points.c \
        >"$log" 2>&1 || fail 'it compiles'
    grep -q 'conflicting types' "$log" || fail 'it stops for another reason'
}

for claim in rtl_compiles_as_it_is illegal_parameters_stop_the_build_and_are_named \
    the_parameters_have_their_documented_order_and_defaults \
    the_verilog_example_prints_the_fips_197_answer \
    the_fusesoc_file_lists_all_of_rtl the_example_of_the_model_needs_only_a_c_compiler \
    the_model_exports_only_its_headers a_changed_entry_point_stops_the_build; do
    $claim
    echo "[       OK ] $claim"
done
