// aesflow_ghash_wide: aesflow_ghash at a block a cycle. Bit n is the coefficient of x^n.
//
// A multiplication takes too long for the standard's one sum, so eight sums go round a loop of eight
// cycles, and each block joins the one that is passing. Every block must in the end be multiplied by H
// once for itself and once for each later block of its message. So on each turn a sum takes H to the
// power of the blocks that come during that turn, which the notices foretell: H^8 in an unbroken run,
// less across a gap, and 1 in a pause. After its last turn a sum leaves the loop, and the eight are
// added up. The next message may follow at once, as it joins only sums that have left.
//
//     in_data --(+)--> entering --> products, 6 cycles --(+)--> sum --> hash
//                ^                      ^ powers          ^      |
//                +---- comes_round -----------------------+-- adds_up
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_ghash_wide #(
    parameter KEY_SLOTS = 1
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         notice_valid,
    input  wire         notice_last,
    input  wire [3:0]   slot,
    input  wire         keying,
    input  wire [127:0] in_data,
    output wire [127:0] sum
);
    localparam LOOP_CYCLES     = 8;  // also the number of powers, which aesflow_gcm_keying asks for
    localparam EXPONENT_CYCLES = 9;  // the latency of aesflow_ghash_exponent
    localparam SLOT_LEAD       = 3;

    // The exponent comes with `slot`, and so do these.
    wire       valid, last, is_zero, closes;
    wire [2:0] less_one;

    aesflow_ghash_exponent u_exponent (
        .clk(clk), .rst(rst), .valid(notice_valid), .last(notice_last),
        .is_zero(is_zero), .less_one(less_one), .closes(closes));
    aesflow_state_delay #(.WIDTH(2), .CYCLES(EXPONENT_CYCLES)) u_notice (
        .clk(clk), .rst(rst), .phase(4'd0), .in({notice_valid, notice_last}), .out({valid, last}));

    // Each keying block is H, and is multiplied by the latest power to make the next.
    reg  [3:0]   open_slot, keyed_slot;
    reg  [2:0]   powers_made, entry;
    reg          wants_one;
    wire         makes_power = valid && keying;
    wire         made_power;  // it is in `sum` in the next cycle
    wire [127:0] power;

    aesflow_state_delay #(.CYCLES(SLOT_LEAD + LOOP_CYCLES - 1)) u_keying (
        .clk(clk), .rst(rst), .phase(4'd0), .in(makes_power), .out(made_power));

    aesflow_ghash_powers #(.KEY_SLOTS(KEY_SLOTS)) u_powers (
        .clk(clk),
        .write(made_power), .write_slot(keyed_slot), .write_entry(powers_made), .write_power(sum),
        .read_one(wants_one), .read_slot(open_slot), .read_entry(entry), .power(power));

    always @(posedge clk) begin
        wants_one <= makes_power ? powers_made == 3'd0 : is_zero;
        entry     <= makes_power ? powers_made - 3'd1 : less_one;
        if (valid) open_slot <= slot;
        if (makes_power) keyed_slot <= slot;
        if (made_power) powers_made <= powers_made + 3'd1;
        if (rst) powers_made <= 3'd0;
    end

    // What becomes of each product once it is in `sum`. Reset discards them all.
    reg [127:0] entering;
    wire        comes_round, adds_up;

    aesflow_state_delay #(.WIDTH(2), .CYCLES(SLOT_LEAD + LOOP_CYCLES)) u_fate (
        .clk(clk), .rst(rst), .phase(4'd0),
        .in({!closes, closes && !last}), .out({comes_round, adds_up}));

    aesflow_gf_multiply u_multiply (.clk(clk), .a(entering), .b(power), .adds(adds_up), .sum(sum));

    always @(posedge clk) entering <= in_data ^ (sum & {128{comes_round}});
endmodule
`default_nettype wire
