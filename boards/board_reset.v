// board_reset: holds rst from configuration, or from a loss of lock, until both PLLs have been locked for
// 1,024 cycles. That outlasts the first microseconds, in which iCE40 block RAM reads as zero.
`default_nettype none
module board_reset (
    input  wire       clk,
    input  wire [1:0] locked,
    output wire       rst
);
    localparam HOLD_CYCLES = 1024;
    localparam DONE_BIT    = $clog2(HOLD_CYCLES);
    localparam [DONE_BIT:0] NONE = 0;

    wire [1:0]        steady;
    reg  [DONE_BIT:0] cycles;
    initial cycles = NONE;

    // Each lock has its own synchroniser. On an iCE40 a PLL's lock reaches only its own corner of the chip,
    // so the two cannot meet in a LUT first.
    cdc_sync #(.WIDTH(2)) u_locked (.clk(clk), .in(locked), .out(steady));

    assign rst = !cycles[DONE_BIT];

    always @(posedge clk) begin
        if (!(&steady)) cycles <= NONE;
        else if (rst) cycles <= cycles + 1'b1;
    end
endmodule
`default_nettype wire
