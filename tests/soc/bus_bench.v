// bus_bench: a front end with the window and aesflow_ctr in Icarus, which shows what Verilator cannot:
// X, and every register. It starts with all of them X.
//
//   +scene=rst     One cycle of rst starts it. With the bus X unless it is valid, it must give a published answer.
//   +scene=fill    Fills it with secrets, wipes it, and prints all that it holds.
//   +scene=key     Loads a secret key, and prints all that it holds outside the core.
//
// +secret and +careless are as in top_bench.v, for erasing.sh. A run that goes well ends in PASS.
`timescale 1ns / 1ps
`default_nettype none
module bus_bench #(
    parameter WISHBONE = 0,
    parameter WIDTH    = 32
);
    localparam CYCLE = 10, MOST_CYCLES = 20000, IV_DEPTH = 4;
    localparam [7:0] STATUS = 8'h08, CONTROL = 8'h10, KEY_COMMAND = 8'h18, KEY = 8'h20, IV = 8'h40;
    localparam [7:0] IN_DATA = 8'h54, OUT_DATA = 8'h58, IN_LAST_4 = 8'h70;
    localparam KEY_READY = 0, IN_READY = 2, OUT_READY = 3;

    reg         clk = 1'b0, rst = 1'b1, writes = 1'b0, reads = 1'b0, idle = 1'bx;
    reg  [7:0]  address;
    reg  [31:0] data, got;
    wire [7:0]  shown_address = writes || reads ? address : {8{idle}};
    wire [31:0] shown_data    = writes ? data : {32{idle}};
    wire [31:0] read_data;
    wire        write_taken, irq;

