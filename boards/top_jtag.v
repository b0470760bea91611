// top_jtag: an ECP5 board, over the FPGA's own JTAG pins. The board's board.mk sets the parameters.
`default_nettype none
module top_jtag #(
    parameter WIDTH        = 128,
    parameter TABLE_ROUNDS = 0,
    parameter BOARD_ID     = 5,
    parameter OSC_HZ       = 12_000_000,
    parameter CLK_HZ       = 15_000_000,
    parameter LED_LIT      = 1,
    parameter KEY_BITS     = 128,
    parameter INVERSE      = 0,
    parameter FAST_HZ      = 0
) (
    input  wire osc,
    output wire led
);
    wire       clk, unused_rst, lit, rx_valid, rx_ready, tx_valid, tx_ready;
    wire       jtck, jtdi, jshift, jce1, jtdo1;
    wire [7:0] rx_data, tx_data;

    board_system #(
        .WIDTH(WIDTH), .TABLE_ROUNDS(TABLE_ROUNDS), .KEY_BITS(KEY_BITS), .INVERSE(INVERSE),
        .BOARD_ID(BOARD_ID), .OSC_HZ(OSC_HZ), .CLK_HZ(CLK_HZ), .FAST_HZ(FAST_HZ)
    ) u_system (
        .osc(osc), .clk(clk), .rst(unused_rst), .lit(lit),
        .rx_valid(rx_valid), .rx_ready(rx_ready), .rx_data(rx_data),
        .tx_valid(tx_valid), .tx_ready(tx_ready), .tx_data(tx_data));

    link_jtag u_link (
        .clk(clk),
        .rx_valid(rx_valid), .rx_ready(rx_ready), .rx_data(rx_data),
        .tx_valid(tx_valid), .tx_ready(tx_ready), .tx_data(tx_data),
        .jtck(jtck), .jtdi(jtdi), .jshift(jshift), .jce(jce1), .jtdo(jtdo1));

    jtag_port u_port (.jtck(jtck), .jtdi(jtdi), .jshift(jshift), .jce1(jce1), .jtdo1(jtdo1));

    assign led = lit ? LED_LIT[0] : !LED_LIT[0];
endmodule
`default_nettype wire
