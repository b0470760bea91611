// aesflow_gcm: AES-GCM (SP 800-38D) on AXI4-Stream packets, a frame in and a frame out.
//
//     decrypt = 0   header, plaintext        ->  header, ciphertext, tag
//     decrypt = 1   header, ciphertext, tag  ->  header, plaintext, and m_error unless the tag is right
//
// Its parameters, byte order, keys, streams, reset and wipe are those of aesflow_ctr.
// IVs      Each packet uses one, in order, with its aad_bytes and decrypt. Never use one twice under a
//          key. A packet whose IV has not come waits for it.
// Frames   The parts lie byte to byte, and the tag has 16. The header is the first aad_bytes, or all
//          that is not tag if there is no more. It is authenticated, and passes in the clear.
// Rate     With a blocks of header and t of text, a packet takes a + t + 1 state times at WIDTH 8, and
//          at most one more at 32 and 128.
// Verdict  Plaintext leaves before it. aesflow_hold keeps a packet back until it is known to be good.
// Keys     Loading one also makes its hash key, between packets.
// Faults   Each has m_error on the packet's last beat, and uses up its IV. An empty slot gives zeros. A
//          hole in tkeep, or a text past 2^36 - 32 bytes, gives zeros from there on, the tag included.
//          A packet too short for its tag comes out empty.
//
//     s_axis --> intake --> layout --> align --> pipeline --> seal --> pack --> its queue --> m_axis
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
/* verilator lint_off MULTITOP */      // a design need not use every top of rtl/
module aesflow_gcm #(
    /* verilator lint_off WIDTH */  // a design may give these as numbers of any size
    parameter integer WIDTH        = 128,
    parameter integer KEY_BITS     = 128,
    parameter integer KEY_SLOTS    = 1,
    parameter integer USER_WIDTH   = 1,
    parameter [13:0]  TABLE_ROUNDS = 14'd0
    /* verilator lint_on WIDTH */
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  wipe,
    input  wire                  key_valid,
    output wire                  key_ready,
    input  wire [KEY_BITS-1:0]   key,
    input  wire [3:0]            key_slot,
    input  wire                  key_clear,
    input  wire                  iv_valid,
    output wire                  iv_ready,
    input  wire [95:0]           iv,
    input  wire [15:0]           aad_bytes,
    input  wire                  decrypt,
    input  wire                  s_axis_tvalid,
    output wire                  s_axis_tready,
    input  wire [WIDTH-1:0]      s_axis_tdata,
    input  wire [WIDTH/8-1:0]    s_axis_tkeep,
    input  wire                  s_axis_tlast,
    input  wire [3:0]            s_axis_tid,
    input  wire [USER_WIDTH-1:0] s_axis_tuser,
    output wire                  m_axis_tvalid,
    input  wire                  m_axis_tready,
    output wire [WIDTH-1:0]      m_axis_tdata,
    output wire [WIDTH/8-1:0]    m_axis_tkeep,
    output wire                  m_axis_tlast,
    output wire [3:0]            m_axis_tid,
    output wire [USER_WIDTH-1:0] m_axis_tuser,
    output wire                  m_error
);
    localparam BYTES  = WIDTH / 8;
    localparam BEATS  = 128 / WIDTH;
    localparam ROUNDS = KEY_BITS == 256 ? 14 : KEY_BITS == 192 ? 12 : 10;
    localparam [ROUNDS-1:0] TABLES = TABLE_ROUNDS[ROUNDS-1:0];

    // The cycles that each part takes, as its header gives them.
    localparam INTAKE_CYCLES = 3;
    localparam LAYOUT_CYCLES = BEATS + 6;
    localparam ALIGN_CYCLES  = 5;
    localparam TALLY_LAG     = 1;  // from the layout to the tally that spends the credits
    localparam HASH_CYCLES   = BEATS == 1 ? 8 : BEATS + 1;
    localparam SEAL_CYCLES   = HASH_CYCLES + 2;  // to out_valid
    localparam PACK_CYCLES   = 5;                // for a packet's last beat
    localparam NOTICE_CYCLES = 10;

    // A wide core fills a chip, and its first round may lie at the far side from the ports. What crosses
    // takes these many hops more. All of it has time to spare.
    localparam RELAY_CYCLES = BEATS == 1 ? 2 : 0;

    // A rest outlasts the state that makes the hash key, and another. At WIDTH 128, with the cycles of
    // asking again, it also makes up the 12 for which aesflow_ghash must be left alone.
    localparam KEYING_STEPS = BEATS == 1 ? 8 : 1;
    localparam KEYING_REST  = 2 * BEATS + 8;

    // Credits are spent after the layout, so more beats come once they have run out: those on their way
    // there, the states that the pacer adds to that packet, and all of a next packet of one beat, which
    // the port may have taken already.
    // A wipe's packets heed no credit. They overrun the queue, which its closing reset then empties.
    localparam ADDED_STATES   = 2;
    localparam WAITING_STATES = 1 + ADDED_STATES;
    localparam RESERVE = INTAKE_CYCLES + LAYOUT_CYCLES + TALLY_LAG + (ADDED_STATES + WAITING_STATES) * BEATS;
    // The pipeline must allow for the longer of two times: a credit's, outside the rounds, and that of
    // a packet's last state on its way to them.
    localparam CREDIT_LAG = ALIGN_CYCLES - TALLY_LAG + SEAL_CYCLES + PACK_CYCLES + 1;
    localparam KEYED_LAG  = 2 * BEATS + INTAKE_CYCLES + LAYOUT_CYCLES + ALIGN_CYCLES;
    localparam INPUT_LAG  = CREDIT_LAG > KEYED_LAG ? CREDIT_LAG : KEYED_LAG;

    // Keys.
    wire        reset, wiping, closed, busy, in_use, fence, fenced, rk_write;
    wire        expanded, wanted, granted, complete, finishes;
    wire [3:0]  wipe_slot, busy_slot, rk_slot;
    wire [7:0]  rk_addr, rk_data;
    wire [15:0] loaded;

    assign key_ready = !busy && !closed;

    aesflow_wiper #(.KEY_SLOTS(KEY_SLOTS)) u_wiper (
        .clk(clk), .rst(rst), .wipe(wipe), .cleared(finishes),
        .reset(reset), .wiping(wiping), .closed(closed), .wipe_slot(wipe_slot));

    aesflow_slots #(
        .KEY_BITS(KEY_BITS), .KEY_SLOTS(KEY_SLOTS), .TABLE(&TABLES), .FAR(WIDTH == 128)
    ) u_slots (
        .clk(clk), .rst(reset),
        .key_valid(key_valid), .key(key), .key_slot(key_slot), .key_clear(key_clear),
        .wiping(wiping), .wipe_slot(wipe_slot), .busy(busy), .busy_slot(busy_slot),
        .in_use(in_use), .fence(fence), .fenced(fenced),
        .rk_write(rk_write), .rk_slot(rk_slot), .rk_addr(rk_addr), .rk_data(rk_data),
        .written(expanded), .complete(complete), .finishes(finishes), .loaded(loaded));

    aesflow_gcm_keying #(.STEPS(KEYING_STEPS), .REST_CYCLES(KEYING_REST)) u_keying (
        .clk(clk), .rst(reset), .expanded(expanded), .wanted(wanted), .granted(granted),
        .complete(complete));

    // The packet as it came.
    wire                  room, came_valid, came_ends, came_ends_state, came_all_header, came_across;
    wire                  came_decrypts, came_keying, came_faulty;
    wire [WIDTH-1:0]      came_data, came_counter;
    wire [BYTES-1:0]      came_present, came_sound;
    wire [3:0]            came_remainder, came_id;
    wire [USER_WIDTH-1:0] came_user;

    aesflow_gcm_intake #(.WIDTH(WIDTH), .USER_WIDTH(USER_WIDTH), .RELAY_CYCLES(RELAY_CYCLES)) u_intake (
        .clk(clk), .reset(reset), .wiping(wiping), .closed(closed),
        .iv_valid(iv_valid), .iv_ready(iv_ready), .iv(iv), .aad_bytes(aad_bytes), .decrypt(decrypt),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tkeep(s_axis_tkeep), .s_axis_tlast(s_axis_tlast),
        .s_axis_tid(s_axis_tid), .s_axis_tuser(s_axis_tuser), .room(room),
        .busy(busy), .busy_slot(busy_slot), .in_use(in_use), .wanted(wanted), .granted(granted),
        .valid(came_valid), .ends(came_ends), .ends_state(came_ends_state),
        .data(came_data), .counter(came_counter), .present(came_present), .sound(came_sound),
        .all_header(came_all_header), .across(came_across), .remainder(came_remainder),
        .decrypts(came_decrypts), .keying(came_keying), .faulty(came_faulty),
        .id(came_id), .user(came_user));

    // The packet in blocks.
    wire                  laid_valid, laid_ends, laid_header, laid_text, laid_tag;
    wire                  laid_decrypts, laid_keying, laid_faulty;
    wire [4:0]            laid_count;
    wire [BYTES-1:0]      laid_shown;
    wire [3:0]            laid_id;
    wire [USER_WIDTH-1:0] laid_user;
    wire [WIDTH-1:0]      in_text, in_counter;

    aesflow_gcm_layout #(.BYTES(BYTES), .SIDE_WIDTH(1 + 4 + USER_WIDTH)) u_layout (
        .clk(clk), .rst(reset),
        .in_valid(came_valid), .in_ends(came_ends), .in_ends_state(came_ends_state),
        .in_present(came_present), .in_sound(came_sound),
        .in_all_header(came_all_header), .in_across(came_across), .in_remainder(came_remainder),
        .in_decrypts(came_decrypts), .in_faulty(came_faulty),
        .in_side({came_keying, came_id, came_user}),
        .valid(laid_valid), .ends(laid_ends), .is_header(laid_header), .is_text(laid_text),
        .is_tag(laid_tag), .count(laid_count), .shown(laid_shown),
        .decrypts(laid_decrypts), .faulty(laid_faulty), .side({laid_keying, laid_id, laid_user}));

    aesflow_gcm_align #(.WIDTH(WIDTH), .RELAY_CYCLES(RELAY_CYCLES)) u_align (
        .clk(clk), .rst(reset), .in_valid(came_valid), .in_data(came_data), .in_counter(came_counter),
        .valid(laid_valid), .ends(laid_ends), .is_tag(laid_tag), .decrypts(laid_decrypts),
        .keying(laid_keying), .count(laid_count), .shown(laid_shown),
        .text(in_text), .counter(in_counter));

    // A credit is spent for each beat that the packer will make, by the packer's own reckoning.
    wire       tallied_valid, tallied_ends, tallied_checks, spends;
    wire [4:0] tallied_count;
    // verilator lint_off UNUSED
    wire [3:0] turn, lane;
    wire       opens;
    // verilator lint_on UNUSED

    aesflow_state_delay #(.WIDTH(3 + 5), .CYCLES(TALLY_LAG)) u_to_tally (
        .clk(clk), .rst(reset), .phase(4'd0),
        .in({laid_valid && !laid_keying, laid_ends, laid_tag && laid_decrypts, laid_count}),
        .out({tallied_valid, tallied_ends, tallied_checks, tallied_count}));
    aesflow_gcm_tally #(.BYTES(BYTES)) u_tally (
        .clk(clk), .rst(reset), .valid(tallied_valid), .ends(tallied_ends),
        .count(tallied_count), .checks(tallied_checks),
        .turn(turn), .lane(lane), .opens(opens), .leaves(spends));

    // The side lane. From the top, a state has two notices and {keying, header, text, tag, decrypts,
    // faulty, user, id}, and each beat has {ends, count, ciphered, text}.
    localparam COUNT_BITS      = $clog2(BYTES) + 1;
    localparam NOTICE_WIDTH    = 2;
    localparam SHAPE_WIDTH     = 1 + COUNT_BITS + BYTES;
    localparam BEAT_SIDE_WIDTH = SHAPE_WIDTH + WIDTH;
    localparam FLAG_BITS       = 6;
    localparam STATE_WIDTH     = FLAG_BITS + USER_WIDTH + 4;
    localparam SIDE_WIDTH      = NOTICE_WIDTH + STATE_WIDTH + BEAT_SIDE_WIDTH;

    wire                  in_valid;
    wire [3:0]            in_slot;
    wire [SIDE_WIDTH-1:0] in_side, next_side;
    wire [BYTES-1:0]      laid_ciphered = laid_shown & {BYTES{!laid_header}};

    assign in_side[WIDTH-1:0] = in_text;

    // These need no reset: the pipeline delays its own by as much, and drops what they still hold.
    aesflow_relay #(.WIDTH(1 + 4 + NOTICE_WIDTH), .CYCLES(ALIGN_CYCLES)) u_valid (
        .clk(clk), .in({laid_valid, laid_id, laid_valid, laid_valid && laid_tag}),
        .out({in_valid, in_slot, in_side[SIDE_WIDTH-1 -: NOTICE_WIDTH]}));
    aesflow_state_delay #(.WIDTH(STATE_WIDTH + SHAPE_WIDTH), .CYCLES(ALIGN_CYCLES)) u_side (
        .clk(clk), .rst(1'b0), .phase(4'd0),
        .in({laid_keying, laid_header, laid_text, laid_tag, laid_decrypts, laid_faulty,
             laid_user, laid_id, laid_ends, laid_count[COUNT_BITS-1:0], laid_ciphered}),
        .out(in_side[WIDTH +: STATE_WIDTH + SHAPE_WIDTH]));

    wire                  done_valid, notice_block, notice_tag, done_header, done_is_text, done_tag;
    wire                  done_decrypts, done_keying, done_faulty, done_ends;
    wire [USER_WIDTH-1:0] done_user, result_user;
    wire [3:0]            done_id, result_id;
    wire [COUNT_BITS-1:0] done_count;
    wire [BYTES-1:0]      done_ciphered, result_keep;
    wire [WIDTH-1:0]      done_text, keystream, result_data;
    wire                  result_valid, result_last, result_error, out_valid;
    // verilator lint_off UNUSED
    wire                  idle;  // it may never be, with other slots in use
    // verilator lint_on UNUSED

    // The side lane ends a cycle before the keystream, since the seal needs the slot that soon. The
    // notices end sooner still, and cross to the hash in a relay.
    localparam LANE_WIDTH = SIDE_WIDTH - NOTICE_WIDTH;

    aesflow_state_delay #(.WIDTH(LANE_WIDTH), .CYCLES(1)) u_done (
        .clk(clk), .rst(1'b0), .phase(4'd0), .in(next_side[LANE_WIDTH-1:0]),
        .out({done_keying, done_header, done_is_text, done_tag, done_decrypts, done_faulty,
              done_user, done_id, done_ends, done_count, done_ciphered, done_text}));
    aesflow_relay #(.WIDTH(NOTICE_WIDTH), .CYCLES(RELAY_CYCLES)) u_notices (
        .clk(clk), .in(next_side[LANE_WIDTH +: NOTICE_WIDTH]), .out({notice_block, notice_tag}));

    assign m_axis_tvalid = out_valid && !closed;

    aesflow_pipeline #(
        .WIDTH(WIDTH), .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLES), .KEY_SLOTS(KEY_SLOTS), .FAR_KEYS(WIDTH == 128),
        .INPUT_LAG(INPUT_LAG), .RESET_LAG(ALIGN_CYCLES), .RESERVE(RESERVE),
        .SIDE_WIDTH(SIDE_WIDTH), .BEAT_SIDE_WIDTH(BEAT_SIDE_WIDTH), .STEADY_SIDE(1'b1), .SIDE_LEAD(1),
        .NOTICE_WIDTH(BEATS == 1 ? NOTICE_WIDTH : 0), .NOTICE_LEAD(NOTICE_CYCLES + RELAY_CYCLES),
        .RESULT_WIDTH(2 + USER_WIDTH + 4 + BYTES + WIDTH)
    ) u_pipeline (
        .clk(clk), .rst(reset),
        .rk_write(rk_write), .rk_slot(rk_slot), .rk_addr(rk_addr), .rk_data(rk_data),
        .agile_key(128'd0), .accept(spends), .room(room),
        .in_valid(in_valid), .in_slot(in_slot), .in_data(in_counter),
        .in_side(in_side), .done_valid(done_valid), .done_data(keystream), .done_side(next_side),
        .result_valid(result_valid),
        .result({result_error, result_last, result_user, result_id, result_keep, result_data}),
        .out_valid(out_valid), .out_ready(m_axis_tready),
        .out_result({m_error, m_axis_tlast, m_axis_tuser, m_axis_tid, m_axis_tkeep, m_axis_tdata}),
        .idle(idle), .fence(fence), .fenced(fenced));

    // Once at the rounds, a reset takes a cycle for each. What follows them stays in it until then.
    wire        flushed, far_flushing, seal_rst, hash_rst, pack_rst;
    wire [15:0] seal_loaded;
    reg         flushing;

    aesflow_timer #(.CYCLES(ALIGN_CYCLES + ROUNDS)) u_flush (.clk(clk), .restart(reset), .over(flushed));
    always @(posedge clk) flushing <= reset || !flushed;

    // One wire covers the distance, and forks at its far end. Each part then draws its copy close.
    localparam FORK_CYCLES = RELAY_CYCLES == 0 ? 0 : 1;

    aesflow_relay #(.CYCLES(RELAY_CYCLES - FORK_CYCLES)) u_to_fork (
        .clk(clk), .in(flushing), .out(far_flushing));
    aesflow_relay #(.CYCLES(FORK_CYCLES)) u_to_seal (.clk(clk), .in(far_flushing), .out(seal_rst));
    aesflow_relay #(.CYCLES(FORK_CYCLES)) u_to_hash (.clk(clk), .in(far_flushing), .out(hash_rst));
    aesflow_relay #(.CYCLES(FORK_CYCLES)) u_to_pack (.clk(clk), .in(far_flushing), .out(pack_rst));
    aesflow_state_delay #(.WIDTH(16), .CYCLES(1 + RELAY_CYCLES)) u_loaded (
        .clk(clk), .rst(1'b0), .phase(4'd0), .in(loaded), .out(seal_loaded));

    wire                  sealed_valid, sealed_ends, sealed_checks, sealed_faulty;
    wire [4:0]            sealed_count;
    wire [3:0]            sealed_id;
    wire [USER_WIDTH-1:0] sealed_user;
    wire [WIDTH-1:0]      sealed_data;
    // verilator lint_off UNUSED
    wire [COUNT_BITS+4:0] widened_count = {5'd0, done_count};
    // verilator lint_on UNUSED

    aesflow_gcm_seal #(
        .WIDTH(WIDTH), .KEY_SLOTS(KEY_SLOTS), .USER_WIDTH(USER_WIDTH), .HASH_CYCLES(HASH_CYCLES),
        .NOTICE_CYCLES(NOTICE_CYCLES)
    ) u_seal (
        .clk(clk), .rst(seal_rst), .hash_rst(hash_rst), .loaded(seal_loaded),
        .notice_block(notice_block), .notice_tag(notice_tag),
        .next_id(next_side[BEAT_SIDE_WIDTH +: 4]), .next_keying(next_side[LANE_WIDTH-1]),
        .valid(done_valid), .ends(done_ends), .is_header(done_header), .is_text(done_is_text),
        .is_tag(done_tag), .count(widened_count[4:0]), .decrypts(done_decrypts), .keying(done_keying),
        .faulty(done_faulty), .id(done_id), .user(done_user),
        .text(done_text), .ciphered(done_ciphered), .keystream(keystream),
        .out_data(sealed_data), .out_count(sealed_count), .out_valid(sealed_valid),
        .out_ends(sealed_ends), .out_checks(sealed_checks), .out_faulty(sealed_faulty),
        .out_id(sealed_id), .out_user(sealed_user));

    // A wipe's packets have gaps between them, but only an unbroken run fills a stalled aesflow_outlet.
    wire repeats;

    generate
        if (BEATS == 1) begin : g_wide
            aesflow_relay #(.CYCLES(RELAY_CYCLES)) u_wiping (.clk(clk), .in(wiping), .out(repeats));
        end else begin : g_narrow
            assign repeats = 1'b0;
        end
    endgenerate

    aesflow_gcm_pack #(.WIDTH(WIDTH), .SIDE_WIDTH(USER_WIDTH + 4)) u_pack (
        .clk(clk), .rst(pack_rst), .repeats(repeats),
        .valid(sealed_valid), .ends(sealed_ends), .count(sealed_count),
        .checks(sealed_checks), .faulty(sealed_faulty), .side({sealed_user, sealed_id}),
        .data(sealed_data), .out_valid(result_valid), .out_data(result_data), .out_keep(result_keep),
        .out_last(result_last), .out_error(result_error), .out_side({result_user, result_id}));

