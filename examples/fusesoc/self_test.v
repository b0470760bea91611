// self_test: enciphers the block of FIPS 197 appendix C.1 a byte at a time after each reset.
// `done` rises some 500 cycles later, and with it `pass` if the answer was right.
`default_nettype none
module self_test (
    input  wire clk,
    input  wire rst,
    output reg  done,
    output wire pass
);
    // Byte 0 is in [7:0], so the bytes read right to left.
    localparam [127:0] KEY        = 128'h0f0e0d0c0b0a09080706050403020100;
    localparam [127:0] PLAINTEXT  = 128'hffeeddccbbaa99887766554433221100;
    localparam [127:0] CIPHERTEXT = 128'h5ac5b47080b7cdd830047b6ad8e0c469;

    reg        keyed, wrong;
    reg  [4:0] sent;
    reg  [3:0] received;
    wire       key_ready, in_ready, out_valid, out_last;
    wire       in_valid = !sent[4];
    wire [7:0] out_data;

    aes128_stream #(.WIDTH(8)) u_aes (
        .clk(clk), .rst(rst), .key_valid(!keyed), .key_ready(key_ready), .key(KEY),
        .s_axis_tvalid(in_valid), .s_axis_tready(in_ready),
        .s_axis_tdata(PLAINTEXT[8*sent[3:0] +: 8]), .s_axis_tlast(&sent[3:0]),
        .m_axis_tvalid(out_valid), .m_axis_tready(1'b1),
        .m_axis_tdata(out_data), .m_axis_tlast(out_last));

    assign pass = done && !wrong;

    always @(posedge clk) begin
        if (key_ready) keyed <= 1'b1;
        if (in_valid && in_ready) sent <= sent + 5'd1;
        if (out_valid) begin
            received <= received + 4'd1;
            wrong    <= wrong || out_data != CIPHERTEXT[8*received +: 8];
            done     <= out_last;
        end
        if (rst) begin
            keyed    <= 1'b0;
            sent     <= 5'd0;
            received <= 4'd0;
            wrong    <= 1'b0;
            done     <= 1'b0;
        end
    end
endmodule
`default_nettype wire
