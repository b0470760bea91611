// aesflow_lane_sum: moves on by `count` bytes from a lane of a beat, and so perhaps `wraps` into the next.
// Input    `count` is BYTES at most.
// Latency  None, and two LUTs deep. As one sum it would be a carry chain, which is slower.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_lane_sum #(
    parameter BYTES = 16
) (
    input  wire [3:0] lane,
    input  wire [4:0] count,
    output wire [3:0] reached,
    output wire       wraps
);
    localparam BYTE_BITS = $clog2(BYTES);
    localparam TOP_LANE  = BYTES - 1;

    wire [2:0] lower = {1'b0, lane[1:0]} + {1'b0, count[1:0]};
    wire [2:0] upper = {1'b0, lane[3:2]} + {1'b0, count[3:2]};

    (* keep *) wire carries, generates, propagates;
    assign {carries, generates} = {lower[2], upper[2]};
    assign propagates           = &upper[1:0];

    wire [1:0] higher = upper[1:0] + {1'b0, carries};
    wire [4:0] sum    = {count[4] || generates || (propagates && carries), higher, lower[1:0]};

    assign reached = sum[3:0] & TOP_LANE[3:0];
    assign wraps   = sum[BYTE_BITS];
endmodule
`default_nettype wire
