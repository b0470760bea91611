// soc_memory: all of the example SoC but its CPU and aesflow: RAM, and a few words for the world outside.
//
//     0x0000_0000  16 KiB of RAM, which starts as firmware.hex
//     0x1000_0000  read: the host's next word     write: a character for the host
//     0x1000_0004  read: cycles since reset       write: the firmware's exit status
//
// An access is one cycle of `valid`, and read_data follows in the next.
`default_nettype none
module soc_memory (
    input  wire        clk,
    input  wire        rst,
    input  wire        valid,
    // verilator lint_off UNUSED
    input  wire [31:0] address,  // only partly decoded
    // verilator lint_on UNUSED
    input  wire [3:0]  strobes,  // none for a read
    input  wire [31:0] write_data,
    output reg  [31:0] read_data,
    input  wire [31:0] host_word,
    output reg         took_word,
    output reg         prints,
    output reg         exits,
    output reg  [7:0]  said
);
    reg  [31:0] ram [0:4095];
    reg  [31:0] cycles;
    wire [11:0] index   = address[13:2];
    wire        is_ram  = !address[28];
    wire        is_host = address[28] && !address[2];
    wire        writes  = strobes != 4'd0;
    integer     n;

    initial $readmemh("firmware.hex", ram);

    always @(posedge clk) begin
        for (n = 0; n < 4; n = n + 1)
            if (valid && is_ram && strobes[n]) ram[index][8*n +: 8] <= write_data[8*n +: 8];
        if (valid) read_data <= is_ram ? ram[index] : is_host ? host_word : cycles;

        cycles    <= rst ? 32'd0 : cycles + 32'd1;
        took_word <= valid && is_host && !writes;
        prints    <= valid && is_host && writes;
        exits     <= valid && !is_ram && !is_host && writes;
        said      <= write_data[7:0];
    end
endmodule
`default_nettype wire
