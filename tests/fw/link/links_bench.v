// links_bench: every link, a bare crossing, the reset and the LED, behind the two ports that
// sim/model.h asks for. All hear the same inputs, and `unit` picks the one whose outputs show.
// Word 0 of each port is the engine's side and word 1 the host's; bench.h and bench.c mirror them.
`default_nettype none
module links_bench (
    // verilator lint_off UNUSEDSIGNAL
    // verilator lint_off SYNCASYNCNET
    input  wire [95:0] in,  // padded to whole words; it carries clocks and SPI's select
    // verilator lint_on SYNCASYNCNET
    // verilator lint_on UNUSEDSIGNAL
    output wire [95:0] out
);
    localparam CROSSING = 0, SPI = 1, JTAG = 2, FIFO = 3, FIRST_UART = 4, UARTS = 9;
    localparam UNITS = FIRST_UART + UARTS;
    // Ratios of clock to baud rate, from the least that `make bitstream` can build.
    localparam [32*UARTS-1:0] DIVISORS = {32'd60, 32'd36, 32'd20, 32'd15, 32'd12, 32'd10, 32'd6, 32'd5, 32'd3};

    wire       clk = in[0], locked = in[1], rx_ready = in[2], tx_valid = in[3], traffic = in[4];
    wire [7:0] tx_data = in[15:8];
    wire [3:0] unit = in[19:16];
    wire       host_clk = in[32];
    wire [7:0] host_data = in[47:40];

    wire             rst, lit;
    wire [UNITS-1:0] rx_valid, tx_ready;
    wire [7:0]       rx_data [0:UNITS-1];
    wire [15:0]      pins [0:UNITS-1];

    assign out = {48'd0, pins[unit], 16'd0, rx_data[unit], 4'd0, lit, rst, tx_ready[unit], rx_valid[unit]};

    board_reset u_reset (.clk(clk), .locked({2{locked}}), .rst(rst));
    board_led #(.CLK_HZ(1024)) u_led (.clk(clk), .rst(rst), .traffic(traffic), .lit(lit));

    wire crossing_ready;
    cdc_fifo u_crossing (
        .in_clk(host_clk), .in_valid(in[33]), .in_ready(crossing_ready), .in_data(host_data),
        .out_clk(clk), .out_valid(rx_valid[CROSSING]), .out_ready(rx_ready), .out_data(rx_data[CROSSING]));
    assign tx_ready[CROSSING] = 1'b0;
    assign pins[CROSSING]     = {2'd0, u_crossing.u_taken.in, u_crossing.u_written.in, 7'd0, crossing_ready};

    wire miso_next;
    reg  miso;
    initial miso = 1'b0;
    always @(posedge host_clk) miso <= miso_next;
    link_shift u_spi (
        .clk(clk), .rx_valid(rx_valid[SPI]), .rx_ready(rx_ready), .rx_data(rx_data[SPI]),
        .tx_valid(tx_valid), .tx_ready(tx_ready[SPI]), .tx_data(tx_data),
        .bit_clk(host_clk), .bit_select(in[34]), .bit_in(in[33]), .bit_next(miso_next));
    assign pins[SPI] = {15'd0, miso};

    wire jtdo;
    reg  tdo;
    initial tdo = 1'b0;
    always @(negedge host_clk) tdo <= jtdo;
    link_jtag u_jtag (
        .clk(clk), .rx_valid(rx_valid[JTAG]), .rx_ready(rx_ready), .rx_data(rx_data[JTAG]),
        .tx_valid(tx_valid), .tx_ready(tx_ready[JTAG]), .tx_data(tx_data),
        .jtck(host_clk), .jtdi(in[33]), .jshift(in[35]), .jce(in[36]), .jtdo(jtdo));
    assign pins[JTAG] = {15'd0, tdo};

    wire [3:0] strobes_next;
    wire [7:0] write_data_next;
    reg  [3:0] strobes;
    reg  [7:0] write_data, read_data;
    reg        rxf_n;
    initial {strobes, rxf_n} = {4'b0111, 1'b1};
    always @(posedge host_clk)
        {strobes, write_data, read_data, rxf_n} <= {strobes_next, write_data_next, host_data, in[37]};
    link_fifo u_fifo (
        .clk(clk), .rx_valid(rx_valid[FIFO]), .rx_ready(rx_ready), .rx_data(rx_data[FIFO]),
        .tx_valid(tx_valid), .tx_ready(tx_ready[FIFO]), .tx_data(tx_data),
        .usb_clk(host_clk), .usb_rxf_n(rxf_n), .usb_txe_n(in[38]), .usb_read_data(read_data),
        .usb_oe_n_next(strobes_next[0]), .usb_rd_n_next(strobes_next[1]), .usb_wr_n_next(strobes_next[2]),
        .usb_drive_next(strobes_next[3]), .usb_write_data_next(write_data_next));
    assign pins[FIFO] = {write_data, 4'd0, strobes};

    genvar i;
    generate
        for (i = FIRST_UART; i < UNITS; i = i + 1) begin : g_uart
            wire       line, drive;
            wire [7:0] received;  // good only with rx_valid
            link_uart #(.CLK_HZ(DIVISORS[32*(i-FIRST_UART)+:32]), .BAUD(1)) u_uart (
                .clk(clk), .rst(rst), .rx_valid(rx_valid[i]), .rx_data(received),
                .tx_valid(tx_valid), .tx_ready(tx_ready[i]), .tx_data(tx_data),
                .rx_line(in[33]), .tx_line(line), .tx_drive(drive));
            assign rx_data[i] = rx_valid[i] ? received : 8'd0;
            assign pins[i]    = {14'd0, drive, line};
        end
    endgenerate
endmodule
`default_nettype wire
