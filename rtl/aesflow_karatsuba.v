// aesflow_karatsuba: multiplies two polynomials over GF(2). Bit n is the coefficient of x^n.
// With a = a1 x^h + a0 and b likewise, three half products do for four:
//     a b = a1 b1 x^2h + ((a0 + a1)(b0 + b1) + a0 b0 + a1 b1) x^h + a0 b0
// Four levels of that take 128 bits down to 8, in half the LUTs of the schoolbook's way.
// Factors  Each comes as TERMS words, whose sum it is. The middle product of a middle product thus adds its four
//          words in one LUT. They come from afar, and there is no time for a second.
// Latency  6 cycles at 128 bits, with a product in each. No stage is more than two LUTs deep.
// Reset    None.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_karatsuba #(
    parameter BITS  = 128,
    parameter TERMS = 1  // 1, 2 or 4
) (
    input  wire                  clk,
    input  wire [TERMS*BITS-1:0] a,
    input  wire [TERMS*BITS-1:0] b,
    output wire [2*BITS-2:0]     product
);
    localparam LEAF_BITS = 8;
    localparam HALF      = BITS / 2;
    // A stage spans two levels, but for the last two on the way up, whose wires are the longest.
    localparam HOLDS_FACTORS = BITS == 32 || BITS == LEAF_BITS;
    localparam HOLDS_PRODUCT = HOLDS_FACTORS || BITS >= 64;

    wire [BITS-1:0]   a_sum, b_sum, left, right;
    wire [2*BITS-2:0] sum;

    generate
        if (TERMS == 1) begin : g_one_term
            assign {a_sum, b_sum} = {a, b};
        end else if (TERMS == 2) begin : g_two_terms
            assign a_sum = a[0 +: BITS] ^ a[BITS +: BITS];
            assign b_sum = b[0 +: BITS] ^ b[BITS +: BITS];
        end else begin : g_four_terms
            aesflow_sum_of_four #(.WIDTH(BITS)) u_a (.terms(a), .sum(a_sum));
            aesflow_sum_of_four #(.WIDTH(BITS)) u_b (.terms(b), .sum(b_sum));
        end

        if (HOLDS_FACTORS) begin : g_held_factors
            reg [2*BITS-1:0] held;
            always @(posedge clk) held <= {a_sum, b_sum};
            assign {left, right} = held;
        end else begin : g_factors
            assign {left, right} = {a_sum, b_sum};
        end

        if (BITS == LEAF_BITS) begin : g_schoolbook
            // A LUT adds two rows, and another adds four such pairs.
            wire [2*BITS-2:0] rows [0:BITS-1];
            genvar n;
            for (n = 0; n < BITS; n = n + 1) begin : g_row
                assign rows[n] = {{BITS-1{1'b0}}, {BITS{left[n]}} & right} << n;
            end
            assign sum = ((rows[0] ^ rows[1]) ^ (rows[2] ^ rows[3]))
                       ^ ((rows[4] ^ rows[5]) ^ (rows[6] ^ rows[7]));
        end else begin : g_halves
            wire [HALF-1:0] a0, a1, b0, b1;
            wire [BITS-2:0] low, high, both;
            assign {a1, a0} = left;
            assign {b1, b0} = right;

            aesflow_karatsuba #(.BITS(HALF)) u_low (.clk(clk), .a(a0), .b(b0), .product(low));
            aesflow_karatsuba #(.BITS(HALF)) u_high (.clk(clk), .a(a1), .b(b1), .product(high));
            if (HOLDS_FACTORS) begin : g_of_halves
                aesflow_karatsuba #(.BITS(HALF), .TERMS(2)) u_both (.clk(clk), .a(left), .b(right), .product(both));
            end else begin : g_of_terms
                aesflow_karatsuba #(.BITS(HALF), .TERMS(2 * TERMS)) u_both (.clk(clk), .a(a), .b(b), .product(both));
            end

            assign sum = {high, 1'b0, low} ^ {{HALF{1'b0}}, both ^ low ^ high, {HALF{1'b0}}};
        end

        if (HOLDS_PRODUCT) begin : g_held_product
            reg [2*BITS-2:0] held;
            always @(posedge clk) held <= sum;
            assign product = held;
        end else begin : g_product
            assign product = sum;
        end
    endgenerate
endmodule
`default_nettype wire
