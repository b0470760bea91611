// soc_axil: PicoRV32, soc_memory and aesflow_axil on one bus. aesflow is at 0x4000_0000, with interrupt 3,
// which is a level and so is not latched. This CPU makes one access at a time and holds its address until
// the response, so a decoder will do for an interconnect.
`default_nettype none
module soc_axil #(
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

    wire        awvalid, wvalid, bready, arvalid, rready, irq;
    wire        aes_awready, aes_wready, aes_bvalid, aes_arready, aes_rvalid;
    wire [3:0]  wstrb;
    wire [31:0] awaddr, araddr, wdata, aes_data, memory_data;
    wire        writes_aes = awaddr[30];
    wire        reads_aes  = araddr[30];

    reg  memory_bvalid, memory_rvalid;
    wire writes_memory = awvalid && wvalid && !writes_aes;
    wire reads_memory  = arvalid && !reads_aes;

    always @(posedge clk) begin
        memory_bvalid <= !rst && (writes_memory || (memory_bvalid && !bready));
        memory_rvalid <= !rst && (reads_memory || (memory_rvalid && !rready));
    end

    picorv32_axi #(.BARREL_SHIFTER(1'b1), .ENABLE_IRQ(1'b1), .LATCHED_IRQ(~AESFLOW_IRQ)) u_cpu (
        .clk(clk), .resetn(!rst), .trap(trapped), .irq(irq ? AESFLOW_IRQ : 32'd0),
        .mem_axi_awvalid(awvalid), .mem_axi_awready(aes_awready || writes_memory),
        .mem_axi_awaddr(awaddr), .mem_axi_awprot(),
        .mem_axi_wvalid(wvalid), .mem_axi_wready(aes_wready || writes_memory),
        .mem_axi_wdata(wdata), .mem_axi_wstrb(wstrb),
        .mem_axi_bvalid(aes_bvalid || memory_bvalid), .mem_axi_bready(bready),
        .mem_axi_arvalid(arvalid), .mem_axi_arready(reads_aes ? aes_arready : 1'b1),
        .mem_axi_araddr(araddr), .mem_axi_arprot(),
        .mem_axi_rvalid(aes_rvalid || memory_rvalid), .mem_axi_rready(rready),
        .mem_axi_rdata(aes_rvalid ? aes_data : memory_data),
        .pcpi_valid(), .pcpi_insn(), .pcpi_rs1(), .pcpi_rs2(), .pcpi_wr(1'b0), .pcpi_rd(32'd0),
        .pcpi_wait(1'b0), .pcpi_ready(1'b0), .eoi(), .trace_valid(), .trace_data());

    soc_memory u_memory (
        .clk(clk), .rst(rst), .valid(writes_memory || reads_memory),
        .address(writes_memory ? awaddr : araddr), .strobes(writes_memory ? wstrb : 4'd0),
        .write_data(wdata), .read_data(memory_data),
        .host_word(host_word), .took_word(took_word), .prints(prints), .exits(exits), .said(said));

    aesflow_axil #(.WIDTH(WIDTH), .KEY_BITS(KEY_BITS), .TABLE_ROUNDS(TABLE_ROUNDS)) u_aes (
        .clk(clk), .rst(rst), .wipe(1'b0), .wipe_out(), .irq(irq),
        .s_axil_awvalid(awvalid && writes_aes), .s_axil_awready(aes_awready), .s_axil_awaddr(awaddr[7:0]),
        .s_axil_wvalid(wvalid && writes_aes), .s_axil_wready(aes_wready),
        .s_axil_wdata(wdata), .s_axil_wstrb(wstrb),
        .s_axil_bvalid(aes_bvalid), .s_axil_bready(bready), .s_axil_bresp(),
        .s_axil_arvalid(arvalid && reads_aes), .s_axil_arready(aes_arready), .s_axil_araddr(araddr[7:0]),
        .s_axil_rvalid(aes_rvalid), .s_axil_rready(rready), .s_axil_rdata(aes_data), .s_axil_rresp(),
        .s_axis_tvalid(1'b0), .s_axis_tready(), .s_axis_tdata({WIDTH{1'b0}}),
        .s_axis_tkeep({WIDTH/8{1'b0}}), .s_axis_tlast(1'b0), .s_axis_tid(4'd0), .s_axis_tuser(1'b0),
        .m_axis_tvalid(), .m_axis_tready(1'b0), .m_axis_tdata(), .m_axis_tkeep(), .m_axis_tlast(),
        .m_axis_tid(), .m_axis_tuser(), .m_error());
endmodule
`default_nettype wire
