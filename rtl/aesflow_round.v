// aesflow_round: a round of the cipher or of its inverse, with round key ROUND. It never stalls.
// Latency  The sum of the *_CYCLES, which must be what each step takes.
// Timing   Time is cut into state times of 128/WIDTH cycles, each of which carries a state or
//          nothing. A phase counts up by one each cycle; its low bits number the beat beside it.
//          The valid flag is steady through a state time.
// Key      From an aesflow_key_store on the rk bus; with KEY_AGILE, from in_key, which is the
//          previous round key of the state that arrives in the next cycle.
// Slot     in_slot and out_slot run SLOT_LEAD cycles ahead of their state.
// Reset    Empties the round, and is handed on a cycle later so that no wire spans the chip.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_round #(
    parameter       WIDTH              = 128,
    parameter [3:0] ROUND              = 4'd1,
    parameter [0:0] FINAL              = 1'b0,  // the round without MixColumns
    parameter [0:0] TABLE              = 1'b0,
    parameter [0:0] INVERSE            = 1'b0,
    parameter       KEY_AGILE          = 0,
    parameter       KEY_SLOTS          = 1,
    parameter [3:0] SLOT_LEAD          = 4'd0,
    parameter       SUB_BYTES_CYCLES   = 4,
    parameter       SHIFT_ROWS_CYCLES  = 0,
    parameter       MIX_COLUMNS_CYCLES = 1
) (
    input  wire             clk,
    input  wire             in_rst,
    input  wire [4:0]       in_phase,
    input  wire             in_valid,
    input  wire [WIDTH-1:0] in_data,
    // verilator lint_off UNUSED
    input  wire [3:0]       in_slot,  // a round uses either these and the bus, or in_key
    input  wire             in_rk_write,
    input  wire [3:0]       in_rk_slot,
    input  wire [7:0]       in_rk_addr,
    input  wire [7:0]       in_rk_data,
    input  wire [WIDTH-1:0] in_key,
    // verilator lint_on UNUSED
    output reg              out_rst,
    output reg  [4:0]       out_phase,
    output wire             out_valid,
    output wire [WIDTH-1:0] out_data,
    output wire [3:0]       out_slot,
    output wire             out_rk_write,
    output wire [3:0]       out_rk_slot,
    output wire [7:0]       out_rk_addr,
    output wire [7:0]       out_rk_data,
    output wire [WIDTH-1:0] out_key
);
    localparam BEATS = 128 / WIDTH;

    // Cycles from in_data to the end of each step, and to the cycle that adds the key.
    localparam SUBSTITUTED = SUB_BYTES_CYCLES;
    localparam SHIFTED     = SUBSTITUTED + SHIFT_ROWS_CYCLES;
    localparam LATENCY     = SHIFTED + MIX_COLUMNS_CYCLES;
    localparam KEYED       = INVERSE ? SHIFTED : LATENCY - 1;

    wire [WIDTH-1:0] substituted, shifted;

    aesflow_sub_bytes #(.WIDTH(WIDTH), .TABLE(TABLE), .INVERSE(INVERSE)) u_sub_bytes (
        .clk(clk), .in(in_data), .out(substituted));

    aesflow_shift_rows #(.WIDTH(WIDTH), .LAG(SUBSTITUTED[4:0]), .INVERSE(INVERSE)) u_shift_rows (
        .clk(clk), .phase(in_phase), .in(substituted), .out(shifted));

    aesflow_mix_columns #(
        .WIDTH(WIDTH), .FINAL(FINAL), .LAG(SHIFTED[1:0]), .INVERSE(INVERSE), .TABLE(TABLE)
    ) u_mix_columns (
        .clk(clk), .phase(in_phase[1:0]), .in(shifted), .key(out_key), .out(out_data));

    // verilator lint_off UNUSED
    wire [3:0] key_slot;  // an agile round has no store to name it to
    // verilator lint_on UNUSED

    generate
        if (KEY_SLOTS == 1) begin : g_one_slot
            assign key_slot = 4'd0;
            assign out_slot = 4'd0;
        end else begin : g_slots
            aesflow_state_delay #(.WIDTH(4), .BEATS(BEATS), .CYCLES(KEYED)) u_to_key (
                .clk(clk), .rst(1'b0), .phase(in_phase[3:0] + SLOT_LEAD),
                .in(in_slot), .out(key_slot));
            aesflow_state_delay #(.WIDTH(4), .BEATS(BEATS), .CYCLES(LATENCY - KEYED)) u_onward (
                .clk(clk), .rst(1'b0), .phase(in_phase[3:0] + SLOT_LEAD - KEYED[3:0]),
                .in(key_slot), .out(out_slot));
        end

        if (KEY_AGILE != 0) begin : g_agile
            aesflow_key_step #(
                .ROUND(ROUND), .TABLE(TABLE), .SUB_BYTES_CYCLES(SUB_BYTES_CYCLES)
            ) u_key (.clk(clk), .rst(in_rst), .in(in_key), .out(out_key));
            assign out_rk_write = 1'b0;
            assign out_rk_slot  = 4'd0;
            assign out_rk_addr  = 8'd0;
            assign out_rk_data  = 8'd0;
        end else begin : g_stored
            aesflow_key_store #(
                .WIDTH(WIDTH), .ROUND(ROUND), .LAG(KEYED[3:0]), .SLOTS(KEY_SLOTS)
            ) u_key (
                .clk(clk),
                .in_write(in_rk_write), .out_write(out_rk_write),
                .in_slot(in_rk_slot),   .out_slot(out_rk_slot),
                .in_addr(in_rk_addr),   .out_addr(out_rk_addr),
                .in_data(in_rk_data),   .out_data(out_rk_data),
                .phase(in_phase[3:0]), .slot(key_slot), .key(out_key));
        end
    endgenerate

    aesflow_state_delay #(.BEATS(BEATS), .CYCLES(LATENCY)) u_valid (
        .clk(clk), .rst(in_rst), .phase(in_phase[3:0]), .in(in_valid), .out(out_valid));

    // A phase only counts, so delaying it is a subtraction; the register is the last cycle.
    always @(posedge clk) begin
        out_rst   <= in_rst;
        out_phase <= BEATS == 1 ? 5'd0 : in_phase - LATENCY[4:0] + 5'd1;
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // For the proof `rounds`: the S-boxes of the state, and those of an agile key.
    wire [2*WIDTH+4:0] \u_sub_bytes.f_lookup ;
    wire [68:0]        \g_agile.u_key.f_lookup ;
    wire [2*WIDTH+4:0] f_lookup     = \u_sub_bytes.f_lookup ;
    wire [68:0]        f_key_lookup = KEY_AGILE ? \g_agile.u_key.f_lookup : 69'd0;

`ifdef AESFLOW_PROOF_round_keys
    wire [7:0] f_watched;  // the slot and byte that the checker has the store watch
    wire [7:0] \g_stored.u_key.f_watched = f_watched;
`endif
`endif
`endif
endmodule
`default_nettype wire
