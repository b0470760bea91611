// aesflow_wiper: turns rst and wipe into what the rest of a core obeys, a cycle later.
// A wipe is a reset, a time of `wiping`, and another reset. While wiping, the core clears wipe_slot,
// says so with `cleared`, and pushes zeros through its data path.
// Closed   High during all of that, and during any reset: the ports must move nothing.
// Reset    Starts a wipe again if one is under way, so that none is left half done. Where registers
//          have no initial value, the core may therefore wipe itself once at power-up.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_wiper #(
    parameter KEY_SLOTS = 1
) (
    input  wire       clk,
    input  wire       rst,
    input  wire       wipe,
    input  wire       cleared,
    output reg        reset,
    output reg        wiping,
    output reg        closed,
    output wire [3:0] wipe_slot
);
    // After the last slot is cleared, zeros must still pass through the rounds and then overwrite the
    // whole queue. Two more clearings take longer than that, so they serve as the timer.
    localparam SPARE_CLEARINGS = 2;
    localparam LAST_CLEARING   = KEY_SLOTS + SPARE_CLEARINGS - 1;

    reg [4:0] clearing;
    reg       last;  // never high with `reset`, so `finishes` need not read that far-off register
    wire      finishes   = cleared && last;
    wire      will_reset = rst || wipe || finishes;

    assign wipe_slot = clearing[3:0];

    initial wiping = 1'b0;

    always @(posedge clk) begin
        reset  <= will_reset;
        closed <= rst || wipe || wiping;
        if (finishes) wiping <= 1'b0;
        if (wipe) wiping <= 1'b1;

        if (wiping && cleared) clearing <= clearing + 5'd1;
        last <= clearing == LAST_CLEARING[4:0] && !will_reset;
        if (reset) begin
            clearing <= 5'd0;
            last     <= 1'b0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    reg f_was_asked, f_was_wiping;
    always @(posedge clk) begin
        f_was_asked  <= rst || wipe;
        f_was_wiping <= wiping;
    end

    // A run may start in the cycle after rst or wipe, which leave `last` low whatever the state was.
    always @* if ($initstate && reset) starts_after_reset: assume (!last);

    always @* if (!$initstate) begin
        if (reset) assert (!last);
        claim_closed: assert (closed == (reset || wiping));
        claim_resets: assert (reset == (f_was_asked || f_was_wiping && !wiping));
        if (!closed) assert (clearing == 0 && !last);
    end
`endif
`endif
endmodule
`default_nettype wire
