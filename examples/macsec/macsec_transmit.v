// macsec_transmit: protects Ethernet frames by IEEE 802.1AE, a byte a cycle: Gigabit at 125 MHz.
//
//     plain   addresses, type and data
//     secure  addresses, SecTAG, the type and data encrypted, ICV
//
// Neither side has the preamble or the FCS. There is no key agreement: the key comes from you.
// Keys     One is taken between frames, each time that key_valid rises. It must first be low for a cycle
//          after the reset has ended. With the key come the association's number and its first packet
//          number, which is 1 for a new key. A key that is given again, even after a loss of power, must
//          go on from the `number` at which it stopped.
// Stopped  No frame may start: there is no key, a new one is on offer, or the numbers are used up.
// Frames   A short one is padded to 60 bytes, and one of over 1,518 is dropped. A secure frame leaves
//          with no gap, as a MAC needs.
`default_nettype none
module macsec_transmit #(
    parameter KEY_BITS = 128
) (
    input  wire                clk,
    input  wire                rst,
    input  wire [63:0]         sci,  // this port's identifier, first byte in [63:56]; hold it still
    input  wire                key_valid,
    output wire                key_ready,
    input  wire [KEY_BITS-1:0] key,
    input  wire [1:0]          association,
    input  wire [31:0]         first_number,
    output reg  [31:0]         number,  // of the frame under way, or else of the next
    output reg                 stopped,
    output wire                dropped,
    input  wire                plain_tvalid,
    output wire                plain_tready,
    input  wire [7:0]          plain_tdata,
    input  wire                plain_tlast,
    output wire                secure_tvalid,
    input  wire                secure_tready,
    output wire [7:0]          secure_tdata,
    output wire                secure_tlast
);
    localparam [6:0] ADDRESS_BYTES = 7'd12, HEADER_BYTES = 7'd28;
    localparam [6:0] LEAST_LAST    = 7'd75;  // the last byte before the ICV, in the shortest frame
    localparam       SECTAG_BYTES  = 16, ICV_BYTES = 16;
    localparam       MOST_BYTES    = 1518 + SECTAG_BYTES + ICV_BYTES;

    reg [6:0]  place;    // in the secure frame, up to LEAST_LAST
    reg        padding;  // the plain frame has ended early
    reg [1:0]  key_association;
    reg        iv_valid;

    wire [127:0] sectag;
    wire [95:0]  iv;
    macsec_sectag u_sectag (
        .association(key_association), .number(number), .sci(sci), .sectag(sectag), .iv(iv));

    wire       core_key_ready, iv_ready, in_ready;
    wire       between    = place == 7'd0;
    wire       in_sectag  = place >= ADDRESS_BYTES && place < HEADER_BYTES;
    wire       from_plain = !in_sectag && !padding && !(between && stopped);
    wire [3:0] tag_byte   = place[3:0] - ADDRESS_BYTES[3:0];
    wire       in_valid   = in_sectag || padding || (from_plain && plain_tvalid);
    wire [7:0] in_data    = in_sectag ? sectag[8*tag_byte +: 8] : padding ? 8'd0 : plain_tdata;
    wire       in_last    = place == LEAST_LAST && (padding || plain_tlast);
    wire       moves      = in_valid && in_ready;

    // The core gives a key to the frames that start after its cycle, so none may start in that cycle.
    reg  rekeying;
    wire has_new_key;
    wire takes_key = has_new_key && key_ready;

    macsec_once u_once (
        .clk(clk), .rst(rst), .key_valid(key_valid), .key_ready(key_ready), .is_new(has_new_key));

    assign plain_tready = from_plain && in_ready;
    assign key_ready    = rekeying && core_key_ready;

    always @(posedge clk) begin
        if (iv_ready) iv_valid <= 1'b0;
        if (moves) begin
            if (between) iv_valid <= 1'b1;
            if (place != LEAST_LAST) place <= place + 7'd1;
            if (from_plain && plain_tlast) padding <= 1'b1;
        end
        if (moves && in_last) begin
            place   <= 7'd0;
            padding <= 1'b0;
            number  <= number + 32'd1;
            if (&number) stopped <= 1'b1;
        end

        if (has_new_key) stopped <= 1'b1;
        rekeying <= has_new_key && stopped && between && !takes_key;
        if (takes_key) begin
            key_association <= association;
            number          <= first_number;
            stopped         <= first_number == 32'd0;
        end

        if (rst) begin
            place    <= 7'd0;
            padding  <= 1'b0;
            iv_valid <= 1'b0;
            stopped  <= 1'b1;
            rekeying <= 1'b0;
        end
    end

    wire       sealed_valid, sealed_ready, sealed_keep, sealed_last, sealed_error;
    wire [7:0] sealed_data;

    aesflow_gcm #(.WIDTH(8), .KEY_BITS(KEY_BITS)) u_gcm (
        .clk(clk), .rst(rst), .wipe(1'b0),
        .key_valid(has_new_key && rekeying), .key_ready(core_key_ready), .key(key),
        .key_slot(4'd0), .key_clear(1'b0),
        .iv_valid(iv_valid), .iv_ready(iv_ready), .iv(iv),
        .aad_bytes({9'd0, HEADER_BYTES}), .decrypt(1'b0),
        .s_axis_tvalid(in_valid), .s_axis_tready(in_ready), .s_axis_tdata(in_data),
        .s_axis_tkeep(1'b1), .s_axis_tlast(in_last), .s_axis_tid(4'd0), .s_axis_tuser(1'b0),
        .m_axis_tvalid(sealed_valid), .m_axis_tready(sealed_ready), .m_axis_tdata(sealed_data),
        .m_axis_tkeep(sealed_keep), .m_axis_tlast(sealed_last), .m_axis_tid(), .m_axis_tuser(),
        .m_error(sealed_error));

    aesflow_hold #(.WIDTH(8), .MAX_BYTES(MOST_BYTES)) u_hold (
        .clk(clk), .rst(rst), .wipe(1'b0),
        .s_axis_tvalid(sealed_valid), .s_axis_tready(sealed_ready), .s_axis_tdata(sealed_data),
        .s_axis_tkeep(sealed_keep), .s_axis_tlast(sealed_last), .s_axis_tid(4'd0), .s_axis_tuser(1'b0),
        .s_error(sealed_error), .dropped(dropped),
        .m_axis_tvalid(secure_tvalid), .m_axis_tready(secure_tready), .m_axis_tdata(secure_tdata),
        .m_axis_tkeep(), .m_axis_tlast(secure_tlast), .m_axis_tid(), .m_axis_tuser());
endmodule
`default_nettype wire
