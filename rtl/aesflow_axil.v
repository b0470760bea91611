// aesflow_axil: aesflow_block, aesflow_ctr or aesflow_gcm behind 256 bytes of AXI4-Lite registers.
//
// Its first six parameters are those of aesflow_block, and aesflow_peripheral has the others.
// Bus      Every access is answered with OKAY in the cycle after it is taken, whatever the core is doing.
//          One that is wrong or early does nothing but set REFUSED. docs/soc.md has the registers.
//          No output depends on an input of the same cycle.
// Reset    rst is synchronous and active high, where AXI's ARESETn is low.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
/* verilator lint_off MULTITOP */      // a design need not use every top of rtl/
module aesflow_axil #(
    /* verilator lint_off WIDTH */  // a design may give these as numbers of any size
    parameter integer WIDTH        = 128,
    parameter integer KEY_BITS     = 128,
    parameter integer KEY_SLOTS    = 1,
    parameter integer USER_WIDTH   = 1,
    parameter [13:0]  TABLE_ROUNDS = 14'd0,
    parameter integer INVERSE      = 0,
    parameter integer MODE         = 2,
    parameter integer WINDOW       = 1,
    parameter integer IV_DEPTH     = 2
    /* verilator lint_on WIDTH */
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  wipe,
    output wire                  wipe_out,
    output wire                  irq,
    input  wire                  s_axil_awvalid,
    output wire                  s_axil_awready,
    // verilator lint_off UNUSED
    input  wire [7:0]            s_axil_awaddr,  // the strobes stand for its lowest two bits
    input  wire [7:0]            s_axil_araddr,  // and a read gives the whole word
    // verilator lint_on UNUSED
    input  wire                  s_axil_wvalid,
    output wire                  s_axil_wready,
    input  wire [31:0]           s_axil_wdata,
    input  wire [3:0]            s_axil_wstrb,
    output reg                   s_axil_bvalid,
    input  wire                  s_axil_bready,
    output wire [1:0]            s_axil_bresp,
    input  wire                  s_axil_arvalid,
    output wire                  s_axil_arready,
    output reg                   s_axil_rvalid,
    input  wire                  s_axil_rready,
    output reg  [31:0]           s_axil_rdata,
    output wire [1:0]            s_axil_rresp,
    input  wire                  s_axis_tvalid,
    output wire                  s_axis_tready,
    input  wire [WIDTH-1:0]      s_axis_tdata,
    input  wire [WIDTH/8-1:0]    s_axis_tkeep,
    input  wire                  s_axis_tlast,
    input  wire [3:0]            s_axis_tid,
    input  wire [USER_WIDTH-1:0] s_axis_tuser,
    output wire                  m_axis_tvalid,
    input  wire                  m_axis_tready,
    output wire [WIDTH-1:0]      m_axis_tdata,
    output wire [WIDTH/8-1:0]    m_axis_tkeep,
    output wire                  m_axis_tlast,
    output wire [3:0]            m_axis_tid,
    output wire [USER_WIDTH-1:0] m_axis_tuser,
    output wire                  m_error
);
    localparam [1:0] OKAY = 2'b00;

    // An address and its data are taken together, once both are here and the last response has gone.
    reg         write;
    wire        read = s_axil_arvalid && s_axil_arready;
    wire [31:0] read_data;

    assign s_axil_awready = write;
    assign s_axil_wready  = write;
    assign s_axil_arready = !s_axil_rvalid;
    assign s_axil_bresp   = OKAY;
    assign s_axil_rresp   = OKAY;

    always @(posedge clk) begin
        write         <= s_axil_awvalid && s_axil_wvalid && !write && !s_axil_bvalid;
        s_axil_bvalid <= write || (s_axil_bvalid && !s_axil_bready);
        s_axil_rvalid <= read || (s_axil_rvalid && !s_axil_rready);

        // A word of plaintext does not linger once it has been taken.
        if (s_axil_rready) s_axil_rdata <= 32'd0;
        if (read) s_axil_rdata <= read_data;

        if (rst) begin
            write         <= 1'b0;
            s_axil_bvalid <= 1'b0;
            s_axil_rvalid <= 1'b0;
            s_axil_rdata  <= 32'd0;
        end
    end

    aesflow_peripheral #(
        .WIDTH(WIDTH), .KEY_BITS(KEY_BITS), .KEY_SLOTS(KEY_SLOTS), .USER_WIDTH(USER_WIDTH),
        .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(INVERSE), .MODE(MODE), .WINDOW(WINDOW), .IV_DEPTH(IV_DEPTH)
    ) u_peripheral (
        .clk(clk), .rst(rst), .wipe(wipe), .wipe_out(wipe_out), .irq(irq),
        .write(write), .write_address(s_axil_awaddr[7:2]), .write_data(s_axil_wdata),
        .write_strobes(s_axil_wstrb),
        .read(read), .read_address(s_axil_araddr[7:2]), .read_data(read_data),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tkeep(s_axis_tkeep), .s_axis_tlast(s_axis_tlast),
        .s_axis_tid(s_axis_tid), .s_axis_tuser(s_axis_tuser),
        .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready), .m_axis_tdata(m_axis_tdata),
        .m_axis_tkeep(m_axis_tkeep), .m_axis_tlast(m_axis_tlast),
        .m_axis_tid(m_axis_tid), .m_axis_tuser(m_axis_tuser), .m_error(m_error));

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    axis_rules #(.WIDTH(8)) rule_aw (
        .clk(clk), .rst(rst), .valid(s_axil_awvalid), .ready(s_axil_awready), .payload(s_axil_awaddr));
    axis_rules #(.WIDTH(36)) rule_w (
        .clk(clk), .rst(rst), .valid(s_axil_wvalid), .ready(s_axil_wready),
        .payload({s_axil_wstrb, s_axil_wdata}));
    axis_rules #(.WIDTH(8)) rule_ar (
        .clk(clk), .rst(rst), .valid(s_axil_arvalid), .ready(s_axil_arready), .payload(s_axil_araddr));
    axis_rules #(.WIDTH(2)) claim_b (
        .clk(clk), .rst(rst), .valid(s_axil_bvalid), .ready(s_axil_bready), .payload(s_axil_bresp));
    axis_rules #(.WIDTH(34)) claim_r (
        .clk(clk), .rst(rst), .valid(s_axil_rvalid), .ready(s_axil_rready),
        .payload({s_axil_rresp, s_axil_rdata}));

    wire f_aw = s_axil_awvalid && s_axil_awready;
    wire f_w  = s_axil_wvalid && s_axil_wready;
    wire f_b  = s_axil_bvalid && s_axil_bready;
    wire f_ar = s_axil_arvalid && s_axil_arready;
    wire f_r  = s_axil_rvalid && s_axil_rready;

    // What has been taken and not yet answered, and whether a write was left waiting for no reason.
    reg [1:0]  f_addresses, f_words, f_reads;
    reg        f_write_waited;
    reg [31:0] f_read_data;

    always @(posedge clk) begin
        f_addresses    <= f_addresses + f_aw - f_b;
        f_words        <= f_words + f_w - f_b;
        f_reads        <= f_reads + f_ar - f_r;
        f_write_waited <= s_axil_awvalid && s_axil_wvalid && !f_aw && f_addresses == 0;
        if (f_ar) f_read_data <= read_data;
        if (rst) {f_addresses, f_words, f_reads, f_write_waited} <= 0;
    end

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        claim_one_response_for_each_write: assert (f_addresses == s_axil_bvalid && f_words == s_axil_bvalid);
        claim_one_response_for_each_read: assert (f_reads == s_axil_rvalid);
        if (f_write_waited) claim_takes_a_write: assert (f_aw && f_w);
        if (f_reads == 0) claim_takes_a_read: assert (s_axil_arready);
        claim_each_reaches_the_registers_once: assert (write == f_aw && write == f_w && read == f_ar);
        claim_read_data: assert (s_axil_rdata == (s_axil_rvalid ? f_read_data : 0));
        claim_okay: assert (s_axil_bresp == 0 && s_axil_rresp == 0);
        cover (f_b && f_r && s_axil_rdata != 0);
    end
`endif
`endif
endmodule
`default_nettype wire
