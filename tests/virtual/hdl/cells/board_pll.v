// board_pll: a PLL that is locked from the start, the worst case for cold block RAM.
// The harness runs osc at the system clock's rate, and has the cipher's own clock too.
`default_nettype none
module board_pll #(
    // verilator lint_off UNUSED
    parameter OSC_HZ = 12_000_000,
    // verilator lint_on UNUSED
    parameter CLK_HZ = 36_000_000
) (
    input  wire osc,
    output wire clk,
    output wire locked
);
    assign clk    = CLK_HZ == harness.FAST_HZ ? harness.fast_osc : osc;
    assign locked = 1'b1;
endmodule
`default_nettype wire
