// aesflow_ghash_exponent: says by which power of H each sum of aesflow_ghash_wide is multiplied.
// It watches the 8 cycles that follow the sum's own, and counts the blocks of its message in them.
// Closes   The message's last block is in the sum's own cycle, or in one of the next 7. The sum is
//          then not coming round again, and takes the one more factor H that ends GHASH.
// Latency  9 cycles from the sum's own valid and last. `last` comes only with `valid`.
// Reset    Closes every sum on its way.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_ghash_exponent (
    input  wire       clk,
    input  wire       rst,
    input  wire       valid,
    input  wire       last,
    output reg        is_zero,   // the exponent is 0
    output reg  [2:0] less_one,  // if not, the exponent minus 1
    output reg        closes
);
    localparam SUMS   = 8;
    localparam OLDEST = SUMS - 1;

    // Entry n is for the sum that has seen n later cycles.
    reg [3*SUMS-1:0] blocks;
    reg [SUMS-1:0]   ended;
    integer          n;

    // The oldest is now seeing its eighth. A block there, or the closing factor, makes up the 1.
    wire lacks_one = !ended[OLDEST] && !valid;

    always @(posedge clk) begin
        blocks[2:0] <= 3'd0;
        for (n = 0; n < OLDEST; n = n + 1)
            blocks[3*(n+1) +: 3] <= blocks[3*n +: 3] + {2'd0, valid && !ended[n]};
        ended <= {ended[OLDEST-1:0], 1'b0} | {SUMS{last}};
        if (rst) ended <= {SUMS{1'b1}};

        {is_zero, less_one} <= {1'b0, blocks[3*OLDEST +: 3]} - {3'd0, lacks_one};
        closes              <= ended[OLDEST];
    end
endmodule
`default_nettype wire
