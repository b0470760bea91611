// aesflow_fifo: the queue behind the rounds, or a slice of its width.
// Latency    2 cycles, or 3 with LATE_DATA; a word a cycle. It holds DEPTH words, and one more at out_data.
// Handshake  It has no `full`: the writer counts credits. out_* are registers, and hold still
//            until out_ready.
// Reset      Empties it.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Slices run in lockstep. Kept apart, each has pointers of its own, close to its RAM.
(* keep_hierarchy *)
module aesflow_fifo #(
    parameter       WIDTH     = 16,
    parameter       DEPTH     = 64,   // a power of two
    parameter [0:0] LATE_DATA = 1'b0  // in_data is a register, a cycle behind in_valid
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             in_valid,
    input  wire [WIDTH-1:0] in_data,
    output reg              out_valid,
    input  wire             out_ready,
    output reg  [WIDTH-1:0] out_data
);
    localparam DEPTH_BITS = $clog2(DEPTH);
    localparam [DEPTH_BITS-1:0] ONE = {{DEPTH_BITS-1{1'b0}}, 1'b1};

    reg  [DEPTH_BITS:0] negated;  // minus the readable words: its sign says that there are some
    wire                some = negated[DEPTH_BITS];
    reg                 was_valid;
    wire                push = LATE_DATA ? was_valid : in_valid;
    wire                pop;
    wire                changes;  // a push or a pop, but not both

    aesflow_fifo_enable u_pop (
        .some(some), .out_valid(out_valid), .out_ready(out_ready), .flip(1'b0), .enable(pop));
    aesflow_fifo_enable u_changes (
        .some(some), .out_valid(out_valid), .out_ready(out_ready), .flip(push), .enable(changes));

    // A word is read no sooner than the cycle after it was written.
    (* no_rw_check *) reg [WIDTH-1:0] words [0:DEPTH-1];
    reg [DEPTH_BITS-1:0] write_at, read_at;

    always @(posedge clk) begin
        if (push) begin
            words[write_at] <= in_data;
            write_at        <= write_at + ONE;
        end
        if (pop) begin
            out_data <= words[read_at];
            read_at  <= read_at + ONE;
        end
        was_valid <= in_valid;
        out_valid <= some || (out_valid && !out_ready);
        // Minus one for a push, plus one for a pop. out_ready reaches only the enable, not the
        // carry chain.
        if (changes) negated <= negated + {{DEPTH_BITS{push}}, 1'b1};

        if (rst) begin
            write_at  <= {DEPTH_BITS{1'b0}};
            read_at   <= {DEPTH_BITS{1'b0}};
            was_valid <= 1'b0;
            negated   <= {DEPTH_BITS+1{1'b0}};
            out_valid <= 1'b0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    reg f_was_reset = 1'b0;  // ever
    reg f_was_valid;
    always @(posedge clk) begin
        if (rst) f_was_reset <= 1'b1;
        f_was_valid <= in_valid && !rst;
    end
    wire f_running  = f_was_reset && !rst;
    wire f_has_data = LATE_DATA ? f_was_valid : in_valid;  // a word is at in_data

    wire [DEPTH_BITS:0] f_pushed, f_popped, f_level, f_watched;
    wire                f_holding;
    wire [WIDTH-1:0]    f_word;
    in_order #(.WIDTH(WIDTH), .BITS(DEPTH_BITS + 1)) claim_order (
        .clk(clk), .rst(!f_running),
        .push(f_has_data), .push_data(in_data), .pop(out_valid && out_ready), .pop_data(out_data),
        .pushed(f_pushed), .popped(f_popped), .level(f_level),
        .watched(f_watched), .holding(f_holding), .word(f_word));
    wire [2*DEPTH_BITS+2:0] f_tally = {f_was_reset, f_pushed, f_popped};

    axis_rules #(.WIDTH(WIDTH)) claim_output (
        .clk(clk), .rst(rst), .valid(out_valid && f_was_reset), .ready(out_ready), .payload(out_data));

    always @* if (f_running && f_has_data) rule_has_room: assert (f_level < DEPTH);

    // A word that is readable in one cycle is offered in the next, if the output is free.
    wire [DEPTH_BITS:0] f_fetched        = f_popped + out_valid;
    wire [DEPTH_BITS:0] f_minus_readable = f_fetched - f_pushed;
    reg                 f_offers;
    always @(posedge clk) f_offers <= !rst && (f_minus_readable != 0 || out_valid && !out_ready);

    always @* if (f_was_reset) begin
        claim_level: assert (f_level <= DEPTH && f_level >= out_valid);
        claim_latency: assert (out_valid == f_offers);
    end

    // For the induction: the pointers, and where the watched word is.
    wire             f_at_output = out_valid && f_watched == f_popped;
    wire [WIDTH-1:0] f_in_memory = words[f_watched[DEPTH_BITS-1:0]];

    always @* if (f_was_reset) begin
        assert (write_at == f_pushed[DEPTH_BITS-1:0] && read_at == f_fetched[DEPTH_BITS-1:0]);
        assert (negated == f_minus_readable);
        if (f_holding) assert (f_word == (f_at_output ? out_data : f_in_memory));
    end
`endif
`endif
endmodule
`default_nettype wire
