// fw_parser: finds requests in the link's bytes (docs/protocol.md), checks their CRCs, and writes
// each to a fw_fifo as a record: header bytes 1 to 11, the payload, and a verdict byte. Its bit 0
// is high if the request's CRC was wrong, and its other bits mean nothing. Filler and damaged headers
// leave nothing behind.
// Rate       A byte a clock. It never waits for the cipher, so filler needs no room in the FIFO.
// Latency    A header is committed 1 cycle after its check; later bytes 1 cycle after they come.
// Recovery   4,116 bytes of filler end any frame.
// Reset      Synchronous; the next byte is between frames.
`default_nettype none
module fw_parser #(
    parameter KEY_BITS = 128,  // these two decide which operations are known
    parameter INVERSE  = 0
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       take,  // a byte from the link is in `data`
    input  wire [7:0] data,
    output wire       write,
    output wire [7:0] write_data,
    output wire       commit,
    output wire       discard
);
    localparam [7:0] SYNC = 8'ha5;
    localparam [1:0] HUNT = 2'd0, HEADER = 2'd1, PAYLOAD = 2'd2, TRAILER = 2'd3;
    // Offsets in the header, which with its check is as long as a block.
    localparam [3:0] AT_OP = 4'd1, AT_LAST_LOW = 4'd2, AT_LAST_HIGH = 4'd3, AT_CHECK = 4'd12;
    localparam [3:0] BLOCK_END = 4'd15;
    localparam [1:0] CRC_END = 2'd3;

    reg [1:0] phase;
    reg [3:0] index;        // of the next byte in the header, a block or the trailer
    reg [7:0] blocks_left;  // of payload, after this one
    reg       bad;          // something in this header, or this trailer, was wrong
    reg       refused;      // the header just ended is to be taken back
    reg       has_payload, payload_is_n, reply_is_n;  // from this request's row of fw_operation

    wire       row_known, row_has_payload, row_payload_is_n, row_reply_is_n;
    wire [7:0] row_last_block;
    // verilator lint_off PINCONNECTEMPTY
    fw_operation #(.KEY_BITS(KEY_BITS), .INVERSE(INVERSE)) u_operation (
        .op(data), .known(row_known),
        .has_payload(row_has_payload), .payload_is_n(row_payload_is_n),
        .last_block(row_last_block), .reply_is_n(row_reply_is_n),
        // The work is fw_sequencer's concern.
        .identifies(), .loads_key(), .wipes(), .enciphers(), .streams(), .benchmarks(), .inverse()
    );
    // verilator lint_on PINCONNECTEMPTY

    wire in_check = phase == HEADER && index[3:2] == AT_CHECK[3:2];
    wire in_crc = in_check || phase == TRAILER;
    wire ends_trailer = phase == TRAILER && index[1:0] == CRC_END;

    wire [7:0] crc_byte;
    fw_crc32 #(.SYNC(SYNC)) u_crc (
        .clk(clk), .restart(phase == HUNT), .enable(take && !in_crc), .data(data),
        .select(index[1:0]), .crc_byte(crc_byte)
    );
    wire wrong = bad || data != crc_byte;

    assign write = take && phase != HUNT && (!in_crc || ends_trailer);
    assign write_data = {data[7:1], phase == TRAILER ? wrong : data[0]};
    assign discard = refused;
    assign commit = phase != HEADER && !refused;

    always @(posedge clk) begin
        refused <= 1'b0;
        if (take) begin
            index <= index + 4'd1;
            case (phase)
                HUNT: begin
                    index <= AT_OP;
                    if (data == SYNC) phase <= HEADER;
                end
                HEADER: begin
                    if (index == AT_OP) begin
                        bad <= !row_known;
                        has_payload <= row_has_payload;
                        payload_is_n <= row_payload_is_n;
                        reply_is_n <= row_reply_is_n;
                        blocks_left <= row_last_block;
                    end
                    if (index == AT_LAST_LOW && payload_is_n) blocks_left <= data;
                    if (index == AT_LAST_HIGH && reply_is_n && data != 8'd0) bad <= 1'b1;
                    if (in_check) bad <= wrong;
                    if (index == BLOCK_END) begin
                        refused <= wrong;
                        if (wrong) phase <= HUNT;
                        else phase <= has_payload ? PAYLOAD : TRAILER;
                    end
                end
                PAYLOAD: begin
                    if (index == BLOCK_END) begin
                        blocks_left <= blocks_left - 8'd1;
                        if (blocks_left == 8'd0) phase <= TRAILER;
                    end
                end
                TRAILER: begin
                    bad <= wrong;
                    if (ends_trailer) phase <= HUNT;
                end
            endcase
        end
        if (rst) begin
            phase <= HUNT;
            refused <= 1'b0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    `include "protocol.vh"

    // Recovery, from any state and with no reset. f_to_go is the most bytes that the frame can
    // still take, and each byte of filler brings it down.
    reg [12:0] f_fillers = 0;  // in a row, up to F_LONGEST_REQUEST
    always @(posedge clk)
        if (take) f_fillers <= data == F_FILLER ? f_fillers + (f_fillers != F_LONGEST_REQUEST) : 0;

    reg [12:0] f_to_go;
    always @* case (phase)
        HUNT:    f_to_go = 0;
        HEADER:  f_to_go = F_LONGEST_REQUEST - index;
        PAYLOAD: f_to_go = F_BLOCK * (blocks_left + 1) - index + F_CRC;
        TRAILER: f_to_go = F_CRC - index[1:0];
    endcase

    always @* begin
        if (f_fillers == F_LONGEST_REQUEST) claim_recovers: assert (phase == HUNT && !write);
        assert (f_to_go + f_fillers <= F_LONGEST_REQUEST);

        // Filler takes a frame through a block of payload to its end.
        cover (f_fillers == F_BLOCK + F_CRC && write && ends_trailer);
    end

    // The requests, read afresh from the protocol, once there has been a reset.
    reg        f_was_reset = 1'b0;
    reg [12:0] f_at;  // the offset of `data` in its frame
    reg [ 7:0] f_op, f_last;
    reg [31:0] f_crc;
    reg        f_was_wrong;
    reg        f_dropped;  // a header, in the last cycle

    wire [12:0] f_trailer_at = F_AT_PAYLOAD + f_payload_bytes(f_op, f_last);
    wire        f_in_header  = f_at != 0 && f_at < F_AT_PAYLOAD;
    wire        f_in_trailer = f_at >= F_AT_PAYLOAD && f_at >= f_trailer_at;
    wire        f_in_crc     = f_in_header && f_at >= F_AT_CHECK || f_in_trailer;
    wire        f_ends_frame = f_in_trailer && f_at[1:0] == F_CRC - 1;
    wire [ 7:0] f_crc_byte   = ~f_crc[8*f_at[1:0]+:8];

    wire f_too_long = f_at == F_AT_LAST + 1 && data != 0 && f_has_short_n(f_op);
    wire f_bad_crc  = f_in_crc && data != f_crc_byte;
    wire f_wrong    = f_at == F_AT_OP ? !f_is_op(data) : f_was_wrong || f_too_long || f_bad_crc;
    wire f_drops    = f_at == F_AT_PAYLOAD - 1 && f_wrong;
    wire f_skips    = f_at == 0 && data != F_REQUEST_SYNC;

    always @(posedge clk) begin
        f_dropped <= !rst && take && f_drops;
        if (take) begin
            f_at <= f_skips || f_drops || f_ends_frame ? 0 : f_at + 1;
            if (f_at == F_AT_OP) f_op <= data;
            if (f_at == F_AT_LAST) f_last <= data;
            if (!f_in_crc) f_crc <= f_crc32(f_at == 0 ? F_CRC_START : f_crc, data);
            f_was_wrong <= f_wrong;
        end
        if (rst) f_at <= 0;
        if (rst) f_was_reset <= 1'b1;
    end

    // For the parent.
    wire        f_in_step   = f_was_reset;  // joined to the parent, the register would lose its 0
    wire [ 8:0] f_from_link = {take, data};
    wire [10:0] f_to_fifo   = {write, write_data, commit, discard};
    wire        f_passes    = write && f_ends_frame && !write_data[0];  // a whole, good request

    always @* if (f_was_reset) begin
        claim_writes: assert (write == (take && f_at != 0 && (!f_in_crc || f_ends_frame)));
        if (write && !f_ends_frame) claim_copies: assert (write_data == data);
        if (write && f_ends_frame) claim_verdict: assert (write_data[0] == f_wrong);
        claim_discards: assert (discard == f_dropped && !(discard && write));
        claim_commits: assert (commit == (!f_in_header && !f_dropped));
        if (f_at >= F_AT_PAYLOAD) claim_known_op: assert (f_is_op(f_op));
    end

    // For the induction: each register follows from the offset.
    wire [31:0] \u_crc.f_state ;
    wire [ 1:0] f_phase = f_at == 0 ? HUNT : f_in_header ? HEADER : f_in_trailer ? TRAILER : PAYLOAD;
    wire [12:0] f_bytes_left = f_trailer_at - (f_in_header ? F_AT_PAYLOAD : f_at) - 1;
    wire        f_knows_op = f_at > F_AT_OP && f_is_op(f_op);
    wire        f_knows_length = f_knows_op && (f_at > F_AT_LAST || !payload_is_n);

    always @* if (f_was_reset) begin
        assert (phase == f_phase);
        if (f_at != 0) assert (index == f_at[3:0] && u_crc.f_state == f_crc);
        if (f_at > F_AT_OP) assert (bad == f_was_wrong && (f_knows_op || f_was_wrong));
        if (f_knows_op) begin
            assert (has_payload == (f_op != F_IDENTIFY));
            assert (payload_is_n == f_is_states(f_op));
            assert (reply_is_n == f_has_short_n(f_op));
        end
        if (f_knows_length && has_payload && !f_in_trailer) assert (blocks_left == f_bytes_left / F_BLOCK);
        if (f_at >= F_AT_PAYLOAD) assert (f_at < f_trailer_at + F_CRC);
        if (f_at >= F_AT_PAYLOAD && f_at <= f_trailer_at) assert (!f_was_wrong);
    end
`endif
`endif
endmodule
`default_nettype wire
