// aesflow_gf_reduce: takes a polynomial of 255 bits into the field of GHASH, in which
// x^128 = x^7 + x^2 + x + 1 (SP 800-38D section 6.3). Bit n is the coefficient of x^n.
// It has no clock.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gf_reduce (
    input  wire [254:0] in,
    output wire [127:0] out
);
    localparam DEGREE = 7;  // of what x^128 equals

    function [127+DEGREE:0] times_x128(input [127:0] factor);
        times_x128 = {factor, 7'd0} ^ {5'd0, factor, 2'd0} ^ {6'd0, factor, 1'd0} ^ {7'd0, factor};
    endfunction

    // The first folding may itself run past x^127. The second is too short to.
    wire [127+DEGREE:0] first  = times_x128({1'b0, in[254:128]});
    // verilator lint_off UNUSED
    wire [127+DEGREE:0] second = times_x128({{128-DEGREE{1'b0}}, first[128 +: DEGREE]});
    // verilator lint_on UNUSED

    assign out = in[127:0] ^ first[127:0] ^ second[127:0];
endmodule
`default_nettype wire
