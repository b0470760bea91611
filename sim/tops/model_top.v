// model_top: any top behind the two ports that sim/model.h asks for. For simulation only.
// Clock   As in sim_core: every change of in[0] is one whole cycle.
// Layout  That of the model's C struct. describe.awk works it out, and writes connections.vh.
`default_nettype none
`include "connections.vh"
module model_top (
    // verilator lint_off UNUSEDSIGNAL
    input  wire [32*`MODEL_IN_WORDS-1:0]  in,  // padded as the struct is
    // verilator lint_on UNUSEDSIGNAL
    output wire [32*`MODEL_OUT_WORDS-1:0] out
);
    reg  ticked = 1'b0;
    wire clk = in[0] ^ ticked;
    always @(posedge clk) ticked <= !ticked;

    `MODEL_TOP #(`MODEL_PARAMETERS) u_top (.clk(clk) `MODEL_PORTS);

    assign {`MODEL_PADDING} = 0;
endmodule
`default_nettype wire
