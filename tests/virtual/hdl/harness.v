// harness: a board top as chip/fpga.h sees it, which also names every bit of `in` and `out`.
// A change of a clock bit is one whole cycle, so a cycle costs one evaluation. The PLL's model passes
// its input on, so `osc` runs at CLK_HZ. The probes only watch.
`default_nettype none
module harness #(
    parameter LINK         = 0,  // uart, spi, jtag, fifo
    parameter WIDTH        = 8,
    parameter TABLE_ROUNDS = 1023,
    parameter KEY_BITS     = 128,
    parameter INVERSE      = 0,
    parameter BOARD_ID     = 1,
    parameter OSC_HZ       = 12_000_000,
    parameter CLK_HZ       = 36_000_000,
    parameter FAST_HZ      = 0,
    parameter BAUD         = 0,
    parameter LED_LIT      = 1
) (
    // verilator lint_off UNUSED
    // verilator lint_off SYNCASYNCNET
    input  wire [ 95:0] in,  // each link reads its own bits, some as clocks or resets
    // verilator lint_on SYNCASYNCNET
    // verilator lint_on UNUSED
    output wire [127:0] out
);
    localparam UART = 0, SPI = 1, JTAG = 2;
    localparam RXF_N = 8, TXE_N = 9, JTAGG = 10, CLKOUT = 15, CLOCK = 16, FAST_CLOCK = 17;  // bits of `in`
    localparam FAST_MHZ = FAST_HZ / 1_000_000;
    localparam [3:0] NO_STROBE = 4'b1111;

    reg  ticked;
    wire osc = in[CLOCK] ^ ticked;
    initial ticked = 1'b0;
    always @(posedge osc) ticked <= !ticked;

    // The PLL's model reads this one.
    reg  fast_ticked;
    wire fast_osc = FAST_HZ != 0 && in[FAST_CLOCK] ^ fast_ticked;
    initial fast_ticked = 1'b0;
    always @(posedge fast_osc) fast_ticked <= !fast_ticked;

    wire [7:0] levels, enables;
    wire [3:0] strobes_n;  // OE#, SIWU#, WR#, RD#
    wire       jtdo1, unused_led;

`define HARNESS_PARAMETERS .WIDTH(WIDTH), .TABLE_ROUNDS(TABLE_ROUNDS), .KEY_BITS(KEY_BITS), \
    .INVERSE(INVERSE), .BOARD_ID(BOARD_ID), .OSC_HZ(OSC_HZ), .CLK_HZ(CLK_HZ), .FAST_HZ(FAST_HZ), .LED_LIT(LED_LIT)

    generate
        if (LINK == UART) begin : g
            wire tx;
            top_uart #(`HARNESS_PARAMETERS, .BAUD(BAUD)) u_top (
                .osc(osc), .led(unused_led), .rx(in[0]), .tx(tx));
            assign levels  = {6'd0, tx, 1'b0};
            assign enables = {6'd0, u_top.u_tx.oe, 1'b0};
            assign {strobes_n, jtdo1} = {NO_STROBE, 1'b0};
        end else if (LINK == SPI) begin : g
            wire miso;
            top_spi #(`HARNESS_PARAMETERS) u_top (
                .osc(osc), .led(unused_led), .sck(in[0]), .mosi(in[1]), .miso(miso), .cs_n(in[3]));
            assign levels  = {5'd0, miso, 2'd0};
            assign enables = {5'd0, u_top.u_miso.oe, 2'd0};
            assign {strobes_n, jtdo1} = {NO_STROBE, 1'b0};
        end else if (LINK == JTAG) begin : g
            top_jtag #(`HARNESS_PARAMETERS) u_top (.osc(osc), .led(unused_led));
            assign u_top.u_port.from_tap = in[JTAGG +: 4];
            assign jtdo1 = u_top.u_port.jtdo1;
            assign {levels, enables, strobes_n} = {8'd0, 8'd0, NO_STROBE};
        end else begin : g
            reg        usb_ticked;
            wire       usb_clk = in[CLKOUT] ^ usb_ticked;
            wire [7:0] usb_data = in[7:0];
            initial usb_ticked = 1'b0;
            always @(posedge usb_clk) usb_ticked <= !usb_ticked;

            top_fifo #(`HARNESS_PARAMETERS) u_top (
                .osc(osc), .led(unused_led), .usb_clk(usb_clk), .usb_data(usb_data),
                .usb_rxf_n(in[RXF_N]), .usb_txe_n(in[TXE_N]), .usb_rd_n(strobes_n[0]),
                .usb_wr_n(strobes_n[1]), .usb_siwu_n(strobes_n[2]), .usb_oe_n(strobes_n[3]));
            assign levels  = u_top.u_data.level;
            assign enables = {8{u_top.u_data.enabled}};
            assign jtdo1   = 1'b0;
        end
    endgenerate

`undef HARNESS_PARAMETERS

    wire       awake = !g.u_top.u_system.u_engine.rst;
    wire       busy  = !awake || g.u_top.u_system.u_engine.busy;
    wire       heard = g.u_top.u_system.u_engine.rx_valid && g.u_top.u_system.u_engine.rx_ready;
    wire [7:0] data  = g.u_top.u_system.u_engine.rx_data;

    assign out[31:0]   = {11'd0, jtdo1, strobes_n, enables, levels};
    assign out[63:32]  = {FAST_MHZ[15:0], 3'd0, LINK[1:0], awake, busy, heard, data};
    assign out[127:64] = {BAUD[31:0], CLK_HZ[31:0]};
endmodule
`default_nettype wire
