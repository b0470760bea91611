// aesflow_key_step: makes round key ROUND from the one before (FIPS 197 section 5.2).
// Latency  That of a 128-bit round, SUB_BYTES_CYCLES + 1; a key a cycle.
// Reset    May scramble the keys on their way.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
(* keep_hierarchy *)
module aesflow_key_step #(
    parameter [3:0] ROUND            = 4'd1,
    parameter [0:0] TABLE            = 1'b0,
    parameter       SUB_BYTES_CYCLES = 4
) (
    input  wire         clk,
    // verilator lint_off UNUSED
    input  wire         rst,  // unless TABLE
    // verilator lint_on UNUSED
    input  wire [127:0] in,
    output reg  [127:0] out
);
    localparam [87:0] RCON = 88'h36_1b_80_40_20_10_08_04_02_01_00;  // that of round n in byte n

    wire [31:0]  rotated = {in[103:96], in[127:104]};  // RotWord of the last word
    wire [31:0]  substituted;

    // The last new word is a sum of five. With two of them added before the wait, each bit is one LUT.
    wire [127:0] waiting = {in[127:96] ^ in[95:64], in[95:0]};
    wire [127:0] old;

    aesflow_sub_bytes #(.WIDTH(32), .TABLE(TABLE)) u_sub_word (
        .clk(clk), .in(rotated), .out(substituted));

    // The longer wait is in LUT RAM. So many registers would push the rounds apart, which costs an ECP5
    // a tenth of its clock.
    genvar n;
    generate
        if (TABLE) begin : g_registers
            aesflow_state_delay #(.WIDTH(128), .CYCLES(SUB_BYTES_CYCLES)) u_wait (
                .clk(clk), .rst(1'b0), .phase(4'd0), .in(waiting), .out(old));
        end else begin : g_rings
            for (n = 0; n < 4; n = n + 1) begin : g_word
                aesflow_ring_delay #(.WIDTH(32), .CYCLES(SUB_BYTES_CYCLES)) u_wait (
                    .clk(clk), .rst(rst), .in(waiting[32*n +: 32]), .out(old[32*n +: 32]));
            end
        end
    endgenerate

    wire [31:0] word0 = old[31:0]   ^ substituted ^ {24'd0, RCON[8*ROUND +: 8]};
    wire [31:0] word1 = old[63:32]  ^ word0;
    wire [31:0] word2 = old[95:64]  ^ word1;
    wire [31:0] word3 = old[127:96] ^ word1;
    always @(posedge clk) out <= {word3, word2, word1, word0};

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // What the S-boxes show, passed on for the proof of the rounds.
    wire [68:0] \u_sub_word.f_lookup ;
    wire [68:0] f_lookup = u_sub_word.f_lookup;
`endif
`endif
endmodule
`default_nettype wire
