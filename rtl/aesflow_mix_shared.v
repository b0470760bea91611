// aesflow_mix_shared: aesflow_mix_one_column in the fewest LUT4s: 54, or 48 with no key. Two rows
// share each sum in brackets, and one LUT adds a row's other terms.
//
//     row 0 = (2 s1 + s2 + s3) + s1 + 2 s0        row 2 = (2 s3 + s0 + s1) + s3 + 2 s2
//     row 1 = (2 s1 + s2 + s3) + s0 + 2 s2        row 3 = (2 s3 + s0 + s1) + s2 + 2 s0
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_mix_shared #(
    parameter [0:0] KEYED = 1'b1
) (
    input  wire [31:0] in,
    input  wire [31:0] key,  // ignored unless KEYED
    output wire [31:0] out
);
    localparam [7:0] MODULUS = 8'h1b;  // x^8 in the field of FIPS 197 section 4.2

    // Twice a byte is the sum of these two.
    wire [7:0] s [0:3], shifted [0:3], reduction [0:3];

    genvar r;
    generate
        for (r = 0; r < 4; r = r + 1) begin : g_row
            assign s[r]         = in[8*r +: 8];
            assign shifted[r]   = s[r] << 1;
            assign reduction[r] = MODULUS & {8{s[r][7]}};
        end
    endgenerate

    wire [7:0]  low           = shifted[1] ^ reduction[1] ^ s[2] ^ s[3];
    wire [7:0]  high          = shifted[3] ^ reduction[3] ^ s[0] ^ s[1];
    wire [31:0] own_shifted   = {shifted[0], shifted[2], shifted[2], shifted[0]};
    wire [31:0] own_reduction = {reduction[0], reduction[2], reduction[2], reduction[0]};

    // With no key, the reduction takes its input, and needs no LUT of its own.
    wire [31:0] shared    = {high, high, low, low};
    wire [31:0] neighbour = {s[2], s[3], s[0], s[1]};
    wire [31:0] own       = KEYED ? own_shifted ^ own_reduction : own_shifted;
    wire [31:0] spare     = KEYED ? key : own_reduction;

    aesflow_sum_of_four u_sum (.terms({spare, own, neighbour, shared}), .sum(out));
endmodule
`default_nettype wire
