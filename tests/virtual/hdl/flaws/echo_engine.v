// echo_engine: stands in for fw_engine, and sends back each byte that it hears.
`default_nettype none
module echo_engine #(
    // verilator lint_off UNUSED
    parameter       WIDTH        = 8,
    parameter       TABLE_ROUNDS = 0,
    parameter [7:0] BOARD_ID     = 8'd0,
    parameter       CLK_HZ       = 0,
    parameter       KEY_BITS     = 128,
    parameter       INVERSE      = 0,
    parameter       FAST_HZ      = 0
) (
    input  wire       fast_clk,
    // verilator lint_on UNUSED
    input  wire       clk,
    input  wire       rst,
    input  wire       rx_valid,
    output wire       rx_ready,
    input  wire [7:0] rx_data,
    output wire       tx_valid,
    input  wire       tx_ready,
    output wire [7:0] tx_data,
    output wire       traffic,
    output wire       busy
);
    reg [7:0] queue[0:255];
    reg [7:0] head, tail;

    assign rx_ready = !rst && tail + 8'd1 != head;
    assign tx_valid = head != tail;
    assign tx_data  = queue[head];
    assign {traffic, busy} = {tx_valid, 1'b0};

    always @(posedge clk) begin
        if (rx_valid && rx_ready) {queue[tail], tail} <= {rx_data, tail + 8'd1};
        if (tx_valid && tx_ready) head <= head + 8'd1;
        if (rst) {head, tail} <= 16'd0;
    end
endmodule
`default_nettype wire
