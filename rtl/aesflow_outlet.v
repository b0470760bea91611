// aesflow_outlet: the last 16 words of a wide queue, and its handshake. It is small enough to lie by the port.
// Credits    Raise `accept` only with `room`. Each earns one in_valid. If that follows within 6 cycles, the
//            output has no gap, even after a stall. While stalled, only an unbroken run fills every word.
// Latency    3 cycles.
// Handshake  out_* are registers, and hold still until out_ready.
// Reset      Empties it.
// It compares its pointers where aesflow_fifo counts. A counter has so few wires to the RAM that a placer
// may take it far away, with the handshake.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Mapped on its own, or Yosys lets the handshake grow as deep as the logic around it.
(* keep_hierarchy *)
module aesflow_outlet #(
    parameter WIDTH = 129
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             accept,
    output wire             room,
    input  wire             in_valid,
    input  wire [WIDTH-1:0] in_data,
    output reg              out_valid,
    input  wire             out_ready,
    output reg  [WIDTH-1:0] out_data
);
    localparam DEPTH = 16;  // one LUT RAM

    // The oldest word waits at read_at while `some` is high, and is popped to out_data. It is read no sooner
    // than two cycles after it was written.
    (* no_rw_check *) reg [WIDTH-1:0] words [0:DEPTH-1];
    reg  [3:0] write_at, read_at;
    reg  [3:0] next_at;  // read_at + 1, in registers that need not drive the RAM
    reg        arrived, some, popped;
    wire       another = next_at != write_at;  // a word lies behind the oldest
    wire       stalled = out_valid && !out_ready;
    wire       pop     = some && !stalled;

    (* keep *) wire surely_some;  // as a LUT of its own, it leaves `some` two deep
    assign surely_some = arrived || (some && stalled);

    aesflow_credits #(.DEPTH(DEPTH)) u_credits (
        .clk(clk), .rst(rst), .accept(accept), .room(room), .frees(popped));

    always @(posedge clk) begin
        if (in_valid) begin
            words[write_at] <= in_data;
            write_at        <= write_at + 4'd1;
        end
        if (pop) begin
            out_data <= words[read_at];
            read_at  <= next_at;
            next_at  <= next_at + 4'd1;
        end
        arrived   <= in_valid && !rst;
        some      <= surely_some || (some && another);
        out_valid <= some || stalled;
        popped    <= pop;

        if (rst) begin
            write_at  <= 4'd0;
            read_at   <= 4'd0;
            next_at   <= 4'd1;
            some      <= 1'b0;
            out_valid <= 1'b0;
            popped    <= 1'b0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    localparam F_BITS = 5;

    reg              f_was_reset = 1'b0;  // ever
    reg [F_BITS-1:0] f_awaited;           // words accepted that have not come
    always @(posedge clk) begin
        if (rst) f_was_reset <= 1'b1;
        f_awaited <= rst ? 0 : f_awaited + accept - in_valid;
    end
    wire f_running = f_was_reset && !rst;

    wire [F_BITS-1:0] f_pushed, f_popped, f_watched;
    wire              f_holding;
    wire [WIDTH-1:0]  f_word;
    in_order #(.WIDTH(WIDTH), .BITS(F_BITS)) claim_order (
        .clk(clk), .rst(!f_running),
        .push(in_valid), .push_data(in_data), .pop(out_valid && out_ready), .pop_data(out_data),
        .pushed(f_pushed), .popped(f_popped), .watched(f_watched), .holding(f_holding), .word(f_word));

    // What a parent may compare with its own signals.
    wire [3*F_BITS:0] f_tally = {f_was_reset, f_awaited, f_pushed, f_popped};

    always @* if (f_running && in_valid) rule_was_accepted: assert (f_awaited != 0);

    // For the induction: the credits, the pointers, and where the watched word is.
    wire [2*F_BITS:0] \u_credits.f_tally ;
    wire [F_BITS-1:0] f_fetched   = f_popped + out_valid;
    wire [F_BITS-1:0] f_stored    = f_pushed - f_fetched;
    wire [F_BITS+1:0] f_taken     = f_awaited + f_stored + popped;
    wire              f_at_output = out_valid && f_watched == f_popped;
    wire [WIDTH-1:0]  f_in_memory = words[f_watched[3:0]];

    always @* if (f_was_reset) begin
        assert (f_taken <= DEPTH && u_credits.f_tally == {1'b1, f_taken[F_BITS-1:0], {F_BITS{1'b0}}});
        assert (write_at == f_pushed[3:0] && read_at == f_fetched[3:0] && next_at == read_at + 4'd1);
        assert (f_stored >= arrived && some == (f_stored > arrived));
        if (f_holding) assert (f_word == (f_at_output ? out_data : f_in_memory));
    end
`endif
`endif
endmodule
`default_nettype wire
