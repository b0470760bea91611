// aesflow_sum_of_four: the XOR of four words. Combinational.
// As a module of its own it stays one LUT a bit, and its terms are made as they are written. Yosys
// would otherwise regroup a larger sum, and lose what its neighbours share with it.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
(* keep_hierarchy *)
module aesflow_sum_of_four #(
    parameter WIDTH = 32
) (
    input  wire [4*WIDTH-1:0] terms,
    output wire [WIDTH-1:0]   sum
);
    assign sum = terms[0 +: WIDTH] ^ terms[WIDTH +: WIDTH] ^ terms[2*WIDTH +: WIDTH] ^ terms[3*WIDTH +: WIDTH];
endmodule
`default_nettype wire
