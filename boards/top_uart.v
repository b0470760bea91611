// top_uart: any board, over its serial port. The board's board.mk sets the parameters.
`default_nettype none
module top_uart #(
    parameter WIDTH        = 8,
    parameter TABLE_ROUNDS = 0,
    parameter BOARD_ID     = 1,
    parameter OSC_HZ       = 12_000_000,
    parameter CLK_HZ       = 36_000_000,
    parameter BAUD         = 12_000_000,
    parameter LED_LIT      = 1,
    parameter KEY_BITS     = 128,
    parameter INVERSE      = 0,
    parameter FAST_HZ      = 0
) (
`ifdef PULLED_UP_PINS
    // Pins that the board needs high. An ECP5 pulls down every pin that a design leaves out, so these are
    // ports, which the pin file pulls up.
    input  wire [`PULLED_UP_PINS-1:0] unused_pulled_up,
`endif
    input  wire osc,
    output wire led,
    input  wire rx,
    output wire tx
);
    wire       clk, rst, lit, rx_valid, unused_rx_ready, tx_valid, tx_ready, tx_line, tx_drive;
    wire [7:0] rx_data, tx_data;

    board_system #(
        .WIDTH(WIDTH), .TABLE_ROUNDS(TABLE_ROUNDS), .KEY_BITS(KEY_BITS), .INVERSE(INVERSE),
        .BOARD_ID(BOARD_ID), .OSC_HZ(OSC_HZ), .CLK_HZ(CLK_HZ), .FAST_HZ(FAST_HZ)
    ) u_system (
        .osc(osc), .clk(clk), .rst(rst), .lit(lit),
        .rx_valid(rx_valid), .rx_ready(unused_rx_ready), .rx_data(rx_data),
        .tx_valid(tx_valid), .tx_ready(tx_ready), .tx_data(tx_data));

    link_uart #(.CLK_HZ(CLK_HZ), .BAUD(BAUD)) u_link (
        .clk(clk), .rst(rst),
        .rx_valid(rx_valid), .rx_data(rx_data),
        .tx_valid(tx_valid), .tx_ready(tx_ready), .tx_data(tx_data),
        .rx_line(rx), .tx_line(tx_line), .tx_drive(tx_drive));

    // Released between bytes: a host that puts this channel in MPSSE mode drives the same wire.
    pad_tristate u_tx (.pin(tx), .out(tx_line), .oe(tx_drive));

    assign led = lit ? LED_LIT[0] : !LED_LIT[0];
endmodule
`default_nettype wire
