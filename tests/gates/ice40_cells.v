// The iCE40 cells that Yosys's library has no model of, as icebox_vlog writes them.
// Only simple feedback is modelled: in any other mode the PLL never locks, and the test fails.
`default_nettype none
// verilator lint_off DECLFILENAME
// The settings for delays and tests do nothing in that mode.
// verilator lint_off UNUSED

`define ICE40_PLL_PARAMETERS \
    parameter FEEDBACK_PATH = "", PLLOUT_SELECT = "", \
    parameter DELAY_ADJUSTMENT_MODE_FEEDBACK = "", DELAY_ADJUSTMENT_MODE_RELATIVE = "", \
    parameter SHIFTREG_DIV_MODE = 0, FDA_FEEDBACK = 0, FDA_RELATIVE = 0, FILTER_RANGE = 0, \
    parameter [0:0] ENABLE_ICEGATE = 1'b0, TEST_MODE = 1'b0, \
    parameter [3:0] DIVR = 4'd0, \
    parameter [6:0] DIVF = 7'd0, \
    parameter [2:0] DIVQ = 3'd0

`define ICE40_PLL_PORTS \
    input  wire       RESETB, BYPASS, EXTFEEDBACK, LATCHINPUTVALUE, SDI, SCLK, \
    input  wire [7:0] DYNAMICDELAY, \
    output wire       PLLOUTCORE, PLLOUTGLOBAL, LOCK, SDO

`define ICE40_PLL(clock) \
    pll #(.MULTIPLY({25'd0, DIVF} + 32'd1), .DIVIDE(({28'd0, DIVR} + 32'd1) << DIVQ)) u_pll ( \
        .reference(clock), .clk(PLLOUTGLOBAL), .locked(LOCK), \
        .usable(FEEDBACK_PATH == "SIMPLE" && PLLOUT_SELECT == "GENCLK" && !TEST_MODE && \
                RESETB && !BYPASS)); \
    assign {PLLOUTCORE, SDO} = {PLLOUTGLOBAL, 1'b0};

module SB_PLL40_CORE #(`ICE40_PLL_PARAMETERS) (input wire REFERENCECLK, `ICE40_PLL_PORTS);
    `ICE40_PLL(REFERENCECLK)
endmodule

// This PLL's pad is fixed in the silicon, and icebox_vlog leaves PACKAGEPIN unconnected.
module SB_PLL40_PAD #(`ICE40_PLL_PARAMETERS) (input wire PACKAGEPIN, `ICE40_PLL_PORTS);
    `ICE40_PLL(gates_harness.osc)
endmodule

// The same with two outputs. The harness runs at the first one's rate, and the second must be half of it.
module SB_PLL40_2F_PAD #(
    `ICE40_PLL_PARAMETERS,
    parameter PLLOUT_SELECT_PORTA = "", PLLOUT_SELECT_PORTB = "",
    parameter [0:0] ENABLE_ICEGATE_PORTA = 1'b0, ENABLE_ICEGATE_PORTB = 1'b0
) (
    input  wire       PACKAGEPIN, RESETB, BYPASS, EXTFEEDBACK, LATCHINPUTVALUE, SDI, SCLK,
    input  wire [7:0] DYNAMICDELAY,
    output wire       PLLOUTCOREA, PLLOUTGLOBALA, PLLOUTCOREB, PLLOUTGLOBALB, LOCK, SDO
);
    wire full_rate_locked;
    SB_PLL40_PAD #(
        .FEEDBACK_PATH(FEEDBACK_PATH), .PLLOUT_SELECT(PLLOUT_SELECT_PORTA), .TEST_MODE(TEST_MODE),
        .DIVR(DIVR), .DIVF(DIVF), .DIVQ(DIVQ)
    ) u_full_rate (
        .PLLOUTCORE(PLLOUTCOREA), .PLLOUTGLOBAL(PLLOUTGLOBALA), .LOCK(full_rate_locked), .SDO(SDO),
        .PACKAGEPIN(PACKAGEPIN), .RESETB(RESETB), .BYPASS(BYPASS), .EXTFEEDBACK(EXTFEEDBACK),
        .LATCHINPUTVALUE(LATCHINPUTVALUE), .SDI(SDI), .SCLK(SCLK), .DYNAMICDELAY(DYNAMICDELAY));

    // The count changes after the edge, so the two clocks rise together.
    reg odd;
    initial odd = 1'b0;
    always @(negedge PLLOUTGLOBALA) odd <= !odd;

    assign {PLLOUTCOREB, PLLOUTGLOBALB} = {2{PLLOUTGLOBALA && odd}};
    assign LOCK = full_rate_locked && PLLOUT_SELECT_PORTB == "GENCLK_HALF";
endmodule
`default_nettype wire
