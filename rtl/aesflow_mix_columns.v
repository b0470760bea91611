// aesflow_mix_columns: MixColumns and then AddRoundKey, or with INVERSE, AddRoundKey and then
// InvMixColumns. When FINAL it only adds the key.
// Latency  1 cycle at WIDTH 128 and 32, 5 at 8, and one more with INVERSE; a beat a cycle.
// Timing   key is that of the beat that reaches `out` in the next cycle, or with INVERSE, that of
//          the beat at `in`. Modulo the beats of a state, phase - LAG is the number of the
//          beat at `in`.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Mapped on its own, or Yosys lets it grow as deep as the deepest logic around it.
(* keep_hierarchy *)
module aesflow_mix_columns #(
    parameter       WIDTH   = 128,
    parameter [0:0] FINAL   = 1'b0,
    parameter [1:0] LAG     = 2'd0,
    parameter [0:0] INVERSE = 1'b0,
    parameter [0:0] TABLE   = 1'b0  // the round's S-boxes are tables
) (
    input  wire             clk,
    // verilator lint_off UNUSED
    input  wire [1:0]       phase,  // only bytes need gathering into columns
    // verilator lint_on UNUSED
    input  wire [WIDTH-1:0] in,
    input  wire [WIDTH-1:0] key,
    output reg  [WIDTH-1:0] out
);
    localparam BITS = WIDTH < 32 ? 32 : WIDTH;
    // Sharing saves a fifth of the LUTs where all four rows are made. But it slows a simulator by as
    // much, and tables are the form for those.
    localparam [0:0] SHARED = WIDTH >= 32 && !TABLE;

    wire [WIDTH-1:0] first_key = INVERSE ? key : {WIDTH{1'b0}};
    wire [WIDTH-1:0] last_key  = INVERSE ? {WIDTH{1'b0}} : key;
    wire [WIDTH-1:0] beat      = in ^ first_key;

    wire [BITS-1:0] columns, prepared, keys;
    // verilator lint_off UNUSED
    wire [BITS-1:0] mixed;  // at WIDTH 8, each row takes its turn as row 0
    // verilator lint_on UNUSED

    genvar i;
    generate
        if (WIDTH == 8) begin : g_gather
            localparam [1:0] LAST_ROW_BUT_ONE = 2'd2;
            reg [23:0] gathered;
            reg [31:0] rotating;
            reg        whole;  // the last row is at `in`
            always @(posedge clk) begin
                whole    <= phase == LAG + LAST_ROW_BUT_ONE;
                gathered <= {beat, gathered[23:8]};
                rotating <= whole ? {beat, gathered} : {rotating[7:0], rotating[31:8]};
            end
            assign columns = rotating;
            assign keys    = {24'd0, last_key};
        end else begin : g_direct
            assign columns = beat;
            assign keys    = last_key;
        end

        if (INVERSE && FINAL) begin : g_wait
            reg [BITS-1:0] held;
            always @(posedge clk) held <= columns;
            assign prepared = held;
        end else if (INVERSE) begin : g_inverse
            aesflow_premix #(.BITS(BITS)) u_premix (.clk(clk), .in(columns), .out(prepared));
        end else begin : g_forward
            assign prepared = columns;
        end

        if (FINAL) begin : g_final
            assign mixed = prepared ^ keys;
        end else begin : g_mix
            for (i = 0; i < BITS; i = i + 32) begin : g_column
                if (SHARED) begin : g_shared
                    aesflow_mix_shared #(.KEYED(!INVERSE)) u_column (
                        .in(prepared[i +: 32]), .key(keys[i +: 32]), .out(mixed[i +: 32]));
                end else begin : g_plain
                    aesflow_mix_one_column u_column (
                        .in(prepared[i +: 32]), .key(keys[i +: 32]), .out(mixed[i +: 32]));
                end
            end
        end
    endgenerate

    always @(posedge clk) out <= mixed[WIDTH-1:0];
endmodule
`default_nettype wire
