// aesflow_queue: catches what the free-running rounds give out, and lets in no more than it can
// hold. It is deep enough for a beat a cycle, if each takes at most FLIGHT_CYCLES to arrive.
// Credits    Raise `accept` only with `room`, or for at most RESERVE beats after it has fallen. Each
//            accepted beat must later arrive on done_*.
// Latency    That of aesflow_fifo, whose BANKED and LATE_DATA these are; a beat a cycle.
// Handshake  out_* hold still until out_ready. No output depends on an input of the same cycle.
// Idle       Every beat accepted before this cycle has arrived.
// Reset      Empties it, and ignores done_* for FLUSH_CYCLES.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_queue #(
    parameter       WIDTH         = 129,
    parameter       FLIGHT_CYCLES = 51,
    parameter       FLUSH_CYCLES  = 5,     // 5 or more
    parameter       RESERVE       = 0,
    parameter       SLICE         = 16,    // it is FIFOs of this width, side by side
    parameter [0:0] BANKED        = 1'b1,
    parameter [0:0] LATE_DATA     = 1'b0
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             accept,
    output reg              room,
    input  wire             done_valid,
    input  wire [WIDTH-1:0] done_data,
    output wire             out_valid,
    input  wire             out_ready,
    output wire [WIDTH-1:0] out_data,
    output reg              idle
);
    localparam FIFO_MOST_CYCLES = 4;
    localparam ROOM_LAG         = 3;  // from `accept`, through `accepted` and u_credits, to `room`
    // These many more beats get in before `room` shows that the credits have run out.
    localparam OVERRUN = ROOM_LAG + RESERVE;
    // A credit is away while its beat is in flight and in the FIFO, and one must be left over.
    localparam NEEDED     = FLIGHT_CYCLES + FIFO_MOST_CYCLES + 1 + OVERRUN;
    localparam DEPTH_BITS = $clog2(NEEDED);
    localparam BANK_WORDS = 16;  // as in aesflow_fifo
    localparam BANKS      = (NEEDED + BANK_WORDS - 1) / BANK_WORDS;
    localparam DEPTH      = BANKED ? BANKS * BANK_WORDS : 2 ** DEPTH_BITS;
    localparam CREDITS    = DEPTH - OVERRUN;

    localparam SLICES = (WIDTH + SLICE - 1) / SLICE;

    // The FIFOs stay in reset until reset has run down the rounds. rst may come from afar, so it
    // does not reach `settling`, which times all but the cycles of the three registers around it.
    localparam SETTLING_CYCLES = FLUSH_CYCLES - 3;

    reg [SETTLING_CYCLES-1:0] settling;
    reg                       was_reset, flushing;
    reg                       emptying;  // as `flushing`, but it ends a cycle sooner, as a banked FIFO needs

    always @(posedge clk) begin
        was_reset <= rst;
        settling  <= {settling[SETTLING_CYCLES-2:0], 1'b0} | {SETTLING_CYCLES{was_reset}};
        emptying  <= rst || was_reset || settling[SETTLING_CYCLES-1];
        flushing  <= rst || emptying;
    end

    // The slices run in lockstep. The top one speaks for all: it holds the few bits that are left
    // over, such as tlast, and so is free to lie near the ports.
    // verilator lint_off UNUSED
    wire [SLICES-1:0] queued;
    // verilator lint_on UNUSED
    assign out_valid = queued[SLICES-1] && !flushing;

    genvar n;
    generate
        for (n = 0; n < SLICES; n = n + 1) begin : g_slice
            localparam LOW  = SLICE * n;
            localparam BITS = n == SLICES - 1 ? WIDTH - LOW : SLICE;
            aesflow_fifo #(
                .WIDTH(BITS), .DEPTH(DEPTH), .BANKED(BANKED), .LATE_DATA(LATE_DATA)
            ) u_fifo (
                .clk(clk), .rst(BANKED ? emptying : flushing),
                .in_valid(done_valid), .in_data(done_data[LOW +: BITS]),
                .out_valid(queued[n]), .out_ready(out_ready), .out_data(out_data[LOW +: BITS]));
        end
    endgenerate

    // Beats are counted a cycle after they move, which keeps the counters away from the ports.
    reg  accepted, finished, delivered;
    reg  counting;  // a beat is on its way to u_in_flight
    wire has_credit, in_flight;

    aesflow_level #(.BITS(DEPTH_BITS), .START(CREDITS)) u_credits (
        .clk(clk), .rst(was_reset), .up(delivered), .down(accepted), .some(has_credit));
    aesflow_level #(.BITS(DEPTH_BITS)) u_in_flight (
        .clk(clk), .rst(was_reset), .up(accepted), .down(finished), .some(in_flight));

    always @(posedge clk) begin
        accepted  <= accept;
        finished  <= done_valid && !flushing;
        delivered <= out_valid && out_ready;
        room      <= !was_reset && has_credit;
        counting  <= (accept || accepted) && !was_reset;
        idle      <= !(accept || counting || in_flight);
        if (rst) room <= 1'b0;
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // A queued beat is offered, and an empty queue is open and idle, within this many cycles.
    localparam F_PATIENCE = FIFO_MOST_CYCLES;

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

    reg [DEPTH_BITS:0]   f_awaited;  // beats accepted that have not arrived
    reg [DEPTH_BITS:0]   f_owed;     // beats accepted that have not been delivered
    reg [DEPTH_BITS:0]   f_reserve;  // what is left of it
    reg [F_PATIENCE-2:0] f_unoffered;
    reg [F_PATIENCE-1:0] f_empty;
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

    // For the induction: the two counts, and each slice in step with the whole.
    wire [DEPTH_BITS:0] \u_credits.f_count , \u_in_flight.f_count ;
    wire [DEPTH_BITS:0] f_credits   = u_credits.f_count + delivered - accepted;
    wire [DEPTH_BITS:0] f_in_flight = u_in_flight.f_count + accepted - finished;
    wire [DEPTH_BITS:0] f_all       = f_credits + f_owed;

    always @* if (!$initstate) begin
        assert (f_flush <= FLUSH_CYCLES && was_reset == (f_flush == FLUSH_CYCLES));
        assert (flushing == !f_listening && emptying == (f_flush > 1));
        if (!was_reset) assert ({flushing, emptying, settling} == ~({FLUSH_CYCLES-1{1'b1}} >> f_flush));
        assert (f_reserve <= RESERVE && {1'b0, f_owed} + f_reserve <= DEPTH);
        assert (f_owed == {1'b0, f_awaited} + f_is_late + f_queued);
        if (flushing) assert (f_pushed == 0 && f_popped == 0);
        if (was_reset) assert (f_owed == 0 && f_reserve == 0);
        else assert (f_all == CREDITS && f_in_flight == f_awaited);
    end

    generate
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
    endgenerate
`endif
`endif
endmodule
`default_nettype wire
