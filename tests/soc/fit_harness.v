// fit_harness: aesflow_wishbone with a width-8 CTR core behind three pins, as a UP5K has too few for the
// bus. Every input comes from a shift register and every output reaches `signature`, so synthesis can
// remove nothing.
`default_nettype none
module fit_harness (
    input  wire clk,
    input  wire serial_in,
    output reg  signature
);
    reg  [46:0] inputs;
    reg  [11:0] folded;
    wire [35:0] outputs;

    aesflow_wishbone #(.MODE(1), .WIDTH(8)) u_top (
        .clk(clk), .rst(inputs[0]), .wipe(inputs[1]), .wipe_out(outputs[0]), .irq(outputs[1]),
        .wb_cyc(inputs[2]), .wb_stb(inputs[3]), .wb_we(inputs[4]), .wb_adr(inputs[10:5]),
        .wb_sel(inputs[14:11]), .wb_dat_w(inputs[46:15]), .wb_dat_r(outputs[33:2]), .wb_ack(outputs[34]),
        .s_axis_tvalid(1'b0), .s_axis_tready(), .s_axis_tdata(8'd0), .s_axis_tkeep(1'b0),
        .s_axis_tlast(1'b0), .s_axis_tid(4'd0), .s_axis_tuser(1'b0), .m_axis_tvalid(), .m_axis_tready(1'b0),
        .m_axis_tdata(), .m_axis_tkeep(), .m_axis_tlast(), .m_axis_tid(), .m_axis_tuser(), .m_error());
    assign outputs[35] = 1'b0;

    always @(posedge clk) begin
        inputs    <= {inputs[45:0], serial_in};
        folded    <= (folded << 1) ^ outputs[11:0] ^ outputs[23:12] ^ outputs[35:24];
        signature <= folded[11];
    end
endmodule
`default_nettype wire
