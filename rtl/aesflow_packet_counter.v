// aesflow_packet_counter: takes an IV for each packet, and gives each beat its part of a counter block.
// IVs      It holds one ahead. may_start says that there will be one in the next cycle, and a packet's
//          first beat uses it up.
// Counts   On the first beat of a later state, this says that the state has the next block.
// Latency  `out` follows beat_valid by 2 + RELAY_CYCLES cycles. The relay lets the IV and the counter,
//          which are wide, lie far from the handshakes.
// Closed   Drops the IV, takes none, and overwrites the counter, as late as the relay is.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_packet_counter #(
    parameter       WIDTH         = 128,
    parameter       RELAY_CYCLES  = 0,
    parameter [0:0] STARTS_LOW    = 1'b0,  // these two are aesflow_counter's
    parameter       COUNTED_BYTES = 16
) (
    input  wire             clk,
    input  wire             closed,
    input  wire             iv_valid,
    output wire             iv_ready,
    input  wire [127:0]     iv,
    output wire             may_start,
    input  wire             beat_valid,
    input  wire             starts,  // the beat is a packet's first
    input  wire [3:0]       beat_index,
    input  wire             counts,
    output wire [WIDTH-1:0] out
);
    localparam BEATS = 128 / WIDTH;

    reg          load, step, has_iv;
    reg  [127:0] next_iv;  // still there in the cycle of `load`, though it is used up by then
    wire [127:0] count;

    assign iv_ready  = !has_iv && !closed;
    assign may_start = has_iv ? !starts : iv_valid;

    wire will_have_iv = may_start && !closed;
    wire will_load    = starts || closed;
    wire will_step    = beat_valid && beat_index == 4'd0 && counts;

    wire         far_will_have_iv, far_will_load, far_will_step;
    wire [127:0] far_iv;

    generate
        if (RELAY_CYCLES == 0) begin : g_near
            assign {far_will_have_iv, far_will_load, far_will_step, far_iv} = {will_have_iv, will_load, will_step, iv};
        end else begin : g_far
            aesflow_relay #(.WIDTH(3), .CYCLES(RELAY_CYCLES)) u_relay (
                .clk(clk), .in({will_have_iv, will_load, will_step}),
                .out({far_will_have_iv, far_will_load, far_will_step}));
            // A relay would hide from synthesis which bits of the IV are constant.
            aesflow_state_delay #(.WIDTH(128), .CYCLES(RELAY_CYCLES)) u_iv (
                .clk(clk), .rst(1'b0), .phase(4'd0), .in(iv), .out(far_iv));
        end
    endgenerate

    always @(posedge clk) begin
        has_iv <= will_have_iv;
        load   <= far_will_load;
        step   <= far_will_step;
    end

    // Each word has its own relayed has_iv. A placer would pull a single one towards inputs that lie far off.
    genvar n;
    generate
        for (n = 0; n < 128; n = n + 32) begin : g_word
            wire holds;
            aesflow_relay u_holds (.clk(clk), .in(far_will_have_iv), .out(holds));
            always @(posedge clk) if (!holds) next_iv[n +: 32] <= far_iv[n +: 32];
        end
    endgenerate

    // At the narrow widths a state lasts long enough for the carries to settle unannounced.
    aesflow_counter #(.ANNOUNCED(BEATS == 1), .STARTS_LOW(STARTS_LOW), .COUNTED_BYTES(COUNTED_BYTES)) u_counter (
        .clk(clk), .announce(far_will_load), .load(load), .value(next_iv), .step(step), .count(count));

    generate
        if (BEATS == 1) begin : g_whole
            assign out = count;
        end else begin : g_narrow
            localparam BEAT_BITS = $clog2(BEATS);
            wire [BEAT_BITS-1:0] late_index;
            aesflow_state_delay #(.WIDTH(BEAT_BITS), .CYCLES(2 + RELAY_CYCLES)) u_index (
                .clk(clk), .rst(1'b0), .phase(4'd0), .in(beat_index[BEAT_BITS-1:0]), .out(late_index));
            assign out = count[WIDTH*late_index +: WIDTH];
        end
    endgenerate

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    function f_is_low(input [127:0] block);
        f_is_low = block[127:120] < 8'hf0 && block[119:0] >> 8 * (16 - COUNTED_BYTES) == 0;
    endfunction

    // The incrementing function of SP 800-38A appendix B.1, on a block with byte 0 in [7:0].
    function [127:0] f_incremented(input [127:0] block);
        reg [8*COUNTED_BYTES-1:0] number;
        integer                   n;
        begin
            for (n = 0; n < COUNTED_BYTES; n = n + 1) number[8*n +: 8] = block[8*(15-n) +: 8];
            number = number + 1;
            f_incremented = block;
            for (n = 0; n < COUNTED_BYTES; n = n + 1) f_incremented[8*(15-n) +: 8] = number[8*n +: 8];
        end
    endfunction

    reg         f_was_closed = 1'b0;  // ever
    reg         f_holds, f_promised;
    reg [127:0] f_iv;
    reg [3:0]   f_index;              // of the next beat
    wire        f_takes = iv_valid && iv_ready;

    // The latest beat, and the one before. It is `known` if a packet has started since `closed`.
    reg [1:0]   f_valid, f_known;
    reg [3:0]   f_place, f_late_place;
    reg [127:0] f_block, f_late_block;

    always @(posedge clk) begin
        if (f_takes) f_iv <= iv;
        f_holds    <= f_takes || (f_holds && !starts);
        f_promised <= may_start;
        if (beat_valid) f_index <= (f_index + 1) % BEATS;

        if (beat_valid && f_index == 0) f_block <= starts ? f_iv : counts ? f_incremented(f_block) : f_block;
        f_valid      <= {f_valid[0], beat_valid};
        f_known      <= {f_known[0], f_known[0] || starts};
        f_place      <= f_index;
        f_late_place <= f_place;
        f_late_block <= f_block;

        if (closed) begin
            f_was_closed <= 1'b1;
            {f_holds, f_promised, f_index, f_valid, f_known} <= 0;
        end
    end

    wire f_running = f_was_closed && !closed;
    wire \u_counter.f_low_full ;

    always @* if (f_running) begin
        if (starts) rule_has_iv: assert (f_promised && beat_valid && beat_index == 0);
        if (beat_valid) rule_in_order: assert (beat_index == f_index);
        if (STARTS_LOW) rule_starts_low: assert (f_is_low(iv));

        claim_takes_one: assert (iv_ready == !f_holds && f_promised == f_holds);

        assert (f_index < BEATS && f_known != 2'b10);
        if (f_holds && STARTS_LOW) assert (f_is_low(f_iv));
    end

    // The same history, as late as the relay is.
    localparam F_BITS = 4 + 4 + 128 + 128;
    reg  [F_BITS*RELAY_CYCLES:0]       f_stages = 0;
    wire [F_BITS*(RELAY_CYCLES+1)-1:0] f_line =
        {f_stages, f_running, f_holds, f_valid[1], f_known[1], f_late_place, f_iv, f_late_block};
    always @(posedge clk) f_stages <= f_line;

    wire         f_far_running, f_far_holds, f_far_valid, f_far_known;
    wire [3:0]   f_far_place;
    wire [127:0] f_far_iv, f_far_block;
    assign {f_far_running, f_far_holds, f_far_valid, f_far_known, f_far_place, f_far_iv, f_far_block} =
        f_line[F_BITS*RELAY_CYCLES +: F_BITS];

    always @* if (f_far_running) begin
        if (f_far_valid && f_far_known) claim_block: assert (out == f_far_block[WIDTH*f_far_place +: WIDTH]);
        cover (f_far_valid && f_far_known && f_far_block != f_far_iv && f_far_block == f_incremented(f_far_iv));

        if (f_far_holds) assert (next_iv == f_far_iv);
        if (f_far_known) assert (count == f_far_block);
        if (f_far_known && STARTS_LOW) assert (u_counter.f_low_full == &count[127:120]);
    end
`endif
`endif
endmodule
`default_nettype wire
