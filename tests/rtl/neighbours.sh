#!/bin/sh
# neighbours.sh FOLDER PYTHON: rtl/ builds without a word beside other people's code.
# Run it from the root of the repository. It works in FOLDER, and PYTHON has pyslang.
set -eu

work=$1
python=$2
log=$work/log
mkdir -p "$work"
tops='aes128_stream aes128_ctr aesflow_block aesflow_ctr aesflow_gcm aesflow_hold aesflow_axil aesflow_wishbone'

fail() {
    cat "$log" >&2
    echo "FAIL: $claim: $1" >&2
    exit 1
}

# Every name that rtl/ declares, function locals included, but for those that `design` uses itself.
our_names() {
    sed 's,//.*,,; s,/\*.*\*/,,; s/\[[^]]*\]//g; s/=.*//' rtl/*.v |
        grep -E '^ *(input|output|wire|reg|integer|genvar|function|parameter|localparam) ' |
        grep -oE '[A-Za-z_][A-Za-z0-9_]*' | sort -u |
        grep -vxE 'input|output|wire|reg|integer|genvar|function|parameter|localparam' |
        grep -vxE 'clk|rst|key|idle|room|open|wipe|phase'
}

# design NAME FIRST_LINE: a design that does all that it can to upset a linter. Its ports and its
# instances have our names, and its parameters come in odd sizes.
design() {
    names=$(our_names | paste -sd,)
    shared=".clk(clk), .rst(rst), .key_valid(user_any), .key(key), .s_axis_tvalid(user_any),
        .s_axis_tlast(user_any), .m_axis_tready(user_any)"
    slots=".wipe(user_any), .key_slot(key[3:0]), .key_clear(user_any), .s_axis_tid(key[7:4])"
    cat >"$work/$1.v" <<END
$2
\`default_nettype none
module $1 (
    input wire clk, rst, input wire [127:0] key,
    /* verilator lint_off SYMRSVDWORD */ input wire $names,
    output wire [11:0] user_stream, output wire [131:0] user_agile, output wire [148:0] user_ctr,
    output wire [47:0] user_block, output wire [154:0] user_packets);
    wire user_any = ^{$names};
    aes128_stream #(.WIDTH(4'd8), .TABLE_ROUNDS(1023), .KEY_AGILE(1'b0)) idle ($shared,
        .key_ready(user_stream[0]), .s_axis_tready(user_stream[1]), .s_axis_tdata(key[7:0]),
        .m_axis_tvalid(user_stream[2]), .m_axis_tlast(user_stream[3]),
        .m_axis_tdata(user_stream[11:4]));
    aes128_stream #(.WIDTH(64'd128), .TABLE_ROUNDS(10'h3fe), .KEY_AGILE(1'b1)) room ($shared,
        .key_ready(user_agile[0]), .s_axis_tready(user_agile[1]), .s_axis_tdata(key),
        .m_axis_tvalid(user_agile[2]), .m_axis_tlast(user_agile[3]),
        .m_axis_tdata(user_agile[131:4]));
    aes128_ctr #(32'h3ff) open ($shared, .iv_valid(user_any), .iv(key), .s_axis_tkeep(key[15:0]),
        .key_ready(user_ctr[0]), .s_axis_tready(user_ctr[1]), .s_axis_tdata(key),
        .m_axis_tvalid(user_ctr[2]), .m_axis_tlast(user_ctr[3]), .iv_ready(user_ctr[4]),
        .m_axis_tkeep(user_ctr[20:5]), .m_axis_tdata(user_ctr[148:21]));
    aesflow_block #(.WIDTH(6'd32), .KEY_BITS(64'd128), .KEY_SLOTS(5'd16), .USER_WIDTH(2'd3),
        .TABLE_ROUNDS(32'h3ffe), .INVERSE(1'b1)) wipe ($shared, $slots, .s_axis_tdata(key[31:0]),
        .s_axis_tkeep(key[3:0]), .s_axis_tuser(key[2:0]), .key_ready(user_block[0]),
        .s_axis_tready(user_block[1]), .m_axis_tvalid(user_block[2]), .m_axis_tlast(user_block[3]),
        .m_error(user_block[4]), .m_axis_tid(user_block[8:5]), .m_axis_tuser(user_block[11:9]),
        .m_axis_tkeep(user_block[15:12]), .m_axis_tdata(user_block[47:16]));
    aesflow_ctr #(8'd128, 8'd128, 1'b1, 1'b1, 1023) phase ($shared, $slots, .s_axis_tdata(key),
        .s_axis_tkeep(key[15:0]), .s_axis_tuser(user_any), .iv_valid(user_any), .iv(key),
        .key_ready(user_packets[0]), .s_axis_tready(user_packets[1]), .iv_ready(user_packets[2]),
        .m_axis_tvalid(user_packets[3]), .m_axis_tlast(user_packets[4]), .m_error(user_packets[5]),
        .m_axis_tuser(user_packets[6]), .m_axis_tid(user_packets[10:7]),
        .m_axis_tkeep(user_packets[26:11]), .m_axis_tdata(user_packets[154:27]));
