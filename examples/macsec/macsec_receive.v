// macsec_receive: checks and decrypts the frames of one peer's macsec_transmit, or of any sender that
// encrypts and names its channel. It keeps up with a Gigabit wire while the plain side does.
//
// Keys     One is taken each time that key_valid rises, with the association's number and the least
//          packet number to accept. key_valid must first be low for a cycle after the reset has ended.
//          An old key with its old number lets replays in. There is no key agreement. A key waits for
//          the frames under way, and then takes the core's time to load. secure_tready falls meanwhile,
//          so the peer must pause.
// Dropped  High for a cycle for each frame that is refused: its ICV is wrong, it is of another type,
//          channel or association, it has no data, too much or not what its SecTAG says, or it is a
//          replay. That is any frame whose number is not above those of all the peer's earlier ones.
`default_nettype none
module macsec_receive #(
    parameter KEY_BITS = 128
) (
    input  wire                clk,
    input  wire                rst,
    input  wire [63:0]         sci,  // the peer's identifier, first byte in [63:56]; hold it still
    input  wire                key_valid,
    output wire                key_ready,
    input  wire [KEY_BITS-1:0] key,
    input  wire [1:0]          association,
    input  wire [31:0]         first_number,
    output wire                dropped,
    input  wire                secure_tvalid,
    output wire                secure_tready,
    input  wire [7:0]          secure_tdata,
    input  wire                secure_tlast,
    output wire                plain_tvalid,
    input  wire                plain_tready,
    output wire [7:0]          plain_tdata,
    output wire                plain_tlast
);
    localparam [6:0] ADDRESS_BYTES = 7'd12, HEADER_BYTES = 7'd28;
    localparam [6:0] LONG_LAST     = 7'd75;  // the 48th byte of data, with which a frame is not short
    localparam [3:0] TAG_LENGTH_AT = 4'd3, TAG_NUMBER_AT = 4'd4, TAG_SCI_AT = 4'd8;  // in the SecTAG
    localparam       MOST_BYTES = 1518;

    wire        iv_valid, iv_ready, queued, in_ready, in_last, core_key_ready;
    wire [7:0]  in_data;
    wire [31:0] claimed_number;
    reg  [1:0]  key_association;

    // While a key waits, no frame starts, so that each is judged by the numbers of its own key.
    reg       in_frame, rekeying;
    reg [9:0] frames_inside;
    wire      may_enter = in_frame || !rekeying;
    wire      in_valid  = queued && may_enter;
    wire      enters    = in_valid && in_ready;
    wire      is_empty  = rekeying && frames_inside == 10'd0;
    wire      has_new_key;

    assign key_ready = is_empty && core_key_ready;

    macsec_once u_once (
        .clk(clk), .rst(rst), .key_valid(key_valid), .key_ready(key_ready), .is_new(has_new_key));

    macsec_peek u_peek (
        .clk(clk), .rst(rst),
        .in_valid(secure_tvalid), .in_ready(secure_tready), .in_data(secure_tdata), .in_last(secure_tlast),
        .number_valid(iv_valid), .number_ready(iv_ready), .number(claimed_number),
        .out_valid(queued), .out_ready(in_ready && may_enter), .out_data(in_data), .out_last(in_last));

    wire [127:0] sectag;
    wire [95:0]  iv;
    macsec_sectag u_sectag (
        .association(key_association), .number(claimed_number), .sci(sci), .sectag(sectag), .iv(iv));

    wire       opened_valid, opened_ready, opened_last, opened_error;
    wire [7:0] opened_data;

    aesflow_gcm #(.WIDTH(8), .KEY_BITS(KEY_BITS)) u_gcm (
        .clk(clk), .rst(rst), .wipe(1'b0),
        .key_valid(has_new_key && is_empty), .key_ready(core_key_ready), .key(key),
        .key_slot(4'd0), .key_clear(1'b0),
        .iv_valid(iv_valid), .iv_ready(iv_ready), .iv(iv),
        .aad_bytes({9'd0, HEADER_BYTES}), .decrypt(1'b1),
        .s_axis_tvalid(in_valid), .s_axis_tready(in_ready), .s_axis_tdata(in_data),
        .s_axis_tkeep(1'b1), .s_axis_tlast(in_last), .s_axis_tid(4'd0), .s_axis_tuser(1'b0),
        .m_axis_tvalid(opened_valid), .m_axis_tready(opened_ready), .m_axis_tdata(opened_data),
        .m_axis_tkeep(), .m_axis_tlast(opened_last), .m_axis_tid(), .m_axis_tuser(),
        .m_error(opened_error));

    // The SecTAG is judged, and taken out, as it leaves the cipher. Only a good ICV vouches for it.
    reg [6:0]  place;  // up to LONG_LAST
    reg [7:0]  short_length;
    reg [31:0] number;
    reg [32:0] least_number;
    reg        is_foreign, is_replay;

    wire       leaves    = opened_valid && opened_ready;
    wire       in_sectag = place >= ADDRESS_BYTES && place < HEADER_BYTES;
    wire [3:0] tag_byte  = place[3:0] - ADDRESS_BYTES[3:0];
    wire       in_number = tag_byte >= TAG_NUMBER_AT && tag_byte < TAG_SCI_AT;
    wire       is_fixed  = tag_byte != TAG_LENGTH_AT && !in_number;
    wire [6:0] length    = place == LONG_LAST ? 7'd0 : place - HEADER_BYTES + 7'd1;
    wire       is_whole  = place >= HEADER_BYTES && short_length == {1'b0, length};
    wire       refused   = opened_error || !is_whole || is_foreign || is_replay;

    always @(posedge clk) begin
        if (enters) in_frame <= !in_last;
        frames_inside <= frames_inside + {9'd0, enters && !in_frame} - {9'd0, leaves && opened_last};
        rekeying      <= has_new_key && !key_ready;
        is_replay     <= {1'b0, number} < least_number || number == 32'd0;

        if (leaves && place != LONG_LAST) place <= place + 7'd1;
        if (leaves && in_sectag && tag_byte == TAG_LENGTH_AT) short_length <= opened_data;
        if (leaves && in_sectag && in_number) number <= {number[23:0], opened_data};
        if (leaves && in_sectag && is_fixed && opened_data != sectag[8*tag_byte +: 8]) is_foreign <= 1'b1;
        if (leaves && opened_last) begin
            if (!refused) least_number <= {1'b0, number} + 33'd1;
            place      <= 7'd0;
            is_foreign <= 1'b0;
        end

        if (has_new_key && key_ready) begin
            key_association <= association;
            least_number    <= {1'b0, first_number};
        end

        if (rst) begin
            in_frame      <= 1'b0;
            rekeying      <= 1'b0;
            frames_inside <= 10'd0;
            place         <= 7'd0;
            is_foreign    <= 1'b0;
        end
    end

    aesflow_hold #(.WIDTH(8), .MAX_BYTES(MOST_BYTES)) u_hold (
        .clk(clk), .rst(rst), .wipe(1'b0),
        .s_axis_tvalid(opened_valid && (!in_sectag || opened_last)), .s_axis_tready(opened_ready),
        .s_axis_tdata(opened_data), .s_axis_tkeep(1'b1), .s_axis_tlast(opened_last),
        .s_axis_tid(4'd0), .s_axis_tuser(1'b0), .s_error(refused), .dropped(dropped),
        .m_axis_tvalid(plain_tvalid), .m_axis_tready(plain_tready), .m_axis_tdata(plain_tdata),
        .m_axis_tkeep(), .m_axis_tlast(plain_tlast), .m_axis_tid(), .m_axis_tuser());
endmodule
`default_nettype wire
