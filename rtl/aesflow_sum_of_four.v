// aesflow_sum_of_four: the XOR of four words. Combinational.
// As a module of its own it stays one LUT a bit, and its terms are made as they are written. Yosys
// would otherwise regroup a larger sum, and lose what its neighbours share with it.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
(* keep_hierarchy *)
module aesflow_sum_of_four (
    input  wire [31:0] a,
    input  wire [31:0] b,
    input  wire [31:0] c,
    input  wire [31:0] d,
    output wire [31:0] sum
);
    assign sum = a ^ b ^ c ^ d;
endmodule
`default_nettype wire
