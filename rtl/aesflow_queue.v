// aesflow_queue: catches what the free-running rounds give out, and lets in no more than it can
// hold. It is deep enough for a beat a cycle, if each takes at most FLIGHT_CYCLES to arrive.
// Credits    Raise `accept` only with `room`, or for at most RESERVE beats after it has fallen. Each
//            accepted beat must later arrive on done_*.
// Latency    That of aesflow_fifo, whose LATE_DATA this is, or if BANKED 10 cycles, and one more just
//            after a reset; a beat a cycle. The outlet holds its 17 beats beyond the credits.
// Handshake  out_* hold still until out_ready. No output depends on an input of the same cycle.
// Idle       Every beat accepted before this cycle has arrived.
// Reset      Empties it, and ignores done_* for FLUSH_CYCLES.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_queue #(
    parameter       WIDTH         = 129,
    parameter       FLIGHT_CYCLES = 51,
    parameter       FLUSH_CYCLES  = 7,     // 7 or more
    parameter       RESERVE       = 0,
    parameter [0:0] BANKED        = 1'b1,  // a backlog and an outlet, for LUT RAM at a fast clock
    parameter       SLICE         = 16,    // or else FIFOs of this width, side by side
    parameter [0:0] LATE_DATA     = 1'b0
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             accept,
    output wire             room,
    input  wire             done_valid,
    input  wire [WIDTH-1:0] done_data,
    output wire             out_valid,
    input  wire             out_ready,
    output wire [WIDTH-1:0] out_data,
    output reg              idle
);
    localparam FAR_CYCLES        = 2;  // between the input's side and the output's
    localparam STORE_MOST_CYCLES = 4;  // from done_valid until its place is freed
    localparam CREDIT_CYCLES     = 4;  // that aesflow_credits takes besides
    localparam NEEDED     = FLIGHT_CYCLES + STORE_MOST_CYCLES + CREDIT_CYCLES + RESERVE;
    localparam DEPTH_BITS = $clog2(NEEDED);
    localparam BANK_WORDS = 16;  // as in aesflow_banks
    localparam BANKS      = (NEEDED + BANK_WORDS - 1) / BANK_WORDS;
    localparam DEPTH      = BANKED ? BANKS * BANK_WORDS : 2 ** DEPTH_BITS;
    localparam SLICES     = (WIDTH + SLICE - 1) / SLICE;

    // The stores stay in reset until reset has run down the rounds. rst may come from afar, so it
    // does not reach `settling`, which times all but the cycles of the two registers around it.
    localparam SETTLING_CYCLES = FLUSH_CYCLES - 2;

    reg [SETTLING_CYCLES-1:0] settling;
    reg                       was_reset, flushing;

    always @(posedge clk) begin
        was_reset <= rst;
        settling  <= {settling[SETTLING_CYCLES-2:0], 1'b0} | {SETTLING_CYCLES{was_reset}};
        flushing  <= rst || was_reset || settling[SETTLING_CYCLES-1];
    end

    wire frees, offers, finishes;

    assign out_valid = offers && !flushing;

    aesflow_credits #(.DEPTH(DEPTH), .RESERVE(RESERVE)) u_credits (
        .clk(clk), .rst(rst), .accept(accept), .room(room), .frees(frees));

    genvar n;
    generate
        if (BANKED) begin : g_banked
            // These lie by the output, which may be far from the input. So their reset comes late,
            // and is sent soon enough to end with `flushing`.
            wire             emptying, arrived, outlet_room, sends, has_sent, sent_valid;
            wire [WIDTH-1:0] sent_data;
            aesflow_relay #(.CYCLES(FAR_CYCLES)) u_reset (
                .clk(clk), .in(settling[SETTLING_CYCLES-FAR_CYCLES]), .out(emptying));
            aesflow_backlog #(.WIDTH(WIDTH), .DEPTH(DEPTH), .LATE_DATA(LATE_DATA)) u_backlog (
                .clk(clk), .rst(emptying), .in_valid(done_valid), .in_data(done_data),
                .arrived(arrived), .room(outlet_room), .sends(sends), .out_valid(sent_valid), .out_data(sent_data));
            aesflow_outlet #(.WIDTH(WIDTH)) u_outlet (
                .clk(clk), .rst(emptying), .accept(sends), .room(outlet_room),
                .in_valid(sent_valid), .in_data(sent_data),
                .out_valid(offers), .out_ready(out_ready), .out_data(out_data));
            aesflow_relay #(.CYCLES(FAR_CYCLES)) u_sent (.clk(clk), .in(sends), .out(has_sent));
            aesflow_relay #(.CYCLES(FAR_CYCLES - 1)) u_arrived (.clk(clk), .in(arrived), .out(finishes));
            assign frees = has_sent && !flushing;
        end else begin : g_plain
            // The slices run in lockstep. The top one speaks for all: it holds the few bits that are
            // left over, such as tlast, and so is free to lie near the ports.
            // verilator lint_off UNUSED
            wire [SLICES-1:0] queued;
            // verilator lint_on UNUSED
            for (n = 0; n < SLICES; n = n + 1) begin : g_slice
                localparam LOW  = SLICE * n;
                localparam BITS = n == SLICES - 1 ? WIDTH - LOW : SLICE;
                aesflow_fifo #(.WIDTH(BITS), .DEPTH(DEPTH), .LATE_DATA(LATE_DATA)) u_fifo (
                    .clk(clk), .rst(flushing), .in_valid(done_valid), .in_data(done_data[LOW +: BITS]),
                    .out_valid(queued[n]), .out_ready(out_ready), .out_data(out_data[LOW +: BITS]));
            end
            assign offers   = queued[SLICES-1];
            assign frees    = out_valid && out_ready;
            assign finishes = done_valid;
        end
    endgenerate

    // Beats are counted a cycle or more after they move, which keeps the counter away from the ports.
    reg  accepted, finished;
    reg  counting;  // a beat is on its way to u_in_flight
    wire in_flight;

    aesflow_level #(.BITS(DEPTH_BITS)) u_in_flight (
        .clk(clk), .rst(was_reset), .up(accepted), .down(finished), .some(in_flight));

    always @(posedge clk) begin
        accepted <= accept;
        finished <= finishes;
        counting <= (accept || accepted) && !was_reset;
        idle     <= !(accept || counting || in_flight);
        if (flushing) finished <= 1'b0;  // as a reset, which leaves a long hop with no LUT
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // A queued beat is offered, and an empty queue is open and idle, within so many cycles.
    localparam F_OFFER_CYCLES = BANKED ? 11 : 2;
    localparam F_OPEN_CYCLES  = 4;

    // What a parent may compare with its own signals.
    wire [WIDTH+2:0] f_entering = {rst, accept, done_valid, done_data};
    wire [WIDTH+3:0] f_leaving  = {room, idle, out_valid, out_ready, out_data};

    reg [$clog2(FLUSH_CYCLES+1)-1:0] f_flush;  // cycles for which done_* is still ignored
    always @(posedge clk) f_flush <= rst ? FLUSH_CYCLES : f_flush - (f_flush != 0);
    wire f_listening = f_flush == 0;
    wire f_arrives   = done_valid && f_listening;
    wire f_delivered = out_valid && out_ready;

    reg f_is_late;  // the beat at done_data arrived in the cycle before
    always @(posedge clk) f_is_late <= LATE_DATA && f_arrives && !rst;
    wire f_has_data = LATE_DATA ? f_is_late : f_arrives;

    wire [DEPTH_BITS:0] f_pushed, f_popped, f_queued, f_watched;
    wire                f_holding;
    wire [WIDTH-1:0]    f_word;
    in_order #(.WIDTH(WIDTH), .BITS(DEPTH_BITS + 1)) claim_order (
        .clk(clk), .rst(rst),
        .push(f_has_data), .push_data(done_data), .pop(f_delivered), .pop_data(out_data),
        .pushed(f_pushed), .popped(f_popped), .level(f_queued),
        .watched(f_watched), .holding(f_holding), .word(f_word));

    axis_rules #(.WIDTH(WIDTH)) claim_output (
        .clk(clk), .rst(rst), .valid(out_valid), .ready(out_ready), .payload(out_data));

    reg [DEPTH_BITS:0]       f_awaited;  // beats accepted that have not arrived
    reg [DEPTH_BITS:0]       f_owed;     // beats accepted that have not been delivered
    reg [DEPTH_BITS:0]       f_reserve;  // what is left of it
    reg [F_OFFER_CYCLES-2:0] f_unoffered;
    reg [F_OPEN_CYCLES-1:0]  f_empty;
    always @(posedge clk) begin
        f_awaited   <= rst ? 0 : f_awaited + accept - f_arrives;
        f_owed      <= rst ? 0 : f_owed + accept - f_delivered;
        f_reserve   <= rst ? 0 : room ? RESERVE : f_reserve - accept;
        f_unoffered <= rst ? 0 : {f_unoffered, f_queued != 0 && !out_valid};
        f_empty     <= rst ? 0 : {f_empty, f_owed == 0 && !accept};
    end
    wire f_waiting = f_awaited != 0;

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        if (accept) rule_has_room: assert (room || f_reserve != 0);
        if (f_arrives) rule_was_accepted: assert (f_waiting);

        if (f_flush == FLUSH_CYCLES) claim_closed_by_reset: assert (!room);
        if (out_valid) claim_has_beat: assert (f_queued != 0);
        if (idle) claim_idle: assert (!f_waiting);
        if (&f_unoffered) claim_offers: assert (out_valid);
        if (&f_empty) claim_opens: assert (room && idle);
        cover (f_delivered && f_popped == 2 && f_queued == 2);
    end

    // For the induction: the counts, and each store in step with the whole.
    wire [2*DEPTH_BITS+2:0] \u_credits.f_tally ;
    wire [DEPTH_BITS:0]     \u_in_flight.f_count ;
    wire [1:0]              f_relayed;  // beats that have arrived, and are on their way to `finished`
    wire [DEPTH_BITS:0]     f_in_flight = u_in_flight.f_count + accepted - finished - f_relayed;
    wire [DEPTH_BITS:0]     f_taken;  // the beats that hold one of u_credits' places

    always @* if (!$initstate) begin
        assert (f_flush <= FLUSH_CYCLES && was_reset == (f_flush == FLUSH_CYCLES));
        assert (flushing == !f_listening);
        if (!was_reset) assert ({flushing, settling} == ~({FLUSH_CYCLES-1{1'b1}} >> f_flush));
        assert (u_credits.f_tally == {1'b1, flushing ? f_owed : f_taken, f_reserve});
        assert (f_owed == {1'b0, f_awaited} + f_is_late + f_queued);
        if (flushing) assert (f_pushed == 0 && f_popped == 0);
        if (was_reset) assert (f_owed == 0);
        else assert (f_in_flight == f_awaited);
    end

    generate
        if (BANKED) begin : g_banked
            wire [1:0]          \u_backlog.f_state , \u_backlog.f_just_sent ;
            wire [2:0]          \u_backlog.f_sending ;
            wire [DEPTH_BITS:0] \u_backlog.f_pushed , \u_backlog.f_popped , \u_backlog.f_waiting ;
            wire [DEPTH_BITS:0] \u_backlog.f_watched ;
            wire                \u_backlog.f_holding ;
            wire [WIDTH-1:0]    \u_backlog.f_word , \u_outlet.f_word ;
            wire [15:0]         \u_outlet.f_tally ;
            wire [4:0]          \u_outlet.f_watched ;
            wire                f_was_emptied = \u_backlog.f_state [1];
            wire [1:0]          f_just_sent   = \u_backlog.f_just_sent ;
            wire [DEPTH_BITS:0] f_passed      = \u_backlog.f_popped ;
            wire [DEPTH_BITS:0] f_in_outlet   = f_passed - f_popped;
            wire [DEPTH_BITS:0] f_ahead       = f_watched - f_popped;
            assign f_relayed = flushing ? 2'd0 : arrived + finishes;
            assign f_taken   = f_awaited + \u_backlog.f_waiting + f_just_sent[0] + f_just_sent[1];

            always @* begin
                assume (\u_backlog.f_watched == f_watched && \u_outlet.f_watched == f_watched[4:0]);  // all are free
                assert (\u_outlet.f_tally [15] == f_was_emptied);
                if (f_was_emptied) assert (\u_outlet.f_tally [14:10] == \u_backlog.f_sending );
            end
            always @* if (!$initstate && !flushing) begin
                assert (\u_backlog.f_state == 2'b11 && \u_backlog.f_pushed == f_pushed && f_awaited <= DEPTH);
                assert (f_in_outlet <= BANK_WORDS + 1 && \u_outlet.f_tally [9:0] == {f_passed[4:0], f_popped[4:0]});
                if (\u_backlog.f_holding ) assert (\u_backlog.f_word == f_word);
                if (f_ahead < f_in_outlet) assert (\u_outlet.f_word == f_word);
            end
        end else begin : g_plain
            assign f_relayed = 2'd0;
            assign f_taken   = f_owed;
            for (n = 0; n < SLICES; n = n + 1) begin : g_slice
                localparam F_BITS = n == SLICES - 1 ? WIDTH - SLICE * n : SLICE;
                wire [2*DEPTH_BITS+2:0] \u_fifo.f_tally ;
                wire [DEPTH_BITS:0]     \u_fifo.f_watched ;
                wire [F_BITS-1:0]       \u_fifo.f_word ;
                always @* assume (\u_fifo.f_watched == f_watched);  // both are free
                always @* if (!$initstate && !was_reset) begin
                    assert (\u_fifo.f_tally == {1'b1, f_pushed, f_popped});
                    if (f_holding) assert (\u_fifo.f_word == f_word[SLICE*n +: F_BITS]);
                end
            end
        end
    endgenerate
`endif
`endif
endmodule
`default_nettype wire
