// aesflow_gcm_lengths: counts a packet's header and text, for the last block that GHASH takes.
// Beats    Each adds `count` bytes of its kind. Those of the tag add none, and the last starts afresh.
// Lengths  This beat's part of the block: both lengths in bits, big-endian (SP 800-38D section 7.1).
// Exceeds  This beat is text, and what came before it has the most bytes that GCM allows, 2^36 - 32.
// Latency  1 cycle for the lengths, and 2 for `exceeds`.
// Reset    Starts afresh.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_lengths #(
    parameter WIDTH = 128
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             valid,
    input  wire             is_header,
    input  wire             is_text,
    input  wire             is_tag,
    input  wire [4:0]       count,
    output wire [WIDTH-1:0] lengths,
    output reg              exceeds
);
    localparam BYTE_BITS  = $clog2(WIDTH / 8);
    localparam LAST_INDEX = 128 / WIDTH - 1;
    // One block short of full, the count's lowest byte is this, and the others are all ones.
    localparam [7:0] NEARLY_FULL = 8'hfd;

    // Stage 1: what the beat does to the counts.
    reg  [3:0] index, index_1;
    wire [4:0] count_1;
    reg        adds_header, adds_text, adds_block, restarts;
    wire       ends_state = valid && index == LAST_INDEX[3:0];

    // The seal has the same register. This copy can lie by the adders.
    aesflow_relay #(.WIDTH(5)) u_count (.clk(clk), .in(count), .out(count_1));

    always @(posedge clk) begin
        if (valid) index <= (index + 4'd1) & LAST_INDEX[3:0];
        if (rst) index <= 4'd0;
        index_1     <= index;
        adds_header <= valid && is_header;
        adds_text   <= valid && is_text;
        adds_block  <= ends_state && is_text && count[BYTE_BITS];
        restarts    <= rst || (ends_state && is_tag);
    end

    reg  [15:0]  header_bytes;
    reg  [3:0]   odd_bytes;   // of text, past its whole blocks
    reg          full;
    reg  [2:0]   upper_full;  // these bytes have long been still by the time that the lowest gets there,
    reg          close;       // and its upper six bits for a cycle
    // verilator lint_off UNUSED
    wire [127:0] counted;    // only its top 32 bits count
    // verilator lint_on UNUSED
    wire [31:0]  blocks = counted[127:96];  // the lowest byte is at the top

    aesflow_counter #(.STARTS_LOW(1'b1), .COUNTED_BYTES(4)) u_blocks (
        .clk(clk), .announce(1'b0), .load(restarts), .value(128'd0), .step(adds_block),
        .count(counted));

    always @(posedge clk) begin
        if (adds_header) header_bytes <= header_bytes + {11'd0, count_1};
        if (adds_text) odd_bytes <= odd_bytes + count_1[3:0];
        upper_full <= {&blocks[23:16], &blocks[15:8], &blocks[7:0]};
        close      <= &upper_full && blocks[31:26] == NEARLY_FULL[7:2];
        exceeds    <= full && adds_text;
        if (adds_block && close && blocks[25:24] == NEARLY_FULL[1:0]) full <= 1'b1;

        if (restarts) begin
            header_bytes <= 16'd0;
            odd_bytes    <= 4'd0;
            full         <= 1'b0;
        end
    end

    function [63:0] big_endian(input [63:0] number);
        integer n;
        for (n = 0; n < 8; n = n + 1) big_endian[8*n +: 8] = number[8*(7-n) +: 8];
    endfunction

    wire [35:0]  text_bytes = {blocks[7:0], blocks[15:8], blocks[23:16], blocks[31:24], odd_bytes};
    wire [127:0] block = {big_endian({25'd0, text_bytes, 3'd0}), big_endian({45'd0, header_bytes, 3'd0})};
    wire [6:0]   first_bit = {index_1 << BYTE_BITS, 3'd0};

    assign lengths = block[first_bit +: WIDTH];
endmodule
`default_nettype wire
