// aesflow_pipeline: the rounds as a stream that can be stalled. Every top is built on it.
// The rounds run freely into a queue, and a beat is accepted only if the queue will have room.
//
//     in_data --> gather --> rounds ----> done_data \  the     / result --> queue --> out_result
//     in_side --> gather --> side lane -> done_side /  parent  \
//
// WIDTH         128, 32 or 8 bits a beat; 128/WIDTH beats make a state, byte 0 first and in [7:0].
// ROUNDS        10, 12 or 14.
// TABLE_ROUNDS  Bit n puts the S-boxes of round n+1 in RAM instead of logic.
// KEY_AGILE     1, at WIDTH 128 and 10 rounds, gives each state the agile_key that comes with it.
// KEY_SLOTS     The key schedules that it holds: a power of two. in_slot counts on a state's last
//               beat, and modulo KEY_SLOTS.
// FAR_KEYS      Lets the source of rk_* lie far from the rounds, for eight registers more.
//
// Credits    Raise `accept` only with `room`. Each accepted beat earns one result. There are enough
//            for a beat a cycle, if in_valid follows within INPUT_LAG cycles. RESERVE more beats
//            may be accepted after `room` has fallen.
// Beats      One enters with each in_valid, and comes out with done_valid. The parent may add beats
//            that it has not accepted, to fill a state.
// Side bits  The low BEAT_SIDE_WIDTH bits of in_side belong to their beat. The others count on a
//            state's last beat, and come out on that one, or with STEADY_SIDE on all. done_side
//            runs SIDE_LEAD cycles ahead of done_data. At WIDTH 128, its top NOTICE_WIDTH bits run
//            NOTICE_LEAD ahead instead, and a reset clears them.
// Results    With done_valid the parent raises result_valid, unless it added that beat. `result`
//            comes in the same cycle, or with LATE_RESULT from a register in the next.
// Output     By AXI4-Stream rules. `room` and out_* follow no input of the same cycle.
// Keys       Write the 16 (ROUNDS + 1) bytes of a key schedule in order, while no beat needs that
//            slot. The inverse takes the same bytes in the same order. Data may follow at once, or
//            with INVERSE from the third cycle after the last byte.
// Idle       No beat accepted before this cycle still needs the round keys.
// Fence      `fenced` says the same of the states that were whole, or would be within INPUT_LAG,
//            when `fence` was last high. It takes a fixed time, whatever traffic follows.
// Reset      Drops every state, but erases no data and no round key. It reaches the rounds RESET_LAG
//            cycles late, and drops the beats that enter until then. Keep in_valid low in the next.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_pipeline #(
    parameter              WIDTH           = 128,
    parameter              ROUNDS          = 10,
    parameter [ROUNDS-1:0] TABLE_ROUNDS    = {ROUNDS{1'b0}},
    parameter [0:0]        INVERSE         = 1'b0,
    parameter              KEY_AGILE       = 0,
    parameter              KEY_SLOTS       = 1,
    parameter [0:0]        FAR_KEYS        = 1'b0,
    parameter              INPUT_LAG       = 0,
    parameter              RESET_LAG       = 0,
    parameter              RESERVE         = 0,
    parameter              SIDE_WIDTH      = 1,
    parameter              BEAT_SIDE_WIDTH = 0,
    parameter [0:0]        STEADY_SIDE     = 1'b0,
    parameter              SIDE_LEAD       = 0,
    parameter              NOTICE_WIDTH    = 0,
    parameter              NOTICE_LEAD     = 0,
    parameter              RESULT_WIDTH    = SIDE_WIDTH + WIDTH,
    parameter [0:0]        LATE_RESULT     = 1'b0
) (
    input  wire                    clk,
    input  wire                    rst,
    input  wire                    rk_write,
    input  wire [3:0]              rk_slot,
    input  wire [7:0]              rk_addr,
    input  wire [7:0]              rk_data,
    // verilator lint_off UNUSED
    input  wire [127:0]            agile_key,  // the narrow widths are never agile
    // verilator lint_on UNUSED
    input  wire                    accept,
    output wire                    room,
    input  wire                    in_valid,
    input  wire [3:0]              in_slot,
    input  wire [WIDTH-1:0]        in_data,
    input  wire [SIDE_WIDTH-1:0]   in_side,
    output wire                    done_valid,
    output wire [WIDTH-1:0]        done_data,
    output wire [SIDE_WIDTH-1:0]   done_side,
    input  wire                    result_valid,
    input  wire [RESULT_WIDTH-1:0] result,
    output wire                    out_valid,
    input  wire                    out_ready,
    output wire [RESULT_WIDTH-1:0] out_result,
    output wire                    idle,
    input  wire                    fence,
    output wire                    fenced
);
    localparam BEATS = 128 / WIDTH;

    // The cycles that each step takes. Every other latency, the depth of the queue and the length
    // of a reset follow from these.
    localparam GATHER_MOST_CYCLES = BEATS == 1 ? 0 : 2 * BEATS + 4;
    localparam FETCH_SLOT_CYCLES  = KEY_SLOTS == 1 ? 0 : WIDTH == 128 ? 2 : 3;
    localparam ADD_KEY_CYCLES     = 1;
    localparam TABLE_SBOX_CYCLES  = 1;
    localparam LOGIC_SBOX_CYCLES  = 4;
    localparam SHIFT_ROWS_CYCLES  = WIDTH == 128 ? 0 : WIDTH == 32 ? 4 : 14;
    localparam MIX_COLUMNS_CYCLES = (WIDTH == 8 ? 5 : 1) + (INVERSE ? 1 : 0);

    function integer cipher_cycles(input [ROUNDS-1:0] tables);
        integer round;
        begin
            cipher_cycles = FETCH_SLOT_CYCLES + ADD_KEY_CYCLES;
            for (round = 0; round < ROUNDS; round = round + 1)
                cipher_cycles = cipher_cycles
                              + (tables[round] ? TABLE_SBOX_CYCLES : LOGIC_SBOX_CYCLES)
                              + SHIFT_ROWS_CYCLES + MIX_COLUMNS_CYCLES;
        end
    endfunction

    localparam [ROUNDS-1:0] ALL_LOGIC = {ROUNDS{1'b0}};

    localparam CIPHER_CYCLES = cipher_cycles(TABLE_ROUNDS);
    localparam KEYED_CYCLES  = INPUT_LAG + GATHER_MOST_CYCLES + CIPHER_CYCLES;
    // For the slower S-box, so that TABLE_ROUNDS does not change the credits.
    localparam FLIGHT_CYCLES = INPUT_LAG + GATHER_MOST_CYCLES + cipher_cycles(ALL_LOGIC);
    // Reset takes a cycle to pass the first key addition, and one for each round.
    localparam FLUSH_CYCLES  = RESET_LAG + 1 + ROUNDS;

    // Banks fit LUT RAM and a fast clock. Where the S-boxes are block RAM, which is slower anyway,
    // one wide FIFO is smaller. At WIDTH 32, the few bits that one block RAM of an ECP5 has no
    // room for are not worth another.
    localparam [0:0] BANKED_QUEUE   = WIDTH == 128 && TABLE_ROUNDS == ALL_LOGIC;
    localparam       BLOCK_RAM_BITS = 36;
    localparam       QUEUE_SLICE    = WIDTH == 32 ? BLOCK_RAM_BITS : RESULT_WIDTH;

    // Verilog-2005 has no way to stop a build but to name a module that does not exist.
    generate
        if (WIDTH != 128 && WIDTH != 32 && WIDTH != 8) begin : g_bad_width
            WIDTH_must_be_128_32_or_8 u_stop ();
        end
        if (ROUNDS != 10 && (ROUNDS != 12 && ROUNDS != 14 || KEY_AGILE != 0)) begin : g_bad_rounds
            ROUNDS_must_be_10_or_else_12_or_14_without_KEY_AGILE u_stop ();
        end
        if (KEY_AGILE != 0 && (KEY_AGILE != 1 || WIDTH != 128)) begin : g_bad_agile
            KEY_AGILE_must_be_0_or_else_1_with_WIDTH_128 u_stop ();
        end
        if (KEY_AGILE != 0 && (INVERSE || KEY_SLOTS != 1)) begin : g_bad_agile_keys
            KEY_AGILE_has_no_inverse_and_no_slots u_stop ();
        end
    endgenerate

    wire rounds_rst, side_rst;

    aesflow_relay #(.CYCLES(RESET_LAG)) u_to_rounds (.clk(clk), .in(rst), .out(rounds_rst));
    aesflow_relay #(.CYCLES(RESET_LAG)) u_to_side (.clk(clk), .in(rst), .out(side_rst));

    // Whole states, each in one state time (see aesflow_round).
    wire [4:0]            state_phase;
    wire                  state_valid;
    wire [3:0]            state_slot;
    wire [WIDTH-1:0]      state_data;
    wire [SIDE_WIDTH-1:0] state_side;

    // The same as they enter the rounds, which is once the first round key has been fetched.
    wire [4:0]       first_phase;
    wire             first_valid;
    wire [WIDTH-1:0] first_data;

    generate
        if (BEATS == 1) begin : g_whole
            assign state_phase = 5'd0;
            assign state_valid = in_valid;
            assign state_slot  = in_slot;
            assign state_data  = in_data;
            assign state_side  = in_side;
        end else begin : g_narrow
            // The low bits of a beat are gathered, and the high ones are its state's.
            localparam BITS     = 4 + SIDE_WIDTH + WIDTH;
            localparam LOW_BITS = BEAT_SIDE_WIDTH + WIDTH;
            wire [BITS-1:0] arriving = {in_slot, in_side, in_data};
            wire [BITS-1:0] gathered;
            aesflow_gather #(
                .BEATS(BEATS), .WIDTH(LOW_BITS), .SIDE_WIDTH(BITS - LOW_BITS)
            ) u_gather (
                .clk(clk), .rst(rounds_rst), .in_valid(in_valid),
                .in_data(arriving[LOW_BITS-1:0]), .in_side(arriving[BITS-1:LOW_BITS]),
                .phase(state_phase), .out_valid(state_valid),
                .out_data(gathered[LOW_BITS-1:0]), .out_side(gathered[BITS-1:LOW_BITS]));
            assign {state_slot, state_side, state_data} = gathered;
        end

        if (KEY_SLOTS == 1) begin : g_one_slot
            assign first_phase = state_phase;
            assign first_valid = state_valid;
            assign first_data  = state_data;
        end else begin : g_slots
            aesflow_state_delay #(.CYCLES(FETCH_SLOT_CYCLES)) u_valid (
                .clk(clk), .rst(rounds_rst), .phase(4'd0), .in(state_valid), .out(first_valid));
            aesflow_state_delay #(.WIDTH(WIDTH), .CYCLES(FETCH_SLOT_CYCLES)) u_data (
                .clk(clk), .rst(1'b0), .phase(4'd0), .in(state_data), .out(first_data));

            // A phase only counts, so delaying it is a subtraction; the register is the last cycle.
            reg [4:0] phase;
            always @(posedge clk) phase <= state_phase - FETCH_SLOT_CYCLES[4:0] + 5'd1;
            assign first_phase = BEATS == 1 ? 5'd0 : phase;
        end
    endgenerate

    aesflow_rounds #(
        .WIDTH(WIDTH), .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(INVERSE),
        .KEY_AGILE(KEY_AGILE), .KEY_SLOTS(KEY_SLOTS), .FAR_KEYS(FAR_KEYS), .SLOT_LEAD(FETCH_SLOT_CYCLES[3:0]),
        .TABLE_SBOX_CYCLES(TABLE_SBOX_CYCLES), .LOGIC_SBOX_CYCLES(LOGIC_SBOX_CYCLES),
        .SHIFT_ROWS_CYCLES(SHIFT_ROWS_CYCLES), .MIX_COLUMNS_CYCLES(MIX_COLUMNS_CYCLES)
    ) u_rounds (
        .clk(clk), .rst(rounds_rst),
        .rk_write(rk_write), .rk_slot(rk_slot), .rk_addr(rk_addr), .rk_data(rk_data),
        .key(agile_key[WIDTH-1:0]), .in_slot(state_slot),
        .in_phase(first_phase), .in_valid(first_valid), .in_data(first_data),
        .out_valid(done_valid), .out_data(done_data));

    localparam LANE_WIDTH = SIDE_WIDTH - NOTICE_WIDTH;

    aesflow_side_lane #(
        .WIDTH(LANE_WIDTH), .BEAT_WIDTH(BEAT_SIDE_WIDTH), .STEADY(STEADY_SIDE),
        .BEATS(BEATS), .CYCLES(CIPHER_CYCLES - SIDE_LEAD)
    ) u_side (
        .clk(clk), .rst(side_rst), .phase(state_phase[3:0]),
        .in(state_side[LANE_WIDTH-1:0]), .out(done_side[LANE_WIDTH-1:0]));

    generate
        if (NOTICE_WIDTH != 0) begin : g_notice
            aesflow_state_delay #(.WIDTH(NOTICE_WIDTH), .CYCLES(CIPHER_CYCLES - NOTICE_LEAD)) u_delay (
                .clk(clk), .rst(side_rst), .phase(4'd0),
                .in(state_side[SIDE_WIDTH-1:LANE_WIDTH]), .out(done_side[SIDE_WIDTH-1:LANE_WIDTH]));
        end
    endgenerate

    aesflow_queue #(
        .WIDTH(RESULT_WIDTH), .FLIGHT_CYCLES(FLIGHT_CYCLES), .FLUSH_CYCLES(FLUSH_CYCLES),
        .RESERVE(RESERVE), .SLICE(QUEUE_SLICE), .BANKED(BANKED_QUEUE), .LATE_DATA(LATE_RESULT)
    ) u_queue (
        .clk(clk), .rst(rst), .accept(accept), .room(room),
        .done_valid(result_valid), .done_data(result),
        .out_valid(out_valid), .out_ready(out_ready), .out_data(out_result), .idle(idle));

    aesflow_timer #(.CYCLES(KEYED_CYCLES)) u_fence (.clk(clk), .restart(fence), .over(fenced));

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // What a parent may compare with its own signals.
    wire [SIDE_WIDTH+WIDTH+2:0] f_entering = {rst, accept, in_valid, in_side, in_data};
    wire [WIDTH-1:0]            f_done     = done_data;
    wire [RESULT_WIDTH:0]       f_result   = {result_valid, result};
    wire [RESULT_WIDTH+1:0]     f_leaving  = {out_valid, out_ready, out_result};
    wire [148:0]                f_keys     = {rk_slot, rk_write, rk_addr, rk_data, agile_key};
    wire                        f_accept   = accept;
    wire [7:0]                  f_reserve  = RESERVE;
    wire                        f_as_done  = f_result == {done_valid, done_side, done_data};

    wire \u_queue.f_arrives , \u_queue.f_waiting ;
    wire f_needs_keys = u_queue.f_waiting;  // an accepted beat has not left the rounds

