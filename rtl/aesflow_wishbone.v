// aesflow_wishbone: aesflow_block, aesflow_ctr or aesflow_gcm behind 256 bytes of Wishbone registers.
//
// Its first six parameters are those of aesflow_block, and aesflow_peripheral has the others.
// Bus      A classic slave of Wishbone B4, 32 bits wide. Every access gets wb_ack in its second cycle,
//          whatever the core is doing. One that is wrong or early does nothing but set REFUSED, and one
//          that the master abandons has still been done. docs/soc.md has the registers.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
/* verilator lint_off MULTITOP */      // a design need not use every top of rtl/
module aesflow_wishbone #(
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
    input  wire                  wb_cyc,
    input  wire                  wb_stb,
    input  wire                  wb_we,
    input  wire [5:0]            wb_adr,  // counts words
    input  wire [3:0]            wb_sel,
    input  wire [31:0]           wb_dat_w,
    output reg  [31:0]           wb_dat_r,
    output wire                  wb_ack,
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
    reg         answers;
    wire        asked  = wb_cyc && wb_stb;
    wire        begins = asked && !answers;
    wire        write  = begins && wb_we;
    wire        read   = begins && !wb_we;
    wire [31:0] read_data;

    // It must fall with either of the two, should the master give up.
    assign wb_ack = answers && asked;

    always @(posedge clk) begin
        answers  <= begins;
        wb_dat_r <= read ? read_data : 32'd0;  // so that a word of plaintext does not linger

        if (rst) begin
            answers  <= 1'b0;
            wb_dat_r <= 32'd0;
        end
    end

    aesflow_peripheral #(
        .WIDTH(WIDTH), .KEY_BITS(KEY_BITS), .KEY_SLOTS(KEY_SLOTS), .USER_WIDTH(USER_WIDTH),
        .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(INVERSE), .MODE(MODE), .WINDOW(WINDOW), .IV_DEPTH(IV_DEPTH)
    ) u_peripheral (
        .clk(clk), .rst(rst), .wipe(wipe), .wipe_out(wipe_out), .irq(irq),
        .write(write), .write_address(wb_adr), .write_data(wb_dat_w), .write_strobes(wb_sel),
        .read(read), .read_address(wb_adr), .read_data(read_data),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tkeep(s_axis_tkeep), .s_axis_tlast(s_axis_tlast),
        .s_axis_tid(s_axis_tid), .s_axis_tuser(s_axis_tuser),
        .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready), .m_axis_tdata(m_axis_tdata),
        .m_axis_tkeep(m_axis_tkeep), .m_axis_tlast(m_axis_tlast),
        .m_axis_tid(m_axis_tid), .m_axis_tuser(m_axis_tuser), .m_error(m_error));

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // Nothing is assumed of the master. An access is open from its first cycle until it is answered or
    // abandoned.
    wire       f_asked = wb_cyc && wb_stb;
    wire       f_first = f_asked && !f_open;
    reg        f_open, f_was_read;
    reg [31:0] f_read_data;

    always @(posedge clk) begin
        f_open      <= f_asked && !wb_ack && !rst;
        f_was_read  <= f_first && !wb_we && !rst;
        f_read_data <= read_data;
    end

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        claim_ack_in_the_second_cycle_and_no_other: assert (wb_ack == (f_asked && f_open));
        claim_each_reaches_the_registers_once: assert ({write, read} == (f_first ? {wb_we, !wb_we} : 0));
        claim_read_data: assert (wb_dat_r == (f_was_read ? f_read_data : 0));
        assert (f_open == answers);
        cover (wb_ack && wb_dat_r != 0);
    end
`endif
`endif
endmodule
`default_nettype wire
