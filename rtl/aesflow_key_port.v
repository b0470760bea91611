// aesflow_key_port: gathers a key's words, and hands the key to a core. Nothing reads them back.
// Words    Bit n of `write` stores word n. Each key needs them all afresh.
// Command  It comes with a slot, and loads the key there, or with `clear` empties that slot. Whether it is
//          `obeyed` or not, the words are then erased.
// Ready    Write and command only while it is high. It falls until the key is in place.
// Loaded   Bit n says that slot n has been given a key.
// Reset    Erases the words. The core's slots must be emptied with it.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_key_port #(
    parameter KEY_BITS  = 128,
    parameter KEY_SLOTS = 1
) (
    input  wire                   clk,
    input  wire                   rst,
    output wire                   ready,
    input  wire [KEY_BITS/32-1:0] write,
    input  wire [31:0]            word,
    input  wire                   command,
    input  wire [7:0]             slot,
    input  wire                   clear,
    output wire                   obeyed,
    output reg  [15:0]            loaded,
    output reg                    key_valid,
    input  wire                   key_ready,
    output reg  [KEY_BITS-1:0]    key,
    output reg  [3:0]             key_slot,
    output reg                    key_clear
);
    localparam WORDS     = KEY_BITS / 32;
    localparam SLOT_MASK = KEY_SLOTS - 1;

    reg  [WORDS-1:0] written;
    reg              spent;
    wire             exists = (slot & ~SLOT_MASK[7:0]) == 8'd0;
    integer          n;

    // Short of a reset, only a key lowers key_ready. So the core takes this one in the one cycle of key_valid.
    assign ready  = key_ready && !key_valid;
    assign obeyed = command && exists && (clear || &written);

    always @(posedge clk) begin
        key_valid <= obeyed;
        spent     <= command;
        key_slot  <= obeyed ? slot[3:0] : 4'd0;
        key_clear <= obeyed && clear;

        for (n = 0; n < WORDS; n = n + 1) if (write[n]) key[32*n +: 32] <= word;
        written <= written | write;
        if (spent || rst) begin
            key     <= {KEY_BITS{1'b0}};
            written <= {WORDS{1'b0}};
        end

        for (n = 0; n < KEY_SLOTS; n = n + 1) if (obeyed && slot[3:0] == n[3:0]) loaded[n] <= !clear;
        for (n = KEY_SLOTS; n < 16; n = n + 1) loaded[n] <= 1'b0;

        if (rst) begin
            key_valid <= 1'b0;
            loaded    <= 16'd0;
        end
    end
endmodule
`default_nettype wire
