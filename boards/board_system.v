// board_system: all of a board but its link: the clocks, the reset, the engine and the LED.
// The streams are fw_engine's, on clk. Nothing is offered or taken while rst is high.
`default_nettype none
module board_system #(
    parameter WIDTH        = 8,
    parameter TABLE_ROUNDS = 0,
    parameter BOARD_ID     = 1,
    parameter OSC_HZ       = 12_000_000,
    parameter CLK_HZ       = 36_000_000,
    parameter KEY_BITS     = 128,
    parameter INVERSE      = 0,
    parameter FAST_HZ      = 0
) (
    input  wire       osc,
    output wire       clk,
    output wire       rst,
    output wire       lit,
    input  wire       rx_valid,
    output wire       rx_ready,
    input  wire [7:0] rx_data,
    output wire       tx_valid,
    input  wire       tx_ready,
    output wire [7:0] tx_data
);
    wire [1:0] locked;
    wire       fast_clk, traffic, engine_tx_valid, unused_busy;

    board_clock #(.OSC_HZ(OSC_HZ), .CLK_HZ(CLK_HZ), .FAST_HZ(FAST_HZ)) u_clock (
        .osc(osc), .clk(clk), .fast_clk(fast_clk), .locked(locked));
    board_reset u_reset (.clk(clk), .locked(locked), .rst(rst));
    board_led #(.CLK_HZ(CLK_HZ)) u_led (.clk(clk), .rst(rst), .traffic(traffic), .lit(lit));

    fw_engine #(
        .WIDTH(WIDTH), .TABLE_ROUNDS(TABLE_ROUNDS[13:0]), .KEY_BITS(KEY_BITS), .INVERSE(INVERSE),
        .BOARD_ID(BOARD_ID[7:0]), .CLK_HZ(CLK_HZ), .FAST_HZ(FAST_HZ)
    ) u_engine (
        .clk(clk), .fast_clk(fast_clk), .rst(rst),
        .rx_valid(rx_valid), .rx_ready(rx_ready), .rx_data(rx_data),
        .tx_valid(engine_tx_valid), .tx_ready(tx_ready), .tx_data(tx_data),
        .traffic(traffic), .busy(unused_busy));

    // The crossings have no reset, so they must not hear the engine before it has had its own.
    assign tx_valid = engine_tx_valid && !rst;
endmodule
`default_nettype wire
