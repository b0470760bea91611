// engine_top: fw_engine behind the two ports that sim/model.h asks for; tests/fw/engine/rig.c mirrors them.
// Every change of in[0] is one clock cycle, and of in[4] one of the fast clock. Word 1 looks inside, at what a wipe must clear.
`default_nettype none
module engine_top #(
    parameter        WIDTH        = 128,
    parameter [13:0] TABLE_ROUNDS = 14'h3ff,
    parameter        KEY_BITS     = 128,
    parameter        INVERSE      = 0,
    parameter        FAST_HZ      = 0
) (
    // verilator lint_off UNUSEDSIGNAL
    input  wire [95:0] in,  // padded to the least size
    // verilator lint_on UNUSEDSIGNAL
    output wire [95:0] out
);
    reg  ticked;
    initial ticked = 1'b0;
    wire clk = in[0] ^ ticked;
    always @(posedge clk) ticked <= !ticked;

    reg  fast_ticked;
    initial fast_ticked = 1'b0;
    wire fast_clk = FAST_HZ != 0 && in[4] ^ fast_ticked;
    always @(posedge fast_clk) fast_ticked <= !fast_ticked;

    fw_engine #(
        .WIDTH(WIDTH), .TABLE_ROUNDS(TABLE_ROUNDS), .KEY_BITS(KEY_BITS), .INVERSE(INVERSE),
        .BOARD_ID(8'd1), .CLK_HZ(32'd36_000_000), .FAST_HZ(FAST_HZ)
    ) u_engine (
        .clk(clk), .fast_clk(fast_clk), .rst(in[1]),
        .rx_valid(in[2]), .rx_ready(out[0]), .rx_data(in[15:8]),
        .tx_valid(out[1]), .tx_ready(in[3]), .tx_data(out[15:8]), .traffic(out[2]), .busy(out[3])
    );

    // Whether any bit is set at the input of the fast rounds, and a check sum of those bits. In a
    // mutant, Yosys has made one name of the path's generate blocks, or has left them out.
    generate
        if (FAST_HZ != 0) begin : g_fast
`ifdef FAST_MUTANT
            wire [WIDTH-1:0] beat = u_engine.u_cipher.\g_fast.g_direction[0].u_pipeline .fast_in_data;
`elsif MUTANT
            wire [WIDTH-1:0] beat = {WIDTH{1'b0}};
`else
            wire [WIDTH-1:0] beat = u_engine.u_cipher.g_fast.g_direction[0].u_pipeline.fast_in_data;
`endif
            assign out[7:6] = {^beat, |beat};
        end else begin : g_one_clock
            assign out[7:6] = 2'd0;
        end
    endgenerate

    assign out[5:4] = {u_engine.u_cipher.in_valid, u_engine.rk_write};
    assign out[31:16] = {u_engine.rk_data, u_engine.rk_addr};
    assign out[95:32] = {56'd0, u_engine.u_requests.memory[in[40:32]]};
endmodule
`default_nettype wire
