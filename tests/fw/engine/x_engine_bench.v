// x_engine_bench: fw_engine in Icarus, where each register without an initial value starts as X. After
// the shortest reset, it must answer IDENTIFY with no X on its ports. A run that goes well ends in PASS.
`timescale 1ns / 1ps
`default_nettype none
module x_engine_bench #(
    parameter        WIDTH        = 128,
    parameter [13:0] TABLE_ROUNDS = 14'd0,
    parameter        KEY_BITS     = 128,
    parameter        INVERSE      = 0,
    parameter        FAST_HZ      = 0
);
    localparam CYCLE = 12, MOST_CYCLES = 500;
    localparam RESET_CYCLES = FAST_HZ != 0 ? 8 : 1;
    localparam REQUEST_BYTES = 20, REPLY_BYTES = 37;
    // Byte 0 is on the right: the sync byte, IDENTIFY, ten zeros, and the header's CRC twice.
    localparam [8*REQUEST_BYTES-1:0] REQUEST = {{2{32'h5a0edaa7}}, 80'd0, 8'h01, 8'ha5};

    reg        clk = 1'b0, fast_clk = 1'b0, rst = 1'b1;
    integer    sent = 0, received = 0;
    wire       rx_valid = !rst && sent < REQUEST_BYTES;
    wire       rx_ready, tx_valid, traffic, busy;
    wire [7:0] tx_data;

    fw_engine #(
        .WIDTH(WIDTH), .TABLE_ROUNDS(TABLE_ROUNDS), .KEY_BITS(KEY_BITS), .INVERSE(INVERSE), .FAST_HZ(FAST_HZ)
    ) u_engine (
        .clk(clk), .fast_clk(fast_clk), .rst(rst),
        .rx_valid(rx_valid), .rx_ready(rx_ready), .rx_data(rx_valid ? REQUEST[8*sent +: 8] : 8'hff),
        .tx_valid(tx_valid), .tx_ready(1'b1), .tx_data(tx_data), .traffic(traffic), .busy(busy));

    initial forever #(CYCLE / 2) clk = !clk;
    initial forever #(CYCLE / 4) fast_clk = !fast_clk;

    task fail(input [8*40-1:0] cause);
        begin
            $display("FAIL: cycle %0d: %0s", $time / CYCLE, cause);
            $finish;
        end
    endtask

    always @(posedge clk) begin
        if (!rst && ^{rx_ready, tx_valid, traffic, busy} === 1'bx) fail("a handshake or a status is X");
        if (!rst && tx_valid && ^tx_data === 1'bx) fail("a byte of the reply has an X");
        if (rx_valid && rx_ready) sent <= sent + 1;
        if (!rst && tx_valid) received <= received + 1;
    end

    initial begin
        repeat (RESET_CYCLES) @(negedge clk);
        rst = 1'b0;
        repeat (MOST_CYCLES) @(negedge clk);
        if (received != REPLY_BYTES) fail("the reply has the wrong length");
        else $display("PASS");
        $finish;
    end
endmodule
`default_nettype wire
