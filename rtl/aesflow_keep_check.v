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
    generate
        if (PACKETS) begin : g_packets
            reg  was_valid, was_first, ends_early, has_gap;
            reg  holed_before, holed;
            wire earlier = holed && !was_first;
            always @(posedge clk) begin
                was_valid  <= valid;
                was_first  <= first;
                ends_early <= !last && !(&keep);
                has_gap    <= |(~keep & (keep >> 1));
                if (was_valid) begin
                    holed_before <= earlier;
                    holed        <= earlier || ends_early || has_gap;
                end
            end
            assign spoiled = 1'b0;
            assign cut     = holed_before;
            assign faulty  = holed;
        end else begin : g_states
            reg lacks;  // a beat of this state was not whole
            always @(posedge clk) if (valid) lacks <= pad || !(&keep) || (lacks && !first);
            assign spoiled = lacks;
            assign cut     = 1'b0;
            assign faulty  = 1'b0;
        end
    endgenerate
endmodule
`default_nettype wire
