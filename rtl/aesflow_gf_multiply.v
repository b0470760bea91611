// aesflow_gf_multiply: the product of two blocks (SP 800-38D section 6.3), pipelined.
// Bit n is the coefficient of x^n.
// Latency  7 cycles, with a product in each.
// Adding   With `adds`, the next `sum` is this one plus its product. Otherwise it is the product alone.
// Reset    None.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Mapped on its own, or Yosys lets it be as deep as the deepest logic around it, to save a few LUTs.
(* keep_hierarchy *)
module aesflow_gf_multiply (
    input  wire         clk,
    input  wire [127:0] a,
    input  wire [127:0] b,
    input  wire         adds,
    output reg  [127:0] sum
);
    wire [254:0] whole;
    wire [127:0] reduced;

    aesflow_karatsuba u_karatsuba (.clk(clk), .a(a), .b(b), .product(whole));
    aesflow_gf_reduce u_reduce (.in(whole), .out(reduced));

    always @(posedge clk) sum <= reduced ^ (sum & {128{adds}});
endmodule
`default_nettype wire
