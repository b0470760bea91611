// aesflow_gcm_pack: closes the gaps between a packet's blocks, and gives the verdict on its last beat.
// Input    A beat holds `count` bytes, from its lowest up, which are left out if it `checks`. `data` is
//          a cycle behind the rest.
// Output   A beat leaves once a byte of the next has come, or the packet has ended. Bytes that are not
//          kept are zero.
// Error    The packet's last beat was `faulty`, or a beat that `checks` was not zero. Every bit is
//          looked at, and the verdict comes at the same time whatever they are.
// Latency  4 cycles from the beat that lets another go, and 5 from a packet's last.
// Repeats  While it is high, a packet's last beat is followed by an empty one in every cycle.
// Reset    Drops the packet.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_pack #(
    parameter WIDTH      = 128,
    parameter SIDE_WIDTH = 1
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  repeats,
    input  wire                  valid,
    input  wire                  ends,
    input  wire [4:0]            count,
    input  wire                  checks,
    input  wire                  faulty,
    input  wire [SIDE_WIDTH-1:0] side,
    input  wire [WIDTH-1:0]      data,
    output reg                   out_valid,
    output reg  [WIDTH-1:0]      out_data,
    output reg  [WIDTH/8-1:0]    out_keep,
    output reg                   out_last,
    output reg                   out_error,
    output reg  [SIDE_WIDTH-1:0] out_side
);
    localparam BYTES = WIDTH / 8;

    // Stage 1: where the bytes fall.
    wire [3:0] turn_1, lane_1;
    wire       opens_1;
    reg        ends_1, checks_1;
    // verilator lint_off UNUSED
    wire       leaves_1;
    // verilator lint_on UNUSED

    aesflow_gcm_tally #(.BYTES(BYTES)) u_tally (
        .clk(clk), .rst(rst), .valid(valid), .ends(ends), .count(count), .checks(checks),
        .turn(turn_1), .lane(lane_1), .opens(opens_1), .leaves(leaves_1));

    always @(posedge clk) begin
        ends_1   <= valid && ends;
        checks_1 <= valid && checks;
    end

    // Stage 3: the bytes are in their lanes.
    wire [WIDTH-1:0]      turned_3;
    reg  [3:0]            lane_2;
    reg  [BYTES-1:0]      reached_3;  // the lanes up to that of the latest byte
    wire                  opens_3, ends_3, faulty_3;
    wire [SIDE_WIDTH-1:0] side_3;
    wire                  valid_3;

    aesflow_rotate #(.BYTES(BYTES)) u_rotate (
        .clk(clk), .first(turn_1), .in(data), .blank({BYTES{1'b0}}), .out(turned_3));
    aesflow_state_delay #(.WIDTH(2), .CYCLES(2)) u_place (
        .clk(clk), .rst(rst), .phase(4'd0), .in({opens_1, ends_1}), .out({opens_3, ends_3}));
    aesflow_state_delay #(.WIDTH(2 + SIDE_WIDTH), .CYCLES(3)) u_side (
        .clk(clk), .rst(1'b0), .phase(4'd0), .in({valid, faulty, side}), .out({valid_3, faulty_3, side_3}));

    always @(posedge clk) begin
        lane_2    <= lane_1;
        reached_3 <= ~({BYTES{1'b1}} << 1 << lane_2);
    end

    // The verdict.
    reg [BYTES-1:0] differs_2;
    reg             differs_3, differed, condemned;
    integer         n;

    always @(posedge clk) begin
        for (n = 0; n < BYTES; n = n + 1) differs_2[n] <= checks_1 && data[8*n +: 8] != 8'd0;
        differs_3 <= |differs_2;
        differed  <= (differed || differs_3) && !ends_3 && !rst;
        condemned <= ends_3 && (differed || differs_3 || faulty_3);
    end

    // The beat being filled. Its lanes that are not `held` take whatever passes, and are never shown.
    reg  [WIDTH-1:0]      filling;
    reg  [BYTES-1:0]      held;
    reg  [SIDE_WIDTH-1:0] held_side;
    reg                   is_last;
    wire                  has_bytes = opens_3 || (held[0] && !is_last);

    always @(posedge clk) begin
        for (n = 0; n < BYTES; n = n + 1) begin
            if (!held[n] || opens_3) filling[8*n +: 8] <= turned_3[8*n +: 8];

            if (held[n]) out_data[8*n +: 8] <= filling[8*n +: 8];
            else out_data[8*n +: 8] <= is_last ? 8'd0 : turned_3[8*n +: 8];
        end
        held <= reached_3 & {BYTES{has_bytes}};
        if (valid_3) held_side <= side_3;
        is_last <= ends_3 || (is_last && repeats);

        out_valid <= is_last || (opens_3 && held[0]);
        out_keep  <= held | {BYTES{!is_last}};
        out_last  <= is_last;
        out_error <= condemned;
        out_side  <= held_side;

        if (rst) begin
            held    <= {BYTES{1'b0}};
            is_last <= 1'b0;
        end
    end
endmodule
`default_nettype wire
