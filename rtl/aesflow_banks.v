// aesflow_banks: a slice of aesflow_backlog's width, in LUT RAM. It has no handshake, so it may lie anywhere.
// Writing  At most DEPTH words may be unread.
// Reading  `read` asks for the oldest word that was written in an earlier cycle. It is at out_data
//          3 cycles later.
// Reset    Empties it.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Kept apart, each slice has pointers of its own, close to its RAM.
(* keep_hierarchy *)
module aesflow_banks #(
    parameter WIDTH = 16,
    parameter DEPTH = 64   // a multiple of 16, from 32
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             write,
    input  wire [WIDTH-1:0] in_data,
    input  wire             read,
    output reg  [WIDTH-1:0] out_data
);
    localparam ROWS  = 16;  // of one LUT RAM
    localparam BANKS = DEPTH / ROWS;
    localparam [BANKS-1:0] FIRST_BANK = {{BANKS-1{1'b0}}, 1'b1};

    reg             clears, writes, reads;
    reg [WIDTH-1:0] word;

    always @(posedge clk) {clears, writes, reads, word} <= {rst, write, read, in_data};

    // Words go to the banks in turn. A head counts only if its word was written in an earlier cycle.
    reg [BANKS-1:0] write_bank;   // one-hot
    reg [BANKS-1:0] passed_over;  // all but the bank that is read
    reg [3:0]       write_row, read_row;

    genvar i;
    generate
        for (i = 0; i < BANKS; i = i + 1) begin : g_bank
            reg  [WIDTH-1:0] words [0:ROWS-1];
            reg  [WIDTH-1:0] head;    // zero if passed over, which as a reset takes no LUT
            wire [WIDTH-1:0] chosen;  // the head that is read, if it is this or an earlier one
            always @(posedge clk) begin
                if (writes && write_bank[i]) words[write_row] <= word;
                head <= passed_over[i] ? {WIDTH{1'b0}} : words[read_row];
            end
            if (i == 0) begin : g_first
                assign chosen = head;
            end else begin : g_later
                assign chosen = head | g_bank[i-1].chosen;
            end
        end
    endgenerate

    always @(posedge clk) begin
        if (writes) begin
            write_bank <= {write_bank[BANKS-2:0], write_bank[BANKS-1]};
            write_row  <= write_row + {3'd0, write_bank[BANKS-1]};
        end
        if (reads) begin
            passed_over <= {passed_over[BANKS-2:0], passed_over[BANKS-1]};
            read_row    <= read_row + {3'd0, !passed_over[BANKS-1]};
        end
        out_data <= g_bank[BANKS-1].chosen;

        if (clears) begin
            write_bank  <= FIRST_BANK;
            write_row   <= 4'd0;
            passed_over <= ~FIRST_BANK;
            read_row    <= 4'd0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    localparam F_BITS = $clog2(DEPTH) + 1;

    // A word too many, or a read of none, voids every claim until the next reset.
    reg              f_sound = 1'b0;
    reg [F_BITS-1:0] f_written, f_asked;
    reg              f_wrote;
    reg [2:0]        f_reads;  // of the last cycles
    wire [F_BITS-1:0] f_unread = f_written - f_asked;
    always @(posedge clk) begin
        f_sound   <= rst || f_sound && !(write && f_unread == DEPTH) && !(read && f_unread == 0);
        f_written <= rst ? 0 : f_written + write;
        f_asked   <= rst ? 0 : f_asked + read;
        f_wrote   <= write && !rst;
        f_reads   <= rst ? 0 : {f_reads, read};
    end

    wire [F_BITS-1:0] f_pushed, f_popped, f_watched;
    wire [WIDTH-1:0]  f_word;
    in_order #(.WIDTH(WIDTH), .BITS(F_BITS)) claim_order (
        .clk(clk), .rst(rst || !f_sound),
        .push(write), .push_data(in_data), .pop(f_reads[2]), .pop_data(out_data),
        .pushed(f_pushed), .popped(f_popped), .watched(f_watched), .word(f_word));
    wire [4*F_BITS+3:0] f_tally = {f_sound, f_reads, f_written, f_asked, f_pushed, f_popped};

    always @* if (f_sound) cover (f_reads[2] && f_popped == 5 && f_unread == 2);

    // For the induction: the pointers, and where the watched word is.
    wire [F_BITS-1:0] f_stored    = f_written - f_wrote;
    wire [F_BITS-1:0] f_fetched   = f_asked - f_reads[0];
    wire [F_BITS-1:0] f_kept      = f_stored - f_fetched;
    wire [F_BITS-1:0] f_ahead     = f_watched - f_fetched;
    wire [F_BITS-1:0] f_pops      = f_fetched - f_reads[1] - f_reads[2];
    wire              f_is_stored = f_ahead < f_kept;

    // The place, counted along the rows, of a {row, one-hot bank}.
    function [F_BITS-1:0] place(input [BANKS+3:0] at);
        integer n;
        reg [2:0] bank;
        begin
            bank = 0;
            for (n = 0; n < BANKS; n = n + 1) if (at[n]) bank = n;
            place = at[BANKS +: 4] * BANKS + bank;
        end
    endfunction

    function is_ahead(input [BANKS+3:0] at, from, input [F_BITS-1:0] words);
        is_ahead = $onehot(at[BANKS-1:0]) && $onehot(from[BANKS-1:0]) && words <= DEPTH
                && (place(from) + words == place(at) + 0 || place(from) + words == place(at) + DEPTH);
    endfunction

    wire [BANKS+3:0] f_write_at = {write_row, write_bank};
    wire [BANKS+3:0] f_read_at  = {read_row, ~passed_over};
    reg  [BANKS+3:0] f_written_at;
    wire [BANKS+3:0] f_watched_at = writes && f_stored == f_watched ? f_write_at : f_written_at;
    always @(posedge clk) f_written_at <= f_watched_at;

    wire [WIDTH*(BANKS+1)-1:0] f_found;
    assign f_found[WIDTH-1:0] = 0;
    generate
        for (i = 0; i < BANKS; i = i + 1) begin : f_bank
            wire [WIDTH-1:0] in_row = g_bank[i].words[f_watched_at[BANKS +: 4]];
            assign f_found[WIDTH*(i+1) +: WIDTH] = f_watched_at[i] ? in_row : f_found[WIDTH*i +: WIDTH];
        end
    endgenerate

    always @* if (f_sound) begin
        assert (f_unread <= DEPTH && f_kept <= DEPTH && f_pushed == f_written && f_popped == f_pops);
        if (!clears) assert (is_ahead(f_write_at, f_read_at, f_kept));
        if (f_is_stored) begin
            assert (is_ahead(f_watched_at, f_read_at, f_ahead));
            assert (f_word == f_found[WIDTH*BANKS +: WIDTH]);
        end
    end
`endif
`endif
endmodule
`default_nettype wire
