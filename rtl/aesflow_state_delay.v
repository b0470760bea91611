// aesflow_state_delay: delays bits that are steady through each state time of BEATS cycles.
// Latency  CYCLES, in one register for each state time that this spans, not one for each cycle.
// Timing   Modulo BEATS, phase is the number of the beat at `in`. With BEATS 1 it is unused, and this is
//          a plain shift register.
// Reset    Clears every bit on its way.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_state_delay #(
    parameter WIDTH  = 1,
    parameter BEATS  = 1,
    parameter CYCLES = 1
) (
    input  wire             clk,
    input  wire             rst,
    input  wire [3:0]       phase,
    input  wire [WIDTH-1:0] in,
    output wire [WIDTH-1:0] out
);
    localparam STAGES    = (CYCLES + BEATS - 1) / BEATS;
    localparam BEAT_MASK = BEATS - 1;
    // The stages move on at the beat that makes the delay come out exact.
    localparam MOVING_BEAT = (CYCLES - 1) % BEATS;

    reg  [WIDTH*STAGES-1:0]     stages;
    wire [WIDTH*(STAGES+1)-1:0] line = {stages, in};
    wire                        move = (phase & BEAT_MASK[3:0]) == MOVING_BEAT[3:0];

    always @(posedge clk) begin
        if (move) stages <= line[WIDTH*STAGES-1:0];
        if (rst) stages <= {WIDTH*STAGES{1'b0}};
    end
    assign out = line[WIDTH*STAGES +: WIDTH];
endmodule
`default_nettype wire
