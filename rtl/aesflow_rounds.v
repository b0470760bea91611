// aesflow_rounds: the cipher itself or its inverse (FIPS 197 sections 5.1 and 5.3): a key addition
// and ROUNDS physical rounds. It never stalls, so it needs no clock enable.
// Latency  1 cycle, plus those of the rounds. State times and phases are as in aesflow_round.
//          The *_CYCLES say how long each step takes at this WIDTH; aesflow_pipeline has them.
// Keys     The bytes of a key schedule are written in order on rk_*, while no state of that slot is
//          inside. A state may follow at once, or with INVERSE from the fifth cycle after the last
//          byte (at WIDTH 128, the third). With KEY_AGILE, each state brings its `key`.
// Slot     in_slot runs SLOT_LEAD cycles ahead of its state: as long as a store takes to answer.
// Reset    Runs down the rounds ahead of any new state. Old ones may still come out for ROUNDS
//          cycles after it. With KEY_AGILE, a new one must not come in the very next cycle.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_rounds #(
    parameter              WIDTH              = 128,
    parameter              ROUNDS             = 10,
    parameter [ROUNDS-1:0] TABLE_ROUNDS       = {ROUNDS{1'b0}},
    parameter [0:0]        INVERSE            = 1'b0,
    parameter              KEY_AGILE          = 0,
    parameter              KEY_SLOTS          = 1,
    parameter [0:0]        FAR_KEYS           = 1'b0,
    parameter [3:0]        SLOT_LEAD          = 4'd0,
    parameter              TABLE_SBOX_CYCLES  = 1,
    parameter              LOGIC_SBOX_CYCLES  = 4,
    parameter              SHIFT_ROWS_CYCLES  = 0,
    parameter              MIX_COLUMNS_CYCLES = 1
) (
    input  wire             clk,
    input  wire             rst,
    // verilator lint_off UNUSED
    input  wire             rk_write,  // either rk_* or key is used
    input  wire [3:0]       rk_slot,
    input  wire [7:0]       rk_addr,
    input  wire [7:0]       rk_data,
    input  wire [WIDTH-1:0] key,
    // verilator lint_on UNUSED
    input  wire [3:0]       in_slot,
    input  wire [4:0]       in_phase,
    input  wire             in_valid,
    input  wire [WIDTH-1:0] in_data,
    output wire             out_valid,
    output wire [WIDTH-1:0] out_data
);
    // g_round[n] has what round n hands on.
    genvar n;
    generate
        for (n = 0; n <= ROUNDS; n = n + 1) begin : g_round
            localparam KEY_NUMBER = INVERSE ? ROUNDS - n : n;

            wire             valid;
            wire [WIDTH-1:0] data;
            // verilator lint_off UNUSED
            wire             reset;  // the last round hands these to no one
            wire [4:0]       phase;
            wire [3:0]       slot, write_slot;
            wire             write;
            wire [7:0]       addr, written;
            wire [WIDTH-1:0] round_key;
            // verilator lint_on UNUSED

            if (n == 0) begin : g_add_key
                if (KEY_AGILE != 0) begin : g_agile
                    assign round_key  = key;
                    assign write      = 1'b0;
                    assign write_slot = 4'd0;
                    assign addr       = 8'd0;
                    assign written    = 8'd0;
                end else begin : g_stored
                    reg [7:0] late_data;  // the stores want each byte a cycle behind its address
                    always @(posedge clk) late_data <= rk_data;
                    // verilator lint_off UNUSED
                    wire [7:0] stored_data;  // unless FAR_KEYS
                    // verilator lint_on UNUSED
                    aesflow_key_store #(
                        .WIDTH(WIDTH), .ROUND(KEY_NUMBER[3:0]), .LAG(4'd0), .SLOTS(KEY_SLOTS)
                    ) u_key (
                        .clk(clk),
                        .in_write(rk_write), .out_write(write),
                        .in_slot(rk_slot),   .out_slot(write_slot),
                        .in_addr(rk_addr),   .out_addr(addr),
                        .in_data(late_data), .out_data(stored_data),
                        .phase(in_phase[3:0]), .slot(in_slot), .key(round_key));

                    // The placer ignores the delay of a net with many loads, as the store's byte is.
                    // So with FAR_KEYS round 1 gets the byte from a register of its own, which keeps
                    // the long way from the key logic off that net.
                    if (FAR_KEYS) begin : g_fork
                        aesflow_relay #(.WIDTH(8)) u_onward (.clk(clk), .in(late_data), .out(written));
                    end else begin : g_through
                        assign written = stored_data;
                    end
                end

                reg             was_reset, keyed_valid;
                reg [3:0]       keyed_slot;
                reg [4:0]       keyed_phase;
                reg [WIDTH-1:0] keyed;
                always @(posedge clk) begin
                    was_reset   <= rst;
                    keyed_slot  <= in_slot;
                    keyed_phase <= in_phase;
                    keyed_valid <= in_valid;
                    keyed       <= in_data ^ round_key;
                end
                assign reset = was_reset;
                assign slot  = keyed_slot;
                assign phase = keyed_phase;
                assign valid = keyed_valid;
                assign data  = keyed;
            end else begin : g_cipher
                localparam [0:0] TABLE = TABLE_ROUNDS[n-1];
                aesflow_round #(
                    .WIDTH(WIDTH), .ROUND(KEY_NUMBER[3:0]), .FINAL(n == ROUNDS), .TABLE(TABLE),
                    .INVERSE(INVERSE), .KEY_AGILE(KEY_AGILE), .KEY_SLOTS(KEY_SLOTS),
                    .SLOT_LEAD(SLOT_LEAD),
                    .SUB_BYTES_CYCLES(TABLE ? TABLE_SBOX_CYCLES : LOGIC_SBOX_CYCLES),
                    .SHIFT_ROWS_CYCLES(SHIFT_ROWS_CYCLES), .MIX_COLUMNS_CYCLES(MIX_COLUMNS_CYCLES)
                ) u_round (
                    .clk(clk),
                    .in_rst(g_round[n-1].reset),          .out_rst(reset),
                    .in_phase(g_round[n-1].phase),        .out_phase(phase),
                    .in_valid(g_round[n-1].valid),        .out_valid(valid),
                    .in_data(g_round[n-1].data),          .out_data(data),
                    .in_slot(g_round[n-1].slot),          .out_slot(slot),
                    .in_rk_write(g_round[n-1].write),     .out_rk_write(write),
                    .in_rk_slot(g_round[n-1].write_slot), .out_rk_slot(write_slot),
                    .in_rk_addr(g_round[n-1].addr),       .out_rk_addr(addr),
                    .in_rk_data(g_round[n-1].written),    .out_rk_data(written),
                    .in_key(g_round[n-1].round_key),      .out_key(round_key));
            end
        end
    endgenerate

    assign out_valid = g_round[ROUNDS].valid;
    assign out_data  = g_round[ROUNDS].data;

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // What a parent may compare with its own signals.
    wire [WIDTH+8:0]  f_entering = {in_slot, in_phase, in_data};
    wire [WIDTH-1:0]  f_leaving  = out_data;
    wire [WIDTH+20:0] f_keys     = {rk_slot, rk_write, rk_addr, rk_data, key};

    wire [WIDTH*(ROUNDS+1)-1:0] f_round_keys;
    generate
        for (n = 0; n <= ROUNDS; n = n + 1) begin : f_round
            assign f_round_keys[WIDTH*n +: WIDTH] = g_round[n].round_key;
        end
    endgenerate

