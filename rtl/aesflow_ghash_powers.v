// aesflow_ghash_powers: holds H to H^8 for each slot. Entry n is H^(n+1).
// Reading  `power` follows by 3 cycles. With read_one it is the field's 1.
// Writing  write_power is due in the cycle after `write`, and shows to a read that is asked for then.
// Reset    None: a power stays until it is overwritten.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_ghash_powers #(
    parameter KEY_SLOTS = 1
) (
    input  wire         clk,
    input  wire         write,
    input  wire [3:0]   write_slot,
    input  wire [2:0]   write_entry,
    input  wire [127:0] write_power,
    input  wire         read_one,
    input  wire [3:0]   read_slot,
    input  wire [2:0]   read_entry,
    output reg  [127:0] power
);
    // A bank is one LUT RAM deep, and so holds two slots. Block RAM would be too slow.
    localparam BANKS     = (KEY_SLOTS + 1) / 2;
    localparam SLOT_MASK = KEY_SLOTS - 1;

    wire [3:0] writing = write_slot & SLOT_MASK[3:0];
    wire [3:0] reading = read_slot & SLOT_MASK[3:0];
    reg  [1:0] wants_one;

    genvar n;
    generate
        for (n = 0; n < BANKS; n = n + 1) begin : g_bank
            localparam [2:0] BANK = n;
            reg  [127:0] words [0:15];
            reg          writes, passed_over;
            reg  [3:0]   write_at, read_at;
            reg  [127:0] word;    // zero if passed over, which as a reset takes no LUT
            wire [127:0] chosen;  // the word that is read, if it is in this bank or an earlier one

            // A bank is 32 RAMs that lie far apart, so it has registers of its own to steer them.
            (* keep *)
            always @(posedge clk) begin
                write_at <= {writing[0], write_entry};
                read_at  <= {reading[0], read_entry};
            end

            always @(posedge clk) begin
                writes <= write && writing[3:1] == BANK;
                if (writes) words[write_at] <= write_power;
                passed_over <= reading[3:1] != BANK;
                word        <= passed_over ? 128'd0 : words[read_at];
            end
            if (n == 0) begin : g_first
                assign chosen = word;
            end else begin : g_later
                assign chosen = word | g_bank[n-1].chosen;
            end
        end
    endgenerate

    always @(posedge clk) begin
        wants_one <= {wants_one[0], read_one};
        power     <= wants_one[1] ? 128'd1 : g_bank[BANKS-1].chosen;
    end
endmodule
`default_nettype wire
