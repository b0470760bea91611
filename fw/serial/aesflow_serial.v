// aesflow_serial: the cipher behind the board protocol on a serial line, for any FPGA. Reach it as the
// device serial@PORT. It needs rtl/, fw/engine/, fw/link/ and fw/cdc/, and no vendor's cell.
// Line     8N1, with no handshake. rx is synchronised inside, and tx is high when idle.
// Clock    CLK_HZ is clk's rate: at least 3 times BAUD, and within 0.5% of a whole multiple of it.
// BAUD     115200, or 1, 3, 6 or 12 million: those that the driver looks for.
// Cipher   The other parameters are those of aesflow_block, but INVERSE adds a second pipeline.
// Reset    Synchronous and active high. Give it after configuration, and hold it until block RAM can
//          be read: on an iCE40, for 3 microseconds.
`default_nettype none
module aesflow_serial #(
    parameter        CLK_HZ       = 12_000_000,
    parameter        BAUD         = 115_200,
    parameter        WIDTH        = 8,
    parameter        KEY_BITS     = 128,
    parameter        INVERSE      = 0,
    parameter [13:0] TABLE_ROUNDS = 14'd0
) (
    input  wire clk,
    input  wire rst,
    input  wire rx,
    output wire tx
);
    localparam [7:0] NO_BOARD = 8'd0;

    wire       rx_valid, tx_valid, tx_ready;
    wire [7:0] rx_data, tx_data;
    wire       unused_rx_ready, unused_tx_drive, unused_traffic, unused_busy;

    link_uart #(.CLK_HZ(CLK_HZ), .BAUD(BAUD)) u_link (
        .clk(clk), .rst(rst),
        .rx_valid(rx_valid), .rx_data(rx_data),
        .tx_valid(tx_valid), .tx_ready(tx_ready), .tx_data(tx_data),
        .rx_line(rx), .tx_line(tx), .tx_drive(unused_tx_drive));

    fw_engine #(
        .WIDTH(WIDTH), .TABLE_ROUNDS(TABLE_ROUNDS), .KEY_BITS(KEY_BITS), .INVERSE(INVERSE),
        .BOARD_ID(NO_BOARD), .CLK_HZ(CLK_HZ)
    ) u_engine (
        .clk(clk), .fast_clk(1'b0), .rst(rst),
        .rx_valid(rx_valid), .rx_ready(unused_rx_ready), .rx_data(rx_data),
        .tx_valid(tx_valid), .tx_ready(tx_ready), .tx_data(tx_data),
        .traffic(unused_traffic), .busy(unused_busy));
endmodule
`default_nettype wire
