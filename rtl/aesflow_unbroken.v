// aesflow_unbroken: finds the bytes of a beat that are kept, and come before any that is not.
// Latency  1 cycle, and then a LUT.
// Reset    None.
// The register lies between two short steps, as Yosys would make one step a long chain.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Mapped on its own, or Yosys makes a chain of each step too.
(* keep_hierarchy *)
module aesflow_unbroken #(
    parameter BYTES = 16
) (
    input  wire             clk,
    input  wire [BYTES-1:0] keep,
    output wire [BYTES-1:0] unbroken
);
    localparam WORD_BYTES = 4;

    reg [BYTES-1:0] in_word;  // the same within each word

    genvar n;
    generate
        for (n = 0; n < BYTES; n = n + 1) begin : g_lane
            localparam WORD_START = n - n % WORD_BYTES;
            wire so_far;
            always @(posedge clk) in_word[n] <= &keep[n:WORD_START];
            if (WORD_START == 0) begin : g_first_word
                assign so_far = in_word[n];
            end else begin : g_later_word
                assign so_far = in_word[n] && g_lane[WORD_START-1].so_far;
            end
            assign unbroken[n] = so_far;
        end
    endgenerate
endmodule
`default_nettype wire
