// fw_sequencer: serves fw_parser's records, one at a time, and spells out each reply for fw_framer.
// It alone knows whether a key is loaded, and starts the cipher only under the key that a request
// names. The FIFOs on either side keep the link busy while it waits for the cipher to drain.
// Rate       A byte a clock each way within a payload; 24 cycles a request besides.
// Handshake  record_* and result_* are valid/ready streams. It puts a byte only while `room`.
// Reset      Synchronous; forgets the key and any request in progress.
`default_nettype none
module fw_sequencer #(
    parameter         KEY_BITS = 128,
    parameter         INVERSE  = 0,      // 1 if the cipher has the inverse too
    parameter [127:0] IDENTITY = 128'd0  // the payload of the reply to IDENTIFY, byte 0 in [7:0]
) (
    input  wire        clk,
    input  wire        rst,
    // Requests, from fw_parser
    input  wire        record_valid,
    output wire        record_ready,
    input  wire [ 7:0] record_data,
    output wire        serving,
    // Replies, to fw_framer
    input  wire        room,
    output wire        put,
    output wire        put_first,
    output wire        put_crc,
    output wire        put_last,
    output wire [ 7:0] put_data,
    // The ports of fw_cipher, which takes its load_data from record_data
    output reg         rk_write,
    output reg  [ 7:0] rk_addr,
    output reg  [ 7:0] rk_data,
    input  wire        rk_ready,
    output wire        load,
    input  wire        load_ready,
    output wire        load_is_state,
    output wire        load_last,
    output wire        start,
    output reg  [15:0] last,
    output wire        bench,
    output reg         inverse,
    input  wire        working,
    input  wire        result_valid,
    output wire        result_ready,
    input  wire [ 7:0] result_data,
    output wire        report_clear,
    output wire [ 3:0] report_index,
    input  wire [ 7:0] report_data
);
    // Offsets in the header, which with its check is as long as a block.
    localparam [3:0] AT_OP = 4'd1, AT_LAST = 4'd2, AT_KEY_ID = 4'd8, HEADER_END = 4'd11;
    localparam [3:0] BLOCK_END = 4'd15;
    localparam [1:0] CRC_END = 2'd3;
    localparam ROUNDS = KEY_BITS / 32 + 6;  // there is one more round key than this
    localparam [7:0] LAST_RK_ADDR = {ROUNDS[3:0], BLOCK_END};

    // One flip-flop a phase, in the order in which they run.
    reg in_sync;     // wait for a record; put the sync byte
    reg in_header;   // echo the header, and take its fields
    reg in_check;    // put the header's CRC
    reg in_payload;  // pass the payload to the cipher; results flow from here on
    reg in_verdict;  // learn whether the request's CRC was good
    reg in_decide;   // accept the key, or start the counter
    reg in_drain;    // wait for the last result
    reg in_fill;     // put a payload that is not the cipher's output
    reg in_status;   // put the status byte
    reg in_trailer;  // put the reply's CRC

    reg [11:0] count;          // bytes since the phase began; the header's phases count on from SYNC
    reg [ 7:0] last_block;     // of this request's payload, or of the payload that in_fill puts
    reg        in_last_block;
    reg [31:0] key_id;         // turns a byte at a time, in step with the header's
    reg        key_loaded;
    reg        no_key, bad_crc;
    reg        rk_full;        // the payload has passed the last round key

    // This request's row of fw_operation.
    reg has_payload, payload_is_n;
    reg identifies, loads_key, wipes, enciphers, streams, benchmarks;

    wire       row_has_payload, row_payload_is_n;
    wire [7:0] row_last_block;
    wire       row_identifies, row_loads_key, row_wipes, row_enciphers, row_streams, row_benchmarks;
    wire       row_inverse;
    // verilator lint_off PINCONNECTEMPTY
    fw_operation #(.KEY_BITS(KEY_BITS), .INVERSE(INVERSE)) u_operation (
        .op(record_data),
        .known(), .reply_is_n(),  // fw_parser has judged the header by these
        .has_payload(row_has_payload), .payload_is_n(row_payload_is_n), .last_block(row_last_block),
        .identifies(row_identifies), .loads_key(row_loads_key), .wipes(row_wipes),
        .enciphers(row_enciphers), .streams(row_streams), .benchmarks(row_benchmarks),
        .inverse(row_inverse)
    );
    // verilator lint_on PINCONNECTEMPTY

    wire sets_key = loads_key || wipes;
    wire counts = streams || benchmarks;
    wire uses_key = enciphers || counts;
    wire refused = no_key || bad_crc;
    wire fills = identifies || benchmarks || streams && refused;

    wire [3:0] offset = count[3:0];  // in the header, or in a block
    wire at_last = offset[3:1] == AT_LAST[3:1];  // at either byte of the field `last`
    wire at_key_id = offset >= AT_KEY_ID;
    wire ends_block = offset == BLOCK_END;

    // A STATES request without a key gets a zero for each byte as it comes: a reply that
    // waited for the whole request would overflow the buffer on a link that cannot stall.
    wire data_ready = load_ready && (room || !no_key);
    wire payload_ready = sets_key ? rk_ready : data_ready;

    // A step is one byte.
    wire header_step = in_header && record_valid && room;
    wire payload_step = in_payload && record_valid && payload_ready;
    wire zero_step = payload_step && enciphers && no_key;
    wire result_step = result_valid && room;
    wire own_step = room && (in_check || in_fill || in_status || in_trailer);

    wire sync_done = in_sync && record_valid && room;
    wire header_done = header_step && offset == HEADER_END;
    wire check_done = in_check && room && ends_block;
    wire payload_done = payload_step && load_last;
    wire verdict_done = in_verdict && record_valid;
    wire drain_done = in_drain && !working;
    wire fill_done = in_fill && room && load_last;
    wire status_done = in_status && room;
    wire trailer_done = put_last && room;

    assign record_ready = in_header && room || in_payload && payload_ready || in_verdict;
    assign serving = !in_sync;

    assign load = payload_step && !loads_key;  // WIPE's payload overwrites the last block, too
    assign load_is_state = enciphers && !no_key;
    assign load_last = in_last_block && ends_block;
    assign start = in_decide && counts && !refused;
    assign bench = benchmarks;
    assign result_ready = room;
    assign report_clear = in_check;
    assign report_index = offset;

    // The report is zeros unless a benchmark ran, so it also fills a refused reply.
    wire [7:0] fill_data = identifies ? IDENTITY[8*offset+:8] : report_data;
    wire [7:0] status = {6'd0, no_key, bad_crc};

    assign put = sync_done || header_step || zero_step || result_step || own_step;
    assign put_first = in_sync;
    assign put_crc = in_check || in_trailer;
    assign put_last = in_trailer && offset[1:0] == CRC_END;
    assign put_data = {8{in_header}} & record_data |
                      {8{result_valid}} & result_data |
                      {8{in_fill}} & fill_data |
                      {8{in_status}} & status;

    // The phases. Each lasts from the end of the one before until it is done itself.
    wire payload_begins = check_done && has_payload;
    wire verdict_begins = payload_done || check_done && !has_payload;
    wire fill_begins = drain_done && fills;
    wire status_begins = fill_done || drain_done && !fills;

    always @(posedge clk) begin
        in_sync    <= !sync_done    && (in_sync    || trailer_done);
        in_header  <= !header_done  && (in_header  || sync_done);
        in_check   <= !check_done   && (in_check   || header_done);
        in_payload <= !payload_done && (in_payload || payload_begins);
        in_verdict <= !verdict_done && (in_verdict || verdict_begins);
        in_decide  <= verdict_done;
        in_drain   <= !drain_done   && (in_drain   || in_decide);
        in_fill    <= !fill_done    && (in_fill    || fill_begins);
        in_status  <= !status_done  && (in_status  || status_begins);
        in_trailer <= !trailer_done && (in_trailer || status_done);

        if (check_done || in_verdict || in_status || trailer_done) count <= 12'd0;
        else if (sync_done || header_step || payload_step || own_step) count <= count + 12'd1;
        // A cycle late is soon enough: it matters only at a block's last byte.
        in_last_block <= count[11:4] == last_block;

        if (rst) begin
            in_sync    <= 1'b1;
            in_header  <= 1'b0;
            in_check   <= 1'b0;
            in_payload <= 1'b0;
            in_verdict <= 1'b0;
            in_decide  <= 1'b0;
            in_drain   <= 1'b0;
            in_fill    <= 1'b0;
            in_status  <= 1'b0;
            in_trailer <= 1'b0;
            count      <= 12'd0;
        end
    end

    // What the request asks for. `inverse` chooses the pipeline that results come from, so a simulator
    // must know it before the first request.
    initial inverse = 1'b0;

    always @(posedge clk) begin
        if (header_step && offset == AT_OP) begin
            has_payload  <= row_has_payload;
            payload_is_n <= row_payload_is_n;
            last_block   <= row_last_block;
            identifies   <= row_identifies;
            loads_key    <= row_loads_key;
            wipes        <= row_wipes;
            enciphers    <= row_enciphers;
            streams      <= row_streams;
            benchmarks   <= row_benchmarks;
            inverse      <= row_inverse;
        end
        if (header_step && at_last) last <= {record_data, last[15:8]};
        if (in_check && payload_is_n || in_decide && streams) last_block <= last[7:0];
        if (in_verdict) bad_crc <= record_data[0];
    end

    // Which key is loaded, and whether it is the one that the request names.
    always @(posedge clk) begin
        if (header_step && !at_key_id) no_key <= uses_key && !key_loaded;
        if (header_step && at_key_id) begin
            key_id <= {loads_key ? record_data : key_id[7:0], key_id[31:8]};
            if (uses_key && record_data != key_id[7:0]) no_key <= 1'b1;
            if (sets_key) key_loaded <= 1'b0;
        end
        if (in_decide && loads_key) key_loaded <= !bad_crc;
        if (rst) key_loaded <= 1'b0;
    end

    // The round keys: KEY's payload, or WIPE's zeros.
    always @(posedge clk) begin
        rk_write <= payload_step && sets_key && !rk_full;
        if (payload_step) begin
            rk_addr <= count[7:0];
            rk_data <= loads_key ? record_data : 8'd0;
            if (count[7:0] == LAST_RK_ADDR) rk_full <= 1'b1;
        end
        if (in_check) rk_full <= 1'b0;
        if (rst) rk_write <= 1'b0;
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    `include "protocol.vh"
    localparam [1:0] F_HEADER = 0, F_PAYLOAD = 1, F_VERDICT = 2;

    // The records, read afresh from the protocol. One byte of the key id is watched. Which one is
    // free, so the claims are about all four.
    (* anyconst *) reg [1:0] f_watched;
    reg [ 1:0] f_part;
    reg [11:0] f_at;         // in the payload, or in the header as it was on the link
    reg [ 7:0] f_op, f_last;
    reg        f_good_key;   // the latest KEY or WIPE since reset was a KEY with a good CRC
    reg        f_has_id;     // there has been a KEY, and f_id_byte is from its id
    reg [ 7:0] f_id_byte;
    reg        f_other_id;   // this request names another
    reg [16:0] f_key_write;  // {rk_write, rk_addr, rk_data} as they are due
    reg        f_may_work;   // the cipher was working, or was given work, in the last cycle
    reg [ 3:0] f_key_age;    // cycles since the last rk_write, up to F_KEY_SETTLES

    wire        f_take = record_valid && record_ready;
    // fw_parser passes only known operations. Any other is taken for its low bits.
    wire [ 7:0] f_low_bits = record_data[F_OP_BITS-1:0];
    wire        f_sets_key = f_op == F_KEY || f_op == F_WIPE;
    wire        f_uses_key = f_is_states(f_op) || f_op == F_KEYSTREAM || f_is_bench(f_op);
    wire [12:0] f_length = f_payload_bytes(f_op, f_last);
    wire        f_at_watched = f_at == F_AT_KEY_ID + f_watched;
    wire        f_takes_round_key = f_take && f_part == F_PAYLOAD && f_sets_key && f_at < F_KEY_BYTES;

    always @(posedge clk) begin
        f_key_write <= {!rst && f_takes_round_key, f_at[7:0], f_op == F_KEY ? record_data : 8'd0};
        f_may_work  <= !rst && (working || start || load && load_is_state);
        f_key_age   <= rk_write ? 0 : f_key_age + (f_key_age < F_KEY_SETTLES);
        if (f_take) begin
            f_at <= f_at + 1;
            case (f_part)
                F_HEADER: begin
                    if (f_at == F_AT_OP) f_op <= f_is_op(f_low_bits) ? f_low_bits : F_NO_OP;
                    if (f_at == F_AT_OP) f_other_id <= 1'b0;
                    if (f_at == F_AT_LAST) f_last <= record_data;
                    if (f_at >= F_AT_KEY_ID && f_sets_key) f_good_key <= 1'b0;
                    if (f_at_watched) f_other_id <= record_data != f_id_byte;
                    if (f_at_watched && f_op == F_KEY) begin
                        f_has_id  <= 1'b1;
                        f_id_byte <= record_data;
                    end
                    if (f_at == F_AT_CHECK - 1) begin
                        f_part <= f_length == 0 ? F_VERDICT : F_PAYLOAD;
                        f_at   <= 0;
                    end
                end
                F_PAYLOAD: if (f_at + 1 == f_length) f_part <= F_VERDICT;
                default: begin
                    if (f_op == F_KEY) f_good_key <= !record_data[0];
                    f_part <= F_HEADER;
                    f_at   <= F_AT_OP;
                end
            endcase
        end
        if (rst) begin
            f_part     <= F_HEADER;
            f_at       <= F_AT_OP;
            f_good_key <= 1'b0;
            f_has_id   <= 1'b0;
        end
    end

    wire [8:0] f_from_fifo = {f_take, record_data};  // for the parent
    wire       f_between = f_part == F_HEADER && f_at == F_AT_OP;
    wire       f_deciphers = f_is_inverse(f_op);
    wire       f_has_right_key = f_good_key && f_uses_key && !f_other_id;

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        if (working) rule_works_when_asked: assert (f_may_work);

        if (working) claim_right_key: assert (f_has_right_key);
        if (working) claim_key_has_settled: assert (f_key_age >= F_KEY_SETTLES);
        claim_key_writes: assert (rk_write == f_key_write[16]);
        if (rk_write) claim_round_key: assert ({rk_write, rk_addr, rk_data} == f_key_write && !f_good_key);
        if (put) claim_has_room: assert (room);
    end

    // For the induction: the phase and the count follow from the place in the record.
    wire [9:0] f_phases = {in_sync, in_header, in_check, in_payload, in_verdict,
                           in_decide, in_drain, in_fill, in_status, in_trailer};
    wire        f_after_record = in_decide || in_drain || in_fill || in_status || in_trailer;
    wire        f_has_op = !(f_between && (in_sync || in_header));
    wire [12:0] f_final_byte = f_length - 1;
    wire [ 7:0] f_last_block = f_final_byte / F_BLOCK;

    always @* if (!$initstate) begin
        assert ($onehot(f_phases));
        if (in_sync || f_after_record) assert (f_between);
        if (in_sync) assert (count == 0);
        if (in_header) assert (f_part == F_HEADER && count == f_at);
        if (in_header) assert (f_at >= F_AT_OP && f_at < F_AT_CHECK);
        if (in_check) assert (f_part == (has_payload ? F_PAYLOAD : F_VERDICT) && f_at == 0);
        if (in_check) assert (count >= F_AT_CHECK && count < F_AT_PAYLOAD);
        if (in_payload) assert (f_part == F_PAYLOAD && count == f_at && f_at < f_length);
        if (in_payload && ends_block) assert (in_last_block == (f_at / F_BLOCK == last_block));
        if (in_payload && f_sets_key) assert (rk_full == (f_at >= F_KEY_BYTES));
        if (in_verdict) assert (f_part == F_VERDICT);
    end

    // So does what the request asks for.
    always @* if (!$initstate && f_has_op) begin
        assert (identifies == (f_op == F_IDENTIFY) && has_payload == !identifies);
        assert (loads_key == (f_op == F_KEY) && wipes == (f_op == F_WIPE));
        assert (enciphers == f_is_states(f_op) && payload_is_n == enciphers);
        assert (streams == (f_op == F_KEYSTREAM) && benchmarks == f_is_bench(f_op));
        assert (inverse == f_is_inverse(f_op));
        if (in_header && f_at == F_AT_LAST + 1) assert (last[15:8] == f_last);
        if (in_header && f_at > F_AT_LAST + 1 || in_check) assert (last[7:0] == f_last);
        if (in_payload || (in_header || in_check) && has_payload && !payload_is_n)
            assert (last_block == f_last_block);
    end

    // And so does the key. key_id turns, so the watched byte lies in a lane that depends on f_at.
    wire       f_in_id = f_part == F_HEADER && f_at >= F_AT_KEY_ID;
    wire       f_past_watched = f_has_op && (!in_header || f_at > F_AT_KEY_ID + f_watched);
    wire [1:0] f_lane = f_watched - (f_in_id ? f_at[1:0] : 2'd0);
    wire       f_has_judged = f_has_op && !(in_header && f_at == F_AT_OP + 1);  // no_key is current
    wire       f_loading = in_payload && load_is_state && f_at != 0;  // states, for the parent

    always @* if (!$initstate) begin
        assert (key_loaded == (f_good_key && !(in_decide && loads_key)));
        if (in_decide && loads_key) assert (f_good_key == !bad_crc);
        if (f_has_op && f_sets_key && (f_part != F_HEADER || f_at > F_AT_KEY_ID)) assert (!f_good_key);
        if (f_good_key || f_past_watched && loads_key) assert (f_has_id);
        if (f_has_id) assert (key_id[8*f_lane+:8] == f_id_byte);
        if (f_has_op && !f_past_watched) assert (!f_other_id);
        if (f_has_judged && f_uses_key && !no_key) assert (f_has_right_key);
        if (in_header) assert (f_key_age + 1 >= f_at || f_key_age >= F_KEY_SETTLES);
        if (f_has_op && f_uses_key && !in_header) assert (f_key_age >= F_KEY_SETTLES);
        if (working) assert (f_uses_key && !no_key);
        if (working) assert (f_loading || in_drain || enciphers && (in_verdict || in_decide));
    end
`endif
`endif
endmodule
`default_nettype wire