`ifdef FORMAL
`ifdef AESFLOW_PROOF_gcm_ports
    axis_rules #(.WIDTH(2 + USER_WIDTH + 4 + BYTES + WIDTH)) claim_output (
        .clk(clk), .rst(rst || wipe), .valid(m_axis_tvalid), .ready(m_axis_tready),
        .payload({m_error, m_axis_tlast, m_axis_tuser, m_axis_tid, m_axis_tkeep, m_axis_tdata}));

    always @* if ($initstate) begin
        // The parts obey a cycle late, so the run starts in the cycle after rst or wipe.
        rule_starts_after_reset: assert (reset && closed);
    end else begin
        if (closed) claim_closed: assert (!key_ready && !iv_ready && !s_axis_tready && !m_axis_tvalid);
        cover (laid_valid && laid_tag && !laid_faulty && m_axis_tvalid);
    end
`endif
`ifdef AESFLOW_PROOF_credits
    wire [7:0] \u_intake.f_to_come , \u_layout.f_unmarked , \u_pipeline.f_reserve ;
    wire [3:0] \u_intake.f_index ;
    wire [4:0] \u_layout.f_index ;
    wire       \u_layout.f_half_mark , \u_pipeline.f_accept ;

    reg [7:0] f_reserve;  // as aesflow_queue counts it
    always @(posedge clk) f_reserve <= reset ? 0 : room ? u_pipeline.f_reserve : f_reserve - spends;

    always @* if ($initstate) begin
        rule_starts_after_reset: assert (reset && closed);
    end else if (!reset) begin
        claim_asks: assert (u_pipeline.f_accept == spends);
        if (spends && !wiping) claim_has_room: assert (room || f_reserve != 0);
        cover (spends && !wiping && f_reserve < RESERVE);

        if (!wiping) assert ({1'b0, u_intake.f_to_come} + u_layout.f_unmarked + tallied_valid + spends <= f_reserve);
        assert (u_layout.f_index == u_intake.f_index);
        if (u_layout.f_half_mark) assert (came_valid && came_keying);
    end
`endif
`ifdef AESFLOW_PROOF_results
    // The proof leaves out the time from the layout to the packer, in which a beat's shape is only
    // delayed. So it must also keep packets clear of a reset's end, as that time does.
    always @* begin
        assume (sealed_valid == (laid_valid && !laid_keying));
        assume ({sealed_ends, sealed_count} == {laid_ends, laid_count});
        assume (sealed_checks == (laid_tag && laid_decrypts));
        if (flushing || pack_rst) assume (!laid_valid);
    end

    reg [3:0] f_spent;  // credits on their way through the packer
    reg [1:0] f_owed;   // those that are through, less the results
    wire      f_due = f_spent[3-TALLY_LAG];

    always @(posedge clk) begin
        f_spent <= {f_spent, spends};
        f_owed  <= f_owed + f_due - result_valid;
        if (closed || flushing) {f_spent, f_owed} <= 0;
    end

    always @* if ($initstate) begin
        rule_starts_after_reset: assert (reset && closed);
    end else if (!closed && !flushing) begin
        if (result_valid) claim_has_credit: assert (f_owed != 0 || f_due);
        if (result_valid && result_last) begin
            claim_loses_none: assert ({1'b0, f_owed} + f_due == 1);
            claim_keeps_lowest: assert ((result_keep & (result_keep + 1'b1)) == 0);
        end
        if (result_valid && !result_last) claim_keeps_all: assert (&result_keep);
        assert (f_owed != 3);
        cover (result_valid && result_last && result_keep[0]);
    end
`endif
`endif
endmodule
`default_nettype wire
