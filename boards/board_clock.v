// board_clock: makes the system clock from the oscillator, and with FAST_HZ the cipher's own.
// That takes a second PLL. Where the part has only one, define ONE_PLL and make CLK_HZ half of FAST_HZ.
`default_nettype none
module board_clock #(
    parameter OSC_HZ  = 12_000_000,
    parameter CLK_HZ  = 36_000_000,
    parameter FAST_HZ = 0
) (
    input  wire       osc,
    output wire       clk,
    output wire       fast_clk,
    output wire [1:0] locked  // of each PLL, and high for one that is not there
);
    generate
        if (FAST_HZ == 0) begin : g_one
            // verilator lint_off PINMISSING
            // The ports that a define adds are of use only with FAST_HZ.
            board_pll #(.OSC_HZ(OSC_HZ), .CLK_HZ(CLK_HZ)) u_pll (.osc(osc), .clk(clk), .locked(locked[0]));
            // verilator lint_on PINMISSING
            assign fast_clk  = 1'b0;
            assign locked[1] = 1'b1;
        end else begin : g_two
`ifdef ONE_PLL
            if (FAST_HZ != 2 * CLK_HZ) begin : g_illegal
                with_one_PLL_CLK_HZ_must_be_half_of_FAST_HZ u_stop ();
            end
            board_pll #(.OSC_HZ(OSC_HZ), .CLK_HZ(FAST_HZ)) u_pll (
                .osc(osc), .clk(fast_clk), .half_clk(clk), .locked(locked[0]));
            assign locked[1] = 1'b1;
`elsif OSC_ON_PLL_PAD
            board_pll #(.OSC_HZ(OSC_HZ), .CLK_HZ(CLK_HZ)) u_pll (
                .osc(osc), .osc_locked(1'b1), .clk(clk), .locked(locked[0]));
            board_pll #(.OSC_HZ(CLK_HZ), .CLK_HZ(FAST_HZ), .CHAINED(1)) u_fast (
                .osc(clk), .osc_locked(locked[0]), .clk(fast_clk), .locked(locked[1]));
`else
            board_pll #(.OSC_HZ(OSC_HZ), .CLK_HZ(CLK_HZ)) u_pll (.osc(osc), .clk(clk), .locked(locked[0]));
            board_pll #(.OSC_HZ(OSC_HZ), .CLK_HZ(FAST_HZ)) u_fast (.osc(osc), .clk(fast_clk), .locked(locked[1]));
`endif
        end
    endgenerate
endmodule
`default_nettype wire
