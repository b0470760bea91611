// aesflow_gf_digit: what WIDTH steps of algorithm 1 of SP 800-38D add to Z. Step n adds V if bit n of
// the digit is set, and then multiplies V by x. Bit n is the coefficient of x^n.
// Timing  A cycle after `starts`, V is h. Each later cycle takes it up from the one before.
// Reset   None.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gf_digit #(
    parameter WIDTH = 8
) (
    input  wire             clk,
    input  wire             starts,
    input  wire [127:0]     h,
    input  wire [WIDTH-1:0] digit,
    output wire [127:0]     sum
);
    localparam [127:0] X_128 = 128'b10000111;  // x^7 + x^2 + x + 1

    function [127:0] times_x(input [127:0] factor);
        times_x = (factor << 1) ^ (X_128 & {128{factor[127]}});
    endfunction

    genvar n;
    generate
        // Each step's V is ready in a register, so no reduction follows the product. They differ from
        // a plain shift in three bits a step, and synthesis merges the rest.
        for (n = 0; n < WIDTH; n = n + 1) begin : g_step
            reg  [127:0] v;
            wire [127:0] v_next;
            if (n == 0) begin : g_first
                assign v_next = starts ? h : times_x(g_step[WIDTH-1].v);
            end else begin : g_later
                assign v_next = times_x(g_step[n-1].v_next);
            end
            always @(posedge clk) v <= v_next;
        end

        // A balanced tree, as Yosys does not make one of a chain. Node n adds nodes 2n and 2n + 1.
        for (n = 1; n < 2 * WIDTH; n = n + 1) begin : g_node
            wire [127:0] value;
            if (n < WIDTH) begin : g_branch
                assign value = g_node[2*n].value ^ g_node[2*n+1].value;
            end else begin : g_leaf
                assign value = g_step[n-WIDTH].v & {128{digit[n-WIDTH]}};
            end
        end
    endgenerate

    assign sum = g_node[1].value;

`ifdef FORMAL
`ifdef AESFLOW_PROOF_ghash_serial
    wire [127:0] f_v = g_step[0].v;

    generate
        for (n = 1; n < WIDTH; n = n + 1) begin : f_step
            always @* if (!$initstate) assert (g_step[n].v == times_x(g_step[n-1].v));
        end
    endgenerate
`endif
`endif
endmodule
`default_nettype wire
