// serial_harness: aesflow_serial with a user's clock and reset, behind the ports of harness.v.
`default_nettype none
module serial_harness #(
    parameter [31:0] CLK_HZ = 32'd577_000,
    parameter [31:0] BAUD   = 32'd115_200
) (
    // verilator lint_off UNUSED
    input  wire [ 95:0] in,  // a UART has one input pin
    // verilator lint_on UNUSED
    output wire [127:0] out
);
    localparam CLOCK = 16;  // a bit of `in`
    localparam [3:0] NO_STROBE = 4'b1111;
    localparam [7:0] TX_PIN = 8'd2;

    reg  ticked, rst;
    wire clk = in[CLOCK] ^ ticked;
    initial {ticked, rst} = 2'b01;
    always @(posedge clk) {ticked, rst} <= {!ticked, 1'b0};

    wire tx;
    aesflow_serial #(.CLK_HZ(CLK_HZ), .BAUD(BAUD), .WIDTH(32), .TABLE_ROUNDS(14'h3fff)) u_top (
        .clk(clk), .rst(rst), .rx(in[0]), .tx(tx));

    assign out[31:0]   = {12'd0, NO_STROBE, TX_PIN, tx ? TX_PIN : 8'd0};
    assign out[63:32]  = {22'd0, u_top.u_engine.busy, 9'd0};
    assign out[127:64] = {BAUD, CLK_HZ};
endmodule
`default_nettype wire
