// aesflow_relay: plain registers that carry signals across the chip, a hop in each cycle.
// A placer shortens the sum of all wires, so it pulls two parts apart where the fewest wires join them.
// Put a relay at that place: ahead of a counter or a decoder, and not on its many outputs.
// Latency  CYCLES, which may be 0.
// Reset    None: a reset wire would span the distance itself. Send it through as one more bit.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Kept apart, two relays of one signal can go different ways.
(* keep_hierarchy *)
module aesflow_relay #(
    parameter WIDTH  = 1,
    parameter CYCLES = $signed(1)  // not a bare number: see "Several tops" in docs/contributing.md
) (
    // verilator lint_off UNUSED
    input  wire             clk,  // unless CYCLES is 0
    // verilator lint_on UNUSED
    input  wire [WIDTH-1:0] in,
    output wire [WIDTH-1:0] out
);
    generate
        if (CYCLES == 0) begin : g_near
            assign out = in;
        end else begin : g_far
            aesflow_state_delay #(.WIDTH(WIDTH), .CYCLES(CYCLES)) u_hops (
                .clk(clk), .rst(1'b0), .phase(4'd0), .in(in), .out(out));
        end
    endgenerate
endmodule
`default_nettype wire
