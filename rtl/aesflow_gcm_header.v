// aesflow_gcm_header: follows a packet's header, state by state, as if the packet were long enough.
// Length  It `takes` aad_bytes ahead of their packet, and keeps the latest.
// Timing  `steps` marks each state's first beat, and `first` that of a packet. From the next cycle the
//         outputs are those of that state. One that is `added` has no bytes, and may come with the next
//         packet's `first`. Only its remainder counts.
// Output  A state is all_header, or is the one `across` the end of it, or neither. That one begins
//         with `remainder` bytes of header, which may be none. `across` counts only without all_header.
// Reset   Ends the header and erases its count, for a wipe. The length that it has taken stays.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_header (
    input  wire        clk,
    input  wire        rst,
    input  wire        takes,
    input  wire [15:0] aad_bytes,
    input  wire        steps,
    input  wire        first,
    input  wire        added,
    output reg         all_header,
    output reg         across,
    output reg  [3:0]  remainder
);
    // A count of states is `few` if it is under 4. With that in a register, no wide comparison is left.
    reg  [11:0] next_states;
    reg  [3:0]  next_remainder;
    reg         next_few;
    reg  [11:0] states_left;  // while all_header: the whole states of header, this one among them
    reg         few;          // a step late, which is soon enough
    wire        has_whole_state = !next_few || next_states[1:0] != 2'd0;
    wire        is_last_whole   = few && !states_left[1];  // it is never 0

    always @(posedge clk) begin
        if (takes) begin
            {next_states, next_remainder} <= aad_bytes;
            next_few                      <= aad_bytes[15:6] == 10'd0;
        end
    end

    // It counts down in nibbles, as one carry chain is too slow. A borrow moves up a nibble at each step.
    // Meanwhile the nibble below is nearly full, so the count is never taken for `few`.
    localparam NIBBLES = 3;

    reg  [NIBBLES-2:0] borrowed;
    wire [NIBBLES-1:0] borrows = {borrowed, 1'b1};
    integer            n;

    // `first` comes late, so it only chooses.
    always @(posedge clk) begin
        if (steps) begin
            for (n = 0; n < NIBBLES; n = n + 1)
                states_left[4*n +: 4] <= first ? next_states[4*n +: 4]
                                               : states_left[4*n +: 4] - {3'd0, borrows[n]};
            for (n = 0; n < NIBBLES - 1; n = n + 1)
                borrowed[n] <= !first && borrows[n] && states_left[4*n +: 4] == 4'd0;

            if (first && !added) remainder <= next_remainder;
            few        <= first ? next_few : states_left[11:2] == 10'd0;
            all_header <= first ? has_whole_state : all_header && !is_last_whole;
            across     <= first || all_header;
        end

        if (rst) begin
            remainder   <= 4'd0;
            states_left <= 12'd0;
            borrowed    <= {NIBBLES-1{1'b0}};
            few         <= 1'b0;
            all_header  <= 1'b0;
            across      <= 1'b0;
        end
    end
endmodule
`default_nettype wire
