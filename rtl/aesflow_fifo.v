// aesflow_fifo: the queue behind the rounds, or a slice of its width.
// Latency    2 cycles, 3 with LATE_DATA, or 4 if BANKED; a word a cycle. It holds DEPTH words, and
//            one more at out_data.
// Handshake  It has no `full`: the writer counts credits. out_* are registers, and hold still
//            until out_ready.
// Reset      Empties it. If BANKED that takes one more cycle, in which no word may be taken from it,
//            and none is taken in.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Slices run in lockstep. Kept apart, each has pointers of its own, close to its RAM.
(* keep_hierarchy *)
module aesflow_fifo #(
    parameter       WIDTH     = 16,
    parameter       DEPTH     = 64,    // a power of two, or if BANKED a multiple of 16 from 64
    parameter [0:0] BANKED    = 1'b0,  // shallow banks, for LUT RAM at a fast clock
    parameter [0:0] LATE_DATA = 1'b0   // in_data is a register, a cycle behind in_valid
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             in_valid,
    input  wire [WIDTH-1:0] in_data,
    output reg              out_valid,
    input  wire             out_ready,
    output reg  [WIDTH-1:0] out_data
);
    localparam DEPTH_BITS = $clog2(DEPTH);

    // Banked slices lie far apart, so each has a register for the many loads of its reset.
    reg  was_reset;
    wire clears = BANKED ? was_reset : rst;

    reg  [DEPTH_BITS:0] negated;  // minus the readable words: its sign says that there are some
    wire                some = negated[DEPTH_BITS];
    wire                free = !out_valid || out_ready;
    reg                 was_valid;
    wire                write = BANKED || LATE_DATA ? was_valid : in_valid;
    wire                push;     // one more word is readable from the next cycle
    wire                pop;
    wire                changes;  // a push or a pop, but not both

    aesflow_fifo_enable u_pop (
        .some(some), .out_valid(out_valid), .out_ready(out_ready), .flip(1'b0), .enable(pop));
    aesflow_fifo_enable u_changes (
        .some(some), .out_valid(out_valid), .out_ready(out_ready), .flip(push), .enable(changes));

    genvar i;
    generate
        if (BANKED) begin : g_banked
            // Words go to the banks in turn, and each bank keeps its next word ready in a
            // register, which takes the RAM out of the path through the multiplexer. The first two
            // banks move on to their next row while the others are being read, and the reverse.
            localparam ROWS      = 16;
            localparam BANKS     = DEPTH / ROWS;
            localparam LOW_BANKS = 2;
            localparam [BANKS-1:0] FIRST_BANK = {{BANKS-1{1'b0}}, 1'b1};

            reg  [BANKS-1:0] write_bank, read_bank;  // one-hot
            reg  [3:0]       write_row, read_row, low_row, high_row;
            reg              written;
            reg  [WIDTH-1:0] delayed;  // lets in_valid come from afar
            wire [WIDTH-1:0] word     = LATE_DATA ? in_data : delayed;
            wire             past_low = read_bank[LOW_BANKS-1:0] == {LOW_BANKS{1'b0}};

            // The same as `free`. This LUT lies by the data, and out_valid need not wait for it.
            wire refills;
            aesflow_fifo_enable u_refills (
                .some(1'b1), .out_valid(out_valid), .out_ready(out_ready), .flip(1'b0),
                .enable(refills));

            for (i = 0; i < BANKS; i = i + 1) begin : g_bank
                reg  [WIDTH-1:0] words [0:ROWS-1];
                reg  [WIDTH-1:0] head;
                wire [3:0]       row = i < LOW_BANKS ? low_row : high_row;
                wire [WIDTH-1:0] chosen;  // the head that is read, if it is this or an earlier one
                always @(posedge clk) begin
                    if (write && write_bank[i]) words[write_row] <= word;
                    head <= words[row];
                end
                if (i == 0) begin : g_first
                    assign chosen = {WIDTH{read_bank[i]}} & head;
                end else begin : g_later
                    assign chosen = {WIDTH{read_bank[i]}} & head | g_bank[i-1].chosen;
                end
            end

            always @(posedge clk) begin
                delayed <= in_data;
                written <= write;
                if (write) begin
                    write_bank <= {write_bank[BANKS-2:0], write_bank[BANKS-1]};
                    write_row  <= write_row + {3'd0, write_bank[BANKS-1]};
                end
                if (pop) begin
                    read_bank <= {read_bank[BANKS-2:0], read_bank[BANKS-1]};
                    read_row  <= read_row + {3'd0, read_bank[BANKS-1]};
                end
                low_row  <= read_row + {3'd0, past_low};
                high_row <= read_row;
                if (refills) out_data <= g_bank[BANKS-1].chosen;

                if (clears) begin
                    written    <= 1'b0;
                    write_bank <= FIRST_BANK;
                    write_row  <= 4'd0;
                    read_bank  <= FIRST_BANK;
                    read_row   <= 4'd0;
                end
            end
            assign push = written;
        end else begin : g_plain
            localparam [DEPTH_BITS-1:0] ONE = {{DEPTH_BITS-1{1'b0}}, 1'b1};

            // A word is read no sooner than the cycle after it was written.
            (* no_rw_check *) reg [WIDTH-1:0] words [0:DEPTH-1];
            reg [DEPTH_BITS-1:0] write_at, read_at;
            always @(posedge clk) begin
                if (write) begin
                    words[write_at] <= in_data;
                    write_at        <= write_at + ONE;
                end
                if (pop) begin
                    out_data <= words[read_at];
                    read_at  <= read_at + ONE;
                end

                if (clears) begin
                    write_at <= {DEPTH_BITS{1'b0}};
                    read_at  <= {DEPTH_BITS{1'b0}};
                end
            end
            assign push = write;
        end
    endgenerate

    always @(posedge clk) begin
        was_reset <= rst;
        was_valid <= in_valid;
        out_valid <= some || !free;
        // Minus one for a push, plus one for a pop. out_ready reaches only the enable, not the
        // carry chain.
        if (changes) negated <= negated + {{DEPTH_BITS{push}}, 1'b1};

        if (clears) begin
            was_valid <= 1'b0;
            negated   <= {DEPTH_BITS+1{1'b0}};
            out_valid <= 1'b0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    reg       f_was_reset = 1'b0;  // ever
    reg [1:0] f_valids;            // of the last two cycles
    reg       f_lingers;           // the reset's extra cycle
    wire      f_resets = rst || f_lingers;
    wire      f_sound  = f_was_reset && !f_lingers;
    always @* if (f_was_reset) assert (f_lingers == (BANKED && was_reset));
    always @(posedge clk) begin
        f_lingers <= BANKED && rst;
        if (rst) f_was_reset <= 1'b1;
        f_valids <= f_resets ? 2'b00 : {f_valids[0], in_valid};
    end
    wire f_running  = f_was_reset && !f_resets;
    wire f_has_data = LATE_DATA ? f_valids[0] : in_valid;  // a word is at in_data

    wire [DEPTH_BITS:0] f_pushed, f_popped, f_level, f_watched;
    wire                f_holding;
    wire [WIDTH-1:0]    f_word;
    in_order #(.WIDTH(WIDTH), .BITS(DEPTH_BITS + 1)) claim_order (
        .clk(clk), .rst(!f_running),
        .push(f_has_data), .push_data(in_data), .pop(out_valid && out_ready), .pop_data(out_data),
        .pushed(f_pushed), .popped(f_popped), .level(f_level),
        .watched(f_watched), .holding(f_holding), .word(f_word));
    wire [2*DEPTH_BITS+2:0] f_tally = {f_was_reset, f_pushed, f_popped};

    axis_rules #(.WIDTH(WIDTH)) claim_output (
        .clk(clk), .rst(f_resets), .valid(out_valid && f_sound), .ready(out_ready),
        .payload(out_data));

    always @* if (f_running && f_has_data) rule_has_room: assert (f_level < DEPTH);

    // A word that is readable in one cycle is offered in the next, if the output is free.
    wire                f_writing = BANKED && !LATE_DATA && f_valids[0];
    wire                f_pushing = BANKED && f_valids[1];
    wire [DEPTH_BITS:0] f_stored  = f_pushed - f_writing;
    wire [DEPTH_BITS:0] f_fetched = f_popped + out_valid;
    wire [DEPTH_BITS:0] f_minus_readable = f_fetched - f_stored + f_pushing;
    reg                 f_offers;
    always @(posedge clk) f_offers <= !f_resets && (f_minus_readable != 0 || out_valid && !out_ready);

    always @* if (f_sound) begin
        claim_level: assert (f_level <= DEPTH && f_level >= out_valid + f_writing + f_pushing);
        claim_latency: assert (out_valid == f_offers);
        cover (f_running && out_valid && out_ready && f_popped == 6 && f_level == 2);
    end

    // For the induction: the pointers, and where the watched word is.
    wire                f_at_output = out_valid && f_watched == f_popped;
    wire                f_is_stored = f_holding && f_watched != f_stored && !f_at_output;
    wire [WIDTH-1:0]    f_in_memory;

    generate
        if (BANKED) begin : f_banked
            localparam BANKS = DEPTH / 16;

            // The place, counted along the rows, of a {row, one-hot bank}.
            function [DEPTH_BITS:0] place(input [BANKS+3:0] at);
                integer n;
                reg [2:0] bank;
                begin
                    bank = 0;
                    for (n = 0; n < BANKS; n = n + 1) if (at[n]) bank = n;
                    place = at[BANKS +: 4] * BANKS + bank;
                end
            endfunction

            function is_ahead(input [BANKS+3:0] at, from, input [DEPTH_BITS:0] words);
                is_ahead = $onehot(at[BANKS-1:0]) && $onehot(from[BANKS-1:0]) && words <= DEPTH
                        && (place(from) + words == place(at) + 0
                            || place(from) + words == place(at) + DEPTH);
            endfunction

            wire [BANKS+3:0] write_at = {g_banked.write_row, g_banked.write_bank};
            wire [BANKS+3:0] read_at  = {g_banked.read_row, g_banked.read_bank};
            reg  [BANKS+3:0] written_at;
            wire [BANKS+3:0] watched_at = write && f_stored == f_watched ? write_at : written_at;
            always @(posedge clk) written_at <= watched_at;

            wire [WIDTH*(BANKS+1)-1:0] found;
            assign found[WIDTH-1:0] = 0;
            for (i = 0; i < BANKS; i = i + 1) begin : f_bank
                wire [WIDTH-1:0] word = g_banked.g_bank[i].words[watched_at[BANKS +: 4]];
                assign found[WIDTH*(i+1) +: WIDTH] = watched_at[i] ? word : found[WIDTH*i +: WIDTH];
            end
            assign f_in_memory = found[WIDTH*BANKS +: WIDTH];

            always @* if (f_sound) begin
                assert (is_ahead(write_at, read_at, f_stored - f_fetched));
                if (f_is_stored) assert (is_ahead(watched_at, read_at, f_watched - f_fetched));
            end
        end else begin : f_plain
            assign f_in_memory = g_plain.words[f_watched[DEPTH_BITS-1:0]];
            always @* if (f_sound) begin
                assert (g_plain.write_at == f_stored[DEPTH_BITS-1:0]);
                assert (g_plain.read_at == f_fetched[DEPTH_BITS-1:0]);
            end
        end
    endgenerate

    always @* if (f_sound) begin
        assert (negated == f_minus_readable);
        if (f_holding && f_at_output) assert (f_word == out_data);
        if (f_is_stored) assert (f_word == f_in_memory);
    end
`endif
`endif
endmodule
`default_nettype wire
