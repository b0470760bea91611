// link_shift: the byte stream over a shift register that the host clocks. It is the whole SPI link
// (bit_clk is SCK), and the heart of the JTAG one. Bytes go least significant bit first.
// Bits       Each rising edge of bit_clk with bit_select high takes bit_in. bit_next is the bit that the
//            host is to see after that edge: the caller registers it, in the pad, on the same edge.
// Select     bit_select low returns to the start of a byte at once, with no clock. No whole byte is lost
//            by it; a part of one is dropped on the way in, and sent again on the way out.
//            Over SPI, no edge comes before that byte's first bit, so the host sees that bit wrong.
// Handshake  rx_* and tx_* are valid/ready streams on clk, which must be 4 times the byte rate or more.
//            The host cannot be stalled: FILLER goes out when tx has nothing, and once four bytes wait
//            for rx_ready, later ones are lost.
// Reset      None (see cdc_fifo).
`default_nettype none
module link_shift (
    input  wire       clk,
    output wire       rx_valid,
    input  wire       rx_ready,
    output wire [7:0] rx_data,
    input  wire       tx_valid,
    output wire       tx_ready,
    input  wire [7:0] tx_data,

    input  wire       bit_clk,
    // A host changes this only while its clock rests, so it is safe as a reset and as data.
    /* verilator lint_off SYNCASYNCNET */
    input  wire       bit_select,
    /* verilator lint_on SYNCASYNCNET */
    input  wire       bit_in,
    output wire       bit_next
);
    localparam [7:0] FILLER = 8'hff;
    localparam [2:0] LAST_BIT = 3'd7;

    reg  [2:0] bit_index;
    reg        bit_last;  // bit_index is LAST_BIT
    reg  [6:0] bit_received;
    reg  [7:0] bit_sending;
    wire       bit_tx_valid, unused_bit_rx_ready;
    wire [7:0] bit_tx_data;
    initial begin
        bit_index   = 3'd0;
        bit_last    = 1'b0;
        bit_sending = FILLER;
    end

    wire [7:0] bit_following = bit_tx_valid ? bit_tx_data : FILLER;
    wire [7:0] bit_ahead     = {bit_following[0], bit_sending[7:1]};
    assign bit_next = bit_select ? bit_ahead[bit_index] : bit_sending[0];

    always @(posedge bit_clk or negedge bit_select) begin
        if (!bit_select) begin
            bit_index <= 3'd0;
            bit_last  <= 1'b0;
        end else begin
            bit_index <= bit_index + 3'd1;
            bit_last  <= bit_index == LAST_BIT - 3'd1;
        end
    end

    always @(posedge bit_clk) begin
        bit_received <= {bit_in, bit_received[6:1]};
        if (bit_last) bit_sending <= bit_following;
    end

    // The eighth bit goes straight into the crossing, because its edge may be the last for a long time.
    cdc_fifo u_rx (
        .in_clk(bit_clk), .in_valid(bit_last), .in_ready(unused_bit_rx_ready),
        .in_data({bit_in, bit_received}),
        .out_clk(clk), .out_valid(rx_valid), .out_ready(rx_ready), .out_data(rx_data));

    cdc_fifo u_tx (
        .in_clk(clk), .in_valid(tx_valid), .in_ready(tx_ready), .in_data(tx_data),
        .out_clk(bit_clk), .out_valid(bit_tx_valid), .out_ready(bit_last), .out_data(bit_tx_data));
endmodule
`default_nettype wire