endmodule
END
}

design timed '`timescale 1ns / 1ps'
design untimed ''

# quiet COMMAND...: it succeeds, and prints no warning.
quiet() {
    "$@" >"$log" 2>&1 || fail "$1 fails"
    ! grep -qiE 'warning[-:]' "$log" || fail "$1 warns"
}

verilator_lint() {
    "${VERILATOR:-verilator}" --lint-only -Wall "$@"
}

verilator_is_quiet_in_either_order_with_a_timescale_or_without() {
    for top in timed untimed; do
        quiet verilator_lint --top-module $top rtl/*.v "$work/$top.v"
        quiet verilator_lint --top-module $top "$work/$top.v" rtl/*.v
    done
}

# SystemVerilog's names outside any module, and those imported there, are in scope in our files too.
verilator_is_quiet_if_our_names_are_also_global() {
    echo "/* verilator lint_off UNUSED */ localparam $(our_names | sed 's/$/ = 0/' | paste -sd,);" \
        >"$work/globals.v"
    for top in $tops; do
        quiet verilator_lint --top-module "$top" "$work/globals.v" rtl/*.v
    done
}

slang_is_quiet_with_the_option_that_the_docs_give() {
    grep -q -- '--timescale 1ns/1ps' docs/core.md || fail 'docs/core.md lacks the option'
    quiet "$python" tests/rtl/slang.py --timescale 1ns/1ps --top timed rtl/*.v "$work/timed.v"
    quiet "$python" tests/rtl/slang.py --top untimed rtl/*.v "$work/untimed.v"
}

slang_elaborates_every_top() {
    by_design=-Wno-shift-count-overflow
    for top in $tops; do
        quiet "$python" tests/rtl/slang.py $by_design --top "$top" rtl/*.v
    done
    for mode in 0 1 2; do
        quiet "$python" tests/rtl/slang.py $by_design --top aesflow_axil -GMODE=$mode -GWINDOW=$((mode % 2)) -GWIDTH=8 rtl/*.v
    done
}

icarus_is_quiet_with_the_option_that_the_docs_give() {
    grep -q -- '-Wno-timescale' docs/core.md || fail 'docs/core.md lacks the option'
    quiet iverilog -g2005 -Wall -Wno-timescale -t null -s timed "$work/timed.v" rtl/*.v
    quiet iverilog -g2005 -Wall -t null -s untimed rtl/*.v "$work/untimed.v"
}

# The second module hides a name, and has no timescale where the first has one.
our_waivers_do_not_reach_the_design() {
    echo 'module careless; wire x = 0; if (1) begin : g wire x = 0; end endmodule' >"$work/careless.v"
    printf '`timescale 1ns / 1ps\nmodule outer; careless u (); endmodule\n' >"$work/outer.v"
    verilator_lint --top-module outer rtl/*.v "$work/careless.v" "$work/outer.v" >"$log" 2>&1 || :
    for warning in VARHIDDEN TIMESCALEMOD; do
        grep -q "^%Warning-$warning: $work/careless.v" "$log" || fail "$warning is hidden"
    done
}

# Other cores have modules with the names that ours would have without their prefix.
another_aes_can_stand_beside_ours() {
    sed -n 's/^module aesflow_\([a-z_]*\).*/module aes_\1; endmodule/p' rtl/*.v >"$work/other.v"
    grep -q aes_mix_columns "$work/other.v" || fail 'no module was found'
    quiet iverilog -g2005 -t null -s untimed "$work/other.v" rtl/*.v "$work/untimed.v"
}

for claim in verilator_is_quiet_in_either_order_with_a_timescale_or_without \
    verilator_is_quiet_if_our_names_are_also_global slang_is_quiet_with_the_option_that_the_docs_give \
    icarus_is_quiet_with_the_option_that_the_docs_give our_waivers_do_not_reach_the_design \
    slang_elaborates_every_top another_aes_can_stand_beside_ours; do
    $claim
    echo "[       OK ] $claim"
done
