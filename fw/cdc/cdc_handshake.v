// cdc_handshake: carries a valid/ready handshake between two unrelated clocks. The data needs no
// crossing of its own: it rests in the source's registers from in_valid until in_ready, and
// out_valid lies well inside that time. One cycle of in_valid is enough.
// Latency    1 in_clk edge and 2 to 3 of out_clk until out_valid; from its out_ready, 1 of out_clk
//            and 2 to 3 of in_clk until in_ready, which lasts one cycle.
// Reset      Both sides must be in reset together, for 2 edges of each clock after both have begun.
`default_nettype none
module cdc_handshake (
    input  wire in_clk,
    input  wire in_rst,
    input  wire in_valid,
    output wire in_ready,

    input  wire out_clk,
    input  wire out_rst,
    output wire out_valid,
    input  wire out_ready
);
    // Each side turns its bit over once for each word.
    reg  in_asked, in_waiting, out_answered;
    wire in_answered, out_asked;

    cdc_sync u_asked    (.clk(out_clk), .in(in_asked),     .out(out_asked));
    cdc_sync u_answered (.clk(in_clk),  .in(out_answered), .out(in_answered));

    assign in_ready  = in_waiting && in_answered == in_asked;
    assign out_valid = out_asked != out_answered;

    always @(posedge in_clk) begin
        in_asked   <= in_asked ^ (in_valid && !in_waiting);
        in_waiting <= in_waiting ? !in_ready : in_valid;
        if (in_rst) begin
            in_asked   <= 1'b0;
            in_waiting <= 1'b0;
        end
    end

    always @(posedge out_clk) begin
        if (out_ready) out_answered <= out_asked;
        if (out_rst) out_answered <= 1'b0;
    end
endmodule
`default_nettype wire
