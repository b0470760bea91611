// aesflow_gather: collects the beats of a narrow state, and sends it on whole, in the next free
// state time.
// Latency  From the first beat of an unbroken state, BEATS + 5 cycles and up to BEATS - 1 more.
// Input    A beat whenever in_valid; it cannot refuse one, since states leave as fast as they
//          can come. in_side counts on a state's last beat.
// Output   Modulo BEATS, phase numbers the beat at out_data. out_valid and out_side are steady
//          through a state time.
// Reset    Drops every state, a partial one too.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gather #(
    parameter BEATS      = 4,
    parameter WIDTH      = 32,
    parameter SIDE_WIDTH = 1
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  in_valid,
    input  wire [WIDTH-1:0]      in_data,
    input  wire [SIDE_WIDTH-1:0] in_side,
    output reg  [4:0]            phase,
    output reg                   out_valid,
    output reg  [WIDTH-1:0]      out_data,
    output reg  [SIDE_WIDTH-1:0] out_side
);
    localparam BEAT_BITS = $clog2(BEATS);
    // One state leaving, one waiting for its turn, one arriving, and a spare that tells full from
    // empty. A state is read only once it is whole.
    localparam STATES = 4;

    (* no_rw_check *) reg [WIDTH-1:0] beats [0:STATES*BEATS-1];
    reg [STATES*SIDE_WIDTH-1:0]       sides;

    // Writing, a cycle behind the ports, which keeps the RAM away from their handshake.
    reg                   write;
    reg  [WIDTH-1:0]      write_data;
    reg  [SIDE_WIDTH-1:0] write_side;
    reg  [BEAT_BITS+1:0]  write_at;
    wire [1:0]            write_state = write_at[BEAT_BITS +: 2];
    integer               n;

    always @(posedge clk) begin
        write      <= in_valid;
        write_data <= in_data;
        write_side <= in_side;
        // The next place is free, so the RAM needs no enable.
        beats[write_at] <= write_data;
        if (write) write_at <= write_at + {{BEAT_BITS+1{1'b0}}, 1'b1};
        // The last value written before write_state moves on is that of the last beat.
        for (n = 0; n < STATES; n = n + 1)
            if (write_state == n[1:0]) sides[SIDE_WIDTH*n +: SIDE_WIDTH] <= write_side;

        if (rst) begin
            write    <= 1'b0;
            write_at <= {BEAT_BITS+2{1'b0}};
        end
    end

    // Reading. Three registers lie between phase and out_data: the address, the RAM's and the
    // output's. The choice of the next state takes one more.
    localparam READ_LEAD     = 3;
    localparam CHOOSING_BEAT = BEATS - READ_LEAD - 1;

    reg  [1:0]            read_state, next_state;
    reg  [BEAT_BITS-1:0]  read_beat;
    reg                   waiting;  // next_state is whole
    reg                   choosing, sending;
    reg                   read_valid;
    reg  [WIDTH-1:0]      read_data;
    reg  [SIDE_WIDTH-1:0] read_side;
    wire                  launch = choosing && waiting;

    // Chosen in two steps: for SIDE_WIDTH times an index, Yosys would spend a multiplier.
    wire [2*SIDE_WIDTH-1:0] pair = read_state[1] ? sides[2*SIDE_WIDTH +: 2*SIDE_WIDTH]
                                                 : sides[0 +: 2*SIDE_WIDTH];

    always @(posedge clk) begin
        phase     <= phase + 5'd1;
        read_beat <= phase[BEAT_BITS-1:0] + READ_LEAD[BEAT_BITS-1:0];
        choosing  <= phase[BEAT_BITS-1:0] == CHOOSING_BEAT[BEAT_BITS-1:0];
        waiting   <= next_state != write_state;
        // Adds `launch`, with no enable and no carry chain.
        next_state <= next_state ^ {launch && next_state[0], launch};
        if (choosing) begin
            sending    <= waiting;
            read_state <= next_state;
        end

        read_valid <= sending;
        read_data  <= beats[{read_state, read_beat}];
        read_side  <= read_state[0] ? pair[SIDE_WIDTH +: SIDE_WIDTH] : pair[0 +: SIDE_WIDTH];

        out_valid <= read_valid;
        out_data  <= read_data;
        out_side  <= read_side;

        if (rst) begin
            phase      <= 5'd0;
            next_state <= 2'd0;
            waiting    <= 1'b0;
            sending    <= 1'b0;
            read_valid <= 1'b0;
            out_valid  <= 1'b0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // A state that was whole this long ago leaves at the start of the next state time.
    localparam F_PATIENCE = 5;
    localparam F_BITS     = BEAT_BITS + 2;
    // From a state's last beat coming in to its going out.
    localparam F_MOST_CYCLES = F_PATIENCE + 2 * BEATS - 1;

    // What a parent may compare with its own signals.
    wire [SIDE_WIDTH+WIDTH+1:0] f_entering = {rst, in_valid, in_side, in_data};
    wire [SIDE_WIDTH+WIDTH+5:0] f_leaving  = {phase, out_valid, out_side, out_data};

    wire [F_BITS-1:0] f_pushed, f_popped, f_watched;
    wire              f_holding;
    wire [WIDTH-1:0]  f_data;
    in_order #(.WIDTH(WIDTH), .BITS(F_BITS)) claim_order (
        .clk(clk), .rst(rst),
        .push(in_valid), .push_data(in_data), .pop(out_valid), .pop_data(out_data),
        .pushed(f_pushed), .popped(f_popped),
        .watched(f_watched), .holding(f_holding), .word(f_data));

    // The state of the watched beat: the side bits of its latest beat, and how long ago that came.
    wire [1:0]           f_state   = f_watched[BEAT_BITS +: 2];
    wire                 f_filling = f_pushed[BEAT_BITS +: 2] == f_state;
    wire                 f_leaves  = out_valid && f_popped == f_watched;
    reg [SIDE_WIDTH-1:0] f_side;
    reg [9:0]            f_waited;
    always @(posedge clk) begin
        if (in_valid && f_filling) f_side <= in_side;
        f_waited <= f_filling ? 1 : f_waited + 1;
    end
    wire [WIDTH+SIDE_WIDTH+11:0] f_inside = {f_holding, f_filling, f_waited, f_side, f_data};

    state_times #(.BEATS(BEATS), .SIDE_WIDTH(SIDE_WIDTH)) claim_states (
        .clk(clk), .rst(rst), .phase(phase), .valid(out_valid), .side(out_side));

    reg  [F_BITS*F_PATIENCE-1:0] f_past_pushed;
    wire [F_BITS-1:0]            f_long_pushed = f_past_pushed[F_BITS*F_PATIENCE-1 -: F_BITS];
    wire [F_BITS-1:0]            f_overdue     = f_long_pushed - f_popped;
    wire [BEAT_BITS-1:0]         f_beat        = phase[BEAT_BITS-1:0];
    always @(posedge clk) f_past_pushed <= rst ? 0 : {f_past_pushed, f_pushed};

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        if (out_valid || f_popped[BEAT_BITS-1:0] != 0)
            claim_whole: assert (out_valid && f_beat == f_popped[BEAT_BITS-1:0]);
        if (f_beat == 0 && f_overdue >= BEATS) claim_prompt: assert (out_valid);
        if (f_leaves) claim_side: assert (out_side == f_side);
        if (f_holding && !f_filling) claim_latency: assert (f_waited <= F_MOST_CYCLES);
    end

    // For the induction: the pointers, and where the watched beat is.
    wire [F_BITS-1:0]    f_stored    = f_pushed - write;
    wire [F_BITS-1:0]    f_launched  = {next_state, {BEAT_BITS{1'b0}}};
    wire [F_BITS-1:0]    f_backlog   = f_stored - f_launched;
    wire [BEAT_BITS-1:0] f_read_beat = f_beat + READ_LEAD - 1;
    wire [F_BITS-1:0]    f_to_read   = sending ? {read_state, f_read_beat} : f_launched;
    wire [F_BITS-1:0]    f_was_read  = f_popped + out_valid + read_valid;
    wire [1:0]           f_following = read_state + 1;
    wire [WIDTH-1:0]     f_in_memory = beats[f_watched];
    wire [F_BITS-1:0]    f_to_send   = {f_state, {BEAT_BITS{1'b1}}} - f_popped;
    wire [9:0]           f_to_wait   = f_to_send + (out_valid ? 0 : BEATS - f_beat);

    always @* if (!$initstate) begin
        assert (write_at == f_stored && f_to_read == f_was_read);
        assert (f_backlog <= BEATS + 1 + f_read_beat);
        if (sending) assert (next_state == f_following);
        if (f_read_beat != 0) assert (read_valid == sending);
        if (f_read_beat != 1) assert (out_valid == read_valid);
        if (f_holding && f_watched != f_stored) assert (f_data == f_in_memory);
        if (f_holding && write_state != f_state && !f_filling)
            assert (f_side == sides[SIDE_WIDTH*f_state +: SIDE_WIDTH]);
        if (f_holding && !f_filling) assert (f_waited + f_to_wait <= F_MOST_CYCLES);
    end
`endif
`endif
endmodule
`default_nettype wire
