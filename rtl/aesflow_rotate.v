// aesflow_rotate: turns the bytes of a beat, so that byte `first`, modulo BYTES, comes to [7:0].
// Latency  2 cycles.
// Blank    As for aesflow_funnel.
// Reset    None.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_rotate #(
    parameter BYTES = 16
) (
    input  wire               clk,
    input  wire [3:0]         first,
    input  wire [8*BYTES-1:0] in,
    input  wire [BYTES-1:0]   blank,
    output wire [8*BYTES-1:0] out
);
    localparam BYTE_MASK = BYTES - 1;
    localparam COPIES    = 1 + 16 / BYTES;

    // verilator lint_off UNUSED
    wire [8*BYTES*COPIES-1:0] repeated = {COPIES{in}};  // a byte more than can be reached
    // verilator lint_on UNUSED

    aesflow_funnel #(.LANES(BYTES)) u_funnel (
        .clk(clk), .first(first & BYTE_MASK[3:0]), .in(repeated[8*(BYTES+15)-1:0]),
        .blank(blank), .out(out));
endmodule
`default_nettype wire
