// fw_engine: the board's end of docs/protocol.md, around the cipher. Every link plugs into it.
//
//     rx -> fw_parser -> fw_fifo -> fw_sequencer -> fw_framer -> fw_fifo -> tx
//                                      |     ^
//                                      v     |
//                                     fw_cipher
//
// Cipher     KEY_BITS is 128, 192 or 256. INVERSE=1 puts the inverse pipeline beside the forward one;
//            both have the same WIDTH and TABLE_ROUNDS.
// FAST_HZ    If it is not 0, the pipelines run on fast_clk, which has that rate: CLK_HZ or more.
// Handshake  A byte moves when valid && ready, at up to one a clock each way. rx_ready, tx_valid and
//            tx_data are registers, and tx_* hold still until taken. A link that cannot stall its
//            host drops a byte offered while rx_ready is low; the protocol's flow rules prevent it.
// No gaps    On a link that takes one tx byte for each rx byte, at least 4 clocks apart (6 with
//            FAST_HZ), tx_valid stays high from the first byte of a reply to its last.
// Status     traffic is high while a request is served. busy is high while a benchmark runs. With
//            it low, the engine has no work left once no byte has moved for 2,000 cycles.
// Reset      Synchronous; one cycle (8 with FAST_HZ) drops every frame and forgets the key. After
//            configuration, hold it as long as board_reset does.
`default_nettype none
module fw_engine #(
    parameter        WIDTH        = 128,
    parameter        TABLE_ROUNDS = 0,
    parameter [ 7:0] BOARD_ID     = 8'd0,
    parameter [31:0] CLK_HZ       = 32'd0,
    parameter        KEY_BITS     = 128,
    parameter        INVERSE      = 0,
    parameter [31:0] FAST_HZ      = 32'd0
) (
    input  wire       clk,
    input  wire       fast_clk,
    input  wire       rst,
    input  wire       rx_valid,
    output wire       rx_ready,
    input  wire [7:0] rx_data,
    output wire       tx_valid,
    input  wire       tx_ready,
    output wire [7:0] tx_data,
    output wire       traffic,
    output wire       busy
);
    localparam ROUNDS = KEY_BITS / 32 + 6;
    // One block RAM of an iCE40. The protocol fixes it, as the length of WIPE's payload in fw_operation.
    localparam FIFO_ADDRESS_BITS = 9;

    localparam [31:0] MAGIC = {"F", "S", "E", "A"};  // the text AESF, low byte first
    localparam [7:0] PROTOCOL_VERSION = 8'd1;
    localparam [7:0] WIDTH_BYTE = WIDTH[7:0];
    localparam KEY_SIZE = (KEY_BITS - 128) / 64;
    localparam [0:0] FAST = FAST_HZ != 32'd0;
    localparam [31:0] CIPHER_HZ = FAST ? FAST_HZ : CLK_HZ;
    localparam [3:0] RESERVED = 4'd0;
    localparam [7:0] OPTIONS = {RESERVED, FAST, INVERSE[0], KEY_SIZE[1:0]};
    // A record is 8 bytes shorter than its request, which pays for the FIFO's spare places.
    localparam [15:0] BUFFER_BYTES = 16'd1 << FIFO_ADDRESS_BITS;
    // It counts blocks of AES-128. With 0 here, a host that knows no other key size turns the board down.
    localparam [15:0] MAX_BLOCKS = KEY_BITS == 128 ? 16'd256 : 16'd0;
    localparam [127:0] IDENTITY = {
        MAX_BLOCKS, BUFFER_BYTES, CIPHER_HZ, OPTIONS, WIDTH_BYTE, BOARD_ID, PROTOCOL_VERSION, MAGIC
    };

    wire request_write, request_commit, request_discard, record_valid, record_ready;
    wire [7:0] request_data, record_data;
    wire room, put, put_first, put_crc, put_last, reply_write, reply_commit;
    wire [7:0] put_data, reply_data;
    wire rk_write, rk_ready, load, load_ready, load_is_state, load_last, start, bench, inverse, working;
    wire result_valid, result_ready, report_clear;
    wire [7:0] rk_addr, rk_data, result_data, report_data;
    wire [15:0] last;
    wire [3:0] report_index;

    // Verilog-2005 has no way to stop a build but to name a module that does not exist.
    generate
        if (KEY_BITS != 128 && KEY_BITS != 192 && KEY_BITS != 256) begin : g_bad_key_bits
            KEY_BITS_must_be_128_192_or_256 u_stop ();
        end
        if (INVERSE != 0 && INVERSE != 1) begin : g_bad_inverse
            INVERSE_must_be_0_or_1 u_stop ();
        end
        if (FAST && FAST_HZ < CLK_HZ) begin : g_bad_fast_hz
            FAST_HZ_must_be_0_or_at_least_CLK_HZ u_stop ();
        end
    endgenerate

    assign busy = bench && working;

    fw_parser #(.KEY_BITS(KEY_BITS), .INVERSE(INVERSE)) u_parser (
        .clk(clk), .rst(rst), .take(rx_valid && rx_ready), .data(rx_data),
        .write(request_write), .write_data(request_data),
        .commit(request_commit), .discard(request_discard)
    );

    fw_fifo #(.ADDRESS_BITS(FIFO_ADDRESS_BITS)) u_requests (
        .clk(clk), .rst(rst), .room(rx_ready), .write(request_write), .write_data(request_data),
        .commit(request_commit), .discard(request_discard),
        .out_valid(record_valid), .out_ready(record_ready), .out_data(record_data)
    );

    fw_sequencer #(.KEY_BITS(KEY_BITS), .INVERSE(INVERSE), .IDENTITY(IDENTITY)) u_sequencer (
        .clk(clk), .rst(rst),
        .record_valid(record_valid), .record_ready(record_ready), .record_data(record_data),
        .serving(traffic),
        .room(room), .put(put), .put_first(put_first), .put_crc(put_crc), .put_last(put_last),
        .put_data(put_data),
        .rk_write(rk_write), .rk_addr(rk_addr), .rk_data(rk_data), .rk_ready(rk_ready),
        .load(load), .load_ready(load_ready), .load_is_state(load_is_state), .load_last(load_last),
        .start(start), .last(last), .bench(bench), .inverse(inverse), .working(working),
        .result_valid(result_valid), .result_ready(result_ready), .result_data(result_data),
        .report_clear(report_clear), .report_index(report_index), .report_data(report_data)
    );

    fw_cipher #(
        .WIDTH(WIDTH), .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLE_ROUNDS[ROUNDS-1:0]), .INVERSE(INVERSE), .FAST(FAST)
    ) u_cipher (
        .clk(clk), .fast_clk(fast_clk), .rst(rst),
        .rk_write(rk_write), .rk_addr(rk_addr), .rk_data(rk_data), .rk_ready(rk_ready),
        .load(load), .load_ready(load_ready), .load_data(record_data),
        .load_is_state(load_is_state), .load_last(load_last),
        .start(start), .last(last), .bench(bench), .inverse(inverse), .working(working),
        .result_valid(result_valid), .result_ready(result_ready), .result_data(result_data),
        .report_clear(report_clear), .report_index(report_index), .report_data(report_data)
    );

    fw_framer u_framer (
        .clk(clk), .rst(rst),
        .put(put), .put_first(put_first), .put_crc(put_crc), .put_last(put_last),
        .put_data(put_data), .write(reply_write), .write_data(reply_data), .commit(reply_commit)
    );

    fw_fifo #(.ADDRESS_BITS(FIFO_ADDRESS_BITS)) u_replies (
        .clk(clk), .rst(rst), .room(room), .write(reply_write), .write_data(reply_data),
        .commit(reply_commit), .discard(1'b0),
        .out_valid(tx_valid), .out_ready(tx_ready), .out_data(tx_data)
    );

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    `include "protocol.vh"

    always @* if ($initstate) rule_starts_in_reset: assert (rst);

    // The parser's claims are about the link's bytes and the request FIFO.
    wire        \u_parser.f_in_step , \u_parser.f_passes , \u_requests.f_room ;
    wire [ 8:0] \u_parser.f_from_link ;
    wire [10:0] \u_parser.f_to_fifo , \u_requests.f_from_writer ;

    always @* if (!$initstate) begin
        claim_resets_requests: assert (u_parser.f_in_step);
        claim_paces_requests: assert (rx_ready == u_requests.f_room);
        claim_hears_requests: assert (u_parser.f_from_link == {rx_valid && rx_ready, rx_data});
        claim_queues_requests: assert (u_requests.f_from_writer == u_parser.f_to_fifo);
        cover_requests: cover (u_parser.f_passes);
    end

    // The sequencer's claims are about that FIFO's records and what reaches the pipeline.
    wire        \u_sequencer.f_has_right_key , \u_sequencer.f_deciphers , \u_sequencer.f_loading ;
    wire        \u_cipher.f_enciphers , \u_cipher.f_deciphers , \u_cipher.f_loading ;
    wire [ 8:0] \u_sequencer.f_from_fifo , \u_requests.f_to_reader ;
    wire [16:0] \u_sequencer.f_key_write , \u_cipher.f_key_write ;
    wire        f_writes_key = u_sequencer.f_key_write[16];

    always @* if (!$initstate) begin
        claim_serves_records: assert (u_sequencer.f_from_fifo == u_requests.f_to_reader);
        if (u_cipher.f_enciphers) claim_right_key: assert (u_sequencer.f_has_right_key);
        if (u_cipher.f_enciphers) claim_direction: assert (u_cipher.f_deciphers == u_sequencer.f_deciphers);
        claim_key_writes: assert (u_cipher.f_key_write[16] == f_writes_key);
        if (f_writes_key) claim_round_key: assert (u_cipher.f_key_write == u_sequencer.f_key_write);

        assert (u_cipher.f_loading == u_sequencer.f_loading);  // for the induction
    end

    // One short way to a beat in the cipher: a KEY and then STATES, all zeros, with no waiting.
    // A cover that names it spares the solver a long search.
    wire       \u_sequencer.f_good_key , \u_sequencer.f_between ;
    wire [7:0] f_next_op   = u_sequencer.f_good_key ? (INVERSE ? F_INVERSE_STATES : F_STATES) : F_KEY;
    wire [7:0] f_next_byte = u_sequencer.f_between ? f_next_op : 8'd0;
    wire       f_flows     = !rst && record_valid && room && rk_ready;
    reg        f_direct;

    always @(posedge clk) f_direct <= $initstate || f_direct && f_flows && record_data == f_next_byte;
    always @* if (!$initstate) cover_board_key: cover (f_direct && u_cipher.f_enciphers);
`endif
`endif
endmodule
`default_nettype wire