`ifdef AESFLOW_PROOF_flags
    wire \u_queue.f_listening ;
    flags #(
        .BEATS(BEATS), .SIDE_WIDTH(SIDE_WIDTH), .BEAT_SIDE_WIDTH(BEAT_SIDE_WIDTH),
        .STEADY_SIDE(STEADY_SIDE), .SIDE_LEAD(SIDE_LEAD), .SLOT_LEAD(FETCH_SLOT_CYCLES),
        .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLE_ROUNDS), .CIPHER_CYCLES(CIPHER_CYCLES),
        .TABLE_SBOX_CYCLES(TABLE_SBOX_CYCLES), .LOGIC_SBOX_CYCLES(LOGIC_SBOX_CYCLES),
        .LINEAR_CYCLES(SHIFT_ROWS_CYCLES + MIX_COLUMNS_CYCLES)
    ) claim_flags (
        .clk(clk), .rst(rst), .in_phase(state_phase), .in_valid(state_valid), .in_side(state_side),
        .out_valid(done_valid && u_queue.f_listening), .out_side(done_side));
`else
    wire                  f_may_pick, f_due;
    wire                  f_picks, f_inside, f_whole, f_covered, f_leaves, f_is_last;
    wire [3:0]            f_index, f_slot;
    wire [SIDE_WIDTH-1:0] f_side;
    one_beat #(
        .BEATS(BEATS), .INPUT_LAG(INPUT_LAG), .SIDE_WIDTH(SIDE_WIDTH),
        .BEAT_SIDE_WIDTH(BEAT_SIDE_WIDTH), .STEADY_SIDE(STEADY_SIDE), .SIDE_LEAD(SIDE_LEAD)
    ) claim_beat (
        .clk(clk), .rst(rst), .in_valid(in_valid), .in_slot(in_slot), .in_side(in_side),
        .done_valid(done_valid), .done_side(done_side), .fence(fence), .fenced(fenced),
        .may_pick(f_may_pick), .due(f_due), .index(f_index), .picks(f_picks), .inside(f_inside),
        .whole(f_whole), .covered(f_covered), .leaves(f_leaves), .is_last(f_is_last),
        .slot(f_slot), .side(f_side));

    axis_rules #(.WIDTH(RESULT_WIDTH)) claim_output (
        .clk(clk), .rst(rst), .valid(out_valid), .ready(out_ready), .payload(out_result));

    reg f_was_reset, f_may_need_keys;
    always @(posedge clk) begin
        f_was_reset     <= rst;
        f_may_need_keys <= !rst && (f_needs_keys || accept);
    end

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        if (accept) rule_has_room: assert (room);
        if (f_was_reset) rule_lets_reset_pass: assert (!in_valid);
        if (result_valid) rule_result_is_done: assert (done_valid);

        if (f_was_reset) claim_closed_by_reset: assert (!room);
        if (f_needs_keys) claim_idle: assert (!idle && f_may_need_keys);
        cover (!rst && state_valid && state_side != 0 && state_data[7:0] == 8'h32);
    end

`ifdef AESFLOW_PROOF_entry
    // The watched beat, once it has left the gather.
    wire                  f_launches;
    reg                   f_launched;
    reg  [9:0]            f_since_whole, f_since_launch;
    reg  [SIDE_WIDTH-1:0] f_sent_side;
    wire [SIDE_WIDTH-1:0] f_done_side;
    wire [SIDE_WIDTH-1:0] f_state_bits = {SIDE_WIDTH{1'b1}} << BEAT_SIDE_WIDTH;
    wire                  f_shows_all  = STEADY_SIDE || state_phase % BEATS == BEATS - 1;
    always @(posedge clk) begin
        f_launched     <= f_launches || f_launched && f_inside;
        f_since_whole  <= f_inside && f_whole ? f_since_whole + 1 : 1;
        f_since_launch <= f_launches ? 1 : f_since_launch + 1;
        if (f_launches) f_sent_side <= f_shows_all ? state_side : state_side & ~f_state_bits;
    end
    assign f_due = f_launched && f_since_launch == CIPHER_CYCLES;
    delay #(.WIDTH(SIDE_WIDTH), .CYCLES(SIDE_LEAD)) f_lead (
        .clk(clk), .in(done_side), .out(f_done_side));

    // The proof `flags` shows that the rounds and the side lane only delay what they are given.
    // So there are no more results than beats, of which the parent shows that each was accepted.
    always @* begin
        if (f_leaves) assume (done_valid && f_done_side == f_sent_side);
        if (u_queue.f_arrives) assume (u_queue.f_waiting);
    end

    wire       \u_fence.f_counting ;
    wire [9:0] \u_fence.f_elapsed ;
    always @* if (!$initstate && f_inside) begin
        if (f_launched) begin
            assert (f_whole && f_since_launch != 0 && f_since_launch <= CIPHER_CYCLES);
            assert (f_since_whole <= GATHER_MOST_CYCLES + f_since_launch);
            assert (f_sent_side == (STEADY_SIDE || f_is_last ? f_side : f_side & ~f_state_bits));
        end
        if (f_covered) assert (u_fence.f_counting && u_fence.f_elapsed < f_since_whole + INPUT_LAG);
    end

    // The parts' claims are about one stream: what leaves each enters the next.
    wire [WIDTH+8:0]        \u_rounds.f_entering ;
    wire [WIDTH-1:0]        \u_rounds.f_leaving ;
    wire [WIDTH+20:0]       \u_rounds.f_keys ;
    wire [RESULT_WIDTH+2:0] \u_queue.f_entering ;
    wire [RESULT_WIDTH+3:0] \u_queue.f_leaving ;

    localparam F_BITS = 4 + SIDE_WIDTH + WIDTH;
    wire [F_BITS+1:0] f_arriving = {rst, in_valid, in_slot, in_side, in_data};
    wire [F_BITS:0]   f_state    = {state_valid, state_slot, state_side, state_data};

    generate
        if (BEATS == 1) begin : g_whole
            assign f_may_pick = 1'b1;
            assign f_launches = f_picks;
            always @* assert (f_state == f_arriving[F_BITS:0]);
            always @* if (!$initstate && f_inside) assert (f_launched);
        end else begin : g_narrow
            wire [F_BITS+1:0]        \u_gather.f_entering ;
            wire [F_BITS+5:0]        \u_gather.f_leaving ;
            wire [$clog2(BEATS)+1:0] \u_gather.f_pushed , \u_gather.f_watched ;
            wire [F_BITS+11:0]       \u_gather.f_inside ;
            wire                     \u_gather.f_leaves ;
            wire                     f_gathering = f_inside && !f_launched;
            assign f_may_pick = \u_gather.f_pushed == \u_gather.f_watched ;
            assign f_launches = f_gathering && \u_gather.f_leaves ;
            always @* begin
                assert (\u_gather.f_entering == f_arriving);
                assert (\u_gather.f_leaving == {state_phase, f_state});
            end
            always @* if (!$initstate) begin
                assert (f_index == \u_gather.f_pushed % BEATS);
                if (f_gathering) begin
                    assert (f_is_last == (\u_gather.f_watched % BEATS == BEATS - 1));
                    assert (\u_gather.f_inside [F_BITS+11:WIDTH]
                            == {1'b1, !f_whole, f_since_whole, f_slot, f_side});
                end
                if (f_launches && !rst) assert (state_slot == f_slot);
            end
        end

        // The slot goes ahead, and its state follows with the timing that the rounds need.
        if (KEY_SLOTS != 1 && BEATS != 1) begin : f_fetching
            state_times #(.BEATS(BEATS)) claim_states (
                .clk(clk), .rst(rst || f_was_reset || $initstate), .phase(first_phase),
                .valid(first_valid), .side(1'b0));
        end
    endgenerate

    wire [WIDTH+4:0] f_fetched;
    delay #(.WIDTH(WIDTH + 5), .CYCLES(FETCH_SLOT_CYCLES)) f_fetch (
        .clk(clk), .in({state_phase, state_data}), .out(f_fetched));

    always @* begin
        assert (u_rounds.f_keys == {f_keys[148:128], agile_key[WIDTH-1:0]});
        assert (u_rounds.f_entering == {state_slot, first_phase, first_data});
        if (!$initstate && first_valid) assert ({first_phase, first_data} == f_fetched);
        assert (u_rounds.f_leaving == done_data);
        assert (u_queue.f_entering == {rst, accept, f_result});
        assert (u_queue.f_leaving == {room, idle, f_leaving});
    end
`else
    (* anyseq *) wire f_any_pick, f_any_time;
    assign f_may_pick = f_any_pick;
    assign f_due      = f_any_time;
`endif
`endif
`endif
`endif
endmodule
`default_nettype wire
