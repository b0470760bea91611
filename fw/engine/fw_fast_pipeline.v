// fw_fast_pipeline: aesflow_pipeline on a clock of its own, with what a benchmark needs beside it.
//
//     clk       in_*                                       out_*       report_*
//     - - - - - -|- - - - - - - - - - - - - - - - - - - - - -^- - - - - - -^- - - -
//     fast_clk   '--> fw_burst --> aesflow_pipeline --+------'             |
//                                                     '--> fw_bench -------'
//
// Clocks     Every port is on clk, and fast_clk is at least as fast. Only handshakes and the slow
//            levels rst, `bench` and report_clear are synchronised. All else is read while it rests.
// Keys       rk_* hold until the next rk_write, which must wait for rk_ready. Write them between runs,
//            while in_block rests.
// Blocks     Whole blocks go in, and beats come out. Each takes some 6 cycles to cross.
// Benchmark  With `bench`, a block is followed by `last` more from a counter, at a beat a fast cycle.
//            One beat with out_last comes out, and the report is then ready.
// Levels     `bench` and report_clear need 4 cycles at each level, also before a run.
// Reset      Synchronous; hold it for 8 cycles.
// Mapping    Yosys lets every path of a module grow as deep as its deepest, so this one and two of its
//            parts are mapped on their own.
`default_nettype none
(* keep_hierarchy *)
module fw_fast_pipeline #(
    parameter              WIDTH        = 128,
    parameter              ROUNDS       = 10,
    parameter [ROUNDS-1:0] TABLE_ROUNDS = {ROUNDS{1'b0}},
    parameter [0:0]        INVERSE      = 1'b0
) (
    input  wire             clk,
    input  wire             fast_clk,
    input  wire             rst,
    input  wire             rk_write,
    input  wire [7:0]       rk_addr,
    input  wire [7:0]       rk_data,
    output wire             rk_ready,
    input  wire             in_valid,
    output wire             in_ready,
    input  wire [127:0]     in_block,
    input  wire             in_last,
    input  wire             bench,
    input  wire [15:0]      last,
    output wire             out_valid,
    input  wire             out_ready,
    output wire [WIDTH-1:0] out_data,
    output wire             out_last,
    input  wire             report_clear,
    input  wire [3:0]       report_index,
    output wire [7:0]       report_data
);
    localparam BEATS = 128 / WIDTH;
    localparam DIGEST_WIDTH = WIDTH < 32 ? WIDTH : 32;

    // The levels. Each has a register after its synchroniser, to bear the load.
    wire [2:0] levels;
    reg        fast_rst, fast_bench, fast_clear;
    cdc_sync #(.WIDTH(3)) u_levels (.clk(fast_clk), .in({rst, bench, report_clear}), .out(levels));
    always @(posedge fast_clk) {fast_rst, fast_bench, fast_clear} <= levels;

    // The round keys.
    reg       rk_crossing, fast_rk_write;
    reg [7:0] fast_rk_addr, fast_rk_data;
    wire      rk_crossed, fast_rk_valid;

    assign rk_ready = !rk_write && (!rk_crossing || rk_crossed);
    always @(posedge clk) rk_crossing <= !rst && !rk_ready;

    cdc_handshake u_keys (
        .in_clk(clk), .in_rst(rst), .in_valid(rk_write), .in_ready(rk_crossed),
        .out_clk(fast_clk), .out_rst(fast_rst), .out_valid(fast_rk_valid), .out_ready(1'b1));

    always @(posedge fast_clk) begin
        fast_rk_write <= fast_rk_valid && !fast_rst;
        if (fast_rk_valid) {fast_rk_addr, fast_rk_data} <= {rk_addr, rk_data};
    end

    // The blocks.
    wire             fast_block_valid, fast_block_ready, fast_room, fast_in_valid, fast_in_last;
    wire [WIDTH-1:0] fast_in_data;

    cdc_handshake u_blocks (
        .in_clk(clk), .in_rst(rst), .in_valid(in_valid), .in_ready(in_ready),
        .out_clk(fast_clk), .out_rst(fast_rst), .out_valid(fast_block_valid), .out_ready(fast_block_ready));

    (* keep_hierarchy *)
    fw_burst #(.WIDTH(WIDTH)) u_burst (
        .clk(fast_clk), .rst(fast_rst),
        .in_valid(fast_block_valid), .in_ready(fast_block_ready),
        .in_block(in_block), .in_last(in_last), .in_more(bench ? last : 16'd0),
        .refresh(fast_rk_valid), .room(fast_room),
        .out_valid(fast_in_valid), .out_data(fast_in_data), .out_last(fast_in_last));

    wire             fast_done_valid, fast_done_last, fast_out_valid, fast_out_last;
    wire [WIDTH-1:0] fast_done_data;
    reg              fast_out_ready;
    wire             unused_idle, unused_fenced;  // between runs it is idle

    aesflow_pipeline #(
        .WIDTH(WIDTH), .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(INVERSE), .RESERVE(BEATS - 1)
    ) u_pipeline (
        .clk(fast_clk), .rst(fast_rst),
        .rk_write(fast_rk_write), .rk_slot(4'd0), .rk_addr(fast_rk_addr), .rk_data(fast_rk_data),
        .agile_key(128'd0), .accept(fast_in_valid), .room(fast_room),
        .in_valid(fast_in_valid), .in_slot(4'd0), .in_data(fast_in_data), .in_side(fast_in_last),
        .done_valid(fast_done_valid), .done_data(fast_done_data), .done_side(fast_done_last),
        .result_valid(fast_done_valid), .result({fast_done_last, fast_done_data}),
        .out_valid(fast_out_valid), .out_ready(fast_out_ready), .out_result({fast_out_last, out_data}),
        .idle(unused_idle), .fence(1'b1), .fenced(unused_fenced));

    // The benchmark, a cycle behind the pipeline.
    reg                    fast_running, fast_take, fast_takes_last, fast_finished;
    reg [DIGEST_WIDTH-1:0] fast_folded;

    function [DIGEST_WIDTH-1:0] fold(input [WIDTH-1:0] beat);
        integer at;
        begin
            fold = {DIGEST_WIDTH{1'b0}};
            for (at = 0; at < WIDTH; at = at + DIGEST_WIDTH) fold = fold ^ beat[at +: DIGEST_WIDTH];
        end
    endfunction

    (* keep_hierarchy *)
    fw_bench #(.WIDTH(DIGEST_WIDTH)) u_bench (
        .clk(fast_clk), .clear(fast_clear), .running(fast_running), .take(fast_take),
        .data(fast_folded), .index(report_index), .report_data(report_data));

    // The results. A beat rests at the head of the pipeline's queue until it has been read from there.
    wire fast_offer = fast_bench ? fast_finished : fast_out_valid && !fast_out_ready;
    wire fast_crossed;

    assign out_last = bench || fast_out_last;

    cdc_handshake u_results (
        .in_clk(fast_clk), .in_rst(fast_rst), .in_valid(fast_offer), .in_ready(fast_crossed),
        .out_clk(clk), .out_rst(rst), .out_valid(out_valid), .out_ready(out_ready));

    always @(posedge fast_clk) begin
        fast_out_ready  <= fast_bench || fast_crossed;
        fast_folded     <= fold(out_data);
        fast_take       <= fast_bench && fast_out_valid;
        fast_takes_last <= fast_bench && fast_out_valid && fast_out_last;
        fast_finished   <= fast_takes_last;
        fast_running    <= !fast_rst && fast_bench && (fast_in_valid || fast_running) && !fast_takes_last;
    end
endmodule
`default_nettype wire
