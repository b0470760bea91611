// aesflow_iv_queue: IVs that are written a word at a time, and given out whole.
// Writing  Bit n of `write` stores word n of the next IV, and bit 3 also queues it. Write only with `room`.
// Reading  An IV every other cycle. It holds DEPTH, and one more at `out`.
// Reset    Empties it. Then each cycle of `erase` overwrites one place, and `out`.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_iv_queue #(
    parameter DEPTH = 2
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         erase,
    input  wire [3:0]   write,
    input  wire [31:0]  word,
    output wire         room,
    output reg          out_valid,
    input  wire         out_ready,
    output wire [127:0] out
);
    localparam WORDS = 4;
    localparam BITS  = $clog2(DEPTH);
    localparam [BITS:0] ONE = {{BITS{1'b0}}, 1'b1};
    localparam [BITS:0] LAP = {1'b1, {BITS{1'b0}}};

    reg  [BITS:0] write_at, read_at;
    wire          fetches = read_at != write_at && !out_valid;

    assign room = write_at != (read_at ^ LAP);

    genvar n;
    generate
        for (n = 0; n < WORDS; n = n + 1) begin : g_word
            // Only an erasure reads a place as it is written, and by its end both values are zero.
            (* no_rw_check *) reg [31:0] words [0:DEPTH-1];
            reg [31:0] fetched;
            always @(posedge clk) begin
                if (write[n] || erase) words[write_at[BITS-1:0]] <= erase ? 32'd0 : word;
                if (fetches || erase) fetched <= words[read_at[BITS-1:0]];
            end
            assign out[32*n +: 32] = fetched;
        end
    endgenerate

    always @(posedge clk) begin
        if (write[WORDS-1] || erase) write_at <= write_at + ONE;
        if (fetches || erase) read_at <= read_at + ONE;
        out_valid <= fetches || (out_valid && !out_ready);

        if (rst) begin
            write_at  <= {BITS+1{1'b0}};
            read_at   <= {BITS+1{1'b0}};
            out_valid <= 1'b0;
        end
    end
endmodule
`default_nettype wire
