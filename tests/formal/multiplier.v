// multiplier: aesflow_gf_multiply against algorithm 1 of SP 800-38D, for all inputs.
//
// multiplier.ys shows from the netlist that the part has only XORs, registers, and ANDs with nothing
// but bits of `a` on one side and nothing but bits of `b` on the other. Each output is then a sum of
// terms with at most one bit of each, from whatever cycle. So is the standard's. Two such sums are
// equal if they agree wherever at most one bit of each is ever set, and that is what is tried here.
`default_nettype none
module multiplier (
    input wire clk
);
    localparam LATENCY = 7;

    // Step 3 of the algorithm moves V on by one. R is 11100001 and zeros, lowest term first.
    function [127:0] step(input [127:0] v);
        step = (v << 1) ^ (v[127] ? 128'b10000111 : 128'd0);
    endfunction

    // What V is after n steps from 1. Factors with bits i and j set give entry i + j.
    wire [127:0] power [0:255];
    genvar n;
    generate
        assign power[0] = 128'd1;
        for (n = 1; n < 256; n = n + 1) begin : g_power
            assign power[n] = step(power[n-1]);
        end
    endgenerate

    // The run starts from any state, and is looked at once the part has been filled.
    reg [2:0] now = 3'd0;
    always @(posedge clk) now <= now + 3'd1;

    (* anyconst *) reg [6:0] i, j;
    (* anyconst *) reg [2:0] a_time, b_time;
    wire [127:0] a = now == a_time ? 128'd1 << i : 128'd0;
    wire [127:0] b = now == b_time ? 128'd1 << j : 128'd0;
    wire         both_count = a_time == 0 && b_time == 0;
    wire [127:0] product    = both_count ? power[{1'b0, i} + j] : 128'd0;

    wire [127:0] out;
    aesflow_gf_multiply u_part (.clk(clk), .a(a), .b(b), .adds(1'b0), .sum(out));

    always @* if (now == LATENCY) assert (out == product);
    always @* cover (now == LATENCY && product == 128'h87);
endmodule
`default_nettype wire
