// key_secrecy: two copies of aesflow_peripheral that are given different keys, and cannot be told apart.
//
// They get the same accesses, legal or not, but for the data of writes to KEY. Their cores are cut out, and
// both get the same answers in their place, which may be anything. Then every output must be the same, and
// so must all that the cores are given but `key`. So only the core can make anything of a key, and
// `constant_time` shows that it makes no handshake of it. The proofs `axil` and `wishbone` carry this to the
// bus.
`default_nettype none
module key_secrecy #(
    parameter WIDTH     = 8,
    parameter KEY_BITS  = 128,
    parameter KEY_SLOTS = 1,
    parameter MODE      = 1,
    parameter WINDOW    = 1,
    parameter IV_DEPTH  = 2,
    parameter BEAT_BITS = WIDTH + WIDTH / 8 + 7  // with tvalid, tlast, tid and tuser
) (
    input wire                 clk,
    input wire                 rst,
    input wire                 wipe,
    input wire                 write,
    input wire [5:0]           write_address,
    input wire [31:0]          write_data,
    input wire [31:0]          other_key,
    input wire [3:0]           write_strobes,
    input wire                 read,
    input wire [5:0]           read_address,
    input wire [BEAT_BITS-1:0] s_axis,
    input wire                 m_axis_tready,
    input wire [BEAT_BITS+3:0] from_core
);
    // From docs/soc.md.
    wire is_key = {write_address, 2'd0} >= 8'h20 && {write_address, 2'd0} < 8'h40;

    localparam SHOWN_BITS   = 36 + BEAT_BITS;
    localparam TO_CORE_BITS = 136 + BEAT_BITS;

    wire [SHOWN_BITS-1:0]   shown_one, shown_other;
    wire [BEAT_BITS+3:0]    \u_one.f_from_core = from_core, \u_other.f_from_core = from_core;
    wire [TO_CORE_BITS-1:0] \u_one.f_to_core , \u_other.f_to_core ;
    wire [KEY_BITS:0]       \u_one.f_key , \u_other.f_key ;

`define COPY(name, data, shown) \
    aesflow_peripheral #( \
        .WIDTH(WIDTH), .KEY_BITS(KEY_BITS), .KEY_SLOTS(KEY_SLOTS), .MODE(MODE), .WINDOW(WINDOW), \
        .IV_DEPTH(IV_DEPTH) \
    ) name ( \
        .clk(clk), .rst(rst), .wipe(wipe), .write(write), .write_address(write_address), .write_data(data), \
        .write_strobes(write_strobes), .read(read), .read_address(read_address), \
        .s_axis_tvalid(s_axis[0]), .s_axis_tlast(s_axis[1]), .s_axis_tuser(s_axis[2]), \
        .s_axis_tid(s_axis[6:3]), .s_axis_tdata(s_axis[7 +: WIDTH]), .s_axis_tkeep(s_axis[7+WIDTH +: WIDTH/8]), \
        .m_axis_tready(m_axis_tready), .read_data(shown[31:0]), .wipe_out(shown[32]), .irq(shown[33]), \
        .s_axis_tready(shown[34]), .m_error(shown[35]), .m_axis_tvalid(shown[36]), .m_axis_tlast(shown[37]), \
        .m_axis_tuser(shown[38]), .m_axis_tid(shown[42:39]), .m_axis_tdata(shown[43 +: WIDTH]), \
        .m_axis_tkeep(shown[43+WIDTH +: WIDTH/8]))

    `COPY(u_one, write_data, shown_one);
    `COPY(u_other, is_key ? other_key : write_data, shown_other);

    always @* begin
        claim_same_outputs: assert (shown_one == shown_other);
        claim_same_to_the_core: assert (\u_one.f_to_core == \u_other.f_to_core );
        // The top bit is key_valid.
        cover (\u_one.f_key [KEY_BITS] && \u_one.f_key != \u_other.f_key );
    end
endmodule
`default_nettype wire
