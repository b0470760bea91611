// aesflow_keep_check: finds the faults of tkeep, in the beats that aesflow_admit gives out.
// States   Without PACKETS, a state is `spoiled` unless all its 16 bytes are kept. That counts on
//          the state's last beat, and shows a cycle after it.
// Packets  With PACKETS, a hole is a byte that is not kept, before one that is or before the last
//          beat. Two cycles after a beat, `cut` says that an earlier beat of its packet had one, and
//          `faulty` that this or an earlier beat had.
// Reset    None: each unit starts afresh.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_keep_check #(
    parameter       BYTES   = 16,
    parameter [0:0] PACKETS = 1'b0
) (
    input  wire             clk,
    input  wire             valid,
    input  wire             first,
    input  wire [BYTES-1:0] keep,
    // verilator lint_off UNUSED
    input  wire             last,  // packets need the one, and states the other
    input  wire             pad,
    // verilator lint_on UNUSED
    output wire             spoiled,
    output wire             cut,
    output wire             faulty
);
    // Faults are gathered in two short steps, the first for each word.
    localparam WORD_BYTES = BYTES < 4 ? BYTES : 4;
    localparam WORDS      = BYTES / WORD_BYTES;

    integer n;

    generate
        if (PACKETS) begin : g_packets
            wire [BYTES-1:0] holes = ~keep & (keep >> 1 | {BYTES{!last}});
            reg  [WORDS-1:0] has_hole;
            reg              was_valid, was_first;
            reg              holed_before, holed;
            wire             earlier = holed && !was_first;
            always @(posedge clk) begin
                was_valid <= valid;
                was_first <= first;
                for (n = 0; n < WORDS; n = n + 1) has_hole[n] <= |holes[WORD_BYTES*n +: WORD_BYTES];
                holed_before <= earlier;
                if (was_valid) holed <= earlier || |has_hole;
            end
            assign spoiled = 1'b0;
            assign cut     = holed_before;
            assign faulty  = holed;
        end else begin : g_states
            reg [WORDS-1:0] lacks;  // in a beat of this state, that word was not whole
            always @(posedge clk) begin
                for (n = 0; n < WORDS; n = n + 1)
                    if (valid) lacks[n] <= pad || !(&keep[WORD_BYTES*n +: WORD_BYTES]) || (lacks[n] && !first);
            end
            assign spoiled = |lacks;
            assign cut     = 1'b0;
            assign faulty  = 1'b0;
        end
    endgenerate
endmodule
`default_nettype wire
