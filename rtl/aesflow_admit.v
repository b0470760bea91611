// aesflow_admit: the input port of the tops with key slots. It takes each beat into a register, and
// holds a unit's first beat there until the unit may start.
// Units    A unit is a state, or with PACKETS a packet; tlast ends either. Its tid and tuser are
//          those of its first beat.
// Waiting  A unit waits if it came while its slot was `busy`, until that falls. It also waits until
//          may_start, which speaks of the next cycle. s_axis_tready is low meanwhile. With PAUSES every
//          unit waits for a cycle or more, which keeps those inputs out of the handshake's path.
// Beats    One leaves with each beat_valid, at the earliest in the cycle after `accept`. beat_index
//          is its place in its state. If tlast comes inside a state, beats marked beat_pad fill it.
//          late_data is the beat's tdata, a cycle later.
// In use   A unit that has busy_slot's old key was still here in the cycle before.
// Reset    Drops the beat and closes the port. It also erases the registers, for a wipe.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_admit #(
    parameter       WIDTH      = 128,
    parameter       USER_WIDTH = 1,
    parameter [0:0] PACKETS    = 1'b0,
    parameter [0:0] PAUSES     = 1'b0
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  s_axis_tvalid,
    output wire                  s_axis_tready,
    input  wire [WIDTH-1:0]      s_axis_tdata,
    input  wire [WIDTH/8-1:0]    s_axis_tkeep,
    input  wire                  s_axis_tlast,
    input  wire [3:0]            s_axis_tid,
    input  wire [USER_WIDTH-1:0] s_axis_tuser,
    input  wire                  room,
    output wire                  accept,  // may also be high in the first cycle of a reset
    input  wire                  busy,
    input  wire [3:0]            busy_slot,
    output reg                   in_use,
    input  wire                  may_start,
    output reg                   beat_valid,
    output reg                   beat_first,
    output reg                   beat_ends,  // its unit
    output reg                   beat_pad,
    output reg  [3:0]            beat_index,
    output reg  [WIDTH/8-1:0]    beat_keep,
    output reg                   beat_last,
    output reg  [3:0]            beat_id,
    output reg  [USER_WIDTH-1:0] beat_user,
    output reg  [WIDTH-1:0]      late_data
);
    localparam BEATS      = 128 / WIDTH;
    localparam LAST_INDEX = BEATS - 1;

    // Verilog-2005 has no way to stop a build but to name a module that does not exist.
    generate
        if (USER_WIDTH < 1) begin : g_bad_user
            USER_WIDTH_must_be_1_or_more u_stop ();
        end
    endgenerate

    reg full;     // the registers hold a beat
    reg flowing;  // and it may leave, or there is none

    // Where the next beat falls.
    wire       first, padding, ends_state;
    wire [3:0] index;

    wire open   = room && flowing && !padding;
    wire enters = accept || (flowing && padding);  // a beat of the port's, or one of padding
    wire starts = accept && first;
    wire ends   = s_axis_tlast || (!PACKETS && ends_state);

    assign s_axis_tready = open && !rst;
    assign accept        = open && s_axis_tvalid;

    generate
        if (BEATS == 1) begin : g_whole
            assign index      = 4'd0;
            assign ends_state = 1'b1;
            assign padding    = 1'b0;
        end else begin : g_narrow
            localparam NEARLY_LAST = LAST_INDEX - 1;
            reg [3:0] count;
            reg       at_end;  // count is LAST_INDEX
            reg       short;   // tlast came early, and the state is being padded
            always @(posedge clk) begin
                if (enters) begin
                    count  <= (count + 4'd1) & LAST_INDEX[3:0];
                    at_end <= count == NEARLY_LAST[3:0];
                    short  <= !at_end && (short || s_axis_tlast);
                end
                if (rst) begin
                    count  <= 4'd0;
                    at_end <= 1'b0;
                    short  <= 1'b0;
                end
            end
            assign index      = count;
            assign ends_state = at_end;
            assign padding    = short;
        end

        if (BEATS == 1 && !PACKETS) begin : g_single_beats
            assign first = 1'b1;
        end else begin : g_longer_units
            // A unit's padding is part of it here, so that it keeps the unit's slot.
            reg between;  // the next beat starts a unit
            always @(posedge clk) begin
                if (enters) between <= ends_state && (padding || ends);
                if (rst) between <= 1'b1;
            end
            assign first = between;
        end
    endgenerate

    // Only a unit that comes while its slot is busy waits for the key. An earlier one has the old.
    reg  none_waits;     // as `flowing`, but high after a reset
    reg  waits_for_key;  // this counts only with a unit here
    wire waits     = !none_waits;
    wire meets_key = busy && s_axis_tid == busy_slot;
    wire stops     = starts && (PAUSES || meets_key || !may_start);
    wire is_held   = (busy && waits_for_key) || !may_start;
    wire flows     = !stops && !(waits && is_held);

    always @(posedge clk) begin
        waits_for_key <= flowing ? first && meets_key : busy && waits_for_key;
        none_waits    <= flows;
        flowing       <= flows && !rst;  // in a LUT of its own, which stays beside it
        beat_valid    <= (enters && !stops) || (waits && !is_held);  // full && flowing, for its many loads
        in_use        <= (full || !first) && beat_id == busy_slot && !waits_for_key;

        if (flowing) begin
            full       <= enters;
            beat_first <= first;
            beat_ends  <= ends;
            beat_pad   <= padding;
            beat_index <= index;
            beat_keep  <= s_axis_tkeep;
            beat_last  <= s_axis_tlast;
        end
        if (flowing && first) begin
            beat_id   <= s_axis_tid;
            beat_user <= s_axis_tuser;
        end

        if (rst) begin
            none_waits    <= 1'b1;
            full          <= 1'b0;
            beat_valid    <= 1'b0;
            beat_first    <= 1'b1;
            beat_ends     <= 1'b1;
            beat_pad      <= 1'b0;
            beat_index    <= 4'd0;
            beat_keep     <= {WIDTH/8{1'b0}};
            beat_last     <= 1'b0;
            beat_id       <= 4'd0;
            beat_user     <= {USER_WIDTH{1'b0}};
        end
    end

    // The data is wide and may lie far from the handshake, so only registers reach it.
    reg [WIDTH-1:0] offered;
    reg             was_reset;
    wire            was_flowing;

    // From a register, not `flows`: one far load would let a placer spread that net's other loads as far.
    aesflow_relay #(.CYCLES(1)) u_to_data (.clk(clk), .in(none_waits), .out(was_flowing));

    always @(posedge clk) begin
        offered   <= s_axis_tdata;
        was_reset <= rst;
        if (was_flowing) late_data <= offered;
        if (was_reset) late_data <= {WIDTH{1'b0}};
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    wire f_accept = s_axis_tvalid && s_axis_tready;

    // What the port has seen: where the next beat falls, its unit, and the latest beat.
    reg                  f_first;
    reg [3:0]            f_index;
    reg [3:0]            f_id;
    reg [USER_WIDTH-1:0] f_user;
    reg [WIDTH/8+2:0]    f_beat;
    reg [WIDTH-1:0]      f_tdata;
    wire [WIDTH-1:0]     f_data = f_tdata;  // the parent finds it in late_data
    wire f_starts     = f_accept && f_first;
    wire f_ends_state = s_axis_tlast || f_index == LAST_INDEX;
    wire f_ends       = PACKETS ? s_axis_tlast : f_ends_state;

    reg       f_holding;    // that beat has not left
    reg [3:0] f_out_index;  // of the next beat to leave
    reg       f_for_key, f_to_start, f_was_reset;

    always @(posedge clk) begin
        if (f_accept) begin
            f_first <= f_ends;
            f_index <= f_ends_state ? 0 : f_index + 1;
            f_beat  <= {f_first, f_ends, s_axis_tlast, s_axis_tkeep};
            f_tdata <= s_axis_tdata;
        end
        if (f_starts) {f_user, f_id} <= {s_axis_tuser, s_axis_tid};
        if (rst) {f_first, f_index} <= {1'b1, 4'd0};

        f_holding   <= !rst && (f_accept || f_holding && !beat_valid);
        f_out_index <= rst ? 0 : (f_out_index + beat_valid) % BEATS;
        f_for_key   <= !rst && busy && (f_for_key || f_starts && s_axis_tid == busy_slot);
        f_to_start  <= !rst && (PAUSES && f_starts || !may_start && (f_for_key || f_to_start || f_starts));
        f_was_reset <= rst;
    end

    wire f_waits  = f_for_key || f_to_start;
    wire f_pads   = !f_holding && f_out_index != f_index;     // a short state is being filled
    wire f_open   = f_holding || f_pads || !f_first;          // a unit is here, or half in
    wire f_filled = (f_out_index + full) % BEATS == f_index;  // no more padding is to come

    always @* if (!$initstate) begin
        claim_open: assert (s_axis_tready == (room && !rst && !f_was_reset && !f_waits && f_filled));
        if (!rst) claim_accept: assert (accept == f_accept);
        claim_leaves: assert (beat_valid == (f_holding && !f_waits || f_pads));
        if (beat_valid) begin
            claim_unit: assert ({beat_user, beat_id} == {f_user, f_id});
            claim_place: assert (beat_index == f_out_index && beat_pad == f_pads);
        end
        if (f_holding) claim_beat: assert ({beat_first, beat_ends, beat_last, beat_keep} == f_beat);

        assert ({waits_for_key && f_open, waits} == {f_for_key, f_waits});
        assert (flowing == (!f_was_reset && !f_waits) && full == (f_holding || f_pads));
        assert (f_out_index < BEATS && index == (f_out_index + full) % BEATS);
        assert (ends_state == (index == LAST_INDEX) && f_index == (padding ? 0 : index));
        assert (f_first == (first || padding) && !(first && index != 0));
        if (!PACKETS) assert (first == (index == 0));
        if (padding) assert (full && index != 0);
        if (f_waits) assert (f_holding && beat_first && f_out_index == 0);
        if (full) assert (beat_index == f_out_index && beat_pad == f_pads);
        if (f_open) assert ({beat_user, beat_id} == {f_user, f_id});
        if (f_holding) assert ((was_flowing ? offered : late_data) == f_data);
        if (f_was_reset) assert (!f_open);
    end
`endif
`ifdef AESFLOW_PROOF_credits
    // For the parent: a beat is here, and a packet has begun to leave.
    wire f_full     = full;
    wire f_half_out = full ? !beat_first : !first;
    wire f_final    = beat_pad || beat_last;

    always @* if (!$initstate && full) begin
        assert (padding == (f_final && beat_index != LAST_INDEX));
        assert (first == (f_final && beat_index == LAST_INDEX));
    end
`endif
`endif
endmodule
`default_nettype wire