`ifdef AESFLOW_PROOF_rounds
    // The checker sees each round's S-boxes.
    localparam F_LOOKUP = 2 * WIDTH + 5, F_KEY_LOOKUP = 2 * 32 + 5;

    wire [F_LOOKUP*ROUNDS-1:0]     f_lookups;
    wire [F_KEY_LOOKUP*ROUNDS-1:0] f_key_lookups;
    generate
        for (n = 1; n <= ROUNDS; n = n + 1) begin : g_round
            wire [F_LOOKUP-1:0]     \g_cipher.u_round.f_lookup ;
            wire [F_KEY_LOOKUP-1:0] \g_cipher.u_round.f_key_lookup ;
            assign f_lookups[F_LOOKUP*n-1 -: F_LOOKUP] = \g_cipher.u_round.f_lookup ;
            assign f_key_lookups[F_KEY_LOOKUP*n-1 -: F_KEY_LOOKUP] =
                \g_cipher.u_round.f_key_lookup ;
        end
    endgenerate

    rounds #(
        .WIDTH(WIDTH), .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(INVERSE),
        .KEY_AGILE(KEY_AGILE),
        .TABLE_SBOX_CYCLES(TABLE_SBOX_CYCLES), .LOGIC_SBOX_CYCLES(LOGIC_SBOX_CYCLES),
        .LINEAR_CYCLES(SHIFT_ROWS_CYCLES + MIX_COLUMNS_CYCLES), .MIX_CYCLES(MIX_COLUMNS_CYCLES)
    ) claim_cipher (
        .clk(clk), .rst(rst), .key(key), .in_data(in_data), .out_data(out_data),
        .lookups(f_lookups), .key_lookups(f_key_lookups), .round_keys(f_round_keys));
`endif

