// aesflow_gcm_keying: after each key schedule, asks for the zero blocks that make the slot's hash key.
// Asking    `wanted` is high until `granted`. It does so STEPS times, and rests after each.
// Complete  High for a cycle, after the last rest.
// Reset     Gives up.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_keying #(
    parameter STEPS       = 8,
    parameter REST_CYCLES = 12
) (
    input  wire clk,
    input  wire rst,
    input  wire expanded,
    output reg  wanted,
    input  wire granted,
    output reg  complete
);
    localparam LAST_STEP = STEPS - 1;

    reg [2:0] step;
    reg       resting, is_last;
    wire      rested;
    wire      goes_on = resting && rested;

    aesflow_timer #(.CYCLES(REST_CYCLES)) u_rest (.clk(clk), .restart(wanted || rst), .over(rested));

    always @(posedge clk) begin
        is_last  <= step == LAST_STEP[2:0];
        wanted   <= expanded || (wanted ? !granted : goes_on && !is_last);
        resting  <= wanted || (resting && !rested);
        complete <= goes_on && is_last;
        if (goes_on) step <= (step + 3'd1) & LAST_STEP[2:0];

        if (rst) begin
            wanted   <= 1'b0;
            resting  <= 1'b0;
            complete <= 1'b0;
            step     <= 3'd0;
        end
    end
endmodule
`default_nettype wire
