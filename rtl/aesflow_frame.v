// aesflow_frame: what the tops with key slots share: their ports, keys, faults and wiping, around
// one aesflow_pipeline. The parameters and ports down to m_error are those of aesflow_block.
//
//     key -----> slots ------------------------+
//                  | busy                      v round keys
//     s_axis --> admit --> the parent --> pipeline --> results --> its queue --> m_axis
//                  +-----> keep_check ------^ side lane
//
// Without PACKETS each state is a unit, and is enciphered. With PACKETS each packet is a unit, and
// the parent's `stream` is enciphered and added to it.
// Starting  A unit starts only after a cycle of may_start.
// Beats     beat_* say what aesflow_admit lets in. `stream` is due STREAM_LAG cycles later.
// Closed    While it is high, the parent must take nothing, and must overwrite what it holds.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_frame #(
    parameter        WIDTH        = 128,
    parameter        KEY_BITS     = 128,
    parameter        KEY_SLOTS    = 1,
    parameter        USER_WIDTH   = 1,
    parameter [13:0] TABLE_ROUNDS = 14'd0,
    parameter [0:0]  INVERSE      = 1'b0,
    parameter [0:0]  PACKETS      = 1'b0,
    parameter        STREAM_LAG   = 1  // always 1 for states, and 2 or more with PACKETS
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  wipe,
    input  wire                  key_valid,
    output wire                  key_ready,
    input  wire [KEY_BITS-1:0]   key,
    input  wire [3:0]            key_slot,
    input  wire                  key_clear,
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
    output wire                  m_error,
    output wire                  closed,
    input  wire                  may_start,
    output wire                  beat_valid,
    output wire                  beat_first,
    output wire [3:0]            beat_index,
    // verilator lint_off UNUSED
    input  wire [WIDTH-1:0]      stream  // only with PACKETS
    // verilator lint_on UNUSED
);
    localparam BYTES  = WIDTH / 8;
    localparam ROUNDS = KEY_BITS == 256 ? 14 : KEY_BITS == 192 ? 12 : 10;
    localparam [ROUNDS-1:0] TABLES = TABLE_ROUNDS[ROUNDS-1:0];

    localparam ADMIT_CYCLES = 1;
    localparam CHECK_CYCLES = 2;  // what aesflow_keep_check takes for packets
    localparam SIDE_LEAD    = 3;  // what aesflow_results needs

    // Keys.
    wire        reset, wiping, busy, written, finishes, in_use, fence, fenced, rk_write;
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
        .written(written), .complete(written), .finishes(finishes), .loaded(loaded));

    // Beats coming in.
    wire                  room, admitted, beat_ends, beat_pad, beat_last;
    wire [WIDTH-1:0]      late_data;
    wire [BYTES-1:0]      beat_keep;
    wire [3:0]            beat_id;
    wire [USER_WIDTH-1:0] beat_user;
    wire                  spoiled, cut, faulty;

    aesflow_admit #(.WIDTH(WIDTH), .USER_WIDTH(USER_WIDTH), .PACKETS(PACKETS)) u_admit (
        .clk(clk), .rst(closed),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tkeep(s_axis_tkeep), .s_axis_tlast(s_axis_tlast),
        .s_axis_tid(s_axis_tid), .s_axis_tuser(s_axis_tuser),
        .room(room), .accept(admitted),
        .busy(busy), .busy_slot(busy_slot), .in_use(in_use), .may_start(may_start),
        .beat_valid(beat_valid), .beat_first(beat_first), .beat_ends(beat_ends),
        .beat_pad(beat_pad), .beat_index(beat_index), .beat_keep(beat_keep),
        .beat_last(beat_last), .beat_id(beat_id), .beat_user(beat_user), .late_data(late_data));

    // A wipe spends every credit on the zeros that aesflow_admit then shows. They overwrite each
    // register and RAM on a beat's way, down to the last word of the queue. They come back to back,
    // as a stalled aesflow_outlet needs.
    wire fills = wiping && room;
    reg  filled;
    always @(posedge clk) filled <= fills && !reset;
    wire enters = beat_valid || filled;

    aesflow_keep_check #(.BYTES(BYTES), .PACKETS(PACKETS)) u_keep (
        .clk(clk), .valid(enters), .first(beat_first), .keep(beat_keep), .last(beat_last),
        .pad(beat_pad), .spoiled(spoiled), .cut(cut), .faulty(faulty));

    // The side lane. From the top, a state has {spoiled, user, id}, and each beat has
    // {pad, ends, last, keep}, and with PACKETS {faulty, cut, text}.
    localparam SHAPE_WIDTH     = 3 + BYTES;
    localparam PACKET_WIDTH    = PACKETS ? 2 + WIDTH : 0;
    localparam BEAT_SIDE_WIDTH = SHAPE_WIDTH + PACKET_WIDTH;
    localparam SIDE_WIDTH      = 1 + USER_WIDTH + 4 + BEAT_SIDE_WIDTH;

    wire                   in_valid, done_faulty, done_cut;
    wire [WIDTH-1:0]       in_data, done_data, done_text;
    wire [USER_WIDTH-1:0]  in_user;
    wire [3:0]             in_id;
    wire [SHAPE_WIDTH-1:0] in_shape;
    wire [SHAPE_WIDTH-1:0] beat_shape = {beat_pad, beat_ends, beat_last, beat_keep};
    wire [SIDE_WIDTH-1:0]  in_side, done_side;

    assign in_side[SIDE_WIDTH-1:PACKET_WIDTH] = {spoiled, in_user, in_id, in_shape};

    aesflow_state_delay #(.CYCLES(STREAM_LAG)) u_valid (
        .clk(clk), .rst(reset), .phase(4'd0), .in(enters), .out(in_valid));
    aesflow_state_delay #(.WIDTH(USER_WIDTH + 4 + SHAPE_WIDTH), .CYCLES(STREAM_LAG)) u_beat (
        .clk(clk), .rst(1'b0), .phase(4'd0),
        .in({beat_user, beat_id, beat_shape}), .out({in_user, in_id, in_shape}));

    generate
        if (PACKETS) begin : g_packets
            aesflow_state_delay #(.WIDTH(WIDTH), .CYCLES(STREAM_LAG - 1)) u_text (
                .clk(clk), .rst(1'b0), .phase(4'd0), .in(late_data), .out(in_side[WIDTH-1:0]));
            aesflow_relay #(.WIDTH(2), .CYCLES(STREAM_LAG - CHECK_CYCLES)) u_faults (
                .clk(clk), .in({faulty, cut}), .out(in_side[WIDTH +: 2]));
            assign in_data = stream;
            assign {done_faulty, done_cut, done_text} = done_side[PACKET_WIDTH-1:0];
        end else begin : g_states
            assign in_data = late_data;
            assign {done_faulty, done_cut, done_text} = {faulty, cut, {WIDTH{1'b0}}};  // all zero
        end
    endgenerate

    // Beats going out.
    wire                  done_valid, done_spoiled, done_pad, done_ends, done_last;
    wire [USER_WIDTH-1:0] done_user, result_user;
    wire [3:0]            done_id, result_id;
    wire [BYTES-1:0]      done_keep, result_keep;
    wire [WIDTH-1:0]      result_data;
    wire                  padding, result_last, result_error, out_valid;
    // verilator lint_off UNUSED
    wire                  idle;  // it may never be, with other slots in use
    // verilator lint_on UNUSED

    assign {done_spoiled, done_user, done_id, done_pad, done_ends, done_last, done_keep} =
        done_side[SIDE_WIDTH-1:PACKET_WIDTH];
    assign m_axis_tvalid = out_valid && !closed;

    aesflow_pipeline #(
        .WIDTH(WIDTH), .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLES), .INVERSE(INVERSE),
        .KEY_SLOTS(KEY_SLOTS), .FAR_KEYS(WIDTH == 128), .INPUT_LAG(ADMIT_CYCLES + STREAM_LAG),
        .SIDE_WIDTH(SIDE_WIDTH), .BEAT_SIDE_WIDTH(BEAT_SIDE_WIDTH), .STEADY_SIDE(1'b1),
        .SIDE_LEAD(SIDE_LEAD), .RESULT_WIDTH(2 + USER_WIDTH + 4 + BYTES + WIDTH), .LATE_RESULT(1'b1)
    ) u_pipeline (
        .clk(clk), .rst(reset),
        .rk_write(rk_write), .rk_slot(rk_slot), .rk_addr(rk_addr), .rk_data(rk_data),
        .agile_key(128'd0), .accept(admitted || fills), .room(room),
        .in_valid(in_valid), .in_slot(in_id), .in_data(in_data), .in_side(in_side),
        .done_valid(done_valid), .done_data(done_data), .done_side(done_side),
        .result_valid(done_valid && !padding),
        .result({result_error, result_last, result_user, result_id, result_keep, result_data}),
        .out_valid(out_valid), .out_ready(m_axis_tready),
        .out_result({m_error, m_axis_tlast, m_axis_tuser, m_axis_tid, m_axis_tkeep, m_axis_tdata}),
        .idle(idle), .fence(fence), .fenced(fenced));

    // A slot is looked up as its beats leave the rounds. The fence keeps it as it was until then.
    aesflow_results #(.WIDTH(WIDTH), .USER_WIDTH(USER_WIDTH), .PACKETS(PACKETS)) u_results (
        .clk(clk), .loaded(loaded), .id(done_id), .user(done_user), .keep(done_keep),
        .last(done_last), .ends(done_ends), .pad(done_pad),
        .spoiled(done_spoiled), .cut(done_cut), .faulty(done_faulty),
        .text(done_text), .data(done_data), .padding(padding),
        .out_data(result_data), .out_keep(result_keep), .out_last(result_last),
        .out_id(result_id), .out_user(result_user), .out_error(result_error));

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
`ifdef AESFLOW_PROOF_slot_rule
    // The claims are about one slot, any one. Of a key they follow one bit, any one, as
    // {there is a key, that bit}.
    (* anyconst *) reg [3:0] f_slot;
    (* anyconst *) reg [7:0] f_any_bit;
    wire [7:0] f_bit = f_any_bit < KEY_BITS ? f_any_bit : 8'd0;

    wire [KEY_BITS-1:0] \u_slots.f_key ;
    wire [16:0]         \u_slots.f_bus ;
    wire                \u_slots.f_clearing , \u_slots.f_started , \u_slots.f_written ;
    wire [KEY_BITS-1:0] f_expanded_key = u_slots.f_key;
    wire [1:0]          f_coming = u_slots.f_clearing ? 2'b00 : {1'b1, f_expanded_key[f_bit]};

    wire       \u_admit.f_starts , \u_admit.f_open , \u_admit.f_for_key ;
    wire [3:0] \u_admit.f_id , \u_admit.f_out_index ;
    wire       f_takes   = key_valid && key_ready;
    wire       f_loading = busy && busy_slot == f_slot;

    reg [1:0] f_latest;      // the last key taken for the slot
    reg [1:0] f_unit_key;    // what that was in the cycle before the latest unit's first beat
    reg [1:0] f_stored;      // the key whose schedule was last written to the slot
    reg       f_half_written;
    reg [1:0] f_was_written; // in the last two cycles
    reg [3:0] f_taken_slot;
    wire      f_writes = rk_write && rk_slot == f_slot;

    always @(posedge clk) begin
        if (f_takes) f_taken_slot <= key_slot;
        if (f_takes && key_slot == f_slot && f_slot < KEY_SLOTS)
            f_latest <= key_clear ? 2'b00 : {1'b1, key[f_bit]};
        if (closed) f_latest <= 2'b00;
        if (u_admit.f_starts) f_unit_key <= f_latest;

        if (f_writes) f_half_written <= !u_slots.f_written;
        if (f_writes && u_slots.f_written) f_stored <= f_coming;
        f_was_written <= {f_was_written[0], f_writes};
    end

    // A sound slot is empty or has one key's whole schedule. At rest, that is not being written either,
    // and the last write has had the time that the inverse needs.
    wire       f_loaded   = loaded[f_slot];
    wire [1:0] f_in_place = f_loaded ? f_stored : 2'b00;
    wire       f_is_sound = !f_loaded || f_stored[1] && !f_half_written;
    wire       f_at_rest  = f_is_sound && !(f_loaded && (f_writes || f_was_written != 0));

    // What aesflow_admit gives out, when it is due at the pipeline. A reset drops it.
    wire [WIDTH-1:0] \u_admit.f_data ;
    localparam F_BEAT_BITS = 1 + 4 + 2 + USER_WIDTH + 4 + SHAPE_WIDTH + WIDTH;
    reg  [F_BEAT_BITS*STREAM_LAG:0]       f_stages;
    wire [F_BEAT_BITS*(STREAM_LAG+1)-1:0] f_line =
        {f_stages, beat_valid, u_admit.f_out_index, f_unit_key, beat_user, beat_id,
         beat_pad, beat_ends, beat_last, beat_keep, u_admit.f_data};
    always @(posedge clk) f_stages <= closed ? 0 : f_line;

    wire                   f_in_valid;
    wire [3:0]             f_in_index;
    wire [1:0]             f_in_key;
    wire [USER_WIDTH+3:0]  f_in_unit;  // {tuser, tid}
    wire [SHAPE_WIDTH-1:0] f_in_shape;
    wire [WIDTH-1:0]       f_in_data;
    assign {f_in_valid, f_in_index, f_in_key, f_in_unit, f_in_shape, f_in_data} =
        f_line[F_BEAT_BITS*STREAM_LAG +: F_BEAT_BITS];
    wire             f_in_pad  = f_in_shape[SHAPE_WIDTH-1];
    wire [WIDTH-1:0] f_in_text = in_side;

    // The beat that the pipeline watches, any one, and its unit.
    localparam F_RESULT_BITS = 2 + USER_WIDTH + 4 + BYTES + WIDTH;
    wire                        \u_pipeline.f_picks , \u_pipeline.f_inside , \u_pipeline.f_leaves ;
    wire                        \u_pipeline.f_whole , \u_pipeline.f_covered , \u_pipeline.f_accept ;
    wire [3:0]                  \u_pipeline.f_index , \u_pipeline.f_slot ;
    wire [SIDE_WIDTH-1:0]       \u_pipeline.f_side ;
    wire [SIDE_WIDTH+WIDTH+2:0] \u_pipeline.f_entering ;
    wire [WIDTH-1:0]            \u_pipeline.f_done ;
    wire [F_RESULT_BITS:0]      \u_pipeline.f_result ;
    wire [F_RESULT_BITS+1:0]    \u_pipeline.f_leaving ;
    wire [148:0]                \u_pipeline.f_keys ;

    reg [1:0]            f_key;
    reg [USER_WIDTH+3:0] f_unit;
    reg                  f_has_left;  // so its result is being queued
    reg                  f_was_accepted;
    reg [WIDTH-1:0]      f_done;
    always @(posedge clk) begin
        if (u_pipeline.f_picks) {f_key, f_unit} <= {f_in_key, f_in_unit};
        f_was_accepted <= u_pipeline.f_accept && !reset;
        f_has_left     <= u_pipeline.f_leaves && !closed;
        f_done         <= u_pipeline.f_done;
    end

    wire                  f_is_ours = f_unit[3:0] == f_slot;
    wire                  f_spoiled, f_pad, f_ends, f_last, f_faulty, f_cut;
    wire [USER_WIDTH+3:0] f_side_unit;
    wire [BYTES-1:0]      f_keep;
    wire [WIDTH-1:0]      f_text;
    assign {f_spoiled, f_side_unit, f_pad, f_ends, f_last, f_keep} =
        u_pipeline.f_side >> PACKET_WIDTH;
    assign {f_faulty, f_cut, f_text} = PACKETS ? u_pipeline.f_side : 0;

    wire                        f_queues, f_error;
    wire [USER_WIDTH+BYTES+4:0] f_echo;
    wire [WIDTH-1:0]            f_data;
    assign {f_queues, f_error, f_echo, f_data} = u_pipeline.f_result;

    wire [F_RESULT_BITS-1:0] f_payload =
        {m_error, m_axis_tlast, m_axis_tuser, m_axis_tid, m_axis_tkeep, m_axis_tdata};
    axis_rules #(.WIDTH(F_RESULT_BITS)) claim_output (
        .clk(clk), .rst(rst || wipe), .valid(m_axis_tvalid), .ready(m_axis_tready),
        .payload(f_payload));

    always @* if ($initstate) begin
        // The parts obey a cycle late, so the run starts in the cycle after rst or wipe.
        rule_starts_after_reset: assert (reset && closed);
    end else if (closed) begin
        claim_closed: assert (!key_ready && !s_axis_tready && !m_axis_tvalid);
        if (!reset) claim_fills_on_credit: assert (enters == f_was_accepted);
    end else begin
        // Each beat enters the pipeline as it came, and the output is the pipeline's.
        claim_enters: assert (in_valid == f_in_valid);
        if (in_valid) begin
            claim_side: assert ({in_user, in_id, in_shape} == {f_in_unit, f_in_shape});
            if (!f_in_pad) claim_data: assert (f_in_data == (PACKETS ? f_in_text : in_data));
            if (PACKETS) claim_stream: assert (in_data == stream);
        end
        assert (u_pipeline.f_entering
                == {1'b0, s_axis_tvalid && s_axis_tready, in_valid, in_side, in_data});
        assert (u_pipeline.f_leaving == {m_axis_tvalid, m_axis_tready, f_payload});
        assert (u_pipeline.f_keys[148:128] == {rk_slot, u_slots.f_bus});

        // The slot rule. With claim_open of aesflow_admit, loading holds up no other slot's unit.
        if (!key_ready) claim_loads_its_slot: assert (busy && busy_slot == f_taken_slot);
        if (in_valid && f_in_unit[3:0] == f_slot)
            claim_meets_its_key: assert (f_at_rest && f_in_place == f_in_key);
        if (u_pipeline.f_inside) begin
            claim_names_its_slot: assert (u_pipeline.f_slot == f_unit[3:0]);
            if (f_is_ours) claim_keeps_its_key: assert (f_at_rest && f_in_place == f_key);
        end

        // What is queued for it.
        if (u_pipeline.f_leaves) claim_is_queued: assert (f_queues == !f_pad);
        if (f_has_left) claim_echo: assert (f_echo == {f_last, f_unit, f_keep});
        if (f_has_left && f_is_ours && !f_key[1])
            claim_empty_slot: assert (f_data == 0 && f_error == f_ends);
        if (f_has_left && f_is_ours && f_key[1] && &f_keep && !f_spoiled && !f_cut && !f_faulty)
            claim_result: assert (f_data == (f_text ^ f_done) && !f_error);

        cover (f_has_left && f_is_ours && f_key[1] && f_data != 0 && !key_ready);
    end

    // For the induction: how far the latest key has come, and that each unit's key is where it
    // should be.
    wire f_is_changing = f_loading && u_slots.f_started;

    always @* if (!$initstate && !reset) begin
        if (!f_is_changing) assert (f_is_sound);
        if (!f_loading) assert (f_in_place == f_latest);
        if (f_loading) assert (f_coming == f_latest);
        if (f_loading && finishes) assert (f_stored == f_latest && !f_half_written);
        if (wiping) assert (f_latest == 0);
    end

    always @* if (!$initstate && !closed) begin
        if (u_admit.f_open && u_admit.f_id == f_slot) begin
            if (u_admit.f_for_key) assert (f_unit_key == f_latest && busy == f_loading);
            else assert (f_unit_key == f_in_place && !f_is_changing);
        end

        assert (u_pipeline.f_index == f_in_index);
        if (u_pipeline.f_inside) begin
            assert (f_side_unit == f_unit);
            if (f_is_ours) assert (!f_is_changing);
            if (f_is_ours && f_loading && u_pipeline.f_whole) assert (u_pipeline.f_covered);
            if (!u_pipeline.f_whole) assert ({f_in_key, f_in_unit} == {f_key, f_unit});
        end
    end
`endif
`endif
`endif
endmodule
`default_nettype wire