`ifdef AESFLOW_PROOF_round_keys
    // The checker tells each store which slot and byte to watch.
    wire [7:0] f_watched;
    wire [7:0] \g_round[0].g_add_key.g_stored.u_key.f_watched = f_watched;
    generate
        for (n = 1; n <= ROUNDS; n = n + 1) begin : g_round
            wire [7:0] \g_cipher.u_round.f_watched = f_watched;
        end
    endgenerate

    round_keys #(
        .WIDTH(WIDTH), .ROUNDS(ROUNDS), .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(INVERSE),
        .KEY_SLOTS(KEY_SLOTS), .SLOT_LEAD(SLOT_LEAD),
        .TABLE_SBOX_CYCLES(TABLE_SBOX_CYCLES), .LOGIC_SBOX_CYCLES(LOGIC_SBOX_CYCLES),
        .LINEAR_CYCLES(SHIFT_ROWS_CYCLES + MIX_COLUMNS_CYCLES), .MIX_CYCLES(MIX_COLUMNS_CYCLES)
    ) claim_keys (.clk(clk), .rk_data(rk_data), .keys(f_round_keys), .watched(f_watched));
`endif

`ifdef AESFLOW_PROOF_key_stores
    // The schedule passes from store to store unchanged, a cycle each.
    reg [7:0] f_late_data;
    reg [1:0] f_started = 2'b00;
    wire [21*(ROUNDS+2)-1:0] f_buses;
    reg  [21*(ROUNDS+1)-1:0] f_past_buses;
    wire [3:0]               f_slot = rk_slot % KEY_SLOTS;
    assign f_buses[20:0] = {f_slot, rk_write, rk_addr, f_late_data};
    generate
        for (n = 0; n <= ROUNDS; n = n + 1) begin : f_store
            assign f_buses[21*(n+1) +: 21] =
                {g_round[n].write_slot, g_round[n].write, g_round[n].addr, g_round[n].written};
        end
    endgenerate
    always @(posedge clk) begin
        f_started    <= {f_started, 1'b1};
        f_late_data  <= rk_data;
        f_past_buses <= f_buses;
    end

    wire \g_round[0].g_add_key.g_stored.u_key.f_known ;
    always @* if (&f_started) begin
        claim_bus: assert (f_buses >> 21 == f_past_buses);
        cover (\g_round[0].g_add_key.g_stored.u_key.f_known && g_round[0].round_key[7:0] == 8'h2b);
    end
`endif
`endif
`endif
endmodule
`default_nettype wire
