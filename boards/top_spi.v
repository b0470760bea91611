// top_spi: an iCE40 board, over MPSSE SPI. The board's board.mk sets the parameters.
`default_nettype none
module top_spi #(
    parameter WIDTH        = 8,
    parameter TABLE_ROUNDS = 0,
    parameter BOARD_ID     = 1,
    parameter OSC_HZ       = 12_000_000,
    parameter CLK_HZ       = 24_000_000,
    parameter LED_LIT      = 1,
    parameter KEY_BITS     = 128,
    parameter INVERSE      = 0,
    parameter FAST_HZ      = 0
) (
    input  wire osc,
    output wire led,
    input  wire sck,
    input  wire cs_n,
    input  wire mosi,
    output wire miso
);
    wire       clk, unused_rst, lit, rx_valid, rx_ready, tx_valid, tx_ready, miso_next;
    wire [7:0] rx_data, tx_data;

    board_system #(
        .WIDTH(WIDTH), .TABLE_ROUNDS(TABLE_ROUNDS), .KEY_BITS(KEY_BITS), .INVERSE(INVERSE),
        .BOARD_ID(BOARD_ID), .OSC_HZ(OSC_HZ), .CLK_HZ(CLK_HZ), .FAST_HZ(FAST_HZ)
    ) u_system (
        .osc(osc), .clk(clk), .rst(unused_rst), .lit(lit),
        .rx_valid(rx_valid), .rx_ready(rx_ready), .rx_data(rx_data),
        .tx_valid(tx_valid), .tx_ready(tx_ready), .tx_data(tx_data));

    link_shift u_link (
        .clk(clk),
        .rx_valid(rx_valid), .rx_ready(rx_ready), .rx_data(rx_data),
        .tx_valid(tx_valid), .tx_ready(tx_ready), .tx_data(tx_data),
        .bit_clk(sck), .bit_select(!cs_n), .bit_in(mosi), .bit_next(miso_next));

    // Launched on the rising edge, a whole period before the FTDI samples it. Released when not
    // selected, because the wire is also the flash's output (iCEBreaker) or the FTDI's RTS# (HX8K).
    pad_tristate_reg u_miso (.pin(miso), .clk(sck), .out(miso_next), .oe(!cs_n));

    // Dark while selected: on an iCEBreaker v1.1a, lighting the LED selects a PSRAM on this bus.
    wire shown = lit && cs_n;
    assign led = shown ? LED_LIT[0] : !LED_LIT[0];
endmodule
`default_nettype wire
