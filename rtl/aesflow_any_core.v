// aesflow_any_core: the top that MODE names, behind the ports of them all.
// MODE  0 is aesflow_block, which is never ready for an IV; 1 is aesflow_ctr; 2 is aesflow_gcm, whose
//       `iv` here is {decrypt, aad_bytes, iv}, with bits to spare at the top.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_any_core #(
    parameter        WIDTH        = 128,
    parameter        KEY_BITS     = 128,
    parameter        KEY_SLOTS    = 1,
    parameter        USER_WIDTH   = 1,
    parameter [13:0] TABLE_ROUNDS = 14'd0,
    parameter        INVERSE      = 0,
    parameter        MODE         = 2
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  wipe,
    input  wire                  key_valid,
    output wire                  key_ready,
    input  wire [KEY_BITS-1:0]   key,
    input  wire [3:0]            key_slot,
    input  wire                  key_clear,
    // verilator lint_off UNUSED
    input  wire                  iv_valid,  // not every top takes these
    input  wire [127:0]          iv,
    // verilator lint_on UNUSED
    output wire                  iv_ready,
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
    localparam BLOCK = 0, CTR = 1, GCM = 2;
    localparam AAD_BYTES_AT = 96, DECRYPT_AT = 112;  // in GCM's `iv`

    // Verilog-2005 has no way to stop a build but to name a module that does not exist.
    generate
        if (MODE != BLOCK && MODE != CTR && MODE != GCM) begin : g_bad_mode
            MODE_must_be_0_1_or_2 u_stop ();
        end
        if (MODE != BLOCK && INVERSE != 0) begin : g_bad_inverse
            INVERSE_must_be_0_unless_MODE_is_0 u_stop ();
        end
    endgenerate

`define AESFLOW_SHARED_PARAMETERS \
    .WIDTH(WIDTH), .KEY_BITS(KEY_BITS), .KEY_SLOTS(KEY_SLOTS), .USER_WIDTH(USER_WIDTH), \
    .TABLE_ROUNDS(TABLE_ROUNDS)
`define AESFLOW_SHARED_PORTS \
    .clk(clk), .rst(rst), .wipe(wipe), .key_valid(key_valid), .key_ready(key_ready), .key(key), \
    .key_slot(key_slot), .key_clear(key_clear), .s_axis_tvalid(s_axis_tvalid), \
    .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata), .s_axis_tkeep(s_axis_tkeep), \
    .s_axis_tlast(s_axis_tlast), .s_axis_tid(s_axis_tid), .s_axis_tuser(s_axis_tuser), \
    .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready), .m_axis_tdata(m_axis_tdata), \
    .m_axis_tkeep(m_axis_tkeep), .m_axis_tlast(m_axis_tlast), .m_axis_tid(m_axis_tid), \
    .m_axis_tuser(m_axis_tuser), .m_error(m_error)

    generate
        if (MODE == GCM) begin : g_core
            aesflow_gcm #(`AESFLOW_SHARED_PARAMETERS) u_core (
                `AESFLOW_SHARED_PORTS, .iv_valid(iv_valid), .iv_ready(iv_ready), .iv(iv[95:0]),
                .aad_bytes(iv[AAD_BYTES_AT +: 16]), .decrypt(iv[DECRYPT_AT]));
        end else if (MODE == CTR) begin : g_core
            aesflow_ctr #(`AESFLOW_SHARED_PARAMETERS) u_core (
                `AESFLOW_SHARED_PORTS, .iv_valid(iv_valid), .iv_ready(iv_ready), .iv(iv));
        end else begin : g_core
            aesflow_block #(`AESFLOW_SHARED_PARAMETERS, .INVERSE(INVERSE)) u_core (`AESFLOW_SHARED_PORTS);
            assign iv_ready = 1'b0;
        end
    endgenerate
`undef AESFLOW_SHARED_PARAMETERS
`undef AESFLOW_SHARED_PORTS
endmodule
`default_nettype wire
