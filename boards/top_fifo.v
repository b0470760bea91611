// top_fifo: an ECP5 board, over an FT232H in 245 synchronous FIFO mode. The board's board.mk sets the
// parameters.
`default_nettype none
module top_fifo #(
    parameter WIDTH        = 128,
    parameter TABLE_ROUNDS = 0,
    parameter BOARD_ID     = 3,
    parameter OSC_HZ       = 25_000_000,
    parameter CLK_HZ       = 50_000_000,
    parameter LED_LIT      = 1,
    parameter KEY_BITS     = 128,
    parameter INVERSE      = 0,
    parameter FAST_HZ      = 0
) (
`ifdef PULLED_UP_PINS
    // Only there to be pulled up by the pin file: an ECP5 pulls down every pin that a design leaves out.
    input  wire [`PULLED_UP_PINS-1:0] unused_pulled_up,
`endif
    input  wire       osc,
    output wire       led,
    input  wire       usb_clk,
    input  wire       usb_rxf_n,
    input  wire       usb_txe_n,
    output wire       usb_rd_n,
    output wire       usb_wr_n,
    output wire       usb_oe_n,
    output wire       usb_siwu_n,
    inout  wire [7:0] usb_data
);
    wire       clk, unused_rst, lit, rx_valid, rx_ready, tx_valid, tx_ready;
    wire [7:0] rx_data, tx_data;
    wire       usb_rxf_n_in, usb_txe_n_in, usb_oe_n_next, usb_rd_n_next, usb_wr_n_next, usb_drive_next;
    wire [7:0] usb_read_data, usb_write_data_next;

    board_system #(
        .WIDTH(WIDTH), .TABLE_ROUNDS(TABLE_ROUNDS), .KEY_BITS(KEY_BITS), .INVERSE(INVERSE),
        .BOARD_ID(BOARD_ID), .OSC_HZ(OSC_HZ), .CLK_HZ(CLK_HZ), .FAST_HZ(FAST_HZ)
    ) u_system (
        .osc(osc), .clk(clk), .rst(unused_rst), .lit(lit),
        .rx_valid(rx_valid), .rx_ready(rx_ready), .rx_data(rx_data),
        .tx_valid(tx_valid), .tx_ready(tx_ready), .tx_data(tx_data));

    link_fifo u_link (
        .clk(clk),
        .rx_valid(rx_valid), .rx_ready(rx_ready), .rx_data(rx_data),
        .tx_valid(tx_valid), .tx_ready(tx_ready), .tx_data(tx_data),
        .usb_clk(usb_clk), .usb_rxf_n(usb_rxf_n_in), .usb_txe_n(usb_txe_n_in),
        .usb_read_data(usb_read_data),
        .usb_oe_n_next(usb_oe_n_next), .usb_rd_n_next(usb_rd_n_next), .usb_wr_n_next(usb_wr_n_next),
        .usb_drive_next(usb_drive_next), .usb_write_data_next(usb_write_data_next));

    pad_in_reg    u_rxf (.pin(usb_rxf_n), .clk(usb_clk), .in(usb_rxf_n_in));
    pad_in_delay  u_txe (.pin(usb_txe_n), .in(usb_txe_n_in));
    pad_out_reg   u_oe  (.pin(usb_oe_n), .clk(usb_clk), .out(usb_oe_n_next));
    pad_out_reg   u_rd  (.pin(usb_rd_n), .clk(usb_clk), .out(usb_rd_n_next));
    pad_out_reg   u_wr  (.pin(usb_wr_n), .clk(usb_clk), .out(usb_wr_n_next));
    pad_inout_reg u_data (
        .pin(usb_data), .clk(usb_clk), .out(usb_write_data_next), .oe(usb_drive_next), .in(usb_read_data));

    assign usb_siwu_n = 1'b1;
    assign led        = lit ? LED_LIT[0] : !LED_LIT[0];
endmodule
`default_nettype wire
