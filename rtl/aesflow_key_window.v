// aesflow_key_window: a part of aesflow_key_expander's window, with the registers that steer it.
// Timing   A cycle after key_valid with key_ready, it takes `offered`. A cycle after `begins` or goes_on,
//          which win, it takes `moved`.
// Reset    None.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// The window spreads wide. Kept apart, each part has its own LUT for each choice, and no hop has two.
(* keep_hierarchy *)
module aesflow_key_window #(
    parameter WIDTH = 64
) (
    input  wire             clk,
    input  wire             key_valid,
    input  wire             key_ready,
    input  wire             begins,
    input  wire             goes_on,
    input  wire [WIDTH-1:0] offered,
    input  wire [WIDTH-1:0] moved,
    output reg  [WIDTH-1:0] bits
);
    reg moves, changes;

    always @(posedge clk) begin
        moves   <= begins || goes_on;
        changes <= begins || goes_on || (key_valid && key_ready);
        if (changes) bits <= moves ? moved : offered;
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    wire f_loads = changes && !moves;
`endif
`endif
endmodule
`default_nettype wire
