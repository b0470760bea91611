// flawed_pipeline: stands in for aesflow_pipeline, as on a board that misses timing. After each change of
// the spoil bit, one bit of one beat comes out wrong, ahead of the CRC.
`default_nettype none
module flawed_pipeline #(
    parameter              WIDTH        = 8,
    parameter              ROUNDS       = 10,
    parameter [ROUNDS-1:0] TABLE_ROUNDS = {ROUNDS{1'b0}},
    parameter [0:0]        INVERSE      = 1'b0,
    parameter              RESERVE      = 0
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             rk_write,
    input  wire [3:0]       rk_slot,
    input  wire [7:0]       rk_addr,
    input  wire [7:0]       rk_data,
    input  wire [127:0]     agile_key,
    input  wire             accept,
    output wire             room,
    input  wire             in_valid,
    input  wire [3:0]       in_slot,
    input  wire [WIDTH-1:0] in_data,
    input  wire             in_side,
    output wire             done_valid,
    output wire [WIDTH-1:0] done_data,
    output wire             done_side,
    input  wire             result_valid,
    input  wire [WIDTH:0]   result,
    output wire             out_valid,
    input  wire             out_ready,
    output wire [WIDTH:0]   out_result,
    output wire             idle,
    input  wire             fence,
    output wire             fenced
);
    wire [WIDTH:0] right;
    reg            spoiled;

    aesflow_pipeline #(
        .WIDTH(WIDTH), .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(INVERSE), .RESERVE(RESERVE)
    ) u_real (
        .clk(clk), .rst(rst),
        .rk_write(rk_write), .rk_slot(rk_slot), .rk_addr(rk_addr), .rk_data(rk_data),
        .agile_key(agile_key), .accept(accept), .room(room),
        .in_valid(in_valid), .in_slot(in_slot), .in_data(in_data), .in_side(in_side),
        .done_valid(done_valid), .done_data(done_data), .done_side(done_side),
        .result_valid(result_valid), .result(result),
        .out_valid(out_valid), .out_ready(out_ready), .out_result(right),
        .idle(idle), .fence(fence), .fenced(fenced));

    assign out_result = {right[WIDTH:1], right[0] ^ spoiled ^ harness.in[14]};

    initial spoiled = 1'b0;
    always @(posedge clk) if (out_valid && out_ready) spoiled <= harness.in[14];
endmodule
`default_nettype wire
