// aesflow_gcm_pacer: adds empty states to what aesflow_admit lets in, so that every block of GCM has
// a state time, and nothing downstream need ever stall.
//
// After a packet  One for the tag, unless the packet brought its own or is an empty state already.
//                 One more if it `spills`: padding its header moves its text into another state.
// Between         While `wanted` or `wiping`, a packet of one state, which is its `own`. `granted`
//                 foretells it, and `wanted` must last until then.
// Starting        If the next beat is a packet's first, `clear` says that the next cycle is free for it.
//                 With BEATS 1 that beat must have paused, so in_valid is low, and does not count.
// Output          The beats of both kinds, in the same cycle. `ends` marks a packet's last.
// Reset           Drops what it was adding.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_pacer #(
    parameter BEATS = 1
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       in_valid,
    input  wire [3:0] in_index,
    input  wire       in_final,   // this state is the packet's last
    input  wire       needs_tag,  // these two count on its last beat
    input  wire       spills,
    input  wire       wanted,
    input  wire       wiping,     // no beat comes meanwhile
    output reg        granted,
    output wire       clear,
    output wire       valid,
    output wire [3:0] index,
    output wire       ends,
    output reg        adding,
    output reg        own
);
    localparam LAST_INDEX = BEATS - 1;

    reg [3:0] added;    // beats of the state that is being added
    reg       another;  // and one more is to follow it
    reg       open;     // a packet has begun, and has beats to come

    wire arrived     = in_valid && in_final && in_index == LAST_INDEX[3:0];
    wire added_state = added == LAST_INDEX[3:0];
    wire owes_state  = needs_tag || spills;
    wire still_adds  = another || (adding && !added_state);
    wire goes_on     = (arrived && owes_state) || still_adds;

    assign valid = in_valid || adding;
    assign index = adding ? added : in_index;
    assign ends  = (arrived || adding) && !goes_on;
    assign clear = !wanted && !still_adds && !(BEATS != 1 && in_valid && owes_state);

    always @(posedge clk) begin
        if (in_valid) open <= !arrived;
        if (adding) added <= (added + 4'd1) & LAST_INDEX[3:0];
        granted <= (wanted || wiping) && !granted && !valid && !open;
        adding  <= goes_on || granted;
        another <= arrived ? needs_tag && spills : another && !added_state;
        own     <= granted || (own && still_adds);

        if (rst) begin
            open    <= 1'b0;
            added   <= 4'd0;
            granted <= 1'b0;
            adding  <= 1'b0;
            another <= 1'b0;
            own     <= 1'b0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOF_credits
    // For the parent: the beats that it has yet to add to a packet that came, and how far it is.
    wire [5:0] f_to_add = adding && !own ? BEATS - added + another * BEATS : 0;
    wire [3:0] f_added  = added;
    wire       f_open   = open;

    always @* if (!$initstate && !rst) begin
        claim_one_at_a_time: assert (!(in_valid && adding));

        assert (added < BEATS && !(own && another));
        if (adding) assert (!open);
        else assert (added == 0 && !another && !own);
    end
`endif
`endif
endmodule
`default_nettype wire
