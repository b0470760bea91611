// aesflow_slots: takes keys, one at a time, and writes each to its slot when no unit needs the old.
// Keys     One is taken whenever key_valid is high and `busy` is low. A key for a slot that does not
//          exist changes nothing. While `wiping`, it clears wipe_slot in place of any key.
// Busy     From the next cycle until the key is in place, `busy` is high and busy_slot names the
//          slot. A unit that comes for it in that time must wait.
// Waiting  `in_use` says, a cycle late, that an earlier unit of that slot is still coming in. Once
//          none is, the pipeline's fence tells when the last has left the rounds.
// Complete `written` is high for a cycle as the key's schedule ends. The parent raises `complete`
//          for a cycle then, or later if it has more to make of the key.
// Loaded   Bit n says that slot n has a key. It changes as busy falls, which `finishes` foretells.
// Reset    Empties every slot, but erases nothing.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_slots #(
    parameter       KEY_BITS  = 128,
    parameter       KEY_SLOTS = 1,
    parameter [0:0] TABLE     = 1'b0,
    parameter [0:0] FAR       = 1'b0  // the expander may lie far off, for KEY_BITS registers more
) (
    input  wire                clk,
    input  wire                rst,
    input  wire                key_valid,
    input  wire [KEY_BITS-1:0] key,
    input  wire [3:0]          key_slot,
    input  wire                key_clear,
    input  wire                wiping,
    input  wire [3:0]          wipe_slot,
    output reg                 busy,
    output reg  [3:0]          busy_slot,
    input  wire                in_use,
    output wire                fence,
    input  wire                fenced,
    output wire                rk_write,
    output wire [3:0]          rk_slot,
    output wire [7:0]          rk_addr,
    output wire [7:0]          rk_data,
    output wire                written,
    input  wire                complete,
    output reg                 finishes,
    output reg  [15:0]         loaded
);
    localparam SLOT_MASK = KEY_SLOTS - 1;

    // Verilog-2005 has no way to stop a build but to name a module that does not exist.
    generate
        if (KEY_BITS != 128 && KEY_BITS != 192 && KEY_BITS != 256) begin : g_bad_key
            KEY_BITS_must_be_128_192_or_256 u_stop ();
        end
        if (KEY_SLOTS < 1 || KEY_SLOTS > 16 || (KEY_SLOTS & KEY_SLOTS - 1) != 0) begin : g_bad_slots
            KEY_SLOTS_must_be_1_2_4_8_or_16 u_stop ();
        end
    endgenerate

    reg        clearing, start, started;
    reg        erasing;  // `clearing` a cycle late, since the expander may lie far from the port
    reg [15:0] changes;  // `finishes`, in the bit of busy_slot
    wire       exists = (key_slot & ~SLOT_MASK[3:0]) == 4'd0;
    integer    n;

    // The fence's timer runs from when a key is here and the last unit with the old one is in.
    assign fence = !busy || in_use;

    // `start` comes two cycles after a key at the soonest, so this hop costs no time.
    wire                far_busy;
    wire [KEY_BITS-1:0] far_key;

    aesflow_relay #(.WIDTH(1 + KEY_BITS), .CYCLES(FAR ? 1 : 0)) u_relay (
        .clk(clk), .in({busy, key}), .out({far_busy, far_key}));

    // It loads whatever is offered until one is taken, so key_valid has few loads, and the end of
    // a schedule does not linger there.
    aesflow_key_expander #(.TABLE(TABLE), .KEY_BITS(KEY_BITS)) u_expander (
        .clk(clk), .rst(rst), .key_valid(1'b1), .key_ready(!far_busy), .key(far_key), .erase(erasing),
        .start(start), .done(written), .rk_write(rk_write), .rk_addr(rk_addr), .rk_data(rk_data));

    // rk_slot rests long before the first byte, and takes as many hops as the expander's relay.
    localparam EXPANDER_RELAY_CYCLES = 3;  // as in aesflow_key_expander

    aesflow_state_delay #(.WIDTH(4), .CYCLES(EXPANDER_RELAY_CYCLES)) u_slot (
        .clk(clk), .rst(1'b0), .phase(4'd0), .in(busy_slot), .out(rk_slot));

    always @(posedge clk) begin
        if (!busy) begin
            busy_slot <= (wiping ? wipe_slot : key_slot) & SLOT_MASK[3:0];
            clearing  <= wiping || key_clear;
        end
        erasing <= clearing;
        busy    <= busy ? !finishes : wiping || (key_valid && exists);
        start   <= busy && fenced && !started;
        started <= busy && (fenced || started);
        // This cycle lets the last byte reach its store, which the inverse cipher reads first.
        finishes <= complete;

        for (n = 0; n < KEY_SLOTS; n = n + 1) begin
            changes[n] <= complete && busy_slot == n[3:0];
            if (changes[n]) loaded[n] <= !clearing;
        end
        for (n = KEY_SLOTS; n < 16; n = n + 1) loaded[n] <= 1'b0;

        if (rst) begin
            busy     <= 1'b0;
            start    <= 1'b0;
            finishes <= 1'b0;
            changes  <= 16'd0;
            loaded   <= 16'd0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    wire                \u_expander.f_busy , \u_expander.f_loaded , \u_expander.f_erasing ;
    wire [KEY_BITS-1:0] \u_expander.f_key ;
    wire [16:0]         \u_expander.f_bus ;

    // For the parent: the key that is being loaded, unless it is a clearing, and how far that is.
    wire [KEY_BITS-1:0] f_key       = far_busy ? u_expander.f_key : far_key;
    wire [16:0]         f_bus       = u_expander.f_bus;
    wire                f_clearing  = clearing;
    wire                f_started   = started;
    wire                f_expanding = u_expander.f_busy;
    wire                f_written   = written;

    always @* if (!$initstate) begin
        if (f_expanding) claim_one_slot: assert (busy && rk_slot == busy_slot && u_expander.f_erasing == clearing);
        claim_exists: assert ((!busy || busy_slot < KEY_SLOTS) && loaded >> KEY_SLOTS == 0);

        assert ({1'b0, start} + f_expanding + finishes == (busy && started));
        if (busy && (!started || start)) assert (u_expander.f_loaded || !far_busy);
        if (busy && started) assert (erasing == clearing && far_busy);
    end
`endif
`endif
endmodule
`default_nettype wire