`define SHARED_PARAMETERS .MODE(1), .WIDTH(WIDTH), .IV_DEPTH(IV_DEPTH), .TABLE_ROUNDS(14'h3fff)
`define SHARED_PORTS \
    .clk(clk), .rst(rst), .wipe(1'b0), .wipe_out(), .irq(irq), .s_axis_tvalid(1'bx), .s_axis_tready(), \
    .s_axis_tdata({WIDTH{1'bx}}), .s_axis_tkeep({WIDTH/8{1'bx}}), .s_axis_tlast(1'bx), .s_axis_tid(4'bx), \
    .s_axis_tuser(1'bx), .m_axis_tvalid(), .m_axis_tready(1'bx), .m_axis_tdata(), .m_axis_tkeep(), \
    .m_axis_tlast(), .m_axis_tid(), .m_axis_tuser(), .m_error()

    generate
        if (WISHBONE != 0) begin : g_bus
            aesflow_wishbone #(`SHARED_PARAMETERS) u_top (
                `SHARED_PORTS, .wb_cyc(writes || reads), .wb_stb(writes || reads), .wb_we(writes),
                .wb_adr(shown_address[7:2]), .wb_sel(4'hf), .wb_dat_w(shown_data), .wb_dat_r(read_data),
                .wb_ack(write_taken));
            // verilator lint_off UNUSED
            wire [1:0] byte_address = shown_address[1:0];
            // verilator lint_on UNUSED
        end else begin : g_bus
            aesflow_axil #(`SHARED_PARAMETERS) u_top (
                `SHARED_PORTS, .s_axil_awvalid(writes), .s_axil_awready(write_taken),
                .s_axil_awaddr(shown_address), .s_axil_wvalid(writes), .s_axil_wready(),
                .s_axil_wdata(shown_data), .s_axil_wstrb(4'hf), .s_axil_bvalid(), .s_axil_bready(1'b1),
                .s_axil_bresp(), .s_axil_arvalid(reads), .s_axil_arready(), .s_axil_araddr(shown_address),
                .s_axil_rvalid(), .s_axil_rready(1'b1), .s_axil_rdata(read_data), .s_axil_rresp());
        end
    endgenerate
`undef SHARED_PARAMETERS
`undef SHARED_PORTS

    initial forever #(CYCLE / 2) clk = !clk;
    initial #(CYCLE * MOST_CYCLES) fail("it has stopped");
    always @(posedge clk) if (!rst && ^{irq, write_taken, read_data} === 1'bx) fail("an output is X");

    task fail(input [8*40-1:0] cause);
        begin
            $display("FAIL: cycle %0d: %0s", $time / CYCLE, cause);
            $finish;
        end
    endtask

    // The tasks drive the inputs between edges, and return there.
    task put(input [7:0] offset, input [31:0] value);
        begin
            {writes, address, data} = {1'b1, offset, value};
            @(negedge clk);
            while (!write_taken) @(negedge clk);
            @(negedge clk) {writes, data} = 33'd0;
            @(negedge clk);
        end
    endtask

    task get(input [7:0] offset);
        begin
            {reads, address} = {1'b1, offset};
            @(negedge clk) {reads, got} = {1'b0, read_data};
            @(negedge clk);
        end
    endtask

    task await_status(input [4:0] status_bit);
        begin
            get(STATUS);
            while (!got[status_bit]) get(STATUS);
        end
    endtask

    task put_block(input [7:0] offset, input [127:0] value);
        reg [7:0] at;
        for (at = 8'd0; at < 8'd16; at = at + 8'd4) put(offset + at, value[8*at +: 32]);
    endtask

    // FIPS 197 appendix C.1, with byte 0 on the right. CTR enciphers its IV.
    task answer_from_x;
        begin
            put_block(KEY, 128'h0f0e0d0c0b0a09080706050403020100);
            put(KEY_COMMAND, 32'd0);
            put_block(IV, 128'hffeeddccbbaa99887766554433221100);
            put(IN_LAST_4, 32'd0);
            await_status(OUT_READY);
            get(OUT_DATA);
            if (got !== 32'hd8e0c469) fail("the answer is wrong");
        end
    endtask

    // The two runs' words differ in every bit, so that no bit of one can stay behind unseen.
    reg [127:0] drawn = 128'd1, word;
    integer     secret;
    reg         careless;

    task next_secret;
        begin
            drawn = drawn * 128'h9e3779b97f4a7c15f39cc0605cedc835 + 128'd1;
            word  = secret == 0 ? drawn : ~drawn;
        end
    endtask

    task put_secret(input [7:0] offset);
        begin
            next_secret;
            put_block(offset, word);
        end
    endtask

    task fill_and_wipe;
        begin
            put_secret(KEY);
            put(KEY_COMMAND, 32'd0);
            await_status(KEY_READY);
            put_secret(KEY);
            repeat (IV_DEPTH + 2) put_secret(IV);
            // The wipe finds a word that was read, one that waits, and at width 128 half a beat.
            repeat (14) begin
                await_status(IN_READY);
                next_secret;
                put(IN_DATA, word[31:0]);
            end
            await_status(OUT_READY);
            get(OUT_DATA);
            put(CONTROL, {31'd0, !careless});
            if (!careless) await_status(KEY_READY);
        end
    endtask

    reg [8*8-1:0] scene;
    initial begin
        if (!$value$plusargs("scene=%s", scene)) scene = "rst";
        if (!$value$plusargs("secret=%d", secret)) secret = 0;
        if (scene != "rst" && scene != "fill" && scene != "key") fail("there is no such scene");
        careless = $test$plusargs("careless") != 0;
        @(negedge clk) rst = 1'b0;
        if (scene != "rst") begin
            // An X would hide a secret, as it is the same in both runs.
            idle = 1'b0;
            put(CONTROL, 32'd1);
        end
        await_status(KEY_READY);

        if (scene == "rst") answer_from_x;
        if (scene == "fill") fill_and_wipe;
        if (scene == "key") begin
            put_secret(KEY);
            put(careless ? STATUS : KEY_COMMAND, 32'd0);
            await_status(KEY_READY);
        end
`ifndef VERILATOR
        if (scene == "fill") $print_state(g_bus.u_top);
        if (scene == "key") $print_state(g_bus.u_top.u_peripheral.u_key);
        if (scene == "key") $print_state(g_bus.u_top.u_peripheral.u_registers);
`endif
        $display("PASS");
        $finish;
    end
endmodule
`default_nettype wire
