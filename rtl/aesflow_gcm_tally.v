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
    localparam BYTE_BITS = $clog2(BYTES);
    localparam TOP_LANE  = BYTES - 1;

    reg [3:0] latest;  // as `lane`, but the top one before a packet

    // latest + count, with the carries looked ahead. As one sum it would be a chain, which is slower.
    wire [2:0] lower = {1'b0, latest[1:0]} + {1'b0, count[1:0]};
    wire [2:0] upper = {1'b0, latest[3:2]} + {1'b0, count[3:2]};

    (* keep *) wire carries    = lower[2];
    (* keep *) wire generates  = upper[2];
    (* keep *) wire propagates = &upper[1:0];

    wire [1:0] higher  = upper[1:0] + {1'b0, carries};
    wire [4:0] reach   = {count[4] || generates || (propagates && carries), higher, lower[1:0]};
    wire [3:0] reached = reach[3:0] & TOP_LANE[3:0];
    reg        comes_out, wraps, ended, has_opened;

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
        wraps      <= reach[BYTE_BITS];
        ended      <= valid && ends;
        has_opened <= (has_opened || opens) && !ended;

        if (rst) begin
            comes_out  <= 1'b0;
            ended      <= 1'b0;
            has_opened <= 1'b0;
        end
    end
endmodule
`default_nettype wire
