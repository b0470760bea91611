// fw_burst: sends a block to a pipeline, a beat a clock, and for a benchmark the counter blocks after it.
// Start    With in_valid and `room` it takes the block, and sends it and in_more others. Bytes 12 to 15
//          step as a big-endian number modulo 2^32. Hold in_* until in_ready, which comes once the last
//          beat has been picked.
// Room     It is asked for once, so the pipeline must have a block's worth in reserve. With in_more,
//          nothing may stall the pipeline's output.
// Idle     out_data stands still, so the rounds draw little power. `refresh` lets in_block through to
//          it, which is how a wipe gets rid of the last block.
// Reset    Synchronous; stops within 4 cycles.
`default_nettype none
module fw_burst #(
    parameter WIDTH = 128
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             in_valid,
    output reg              in_ready,
    input  wire [127:0]     in_block,
    input  wire             in_last,
    input  wire [15:0]      in_more,
    input  wire             refresh,
    input  wire             room,
    output reg              out_valid,
    output reg  [WIDTH-1:0] out_data,
    output reg              out_last  // the burst's last beat, if it came with in_last
);
    localparam BEATS     = 128 / WIDTH;
    localparam BEAT_BITS = $clog2(BEATS);
    localparam MORE_BITS = 16;
    localparam TICK_BITS = MORE_BITS + BEAT_BITS;
    localparam [3:0] LAST_BEAT = BEATS[3:0] - 4'd1;
    localparam COUNTED_BYTES = 4;

    // The timer counts a tick for each beat, three cycles ahead of it. That leaves time to compare the
    // count in two steps, and the two cycles that aesflow_counter needs between a load and a step.
    reg                  busy, ticking, ends_soon, ends;
    reg  [TICK_BITS-1:0] tick;
    reg  [3:0]           is_last_tick;  // by each quarter of its bits
    reg  [1:0]           ticked;        // `ticking`, in the cycles after
    wire [TICK_BITS-1:0] same_bits = tick ~^ {in_more, {BEAT_BITS{1'b1}}};
    wire                 begins    = in_valid && room && !busy;

    always @(posedge clk) begin
        busy         <= !rst && (begins || busy && !in_ready);
        ticking      <= !rst && (begins || ticking && !ends_soon);
        tick         <= ticking ? tick + 1'b1 : {TICK_BITS{1'b0}};
        is_last_tick <= {&same_bits[TICK_BITS-1:12], &same_bits[11:8], &same_bits[7:4], &same_bits[3:0]};
        ticked       <= {ticked[0], ticking};
        ends_soon    <= ticked[0] && &is_last_tick;
        ends         <= ends_soon;
        in_ready     <= ends;
    end

    reg          load, step, sending;
    reg  [3:0]   beat;
    wire [127:0] block;
    wire         will_send = ticked[1] && ticking;

    aesflow_counter #(.COUNTED_BYTES(COUNTED_BYTES)) u_counter (
        .clk(clk), .announce(1'b0), .load(load), .value(in_block), .step(step), .count(block));

    always @(posedge clk) begin
        load    <= begins || refresh;
        sending <= will_send;
        step    <= BEATS == 1 ? will_send : beat == LAST_BEAT - 4'd1;
        beat    <= sending ? (beat + 4'd1) & LAST_BEAT : 4'd0;
    end

    // A beat is picked in two steps, the first of which leaves a word or more.
    localparam WORD_BITS  = WIDTH < 32 ? 32 : WIDTH;
    localparam WORD_BEATS = WORD_BITS / WIDTH;

    reg [WORD_BITS-1:0] word;
    reg [1:0]           word_beat;
    reg                 word_valid, word_last;
    wire [3:0]          word_index = beat / WORD_BEATS[3:0];

    always @(posedge clk) begin
        word       <= block[WORD_BITS*word_index +: WORD_BITS];
        word_beat  <= beat[1:0] & (WORD_BEATS[1:0] - 2'd1);
        word_valid <= sending;
        word_last  <= ends && in_last;

        out_data  <= word[WIDTH*word_beat +: WIDTH];
        out_valid <= word_valid;
        out_last  <= word_last;
    end
endmodule
`default_nettype wire
