// aesflow_key_store: holds round key ROUND of each slot, and gives out the part that a beat needs.
// Writing  The bytes of a key schedule pass from store to store, a cycle each, so that no wire
//          spans the chip. They must come in order, each a cycle behind its slot and address.
//          Each store keeps its own 16.
// Reading  Modulo the beats of a state, key is that of beat phase - LAG. It is from the slot that
//          was named 2 cycles before at WIDTH 128, else 3.
// Reset    None: a key stays until it is overwritten.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
(* keep_hierarchy *)
module aesflow_key_store #(
    parameter       WIDTH = 128,
    parameter [3:0] ROUND = 4'd0,
    parameter [3:0] LAG   = 4'd0,
    parameter       SLOTS = 1
) (
    input  wire             clk,
    input  wire             in_write,
    input  wire [3:0]       in_slot,
    input  wire [7:0]       in_addr,
    input  wire [7:0]       in_data,
    output reg              out_write,
    output reg  [3:0]       out_slot,
    output reg  [7:0]       out_addr,
    output reg  [7:0]       out_data,
    // verilator lint_off UNUSED
    input  wire [3:0]       phase,  // of these two, each build uses as many bits as it needs
    input  wire [3:0]       slot,
    // verilator lint_on UNUSED
    output reg  [WIDTH-1:0] key
);
    localparam SLOT_MASK = SLOTS - 1;

    // An address is {round, column, row}.
    wire [3:0] in_round = in_addr[7:4];
    reg        named;  // out_addr is in this round key
    wire       mine = named && out_write;

    always @(posedge clk) begin
        named     <= in_round == ROUND;
        out_write <= in_write;
        out_slot  <= in_slot & SLOT_MASK[3:0];
        out_addr  <= in_addr;
        out_data  <= in_data;
    end

    genvar c;
    generate
        if (WIDTH == 128 && SLOTS == 1) begin : g_registers
            // Each column shifts its four bytes in: no LUTs, and enables of modest fan-out. Written so,
            // a simulator has only two tests to make while no key is coming.
            wire [1:0]  column = out_addr[3:2];
            reg  [3:0]  shift;
            reg  [31:0] word0, word1, word2, word3;
            always @(posedge clk) begin
                if (shift != 4'd0) begin
                    if (shift[0]) word0 <= {out_data, word0[31:8]};
                    if (shift[1]) word1 <= {out_data, word1[31:8]};
                    if (shift[2]) word2 <= {out_data, word2[31:8]};
                    if (shift[3]) word3 <= {out_data, word3[31:8]};
                end
                // As a reset, `mine` would put a LUT ahead of the long hop to each column.
                shift <= {4{mine}} & 4'd1 << column;
            end
            always @* key = {word3, word2, word1, word0};
        end

        if (WIDTH == 128 && SLOTS != 1) begin : g_slots
            for (c = 0; c < 4; c = c + 1) begin : g_column
                localparam [1:0] COLUMN = c;
                wire [31:0] word;
                aesflow_key_column u_column (
                    .clk(clk), .write(mine && out_addr[3:2] == COLUMN), .write_slot(out_slot),
                    .write_row(out_addr[1:0]), .write_data(out_data),
                    .slot(slot & SLOT_MASK[3:0]), .word(word));
                always @(posedge clk) key[32*c +: 32] <= word;
            end
        end

        if (WIDTH != 128) begin : g_memory
            localparam LANES     = WIDTH / 8;
            localparam LANE_MASK = LANES - 1;
            localparam BEAT_BITS = $clog2(128 / WIDTH);
            // Three cycles from phase to key: block RAM is too slow to feed logic directly.
            localparam [3:0] READ_LEAD = 4'd3;
            // Sixteen words or more. They cost an ECP5 no more LUT RAM than four would, and on an
            // iCE40, which has none, they earn a block RAM instead of 128 registers.
            localparam USED_BITS = $clog2(SLOTS) + BEAT_BITS;
            localparam WORD_BITS = USED_BITS < 4 ? 4 : USED_BITS;

            // What is read from a word while it is written belongs to no state.
            (* no_rw_check *) reg [WIDTH-1:0] beats [0:2**WORD_BITS-1];
            wire [3:0]           out_byte = out_addr[3:0];
            // verilator lint_off UNUSED
            wire [3:0]           beat       = phase - LAG + READ_LEAD;  // cut to size below
            wire [BEAT_BITS+3:0] write_word = {out_slot & SLOT_MASK[3:0], out_byte[3 -: BEAT_BITS]};
            wire [BEAT_BITS+3:0] read_word  = {slot & SLOT_MASK[3:0], beat[BEAT_BITS-1:0]};
            // verilator lint_on UNUSED
            reg  [LANES-1:0]     write;
            reg  [WORD_BITS-1:0] write_at, read_at;
            reg  [WIDTH-1:0]     read;
            integer              lane;
            always @(posedge clk) begin
                write_at <= write_word[WORD_BITS-1:0];
                for (lane = 0; lane < LANES; lane = lane + 1) begin
                    write[lane] <= mine && (out_byte & LANE_MASK[3:0]) == lane[3:0];
                    if (write[lane]) beats[write_at][8*lane +: 8] <= out_data;
                end

                read_at <= read_word[WORD_BITS-1:0];
                read    <= beats[read_at];
                key     <= read;
            end
        end
    endgenerate

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // A slot's key is known once the round's 16 bytes have come for it in order, the last of them
    // F_SETTLE cycles ago, and the phase has counted for 3 cycles. Gaps and writes to other slots
    // may come at any time. Which slot and byte are watched is free.
    localparam       F_SETTLE    = 7;
    localparam       F_FETCH     = WIDTH == 128 ? 2 : 3;
    localparam [3:0] F_BEAT_MASK = 128 / WIDTH - 1;
    localparam [3:0] F_LANE_MASK = WIDTH / 8 - 1;

`ifdef AESFLOW_PROOF_round_keys
    wire [7:0] f_watched;  // its checker drives this
`else
    (* anyconst *) reg [7:0] f_watched;
`endif
    wire [3:0]         f_slot    = f_watched[7:4] % SLOTS;
    wire [3:0]         f_place   = f_watched[3:0];
    wire [3:0]         f_in_slot = in_slot % SLOTS;
    reg [7:0]          f_byte;
    reg [20:0]         f_past_bus;
    reg [3:0]          f_past_phase;
    reg [4:0]          f_in_order = 5'd0;  // bytes since the round's first
    reg [F_SETTLE-1:0] f_writes   = {F_SETTLE{1'b0}};
    reg [2:0]          f_counted  = 3'd0;

    wire [3:0] f_named;
    delay #(.WIDTH(4), .CYCLES(F_FETCH)) f_fetch (.clk(clk), .in(slot), .out(f_named));

    wire [3:0] f_index  = f_past_bus[11:8];  // of the byte at in_data
    wire [3:0] f_beat   = (phase - LAG) & F_BEAT_MASK;
    wire [3:0] f_lane   = f_place & F_LANE_MASK;
    wire [3:0] f_word   = f_place >> $clog2(WIDTH / 8);
    wire       f_counts = ((phase - f_past_phase - 4'd1) & F_BEAT_MASK) == 0;
    wire       f_known  = f_in_order == 16 && f_writes == 0 && &f_counted[2:1] && f_counts;
    wire       f_shown  = f_known && f_named % SLOTS == f_slot && f_beat == f_word;

    always @(posedge clk) begin
        f_past_bus   <= {f_in_slot, in_write, in_addr, in_data};
        f_past_phase <= phase;
        f_counted    <= {f_counted[1], f_counted[0] && f_counts, 1'b1};
        f_writes     <= {f_writes, in_write && f_in_slot == f_slot && in_addr[7:4] == ROUND};
        if (f_writes[0]) begin
            f_in_order <= f_index == 0 ? 1 : f_index == f_in_order ? f_in_order + 1 : 0;
            if (f_index == f_place) f_byte <= in_data;
        end
    end

    always @* begin
        if (!$initstate) claim_bus: assert ({out_slot, out_write, out_addr, out_data} == f_past_bus);
        if (f_shown) claim_key: assert (key[{f_lane, 3'd0} +: 8] == f_byte);
        cover (f_shown && key[7:0] == 8'h2b);
    end

    // For the induction: where the byte lies. A write lands a cycle after it is counted.
    reg  [4:0] f_landed = 5'd0;
    reg  [7:0] f_landed_byte;
    wire [7:0] f_stored;
    always @(posedge clk) {f_landed, f_landed_byte} <= {f_in_order, f_byte};

    generate
        if (WIDTH == 128 && SLOTS == 1) begin : f_registers
            wire       column_is_whole = f_landed[4:2] != f_place[3:2];
            wire [1:0] row = f_place[1:0] - (column_is_whole ? 2'd0 : f_landed[1:0]);
            assign f_stored = key[{f_place[3:2], row, 3'd0} +: 8];
        end

        if (WIDTH == 128 && SLOTS != 1) begin : g_slots
            wire [127:0] f_key;
            for (c = 0; c < 4; c = c + 1) begin : g_column
                wire [3:0]  \u_column.f_slot = f_slot;
                wire [31:0] \u_column.f_word ;
                assign f_key[32*c +: 32] = \u_column.f_word ;
            end
            assign f_stored = f_key[{f_place, 3'd0} +: 8];
        end

        if (WIDTH != 128) begin : f_memory
            wire [g_memory.WORD_BITS-1:0] at   = {f_slot, f_place} >> $clog2(WIDTH / 8);
            wire [WIDTH-1:0]              word = g_memory.beats[at];
            assign f_stored = word[{f_lane, 3'd0} +: 8];
        end
    endgenerate

    always @* begin
        assert (f_in_order <= 16);
        if (f_place < f_landed) assert (f_stored == f_landed_byte);
    end
`endif
`endif
endmodule
`default_nettype wire
