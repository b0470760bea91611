// aesflow_ghash: GHASH (SP 800-38D section 6.4) of one message after another, each under the hash key
// H of its slot. It takes a beat a cycle, and never stalls.
//
// Beats    128/WIDTH of them in a row make a block, byte 0 first and in [7:0]. There may be any gap
//          between blocks, in which in_data must be zero. in_last is high through a message's last
//          block, and counts only with in_valid.
// Ahead    slot and keying come 3 cycles before their beat. At WIDTH 128, notice_valid and notice_last
//          foretell in_valid and in_last by 12 cycles.
// Hash     Its beats follow those of the last block by 8 cycles at WIDTH 128, else by 128/WIDTH + 1.
// Keys     A slot's H comes as a message of one block, with `keying`. At WIDTH 128 it must come eight
//          times, as each makes one of its powers. Other slots' messages may go in between. After
//          each time, leave that slot alone for 12 cycles.
// Reset    Drops the message. It must last 8 cycles, with no beats. The keys stay.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_ghash #(
    parameter WIDTH     = 128,
    parameter KEY_SLOTS = 1
) (
    input  wire             clk,
    input  wire             rst,
    input  wire [3:0]       slot,
    input  wire             keying,
    // verilator lint_off UNUSED
    input  wire             notice_valid,  // the wide form needs only this pair,
    input  wire             notice_last,
    input  wire             in_valid,      // and the serial one only this
    input  wire             in_last,
    // verilator lint_on UNUSED
    input  wire [WIDTH-1:0] in_data,
    output wire [WIDTH-1:0] hash
);
    // The standard writes the lowest term leftmost, so it is the top bit of byte 0.
    function [WIDTH-1:0] mirror_bytes(input [WIDTH-1:0] bytes);
        integer n;
        for (n = 0; n < WIDTH; n = n + 1) mirror_bytes[n] = bytes[n ^ 7];
    endfunction

    wire [WIDTH-1:0] terms = mirror_bytes(in_data);
    wire [WIDTH-1:0] sum;
    assign hash = mirror_bytes(sum);

    generate
        if (WIDTH == 128) begin : g_wide
            aesflow_ghash_wide #(.KEY_SLOTS(KEY_SLOTS)) u_wide (
                .clk(clk), .rst(rst), .notice_valid(notice_valid), .notice_last(notice_last),
                .slot(slot), .keying(keying), .in_data(terms), .sum(sum));
        end else begin : g_serial
            wire [3:0] late_slot;
            wire       late_keying;

            aesflow_state_delay #(.WIDTH(4 + 1)) u_late (
                .clk(clk), .rst(1'b0), .phase(4'd0), .in({slot, keying}), .out({late_slot, late_keying}));
            aesflow_ghash_serial #(.WIDTH(WIDTH), .KEY_SLOTS(KEY_SLOTS)) u_serial (
                .clk(clk), .rst(rst), .slot(late_slot), .keying(late_keying),
                .in_valid(in_valid), .in_last(in_last), .in_data(terms), .hash(sum));
        end
    endgenerate
endmodule
`default_nettype wire
