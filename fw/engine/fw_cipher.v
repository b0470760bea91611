// fw_cipher: aesflow_pipeline behind byte-wide ports, with a counter before it and a digest after it.
// Key        rk_* are the pipeline's; write them only while rk_ready.
// Direction  INVERSE=1 adds an inverse pipeline. `inverse` picks it, and holds for a whole run.
// FAST       Each pipeline is then an fw_fast_pipeline on fast_clk, whose rules hold too.
// A run      is either loaded states, ended by load_last, or counter blocks begun by `start`: see
//            fw_feeder. `working` is high from the next cycle until its last result has gone. Begin
//            the next run only after that.
// Results    A valid/ready stream of bytes, at up to one a clock. While `bench` is high, which it
//            must then be for the whole run, they go to the report of fw_bench instead, a beat a clock.
// Reset      Synchronous; drops the run but leaves the round keys.
`default_nettype none
module fw_cipher #(
    parameter              WIDTH        = 128,
    parameter              ROUNDS       = 10,
    parameter [ROUNDS-1:0] TABLE_ROUNDS = {ROUNDS{1'b0}},
    parameter              INVERSE      = 0,
    parameter [0:0]        FAST         = 1'b0
) (
    input  wire        clk,
    input  wire        fast_clk,
    input  wire        rst,
    input  wire        rk_write,
    input  wire [ 7:0] rk_addr,
    input  wire [ 7:0] rk_data,
    output wire        rk_ready,
    input  wire        load,
    output wire        load_ready,
    input  wire [ 7:0] load_data,
    input  wire        load_is_state,
    input  wire        load_last,
    input  wire        start,
    input  wire [15:0] last,
    input  wire        bench,
    input  wire        inverse,
    output reg         working,
    output wire        result_valid,
    input  wire        result_ready,
    output wire [ 7:0] result_data,
    input  wire        report_clear,
    input  wire [ 3:0] report_index,
    output wire [ 7:0] report_data
);
    localparam FED_WIDTH = FAST ? 128 : WIDTH;
    localparam BEAT_BYTES = WIDTH / 8;
    localparam [3:0] LAST_BYTE = BEAT_BYTES[3:0] - 4'd1;

    wire in_valid, in_ready, in_last, out_valid, out_last;
    wire [FED_WIDTH-1:0] in_data;
    wire [WIDTH-1:0] out_data;

    // The pipeline holds a beat still while its bytes are picked, which saves a copy of it.
    reg  [3:0] bytes_taken;
    wire [3:0] out_byte = bytes_taken & LAST_BYTE;
    wire ends_beat = out_byte == LAST_BYTE;
    wire out_ready = bench || result_ready && ends_beat;

    assign result_valid = out_valid && !bench;
    assign result_data = out_data[8*out_byte+:8];

    wire run_begins = start || load && load_is_state;
    wire run_ends = out_valid && out_ready && out_last;

    always @(posedge clk) begin
        if (result_valid && result_ready) bytes_taken <= bytes_taken + 4'd1;
        if (run_begins) working <= 1'b1;
        if (run_ends) working <= 1'b0;
        if (rst) begin
            bytes_taken <= 4'd0;
            working <= 1'b0;
        end
    end

    // A fast pipeline takes whole blocks, and counts a benchmark's by itself.
    fw_feeder #(.WIDTH(FED_WIDTH)) u_feeder (
        .clk(clk), .rst(rst),
        .load(load), .load_ready(load_ready), .load_data(load_data),
        .load_is_state(load_is_state), .load_last(load_last),
        .start(start), .last(FAST && bench ? 16'd0 : last),
        .out_valid(in_valid), .out_ready(in_ready), .out_data(in_data), .out_last(in_last)
    );

    // Pipeline 0 is the forward one, and 1 the inverse. Both hear every round key.
    wire [INVERSE:0] rooms, valids, idles;
    wire [WIDTH:0]   results [0:INVERSE];

    assign in_ready = rooms[inverse];
    assign out_valid = valids[inverse];
    assign {out_last, out_data} = results[inverse];
    assign rk_ready = &idles;

    genvar d;
    generate
        if (FAST) begin : g_fast
            wire [7:0] reports [0:INVERSE];
            assign report_data = reports[inverse];

            for (d = 0; d <= INVERSE; d = d + 1) begin : g_direction
                localparam [0:0] DIRECTION = d;
                fw_fast_pipeline #(
                    .WIDTH(WIDTH), .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(DIRECTION)
                ) u_pipeline (
                    .clk(clk), .fast_clk(fast_clk), .rst(rst),
                    .rk_write(rk_write), .rk_addr(rk_addr), .rk_data(rk_data), .rk_ready(idles[d]),
                    .in_valid(in_valid && DIRECTION == inverse), .in_ready(rooms[d]),
                    .in_block(in_data), .in_last(in_last), .bench(bench), .last(last),
                    .out_valid(valids[d]), .out_ready(out_ready),
                    .out_data(results[d][WIDTH-1:0]), .out_last(results[d][WIDTH]),
                    .report_clear(report_clear), .report_index(report_index), .report_data(reports[d])
                );
            end
        end else begin : g_one_clock
            wire unused_fast_clk = fast_clk;

            for (d = 0; d <= INVERSE; d = d + 1) begin : g_direction
                localparam [0:0] DIRECTION = d;
                wire accept = in_valid && in_ready && inverse == DIRECTION;
                wire done_valid, done_last;
                wire [WIDTH-1:0] done_data;
                wire unused_fenced;  // with one key, idle says enough

                aesflow_pipeline #(
                    .WIDTH(WIDTH), .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(DIRECTION)
                ) u_pipeline (
                    .clk(clk), .rst(rst),
                    .rk_write(rk_write), .rk_slot(4'd0), .rk_addr(rk_addr), .rk_data(rk_data),
                    .agile_key(128'd0), .accept(accept), .room(rooms[d]),
                    .in_valid(accept), .in_slot(4'd0), .in_data(in_data), .in_side(in_last),
                    .done_valid(done_valid), .done_data(done_data), .done_side(done_last),
                    .result_valid(done_valid), .result({done_last, done_data}),
                    .out_valid(valids[d]), .out_ready(out_ready), .out_result(results[d]),
                    .idle(idles[d]), .fence(1'b1), .fenced(unused_fenced)
                );
            end

            fw_bench #(.WIDTH(WIDTH)) u_bench (
                .clk(clk), .clear(report_clear), .running(bench && working), .take(bench && out_valid),
                .data(out_data), .index(report_index), .report_data(report_data)
            );
        end
    endgenerate

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    reg f_last_inside;  // the run's last beat is in the pipeline
    reg f_loading;      // a run of loaded states has begun, and its last byte has not come
    reg f_was_inverse;
    always @(posedge clk) begin
        f_was_inverse <= inverse;
        f_last_inside <= !rst && (in_valid && in_ready && in_last || f_last_inside && !run_ends);
        if (load && load_is_state) f_loading <= !load_last;
        if (rst) f_loading <= 1'b0;
    end

    // For the parent's claims: what reaches the pipeline.
    wire        f_enciphers = in_valid || f_last_inside;
    wire        f_deciphers = inverse;
    wire [16:0] f_key_write = {rk_write, rk_addr, rk_data};

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        if (load) rule_loads_when_ready: assert (load_ready);
        if (load && working) rule_only_adds_states: assert (f_loading && load_is_state);
        if (start) rule_starts_alone: assert (!working && !load);
        if (working) rule_keeps_direction: assert (inverse == f_was_inverse && inverse <= INVERSE);

        if (f_enciphers) claim_working: assert (working);
        claim_forward: assert (g_one_clock.g_direction[0].accept == (in_valid && rooms[0] && !inverse));
        if (INVERSE) claim_inverse:
            assert (g_one_clock.g_direction[INVERSE].accept == (in_valid && rooms[INVERSE] && inverse));

        // The core's own proofs show this. The proof `board_key` assumes it.
        if (out_valid && out_last) given_last_went_in: assert (f_last_inside);
    end

    // For the induction: only a run has a stage, and only one at a time.
    wire \u_feeder.f_counting ;
    wire f_offers_last = in_valid && in_last;
    wire [2:0] f_stages = f_loading + u_feeder.f_counting + f_offers_last + f_last_inside;

    always @* if (!$initstate) begin
        assert (f_stages <= working);
        if (f_last_inside) assert (!in_valid);
    end
`endif
`endif
endmodule
`default_nettype wire
