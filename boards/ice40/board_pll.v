// board_pll: makes CLK_HZ from OSC_HZ with an iCE40 PLL. CLK_HZ must be exactly within its reach.
// Define OSC_ON_PLL_PAD where the oscillator is wired to the PLL's own pad, which the PLL then takes over.
// Define ONE_PLL for a second output, at half the rate.
// The pad serves one PLL. A second is CHAINED to that one's clock, and stays in reset until osc_locked.
`default_nettype none
module board_pll #(
    parameter OSC_HZ  = 12_000_000,
    parameter CLK_HZ  = 36_000_000,
    // verilator lint_off UNUSED
    parameter CHAINED = 0  // only a build with OSC_ON_PLL_PAD reads it
    // verilator lint_on UNUSED
) (
    input  wire osc,
    output wire clk,
`ifdef ONE_PLL
    output wire half_clk,
`elsif OSC_ON_PLL_PAD
    // verilator lint_off UNUSED
    input  wire osc_locked,  // only a CHAINED one reads it
    // verilator lint_on UNUSED
`endif
    output wire locked
);
    localparam LEAST_DETECTOR_HZ = 10_000_000;
    localparam LEAST_VCO_HZ      = 533_000_000;  // its range is one octave
    localparam MOST_DIVQ         = 6;

    // The phase detector runs at OSC_HZ / (DIVR + 1), and the VCO at DIVF + 1 times that. The output
    // is the VCO divided by 2^DIVQ.
    localparam LEAST_DIVISOR = (LEAST_VCO_HZ + CLK_HZ - 1) / CLK_HZ;
    localparam DIVQ          = $clog2(LEAST_DIVISOR);
    localparam VCO_HZ        = CLK_HZ << DIVQ;

    // The highest rate that gives the VCO's exactly, or else the oscillator's.
    function integer detector_hz(input integer vco_hz);
        integer divisor;
        begin
            detector_hz = OSC_HZ;
            for (divisor = OSC_HZ / LEAST_DETECTOR_HZ; divisor > 0; divisor = divisor - 1)
                if (OSC_HZ % divisor == 0 && vco_hz % (OSC_HZ / divisor) == 0) detector_hz = OSC_HZ / divisor;
        end
    endfunction

    localparam DETECTOR_HZ = detector_hz(VCO_HZ);
    localparam DIVR        = OSC_HZ / DETECTOR_HZ - 1;
    localparam DIVF        = VCO_HZ / DETECTOR_HZ - 1;

    // The loop filter suits the phase detector's rate, in the steps that icepll uses.
    localparam [2:0] FILTER_RANGE = DETECTOR_HZ <  17_000_000 ? 3'd1 :
                                    DETECTOR_HZ <  26_000_000 ? 3'd2 :
                                    DETECTOR_HZ <  44_000_000 ? 3'd3 :
                                    DETECTOR_HZ <  66_000_000 ? 3'd4 :
                                    DETECTOR_HZ < 101_000_000 ? 3'd5 : 3'd6;

    generate
        if (VCO_HZ % DETECTOR_HZ != 0 || DIVQ > MOST_DIVQ || OSC_HZ < LEAST_DETECTOR_HZ) begin : g_illegal
            the_PLL_cannot_make_CLK_HZ_from_OSC_HZ u_stop ();
        end
    endgenerate

    // The cells differ only in where the reference comes from, and in their outputs.
`define PLL_SETTINGS .FEEDBACK_PATH("SIMPLE"), .DIVR(DIVR[3:0]), .DIVF(DIVF[6:0]), .DIVQ(DIVQ[2:0]), \
    .FILTER_RANGE(FILTER_RANGE)
`define PLL_CONTROLS .LOCK(locked), .RESETB(1'b1), .BYPASS(1'b0)

`ifdef ONE_PLL
`ifdef OSC_ON_PLL_PAD
    SB_PLL40_2F_PAD #(`PLL_SETTINGS, .PLLOUT_SELECT_PORTA("GENCLK"), .PLLOUT_SELECT_PORTB("GENCLK_HALF")) u_pll (
        .PACKAGEPIN(osc), .PLLOUTGLOBALA(clk), .PLLOUTGLOBALB(half_clk), `PLL_CONTROLS);
`else
    SB_PLL40_2F_CORE #(`PLL_SETTINGS, .PLLOUT_SELECT_PORTA("GENCLK"), .PLLOUT_SELECT_PORTB("GENCLK_HALF")) u_pll (
        .REFERENCECLK(osc), .PLLOUTGLOBALA(clk), .PLLOUTGLOBALB(half_clk), `PLL_CONTROLS);
`endif
`elsif OSC_ON_PLL_PAD
    generate
        if (CHAINED != 0) begin : g_chained
            SB_PLL40_CORE #(`PLL_SETTINGS) u_pll (
                .REFERENCECLK(osc), .PLLOUTGLOBAL(clk), .LOCK(locked), .RESETB(osc_locked), .BYPASS(1'b0));
        end else begin : g_pad
            SB_PLL40_PAD #(`PLL_SETTINGS) u_pll (.PACKAGEPIN(osc), .PLLOUTGLOBAL(clk), `PLL_CONTROLS);
        end
    endgenerate
`else
    SB_PLL40_CORE #(`PLL_SETTINGS) u_pll (.REFERENCECLK(osc), .PLLOUTGLOBAL(clk), `PLL_CONTROLS);
`endif

`undef PLL_SETTINGS
`undef PLL_CONTROLS
endmodule
`default_nettype wire
