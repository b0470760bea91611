// aesflow_ctr: AES in counter mode (SP 800-38A section 6.5) on AXI4-Stream packets. It both encrypts
// and decrypts, and equals `openssl enc`. Each packet names its own key.
//
// Its parameters, byte order, keys, streams, reset and wipe are those of aesflow_block, with a packet
// in place of a state. An open packet keeps its key.
// IVs      Each packet uses one, in order: its first counter block, of which all 128 bits count. The
//          next is taken once a packet has started. A packet whose IV has not come waits for it.
// Packets  Beats are whole but the last, whose kept bytes are the lowest. Bytes that are not kept
//          come out as zero. A packet takes the time of whole states, and at least two cycles.
// Faults   A packet whose slot is empty comes out as zeros, and one with a hole in tkeep as zeros
//          from the hole on. Either has m_error on its last beat, and uses up its IV.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
/* verilator lint_off MULTITOP */      // a design need not use every top of rtl/
module aesflow_ctr #(
    /* verilator lint_off WIDTH */  // a design may give these as numbers of any size
    parameter integer WIDTH        = 128,
    parameter integer KEY_BITS     = 128,
    parameter integer KEY_SLOTS    = 1,
    parameter integer USER_WIDTH   = 1,
    parameter [13:0]  TABLE_ROUNDS = 14'd0
    /* verilator lint_on WIDTH */
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  wipe,
    input  wire                  key_valid,
    output wire                  key_ready,
    input  wire [KEY_BITS-1:0]   key,
    input  wire [3:0]            key_slot,
    input  wire                  key_clear,
    input  wire                  iv_valid,
    output wire                  iv_ready,
    input  wire [127:0]          iv,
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
    // At WIDTH 128 the counter lies by the first round, which may be far from the ports.
    localparam RELAY_CYCLES = WIDTH == 128 ? 2 : 0;

    wire             closed, may_start, beat_valid, beat_first;
    wire [3:0]       beat_index;
    wire [WIDTH-1:0] counter_beat;

    aesflow_packet_counter #(.WIDTH(WIDTH), .RELAY_CYCLES(RELAY_CYCLES)) u_counter (
        .clk(clk), .closed(closed), .iv_valid(iv_valid), .iv_ready(iv_ready), .iv(iv),
        .may_start(may_start), .beat_valid(beat_valid), .starts(beat_valid && beat_first),
        .beat_index(beat_index), .counts(1'b1), .out(counter_beat));

    aesflow_frame #(
        .WIDTH(WIDTH), .KEY_BITS(KEY_BITS), .KEY_SLOTS(KEY_SLOTS), .USER_WIDTH(USER_WIDTH),
        .TABLE_ROUNDS(TABLE_ROUNDS), .PACKETS(1'b1), .STREAM_LAG(2 + RELAY_CYCLES)
    ) u_frame (
        .clk(clk), .rst(rst), .wipe(wipe),
        .key_valid(key_valid), .key_ready(key_ready), .key(key),
        .key_slot(key_slot), .key_clear(key_clear),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tkeep(s_axis_tkeep), .s_axis_tlast(s_axis_tlast),
        .s_axis_tid(s_axis_tid), .s_axis_tuser(s_axis_tuser),
        .m_axis_tvalid(m_axis_tvalid), .m_axis_tready(m_axis_tready), .m_axis_tdata(m_axis_tdata),
        .m_axis_tkeep(m_axis_tkeep), .m_axis_tlast(m_axis_tlast),
        .m_axis_tid(m_axis_tid), .m_axis_tuser(m_axis_tuser), .m_error(m_error),
        .closed(closed), .may_start(may_start), .beat_valid(beat_valid), .beat_first(beat_first),
        .beat_index(beat_index), .stream(counter_beat));

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    wire \u_counter.f_running ;
    always @* cover (u_counter.f_running && beat_valid && beat_first);
`endif
`endif
endmodule
`default_nettype wire
