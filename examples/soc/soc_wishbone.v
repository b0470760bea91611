// soc_wishbone: PicoRV32, soc_memory and aesflow_wishbone on one bus. aesflow is at 0x4000_0000, with
// interrupt 3, which is a level and so is not latched.
`default_nettype none
module soc_wishbone #(
    parameter        WIDTH        = 32,
    parameter        KEY_BITS     = 128,
    parameter [13:0] TABLE_ROUNDS = 14'd0
) (
    input  wire        clk,
    input  wire        rst,
    output wire        trapped,
    input  wire [31:0] host_word,
    output wire        took_word,
    output wire        prints,
    output wire        exits,
    output wire [7:0]  said
);
    localparam [31:0] AESFLOW_IRQ = 32'd1 << 3;  // as in start.S

    wire        cyc, stb, we, aes_ack, irq;
    wire [3:0]  sel;
    wire [31:0] adr, dat_w, aes_data, memory_data;
    wire        is_aes = adr[30];

    reg  memory_ack;
    wire memory_valid = cyc && stb && !is_aes && !memory_ack;
    always @(posedge clk) memory_ack <= memory_valid && !rst;

    picorv32_wb #(.BARREL_SHIFTER(1'b1), .ENABLE_IRQ(1'b1), .LATCHED_IRQ(~AESFLOW_IRQ)) u_cpu (
        .wb_clk_i(clk), .wb_rst_i(rst), .trap(trapped), .irq(irq ? AESFLOW_IRQ : 32'd0),
        .wbm_cyc_o(cyc), .wbm_stb_o(stb), .wbm_we_o(we), .wbm_sel_o(sel), .wbm_adr_o(adr), .wbm_dat_o(dat_w),
        .wbm_dat_i(is_aes ? aes_data : memory_data), .wbm_ack_i(aes_ack || memory_ack),
        .pcpi_valid(), .pcpi_insn(), .pcpi_rs1(), .pcpi_rs2(), .pcpi_wr(1'b0), .pcpi_rd(32'd0),
        .pcpi_wait(1'b0), .pcpi_ready(1'b0), .eoi(), .trace_valid(), .trace_data(), .mem_instr());

    soc_memory u_memory (
        .clk(clk), .rst(rst), .valid(memory_valid), .address(adr), .strobes(we ? sel : 4'd0),
        .write_data(dat_w), .read_data(memory_data),
        .host_word(host_word), .took_word(took_word), .prints(prints), .exits(exits), .said(said));

    aesflow_wishbone #(.WIDTH(WIDTH), .KEY_BITS(KEY_BITS), .TABLE_ROUNDS(TABLE_ROUNDS)) u_aes (
        .clk(clk), .rst(rst), .wipe(1'b0), .wipe_out(), .irq(irq),
        .wb_cyc(cyc), .wb_stb(stb && is_aes), .wb_we(we), .wb_adr(adr[7:2]), .wb_sel(sel),
        .wb_dat_w(dat_w), .wb_dat_r(aes_data), .wb_ack(aes_ack),
        .s_axis_tvalid(1'b0), .s_axis_tready(), .s_axis_tdata({WIDTH{1'b0}}),
        .s_axis_tkeep({WIDTH/8{1'b0}}), .s_axis_tlast(1'b0), .s_axis_tid(4'd0), .s_axis_tuser(1'b0),
        .m_axis_tvalid(), .m_axis_tready(1'b0), .m_axis_tdata(), .m_axis_tkeep(), .m_axis_tlast(),
        .m_axis_tid(), .m_axis_tuser(), .m_error());
endmodule
`default_nettype wire
