// aesflow_credits: lets in no more beats than a store of DEPTH has places for.
// Credits  Raise `accept` only with `room`, or for at most RESERVE beats after it has fallen. `frees`
//          gives the place of an accepted beat back.
// Rate     A beat a cycle, if each is freed within DEPTH - RESERVE - 4 cycles.
// Reset    Frees every place. `room` is low in the next two cycles.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_credits #(
    parameter DEPTH   = 64,
    parameter RESERVE = 0
) (
    input  wire clk,
    input  wire rst,
    input  wire accept,
    output reg  room,
    input  wire frees
);
    localparam ROOM_LAG = 3;  // from `accept`, through `accepted` and u_left, to `room`
    // So many more beats get in before `room` shows that the credits have run out.
    localparam CREDITS = DEPTH - ROOM_LAG - RESERVE;
    // A fast build makes a shorter counter of LUTs, three deep, which is slower than a carry chain.
    localparam LEAST_BITS = 6;
    localparam BITS       = $clog2(DEPTH) < LEAST_BITS ? LEAST_BITS : $clog2(DEPTH);

    // Beats are counted a cycle after they move, which keeps the counter away from the ports.
    reg  was_reset, accepted, freed;
    wire has_credit;

    aesflow_level #(.BITS(BITS), .START(CREDITS)) u_left (
        .clk(clk), .rst(was_reset), .up(freed), .down(accepted), .some(has_credit));

    always @(posedge clk) begin
        was_reset <= rst;
        accepted  <= accept;
        freed     <= frees;
        room      <= has_credit && !rst && !was_reset;
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    reg                   f_was_reset = 1'b0;  // ever
    reg [$clog2(DEPTH):0] f_taken;             // places
    reg [$clog2(DEPTH):0] f_reserve;           // what is left of it
    always @(posedge clk) begin
        if (rst) f_was_reset <= 1'b1;
        f_taken   <= rst ? 0 : f_taken + accept - frees;
        f_reserve <= rst ? 0 : room ? RESERVE : f_reserve - accept;
    end
    wire [2*$clog2(DEPTH)+2:0] f_tally = {f_was_reset, f_taken, f_reserve};

    wire [BITS:0] \u_left.f_count ;
    wire [BITS:0] f_all = u_left.f_count + freed - accepted + f_taken;

    always @* if (f_was_reset) begin
        if (accept && !rst) rule_has_room: assert (room || f_reserve != 0);
        if (frees && !rst) rule_was_accepted: assert (f_taken != 0);
        claim_fits: assert (f_reserve <= RESERVE && {1'b0, f_taken} + f_reserve <= DEPTH);

        if (was_reset) assert (f_taken == 0 && f_reserve == 0 && !room);
        else assert (f_all == CREDITS);
    end
`endif
`endif
endmodule
`default_nettype wire
