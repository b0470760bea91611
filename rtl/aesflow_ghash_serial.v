// aesflow_ghash_serial: aesflow_ghash at WIDTH bits a cycle. Bit n is the coefficient of x^n.
// This is algorithm 1 of SP 800-38D, with its Z and V, taking WIDTH steps at once. The lowest terms
// come first, as the bytes do. Y is the sum of algorithm 2, and moves down a digit a cycle.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Mapped on its own, for the reason that aesflow_gf_multiply gives.
(* keep_hierarchy *)
module aesflow_ghash_serial #(
    parameter WIDTH     = 8,
    parameter KEY_SLOTS = 1
) (
    input  wire             clk,
    input  wire             rst,
    input  wire [3:0]       slot,
    input  wire             keying,
    input  wire             in_valid,
    input  wire             in_last,
    input  wire [WIDTH-1:0] in_data,
    output wire [WIDTH-1:0] hash
);
    localparam BEATS     = 128 / WIDTH;
    localparam SLOT_LEAD = 2;
    localparam SLOT_BITS = KEY_SLOTS == 1 ? 1 : $clog2(KEY_SLOTS);
    localparam SLOT_MASK = KEY_SLOTS - 1;

    reg  [BEATS-1:0]     place;  // one-hot: of the next beat in its block
    wire                 ends_block = place[BEATS-1];  // a block has no gaps
    wire                 in_keying;
    wire [SLOT_BITS-1:0] in_slot;
    wire [127:0]         h;

    // verilator lint_off UNUSED
    wire [3:0] existing = slot & SLOT_MASK[3:0];  // cut to size below
    // verilator lint_on UNUSED
    aesflow_state_delay #(.WIDTH(1 + SLOT_BITS), .CYCLES(SLOT_LEAD)) u_slot (
        .clk(clk), .rst(1'b0), .phase(4'd0),
        .in({keying, existing[SLOT_BITS-1:0]}), .out({in_keying, in_slot}));

    genvar i;
    generate
        for (i = 0; i < BEATS; i = i + 1) begin : g_key_digit
            reg [WIDTH-1:0] slots [0:SLOT_MASK];
            always @(posedge clk) if (in_valid && in_keying && place[i]) slots[in_slot] <= in_data;
            assign h[WIDTH*i +: WIDTH] = slots[in_slot];
        end
    endgenerate

    // These are a cycle behind the beats.
    reg [WIDTH-1:0] digit;  // of Y + X, or zero
    reg [127:0]     y, z;
    reg             multiplies, completes, completes_hash;
    reg             y_is_hash;
    wire [127:0]    added;
    wire [127:0]    z_next = z ^ added;

    aesflow_gf_digit #(.WIDTH(WIDTH)) u_steps (
        .clk(clk), .starts(place[0]), .h(h), .digit(digit), .sum(added));

    // The digit of Y that meets this beat. A block that follows at once cannot wait for `y`.
    reg              has_sum;  // the block is not its message's first
    wire [WIDTH-1:0] y_digit = completes  ? z_next[WIDTH-1:0]
                             : multiplies ? y[WIDTH +: WIDTH] : y[WIDTH-1:0];

    assign hash = y[WIDTH-1:0];

    always @(posedge clk) begin
        if (in_valid) place <= {place[BEATS-2:0], place[BEATS-1]};
        if (ends_block) has_sum <= !in_last;
        multiplies     <= in_valid;
        completes      <= ends_block;
        completes_hash <= in_last;

        digit <= in_data ^ (y_digit & {WIDTH{in_valid && has_sum}});
        z     <= completes ? 128'd0 : z_next;
        if (multiplies || y_is_hash) y <= completes ? z_next : y >> WIDTH;
        if (completes) y_is_hash <= completes_hash;

        // It completes a block of nothing, which clears Z.
        if (rst) begin
            place          <= {{BEATS-1{1'b0}}, 1'b1};
            has_sum        <= 1'b0;
            completes      <= 1'b1;
            completes_hash <= 1'b1;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOF_ghash_serial
    // Step 3 of algorithm 1, for each bit of a digit, on {Z, V}. R is 11100001, lowest term first.
    function [255:0] f_steps(input [WIDTH-1:0] bits, input [127:0] first_z, input [127:0] first_v);
        reg [127:0] sum, factor;
        integer     n;
        begin
            {sum, factor} = {first_z, first_v};
            for (n = 0; n < WIDTH; n = n + 1) begin
                sum    = sum ^ (factor & {128{bits[n]}});
                factor = (factor << 1) ^ (128'b10000111 & {128{factor[127]}});
            end
            f_steps = {sum, factor};
        end
    endfunction

    // Algorithm 2, a cycle behind the beats: Y becomes (Y + X) H, with H as it was on the first beat.
    reg              f_valid, f_last;
    reg  [3:0]       f_index;
    reg  [WIDTH-1:0] f_x;
    reg  [127:0]     f_y, f_z, f_v, f_hash;
    reg  [4:0]       f_due;  // the beats of f_hash that have yet to show
    wire [127:0]     f_z_next, f_v_next;
    wire [WIDTH-1:0] f_digit = f_x ^ f_y[WIDTH*f_index +: WIDTH];
    wire             f_ends  = f_valid && f_index == BEATS - 1;
    wire [3:0]       f_place = (f_index + f_valid) % BEATS;  // of the beat at in_data

    // These are asserted below to be f_digit, f_z and f_v. The solver needs the very same wires.
    wire [127:0] \u_steps.f_v ;
    assign {f_z_next, f_v_next} = f_steps(digit, z, u_steps.f_v);

    always @(posedge clk) begin
        {f_valid, f_last, f_x, f_index} <= {in_valid, in_last, in_data, f_place};
        f_v <= f_place == 0 ? h : f_v_next;
        if (f_valid) f_z <= f_ends ? 128'd0 : f_z_next;
        if (f_ends) f_y <= f_last ? 128'd0 : f_z_next;
        f_hash <= f_ends && f_last ? f_z_next : f_hash >> WIDTH;
        f_due  <= f_ends && f_last ? BEATS : f_due - (f_due != 0);
        if (rst) {f_valid, f_last, f_index, f_y, f_z, f_due} <= 0;
    end

    reg f_was_reset;
    always @(posedge clk) f_was_reset <= rst;

    always @* begin
        if (rst) rule_rests_in_reset: assert (!in_valid);
        if (!in_valid) rule_gap_is_zero: assert (in_data == 0 && !in_last);
    end

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        if (f_place != 0 && !rst) rule_whole_blocks: assert (in_valid && in_last == f_last);

        if (f_due != 0) claim_hash: assert (hash == f_hash[WIDTH-1:0]);
        cover (f_due == BEATS && f_hash[7:0] == 8'h87);

        assert (z_next == f_z_next);
        assert (f_index < BEATS && (f_valid || f_index == 0) && place == 1 << f_place);
        assert (multiplies == f_valid && completes == (f_ends || f_was_reset));
        if (f_was_reset) assert (!f_valid && f_due == 0 && !has_sum);
        else assert (z == f_z && completes_hash == f_last);
        if (f_valid) assert (digit == f_digit && u_steps.f_v == f_v);
        else assert (digit == 0 && f_z == 0);
        if (f_ends) assert (has_sum == !f_last);
        else if (has_sum) assert (!y_is_hash && y == f_y >> WIDTH * f_index);
        else assert (f_y == 0);
        if (f_due != 0) assert (y_is_hash && y == f_hash && f_due + f_index <= BEATS);
    end
`endif
`endif
endmodule
`default_nettype wire
