// fw_framer: adds the sync byte and the CRCs to replies, and writes them to a fw_fifo.
// Use        Each `put` is one byte of a reply: its sync byte if put_first, the next of four CRC
//            bytes if put_crc, and otherwise put_data. put_last marks the end of the reply.
// Latency    1 cycle, at a byte a clock; it never stalls.
// No gaps    A reply is committed only once it is whole or 128 bytes long. A link that must send
//            in every byte slot (SPI, JTAG) then has those bytes in hand, less the block being
//            received, while the cipher works. tests/fw/engine checks that this outlasts its latency.
// Reset      Synchronous.
`default_nettype none
module fw_framer (
    input  wire       clk,
    input  wire       rst,
    input  wire       put,
    input  wire       put_first,
    input  wire       put_crc,
    input  wire       put_last,
    input  wire [7:0] put_data,
    output reg        write,
    output wire [7:0] write_data,
    output reg        commit
);
    localparam [7:0] SYNC = 8'h5a;
    localparam HEAD_START_BYTES = 128;
    // As the last byte of the head start is written, `length` counts neither it nor the sync byte.
    localparam HEAD_START_LENGTH = HEAD_START_BYTES - 2;
    localparam LENGTH_BITS = $clog2(HEAD_START_BYTES);

    reg is_first, is_crc, is_last;
    reg [7:0] data;
    reg [1:0] crc_index;
    reg [LENGTH_BITS-1:0] length;  // bytes written after the sync byte; only its first lap matters

    wire has_head_start = length == HEAD_START_LENGTH[LENGTH_BITS-1:0];
    wire [7:0] crc_byte;

    fw_crc32 #(.SYNC(SYNC)) u_crc (
        .clk(clk), .restart(is_first), .enable(write && !is_crc), .data(data),
        .select(crc_index), .crc_byte(crc_byte)
    );

    assign write_data = is_crc ? crc_byte : data;

    always @(posedge clk) begin
        write <= put;
        is_first <= put && put_first;
        is_crc <= put_crc;
        is_last <= put_last;
        data <= put_first ? SYNC : put_data;
        if (write) begin
            length <= length + 1'b1;
            if (is_crc) crc_index <= crc_index + 2'd1;
            if (is_last || has_head_start) commit <= 1'b1;
        end
        if (is_first) begin
            commit <= 1'b0;
            length <= {LENGTH_BITS{1'b0}};
            crc_index <= 2'd0;
        end
        if (rst) begin
            write <= 1'b0;
            is_first <= 1'b0;
            commit <= 1'b0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    reg f_was_put;
    always @(posedge clk) f_was_put <= put && !rst;
    always @* if (!$initstate) claim_writes: assert (write == f_was_put);
`endif
`endif
endmodule
`default_nettype wire
