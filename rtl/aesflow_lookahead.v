// aesflow_lookahead: holds each beat of a packet until DEPTH more have come, or the packet has ended.
// Output  `followed` says that the beat DEPTH later is of the same packet. It is then the one at `in`.
//         A beat leaves DEPTH cycles after it came at the soonest, and after the last at the latest.
// Reset   Drops every beat.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_lookahead #(
    parameter WIDTH = 1,
    parameter DEPTH = 1
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             in_valid,
    input  wire             in_ends,
    input  wire [WIDTH-1:0] in,
    output wire             out_valid,
    output wire             followed,
    output wire [WIDTH-1:0] out
);
    reg [DEPTH-1:0]       full;
    reg [DEPTH-1:0]       waiting;  // it holds a beat of the open packet, which moves only if pushed
    reg [WIDTH*DEPTH-1:0] stages;
    integer               n;

    // In each of these, entry 0 is the input and the last is the output.
    wire [DEPTH-1:0]           moves   = ~waiting | {DEPTH{in_valid}};
    wire [DEPTH:0]             passing = {full & moves, in_valid};
    wire [DEPTH:0]             open    = {waiting, 1'b1};
    wire [WIDTH*(DEPTH+1)-1:0] line    = {stages, in};

    assign out_valid = passing[DEPTH];
    assign followed  = open[DEPTH];
    assign out       = line[WIDTH*DEPTH +: WIDTH];

    always @(posedge clk) begin
        for (n = 0; n < DEPTH; n = n + 1) begin
            if (moves[n]) begin
                full[n]                  <= passing[n];
                stages[WIDTH*n +: WIDTH] <= line[WIDTH*n +: WIDTH];
            end
        end
        if (in_valid) waiting <= in_ends ? {DEPTH{1'b0}} : open[DEPTH-1:0];

        if (rst) begin
            full    <= {DEPTH{1'b0}};
            waiting <= {DEPTH{1'b0}};
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOF_credits
    wire [DEPTH-1:0] f_full    = full;
    wire [DEPTH-1:0] f_waiting = waiting;
`endif
`endif
endmodule
`default_nettype wire
