// fw_bench: the report of a benchmark: a digest of the cipher's results and a count of cycles.
// Use        After `clear` the report is zeros. Each cycle of `running` is counted, and each
//            beat with `take` goes into the digest. Beats come in whole blocks.
// Report     report_data is byte `index` of it, at once: bytes 0 to 3 are the XOR of the results'
//            32-bit words, 4 to 7 the cycles, low byte first, and the rest 0.
// Reset      None; use clear.
`default_nettype none
module fw_bench #(
    parameter WIDTH = 128
) (
    input  wire             clk,
    input  wire             clear,
    input  wire             running,
    input  wire             take,
    input  wire [WIDTH-1:0] data,
    input  wire [      3:0] index,
    output wire [      7:0] report_data
);
    // The longest run is 2^16 blocks of 2^4 beats. One more bit takes in any latency.
    localparam CYCLE_BITS = 16 + 4 + 1;

    // The count is in two parts, as one carry chain is too long for a fast clock.
    localparam [7:0] LOW_FULL = 8'hff;

    reg  [7:0]            low_cycles;
    reg                   low_full;
    reg  [CYCLE_BITS-1:8] high_cycles;
    reg  [31:0]           digest;
    wire [31:0]           next_digest;

    generate
        if (WIDTH == 8) begin : g_byte
            assign next_digest = {digest[7:0] ^ data, digest[31:8]};
        end else if (WIDTH == 32) begin : g_word
            assign next_digest = digest ^ data;
        end else begin : g_block
            assign next_digest = digest ^ data[31:0] ^ data[63:32] ^ data[95:64] ^ data[127:96];
        end
    endgenerate

    always @(posedge clk) begin
        if (take) digest <= next_digest;
        if (running) begin
            low_cycles <= low_cycles + 8'd1;
            low_full   <= low_cycles == LOW_FULL - 8'd1;
            if (low_full) high_cycles <= high_cycles + 1'b1;
        end
        if (clear) begin
            digest      <= 32'd0;
            low_cycles  <= 8'd0;
            low_full    <= 1'b0;
            high_cycles <= {CYCLE_BITS - 8{1'b0}};
        end
    end

    wire [63:0] report = {{32 - CYCLE_BITS{1'b0}}, high_cycles, low_cycles, digest};
    wire        past_report = index[3];
    assign report_data = past_report ? 8'd0 : report[8*index[2:0]+:8];
endmodule
`default_nettype wire
