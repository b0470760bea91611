// aesflow_counter: the 128-bit counter of SP 800-38A appendix B.1. It is big-endian, so byte 15,
// in [127:120], is the least significant. Only the last COUNTED_BYTES (4, 8, 12 or 16) count, and they
// wrap from all ones to zero.
// Timing   `count` shows a load or a step in the next cycle; load wins. No step may come in the
//          two cycles after a load, unless it is ANNOUNCED: then `announce` is high in the cycle
//          before each load and only then, with the same value, and a step may follow at once. It also
//          may if every value STARTS_LOW: its counted bytes are a number under 0xf0.
// Each byte is a short counter with its own enable. Whether a carry would reach it is worked out
// ahead, in two cycles: only the lowest byte changes more often than once in 256 steps.
// Reset    None.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_counter #(
    parameter [0:0] ANNOUNCED     = 1'b0,
    parameter [0:0] STARTS_LOW    = 1'b0,
    parameter       COUNTED_BYTES = 16
) (
    input  wire         clk,
    input  wire         announce,
    input  wire         load,
    input  wire [127:0] value,
    input  wire         step,
    output wire [127:0] count
);
    reg  [7:0]  low;
    reg         low_full;
    // verilator lint_off UNUSED
    wire [15:0] full;  // bit n: byte n is all ones, which matters to no one for the highest
    // verilator lint_on UNUSED

    assign count[127:120] = low;
    assign full[15]       = 1'b1;  // the lowest byte has low_full instead
    always @(posedge clk) begin
        if (load || step) low <= load ? value[127:120] : low + 8'd1;
        // A count that starts low may lie far from `step`. With one enable for both registers, that has
        // so few loads that the placer keeps it near.
        if (STARTS_LOW) begin
            if (load || step) low_full <= !load && low == 8'hfe;
        end else begin
            low_full <= ANNOUNCED && load ? &value[127:120] : low == (step ? 8'hfe : 8'hff);
        end
    end

    localparam FIXED_BYTES = 16 - COUNTED_BYTES;

    genvar n;
    generate
        for (n = 0; n < FIXED_BYTES; n = n + 4) begin : g_fixed
            // If ANNOUNCED, each word has its own copy of `load`. The copies keep their source near.
            wire       loads;
            reg [31:0] word;

            aesflow_relay #(.CYCLES(ANNOUNCED ? 1 : 0)) u_load (
                .clk(clk), .in(ANNOUNCED ? announce : load), .out(loads));

            always @(posedge clk) if (loads) word <= value[8*n +: 32];
            assign count[8*n +: 32] = word;
            assign full[n +: 4]     = 4'd0;
        end

        for (n = FIXED_BYTES; n < 15; n = n + 1) begin : g_byte
            aesflow_counter_byte #(
                .MIDDLE(14 - n), .ANNOUNCED(ANNOUNCED && !STARTS_LOW), .CLEARED(STARTS_LOW)
            ) u_byte (
                .clk(clk), .announce(announce), .load(load), .value(value[8*n +: 8]),
                .step(step), .low_full(low_full), .middle_full(full[15:n+1]),
                .count(count[8*n +: 8]), .full(full[n]));
        end
    endgenerate

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    wire f_low_full = low_full;
`endif
`endif
endmodule
`default_nettype wire
