// macsec_once: lets a key be taken once for each time that key_valid rises. Taking one sets the packet
// numbers back, so a key_valid that stayed high, through a reset or not, would have them used again.
// So key_valid must first be low for a cycle after the reset has ended.
`default_nettype none
module macsec_once (
    input  wire clk,
    input  wire rst,
    input  wire key_valid,
    input  wire key_ready,
    output wire is_new
);
    reg is_stale;

    assign is_new = key_valid && !is_stale;

    always @(posedge clk) is_stale <= rst || (key_valid && (is_stale || key_ready));
endmodule
`default_nettype wire
