// aesflow_key_expander: KeyExpansion (FIPS 197 section 5.2), a byte at a time through one S-box.
// Use      key_valid with key_ready loads `key`; a later load replaces it. `start`, in the cycle of the
//          last load or after it, writes the schedule's 176, 208 or 240 bytes to rk_*. Neither may come
//          again before `done`, which marks the last byte. Expanding uses up the key.
// Erasing  With `erase` high from start to done, it writes zeros, and keeps nothing of any key.
// Latency  From start to done, a cycle a byte and five more. Without TABLE, another 30, 24 or 42.
// Reset    Stops it. Three more bytes may still be written. Keep `start` low in the next cycle.
// It may lie far from what controls it, so each such input has few loads, behind one LUT.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
(* keep_hierarchy *)
module aesflow_key_expander #(
    parameter [0:0] TABLE    = 1'b0,
    parameter       KEY_BITS = 128
) (
    input  wire                clk,
    input  wire                rst,
    input  wire                key_valid,
    input  wire                key_ready,
    input  wire [KEY_BITS-1:0] key,
    input  wire                erase,
    input  wire                start,
    output wire                done,
    output wire                rk_write,
    output reg  [7:0]          rk_addr,
    output wire [7:0]          rk_data
);
    // The schedule is made in groups, each from one SubWord to the next. Step n makes byte n of a
    // group. A pause follows, while its last word goes through the S-box.
    localparam SBOX_CYCLES    = TABLE ? 1 : 4;
    localparam FIRST_WORD_END = 3;
    localparam LAST_BYTE      = KEY_BITS == 192 ? 23 : 15;
    localparam LAST_STEP      = LAST_BYTE + SBOX_CYCLES - 1;
    localparam FINAL_BYTE     = 15;  // of the last group, which a 192-bit key cuts short

    localparam [7:0] FIRST_RCON = 8'h01;
    localparam [7:0] MODULUS    = 8'h1b;  // x^8 in the field of section 4.2
    // The one after that of the last group.
    localparam [7:0] SPENT_RCON = KEY_BITS == 128 ? 8'h6c : KEY_BITS == 192 ? 8'h1b : 8'h80;

    wire [KEY_BITS-1:0] window;  // the latest bytes of the schedule, the oldest in [7:0]

    reg [KEY_BITS-1:0] offered;  // a cycle late, so that a load need not reach every register
    reg [LAST_STEP:0]  step;     // one-hot
    reg [7:0]          rcon, set_aside;
    reg [7:0]          temp;     // a byte of SubWord(RotWord(w[i-1])) + Rcon, or zero
    reg [7:0]          earlier;  // a byte of w[i-1], or zero
    reg                idle;     // until the first group has begun
    reg                begins;   // a group's first step is in the next cycle,
    reg                goes_on;  // or a later one that makes a byte
    reg                shifting, shifted, finished;
    reg                in_key, last_group, clears_temp, clears_earlier;
    reg                odd;      // the next group is an odd one

    // A 256-bit key is two groups, and every odd group starts without RotWord and Rcon.
    wire plain = KEY_BITS == 256 && odd;

    // w[i] is w[i-Nk] plus, in a group's first word, temp, and in the others w[i-1]. The schedule
    // starts with the key itself, which only rotates through the window.
    // The choice is made a cycle ahead, which leaves one LUT for the sum.
    wire [7:0] a_key_back = window[7:0];
    wire [7:0] fresh      = {8{!erase}} & (a_key_back ^ temp ^ earlier);

    wire turns_to_temp = step[LAST_STEP-1] && !(in_key && plain);
    wire turns_to_word = step[FIRST_WORD_END-1];

    wire uses_rcon = step[LAST_STEP] && !plain;
    wire finishes  = step[FINAL_BYTE] && last_group;
    wire cut_short = FINAL_BYTE != LAST_BYTE && finishes;
    wire ends_next = step[LAST_BYTE-1] || (FINAL_BYTE != LAST_BYTE && step[FINAL_BYTE-1] && last_group);

    wire [7:0] latest = window[KEY_BITS-1 -: 8];
    wire [7:0] substituted;
    aesflow_sub_bytes #(.WIDTH(8), .TABLE(TABLE)) u_sub_word (
        .clk(clk), .in(latest), .out(substituted));

    // The first round may lie far off too. The bytes are counted where they arrive.
    localparam RELAY_CYCLES = 3;

    wire writes_next;

    aesflow_relay #(.WIDTH(8), .CYCLES(RELAY_CYCLES)) u_data (.clk(clk), .in(latest), .out(rk_data));
    aesflow_relay #(.CYCLES(RELAY_CYCLES - 1)) u_writes (.clk(clk), .in(shifted), .out(writes_next));
    aesflow_state_delay #(.CYCLES(RELAY_CYCLES)) u_done (
        .clk(clk), .rst(rst), .phase(4'd0), .in(finished), .out(done));

    // The address returns to zero in any gap longer than the pause between groups, so a restart needs no wire.
    // It adds its own copy of rk_write. With that one load, a placer keeps the copy near.
    localparam LONGEST_PAUSE = 3;  // SBOX_CYCLES - 1, with a logic S-box

    reg [LONGEST_PAUSE-1:0] writes;  // rk_write, in this cycle and in those before
    reg                     restarts;
    wire                    advances;
    assign rk_write = writes[0];

    // One cycle is the default, but Verilator must be told, or it spoils the relay for a second top in the run.
    aesflow_relay `ifdef VERILATOR #(.CYCLES(32'd1)) `endif u_advances (.clk(clk), .in(writes_next), .out(advances));

    always @(posedge clk) begin
        writes   <= {writes[LONGEST_PAUSE-2:0], writes_next};
        restarts <= !writes_next && writes == {LONGEST_PAUSE{1'b0}};
        rk_addr  <= restarts ? 8'd0 : rk_addr + {7'd0, advances};
    end

    localparam PART_BITS = 64;

    wire [KEY_BITS-1:0] moved = {fresh, window[KEY_BITS-1:8]};

    genvar n;
    generate
        for (n = 0; n < KEY_BITS; n = n + PART_BITS) begin : g_part
            aesflow_key_window #(.WIDTH(PART_BITS)) u_window (
                .clk(clk), .key_valid(key_valid), .key_ready(key_ready), .begins(begins), .goes_on(goes_on),
                .offered(offered[n +: PART_BITS]), .moved(moved[n +: PART_BITS]), .bits(window[n +: PART_BITS]));
        end
    endgenerate

    always @(posedge clk) begin
        offered <= key;

        // The S-box gives the last word's bytes in turn. RotWord wants the first of them last,
        // and without it each waits for one cycle.
        if (step[LAST_STEP-1] || plain) set_aside <= substituted;
        temp <= (step[FIRST_WORD_END-1] || plain ? set_aside : substituted)
              ^ (uses_rcon ? rcon : 8'd0);
        earlier <= moved[KEY_BITS-32 +: 8];  // a word back, once the window has moved
        if (clears_temp) temp <= 8'd0;
        if (clears_earlier) earlier <= 8'd0;

        if (uses_rcon) rcon <= {rcon[6:0], 1'b0} ^ (rcon[7] ? MODULUS : 8'd0);
        if (idle) rcon <= FIRST_RCON;

        // `odd` turns over once in each group.
        odd        <= !idle && odd != step[FIRST_WORD_END];
        in_key     <= idle || (in_key && !uses_rcon);
        last_group <= rcon == SPENT_RCON;

        clears_temp    <= idle || (!turns_to_temp && (clears_temp || turns_to_word));
        clears_earlier <= idle || in_key || (!turns_to_word && (clears_earlier || step[LAST_BYTE-1]));

        // These are reset through their LUTs, which leaves a placer free to move them.
        idle     <= rst || finished || (idle && !begins);
        begins   <= !rst && (start || (step[LAST_STEP-1] && !last_group));
        goes_on  <= !rst && (begins || goes_on) && !ends_next;
        finished <= !rst && finishes;

        // This is `begins || goes_on`, but shares no LUT with them, as it may lie far off by the relay.
        shifting <= begins || (shifting && !step[LAST_BYTE] && !cut_short);
        // The one-hot bit moves up, or drops out where the last group is cut short.
        step     <= (step & ~({{LAST_STEP{1'b0}}, cut_short} << FINAL_BYTE)) << 1
                  | {{LAST_STEP{1'b0}}, begins};
        shifted  <= shifting;

        if (rst) begin
            shifting <= 1'b0;
            step     <= {LAST_STEP+1{1'b0}};
            shifted  <= 1'b0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    wire f_load = key_valid && key_ready;
    wire f_loads;  // the window does, a cycle later

    // The first part speaks for all. The loop only gives the wire that part's name.
    generate
        for (n = 0; n < 1; n = n + 1) begin : g_part
            wire \u_window.f_loads ;
            assign f_loads = \u_window.f_loads ;
        end
    endgenerate

`include "key_words.vh"
    localparam F_NK    = KEY_BITS / 32;
    localparam F_BYTES = 16 * (F_NK + 7);

    reg [KEY_BITS-1:0] f_key;     // the last one loaded
    reg                f_loaded;  // and not yet used up
    reg                f_busy;    // until the last byte has passed the relay
    reg                f_making;  // until it has entered it
    reg                f_erasing;
    reg [7:0]          f_count;   // bytes that have
    reg [2:0]          f_pause;   // cycles since the last
    wire [16:0]        f_bus = {rk_write, rk_addr, rk_data};

    always @(posedge clk) begin
        if (f_load) f_key <= key;
        if (start) f_erasing <= erase;
        f_loaded <= !rst && (f_loaded || f_load) && !start;
        f_busy   <= !rst && (start || f_busy && !done);
        f_making <= !rst && (start || f_making && !finished);
        f_count  <= start ? 0 : f_count + shifted;
        f_pause  <= f_making && !shifted ? f_pause + 1 : 0;
    end

    // The claims about a byte are made as it enters the relay, and claim_relayed brings them out.
    wire [16:0]            f_relayed;
    reg [RELAY_CYCLES-1:0] f_stale;  // what comes out entered before a reset
    always @(posedge clk) f_stale <= rst ? {RELAY_CYCLES{1'b1}} : f_stale >> 1;
    delay #(.WIDTH(17), .CYCLES(RELAY_CYCLES)) f_relay (
        .clk(clk), .in({shifted, f_count, latest}), .out(f_relayed));
    wire f_writes = rk_write && f_stale == 0;
    wire f_has_begun;  // a byte of the schedule has passed the relay
    delay #(.CYCLES(RELAY_CYCLES)) f_begun (.clk(clk), .in(f_making && f_count != 0), .out(f_has_begun));

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        if (f_busy) rule_left_alone: assert (!f_load && !start && erase == f_erasing);
        if (start) rule_has_key: assert (f_load || f_loaded);
        if (&f_stale) rule_rests_after_reset: assert (!start);

        claim_only_when_busy: assert ((f_busy || !f_writes) && (f_writes || !done));
        if (f_stale == 0) claim_relayed: assert (rk_write ? f_bus == f_relayed : !f_relayed[16]);
        if (shifted) claim_in_order: assert (f_making && f_count < F_BYTES);
        claim_done: assert (done == (f_writes && rk_addr == F_BYTES - 1));
        if (f_making) claim_goes_on: assert (f_pause <= LONGEST_PAUSE);
        if (shifted && f_erasing) claim_zeros: assert (latest == 0);
        cover (f_writes && rk_addr == 4 * F_NK + 3 && !f_erasing);  // the first new word

        assert (finished == (shifted && f_count == F_BYTES - 1));
        if (f_making) assert (f_busy);
        if (f_stale == 0 && f_has_begun) assert (rk_addr == f_relayed[15:8]);
    end

    // The last F_NK + 1 words written, and what the S-box made of the latest that went through it.
    // At the start they end in the key, which the schedule's first words repeat.
    wire [20:0]          \u_sub_word.f_lookup ;
    wire [7:0]           f_answer = u_sub_word.f_lookup[7:0];
    wire [5:0]           f_i      = f_count[7:2];
    reg  [KEY_BITS+23:0] f_bytes;
    wire [KEY_BITS+31:0] f_words  = {latest, f_bytes};
    reg  [31:0]          f_substituted;
    wire                 f_answered;
    delay #(.CYCLES(SBOX_CYCLES)) f_wait (
        .clk(clk), .in(shifted && substitutes(F_NK, f_i + 1)), .out(f_answered));

    always @(posedge clk) begin
        if (shifted) f_bytes <= f_words >> 8;
        if (start) f_bytes[24 +: KEY_BITS] <= f_load ? key : f_key;
        if (f_answered) f_substituted <= {f_answer, f_substituted[31:8]};
    end

    // SubWord works on each byte alone, so it may come before RotWord.
    wire [31:0] f_word       = f_words[KEY_BITS +: 32];
    wire [31:0] f_one_back   = f_words[KEY_BITS-32 +: 32];
    wire [31:0] f_a_key_back = f_words[0 +: 32];
    wire [31:0] f_temp       = rotates(F_NK, f_i) ? rot_word(f_substituted) : f_substituted;
    wire [31:0] f_expected   = f_i < F_NK ? f_a_key_back
                             : key_word(F_NK, f_i, f_a_key_back, f_one_back, f_temp);

    always @* if (!$initstate) begin
        if (shifted && &f_count[1:0] && !f_erasing) claim_schedule: assert (f_word == f_expected);
        assert (u_sub_word.f_lookup == {1'b0, SBOX_CYCLES[3:0], latest, f_answer});
    end

    // For the induction: what the window holds, and which step of which group is being taken.
    localparam F_GROUP_BYTES = LAST_BYTE + 1;
    localparam F_KEY_GROUPS  = KEY_BITS / 8 / F_GROUP_BYTES;

    wire [KEY_BITS-1:0] f_held   = f_loads ? offered : window;
    wire [7:0]          f_made   = f_count + shifted;
    wire [7:0]          f_size   = F_GROUP_BYTES;
    wire [3:0]          f_group  = f_made / f_size - (step >> F_GROUP_BYTES != 0);
    wire                f_in_first_word = |step[FIRST_WORD_END:0];

    always @* if (!$initstate) begin
        if (f_loaded) assert (!f_busy && f_held == f_key);
        if (f_making) assert (f_held == (shifted ? f_words[32 +: KEY_BITS] : f_bytes[24 +: KEY_BITS]));
        // So at the end of an erasure, the window is all zeros.
        if (f_making && f_erasing) assert ((f_held & ~({KEY_BITS{1'b1}} >> {f_made, 3'd0})) == 0);
        assert ((step & step - 1'b1) == 0 && shifting == |step[LAST_BYTE:0]);
        assert (goes_on == (shifting && !step[LAST_BYTE] && !cut_short));
        assert (idle == (!f_making || begins && f_count == 0));
        if (shifting) assert (f_making && !idle && step == 1'b1 << f_made % f_size);
        if (!idle && step != 0) begin
            assert (f_group <= (F_BYTES - 1) / F_GROUP_BYTES && in_key == (f_group < F_KEY_GROUPS));
            assert (rcon == round_constant(f_group / F_KEY_GROUPS + 1));
            assert (odd == (f_group[0] == f_in_first_word));
            if (!step[LAST_STEP]) assert (clears_temp != (!in_key && |step[FIRST_WORD_END-1:0]));
            assert (clears_earlier != (!in_key && |step[LAST_BYTE-1:FIRST_WORD_END]));
        end
    end
`endif
`endif
endmodule
`default_nettype wire
