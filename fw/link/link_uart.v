// link_uart: the byte stream over a serial line, 8N1, with no handshake lines.
// Rate       CLK_HZ must be within 0.5% of BAUD times a whole number of at least 3.
// Handshake  rx_valid lasts one cycle and cannot be held off; tx_* is a valid/ready stream.
// Pins       Drive the TX pin with tx_line only while tx_drive is high, and pull it up.
// Reset      Synchronous; drops the bytes under way.
`default_nettype none
module link_uart #(
    parameter CLK_HZ = 36_000_000,
    parameter BAUD   = 12_000_000
) (
    input  wire       clk,
    input  wire       rst,
    output wire       rx_valid,
    output wire [7:0] rx_data,
    input  wire       tx_valid,
    output wire       tx_ready,
    input  wire [7:0] tx_data,

    input  wire       rx_line,
    output wire       tx_line,
    output wire       tx_drive
);
    localparam integer DIVISOR       = (CLK_HZ + BAUD / 2) / BAUD;
    localparam integer ERROR_HZ      = CLK_HZ - DIVISOR * BAUD;
    localparam integer MOST_ERROR_HZ = CLK_HZ / 200;

    generate
        if (DIVISOR < 3 || ERROR_HZ > MOST_ERROR_HZ || -ERROR_HZ > MOST_ERROR_HZ) begin : g_illegal
            CLK_HZ_must_be_close_to_BAUD_times_a_whole_number_of_at_least_3 u_stop ();
        end
    endgenerate

    link_uart_rx #(.DIVISOR(DIVISOR)) u_rx (
        .clk(clk), .rst(rst), .pin(rx_line), .valid(rx_valid), .data(rx_data));

    link_uart_tx #(.DIVISOR(DIVISOR)) u_tx (
        .clk(clk), .rst(rst), .valid(tx_valid), .ready(tx_ready), .data(tx_data),
        .line(tx_line), .drive(tx_drive));
endmodule
`default_nettype wire
