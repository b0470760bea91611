// cdc_fifo: carries bytes between two unrelated clocks, either of which may stop at any time.
// Latency    2 to 3 out_clk edges from the in_clk edge that writes; no further in_clk edge is needed.
// Handshake  in_ready is high while more than RESERVE places are free. A byte with in_valid is stored
//            if there is any place at all, and dropped otherwise. So RESERVE = 0 gives the usual
//            valid/ready rule, and a source that needs n cycles to stop sets RESERVE = n.
// Reset      None, because a stopped clock could not take one: it is empty after configuration.
//            Pointers upset by a runt clock pulse cost some wrong bytes, and then agree again.
`default_nettype none
module cdc_fifo #(
    parameter ADDR_BITS = 2,
    parameter RESERVE   = 0
) (
    input  wire       in_clk,
    input  wire       in_valid,
    output wire       in_ready,
    input  wire [7:0] in_data,

    input  wire       out_clk,
    output wire       out_valid,
    input  wire       out_ready,
    output wire [7:0] out_data
);
    localparam DEPTH = 1 << ADDR_BITS;
    localparam LIMIT = DEPTH - RESERVE;
    localparam [ADDR_BITS:0] ZERO = {(ADDR_BITS + 1){1'b0}};

    function [ADDR_BITS:0] to_gray(input [ADDR_BITS:0] count);
        to_gray = count ^ (count >> 1);
    endfunction

    function [ADDR_BITS:0] from_gray(input [ADDR_BITS:0] gray);
        integer i;
        for (i = 0; i <= ADDR_BITS; i = i + 1) from_gray[i] = ^(gray >> i);
    endfunction

    reg [7:0] bytes [0:DEPTH-1];

    // Each side counts its bytes, with one bit more than an address to tell full from empty,
    // and shows the other side that count in Gray code, straight from a register.
    reg  [ADDR_BITS:0] in_count, in_gray, out_count, out_gray;
    wire [ADDR_BITS:0] in_taken_gray, out_written_gray;
    initial begin
        in_count  = ZERO;
        in_gray   = ZERO;
        out_count = ZERO;
        out_gray  = ZERO;
    end

    cdc_sync #(.WIDTH(ADDR_BITS + 1)) u_taken   (.clk(in_clk),  .in(out_gray), .out(in_taken_gray));
    cdc_sync #(.WIDTH(ADDR_BITS + 1)) u_written (.clk(out_clk), .in(in_gray),  .out(out_written_gray));

    wire [ADDR_BITS:0] in_level = in_count - from_gray(in_taken_gray);
    wire               in_full  = in_level[ADDR_BITS];
    assign in_ready = in_level < LIMIT[ADDR_BITS:0];

    always @(posedge in_clk) begin
        if (in_valid && !in_full) begin
            bytes[in_count[ADDR_BITS-1:0]] <= in_data;
            in_count <= in_count + 1'b1;
            in_gray  <= to_gray(in_count + 1'b1);
        end
    end

    assign out_valid = out_gray != out_written_gray;
    assign out_data  = bytes[out_count[ADDR_BITS-1:0]];

    always @(posedge out_clk) begin
        if (out_valid && out_ready) begin
            out_count <= out_count + 1'b1;
            out_gray  <= to_gray(out_count + 1'b1);
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // The bytes are numbered on both sides, and the one with the number f_watched is remembered.
    // That number is free, so the claims are about every byte.
    (* anyconst *) reg [ADDR_BITS:0] f_watched;
    reg [7:0]         f_byte;
    reg [ADDR_BITS:0] f_pushed = ZERO, f_popped = ZERO;
    // Each count as it was one and two edges of the other side's clock ago.
    reg [ADDR_BITS:0] f_pushed_1 = ZERO, f_pushed_2 = ZERO, f_popped_1 = ZERO, f_popped_2 = ZERO;
    reg [ADDR_BITS:0] f_grace = ZERO;  // edges for which the source may still write

    wire f_may_push = in_ready || f_grace != 0;
    wire f_push     = in_valid && f_may_push;

    always @(posedge in_clk) begin
        f_pushed   <= f_pushed + f_push;
        f_popped_1 <= f_popped;
        f_popped_2 <= f_popped_1;
        f_grace    <= in_ready ? RESERVE : f_grace - (f_grace != 0);
        if (f_push && f_pushed == f_watched) f_byte <= in_data;
    end

    always @(posedge out_clk) begin
        f_popped   <= f_popped + (out_valid && out_ready);
        f_pushed_1 <= f_pushed;
        f_pushed_2 <= f_pushed_1;
    end

    function [ADDR_BITS:0] f_gray(input [ADDR_BITS:0] count);
        f_gray = count ^ {1'b0, count[ADDR_BITS:1]};
    endfunction

    always @* begin
        if (in_valid && RESERVE != 0) rule_stops_in_time: assert (f_may_push);

        claim_offers: assert (out_valid == (f_popped != f_pushed_2));
        if (out_valid && f_popped == f_watched) claim_unchanged: assert (out_data == f_byte);
        claim_opens: assert (in_ready == (f_ahead(f_pushed, f_popped_2) < LIMIT));
        // So a synchroniser that settles late only shows the count before.
        claim_one_bit_changes: assert (in_gray == f_gray(f_pushed) && out_gray == f_gray(f_popped));

        cover (out_valid && f_popped == f_watched && f_watched == 2);
    end

    // For the induction: the counts lie in order, no more than the depth apart.
    function [ADDR_BITS:0] f_ahead(input [ADDR_BITS:0] count, input [ADDR_BITS:0] oldest);
        f_ahead = count - oldest;
    endfunction

    wire [ADDR_BITS:0] \u_taken.f_settling , \u_written.f_settling ;

    always @* begin
        assert (in_count == f_pushed && out_count == f_popped);
        assert (u_written.f_settling == f_gray(f_pushed_1) && out_written_gray == f_gray(f_pushed_2));
        assert (u_taken.f_settling == f_gray(f_popped_1) && in_taken_gray == f_gray(f_popped_2));
        assert (f_ahead(f_popped_1, f_popped_2) <= f_ahead(f_popped, f_popped_2));
        assert (f_ahead(f_popped, f_popped_2) <= f_ahead(f_pushed_2, f_popped_2));
        assert (f_ahead(f_pushed_2, f_popped_2) <= f_ahead(f_pushed_1, f_popped_2));
        assert (f_ahead(f_pushed_1, f_popped_2) <= f_ahead(f_pushed, f_popped_2));
        assert (f_ahead(f_pushed, f_popped_2) + f_grace <= DEPTH);
        if (f_ahead(f_watched, f_popped) < f_ahead(f_pushed, f_popped))
            assert (bytes[f_watched[ADDR_BITS-1:0]] == f_byte);
    end
`endif
`endif
endmodule
`default_nettype wire
