// aesflow_funnel: of the LANES + 15 lanes of `in`, picks LANES in a row, from lane `first` up.
// Given the same lanes over and over, it rotates them.
// Latency  2 cycles, each a choice of four.
// Blank    The lanes of `out` that it marks, a cycle after `first`, are zero. That takes no LUT.
// Reset    None.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_funnel #(
    parameter LANES     = 16,
    parameter LANE_BITS = 8
) (
    input  wire                            clk,
    input  wire [3:0]                      first,
    input  wire [LANE_BITS*(LANES+15)-1:0] in,
    input  wire [LANES-1:0]                blank,
    output reg  [LANE_BITS*LANES-1:0]      out
);
    localparam NEAR_BITS = LANE_BITS * (LANES + 3);
    localparam OUT_BITS  = LANE_BITS * LANES;

    reg  [NEAR_BITS-1:0] near;
    reg  [1:0]           rest;
    integer              n;
    wire [NEAR_BITS+4*LANE_BITS-1:0] half = first[3] ? in[8*LANE_BITS +: NEAR_BITS+4*LANE_BITS]
                                                     : in[0 +: NEAR_BITS+4*LANE_BITS];
    wire [OUT_BITS+LANE_BITS-1:0]    pair = rest[1] ? near[2*LANE_BITS +: OUT_BITS+LANE_BITS]
                                                    : near[0 +: OUT_BITS+LANE_BITS];

    always @(posedge clk) begin
        near <= first[2] ? half[4*LANE_BITS +: NEAR_BITS] : half[0 +: NEAR_BITS];
        rest <= first[1:0];
        out  <= rest[0] ? pair[LANE_BITS +: OUT_BITS] : pair[0 +: OUT_BITS];
        for (n = 0; n < LANES; n = n + 1) if (blank[n]) out[LANE_BITS*n +: LANE_BITS] <= {LANE_BITS{1'b0}};
    end
endmodule
`default_nettype wire
