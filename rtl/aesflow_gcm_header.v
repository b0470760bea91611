// aesflow_gcm_header: follows a packet's header, state by state, as if the packet were long enough.
// Timing  `steps` marks each state's first beat, and with `first` takes aad_bytes. From the next cycle
//         the outputs are those of that state.
// Output  A state is all_header, or is the one `across` the end of it, or neither. That one begins
//         with `remainder` bytes of header, which may be none.
// Reset   Ends the header.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_header (
    input  wire        clk,
    input  wire        rst,
    input  wire        steps,
    input  wire        first,
    input  wire [15:0] aad_bytes,
    output reg         all_header,
    output reg         across,
    output reg  [3:0]  remainder
);
    reg  [11:0] states_left;  // while all_header: the whole states of header, this one among them
    wire        has_whole_state = aad_bytes[15:4] != 12'd0;
    wire        is_last_whole   = states_left == 12'd1;

    // `first` comes late, so it only chooses.
    always @(posedge clk) begin
        if (steps) begin
            if (first) remainder <= aad_bytes[3:0];
            states_left <= first ? aad_bytes[15:4] : states_left - 12'd1;
            all_header  <= first ? has_whole_state : all_header && !is_last_whole;
            across      <= first ? !has_whole_state : all_header && is_last_whole;
        end

        if (rst) begin
            remainder   <= 4'd0;
            states_left <= 12'd0;
            all_header  <= 1'b0;
            across      <= 1'b0;
        end
    end
endmodule
`default_nettype wire
