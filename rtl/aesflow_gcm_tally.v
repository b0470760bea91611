// aesflow_gcm_tally: follows where a packet's bytes fall, once the gaps between its blocks are closed.
// Input    A beat holds `count` bytes, up to BYTES. One that `checks` is whole, and none of it comes out.
// Output   The bytes are to be rotated by `turn`, and the latest is then in `lane`. They may reach
//          lane 0 of a new beat, which `opens` it.
// Leaves   High once for each beat that the packet comes out as. With no bytes, that is one.
// Latency  1 cycle.
// Reset    Drops the packet.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Mapped on its own, or Yosys lets all the logic around it grow as deep as its sum.
(* keep_hierarchy *)
module aesflow_gcm_tally #(
    parameter BYTES = 16
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       valid,
    input  wire       ends,
    input  wire [4:0] count,
    input  wire       checks,
    output reg  [3:0] turn,
    output reg  [3:0] lane,
    output wire       opens,
    output wire       leaves
);
    localparam TOP_LANE = BYTES - 1;

    reg  [3:0] latest;  // as `lane`, but the top one before a packet
    wire [3:0] reached;
    wire       reaches_next;
    reg        comes_out, wraps, ended, has_opened;

    aesflow_lane_sum #(.BYTES(BYTES)) u_sum (
        .lane(latest), .count(count), .reached(reached), .wraps(reaches_next));

    assign opens  = comes_out && wraps;  // apart, so that only the sum lies before `wraps`
    assign leaves = opens || (ended && !has_opened);

    always @(posedge clk) begin
        if (valid) begin
            latest <= reached;
            lane   <= reached;
        end
        if (rst || (valid && ends)) latest <= TOP_LANE[3:0];

        turn       <= ~latest;
        comes_out  <= valid && !checks;
        wraps      <= reaches_next;
        ended      <= valid && ends && !rst;  // so that it shares no LUT with the reset of `latest`
        has_opened <= (has_opened || opens) && !ended;

        if (rst) begin
            comes_out  <= 1'b0;
            has_opened <= 1'b0;
        end
    end
endmodule
`default_nettype wire
