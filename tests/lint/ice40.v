// For lint only: those ports and parameters of the iCE40's cells that boards/ice40 uses.
`default_nettype none
module SB_PLL40_PAD #(parameter FEEDBACK_PATH = "", DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0) (
    input wire PACKAGEPIN, RESETB, BYPASS, output wire PLLOUTGLOBAL, LOCK);
endmodule

module SB_PLL40_CORE #(parameter FEEDBACK_PATH = "", DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0) (
    input wire REFERENCECLK, RESETB, BYPASS, output wire PLLOUTGLOBAL, LOCK);
endmodule

module SB_PLL40_2F_PAD #(
    parameter FEEDBACK_PATH = "", DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0,
    parameter PLLOUT_SELECT_PORTA = "", PLLOUT_SELECT_PORTB = ""
) (input wire PACKAGEPIN, RESETB, BYPASS, output wire PLLOUTGLOBALA, PLLOUTGLOBALB, LOCK);
endmodule

module SB_PLL40_2F_CORE #(
    parameter FEEDBACK_PATH = "", DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0,
    parameter PLLOUT_SELECT_PORTA = "", PLLOUT_SELECT_PORTB = ""
) (input wire REFERENCECLK, RESETB, BYPASS, output wire PLLOUTGLOBALA, PLLOUTGLOBALB, LOCK);
endmodule

module SB_IO #(parameter PIN_TYPE = 0, PULLUP = 0) (
    input wire OUTPUT_CLK, D_OUT_0, OUTPUT_ENABLE, output wire PACKAGE_PIN);
endmodule
`default_nettype wire
