// aesflow_backlog: the bulk of a wide queue. It keeps words until there is room for them at the port.
// A placer scatters so much RAM over the chip, farther than a handshake could reach in a cycle. So the
// words wait here, where every wire runs from a register to a register, and nothing has a handshake.
// Input    in_data comes with in_valid, or with LATE_DATA from a register in the next cycle. The writer
//          counts credits, which `sends` gives back 2 cycles later.
// Output   `sends` is high while there is `room` and a word, from the cycle after in_valid. That word
//          comes with out_valid, 6 cycles later.
// Reset    Empties it.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Mapped on its own, so that no LUT of its control follows another.
(* keep_hierarchy *)
module aesflow_backlog #(
    parameter       WIDTH     = $signed(129),  // not a bare number: see "Several tops" in docs/contributing.md
    parameter       DEPTH     = 64,
    parameter [0:0] LATE_DATA = 1'b0
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             in_valid,
    input  wire [WIDTH-1:0] in_data,
    output reg              arrived,  // in_valid && !rst, a cycle later
    input  wire             room,
    output wire             sends,
    output wire             out_valid,
    output reg  [WIDTH-1:0] out_data
);
    localparam DEPTH_BITS  = $clog2(DEPTH);
    localparam SLICES      = 8;
    localparam GROUP       = 4;  // slices
    localparam READ_CYCLES = 4;  // a group's register, and those of aesflow_banks

    reg                 read;
    reg  [DEPTH_BITS:0] less_one;  // the words that wait, less one: its sign says that there are none
    wire                some = !less_one[DEPTH_BITS];

    assign sends = room && (some || arrived);

    always @(posedge clk) begin
        // These are reset through their LUTs, which leaves a placer free to move them.
        arrived <= in_valid && !rst;
        read    <= sends && !rst;

        // It can only fall with room, and only rise without. So `arrived`, which may come from afar, has few loads.
        if (arrived != sends) less_one <= less_one + {{DEPTH_BITS{room}}, 1'b1};
        if (rst) less_one <= {DEPTH_BITS+1{1'b1}};
    end

    aesflow_state_delay #(.CYCLES(READ_CYCLES + 1)) u_valid (
        .clk(clk), .rst(rst), .phase(4'd0), .in(read), .out(out_valid));

    wire [WIDTH-1:0] word, fetched;

    aesflow_relay #(.WIDTH(WIDTH), .CYCLES(LATE_DATA ? 0 : 1)) u_data (.clk(clk), .in(in_data), .out(word));
    always @(posedge clk) out_data <= fetched;

    genvar n, i;
    generate
        // The placer keeps a register near its loads only if it has four at most.
        for (n = 0; n < SLICES / GROUP; n = n + 1) begin : g_group
            wire clears, writes, reads;
            aesflow_relay #(.WIDTH(3)) u_control (.clk(clk), .in({rst, in_valid, read}), .out({clears, writes, reads}));
        end

        // A slice has one bit of every byte. It is then tied to the whole word, which keeps the slices together.
        for (n = 0; n < SLICES; n = n + 1) begin : g_slice
            localparam BITS = (WIDTH - n + SLICES - 1) / SLICES;
            wire [BITS-1:0] in, out;
            for (i = 0; i < BITS; i = i + 1) begin : g_bit
                assign in[i]               = word[SLICES*i+n];
                assign fetched[SLICES*i+n] = out[i];
            end
            aesflow_banks #(.WIDTH(BITS), .DEPTH(DEPTH)) u_banks (
                .clk(clk), .rst(g_group[n/GROUP].clears), .write(g_group[n/GROUP].writes), .in_data(in),
                .read(g_group[n/GROUP].reads), .out_data(out));
        end
    endgenerate

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    localparam F_BITS = DEPTH_BITS + 1;

    // A word too many voids the claims about words until the next reset.
    reg              f_was_reset = 1'b0, f_sound = 1'b0;
    reg [F_BITS-1:0] f_written, f_sent;
    reg              f_arrived;
    reg [5:0]        f_sends;  // of the last cycles
    wire [F_BITS-1:0] f_waiting = f_written - f_sent;
    always @(posedge clk) begin
        if (rst) f_was_reset <= 1'b1;
        f_sound   <= rst || f_sound && !(in_valid && f_waiting + f_sends[0] == DEPTH);
        f_written <= rst ? 0 : f_written + in_valid;
        f_sent    <= rst ? 0 : f_sent + sends;
        f_arrived <= in_valid && !rst;
        f_sends   <= rst ? 0 : {f_sends, sends};
    end

    wire [F_BITS-1:0] f_pushed, f_popped, f_watched;
    wire              f_holding;
    wire [WIDTH-1:0]  f_word;
    in_order #(.WIDTH(WIDTH), .BITS(F_BITS)) claim_order (
        .clk(clk), .rst(rst || !f_sound),
        .push(LATE_DATA ? f_arrived : in_valid), .push_data(in_data), .pop(out_valid), .pop_data(out_data),
        .pushed(f_pushed), .popped(f_popped), .watched(f_watched), .holding(f_holding), .word(f_word));

    wire [2:0]        f_sending = f_sends[0] + f_sends[1] + f_sends[2] + f_sends[3] + f_sends[4] + f_sends[5];
    wire [F_BITS-1:0] f_pushes  = f_written - (LATE_DATA && f_arrived);
    wire [F_BITS-1:0] f_pops    = f_sent - f_sending;

    // What a parent may compare with its own signals.
    wire [1:0] f_state     = {f_was_reset, f_sound};
    wire [1:0] f_just_sent = f_sends[1:0];

    always @* if (f_was_reset) begin
        claim_has_room: assert (room || !sends);
        claim_latency: assert (out_valid == f_sends[5]);
        claim_arrived: assert (arrived == f_arrived);
    end
    always @* if (f_sound) begin
        claim_counts: assert (f_was_reset && f_pushed == f_pushes && f_popped == f_pops);
        claim_level: assert (f_waiting >= f_arrived && f_waiting + f_sends[0] <= DEPTH);
        claim_sends: assert (sends == (room && f_waiting != 0));
        cover (out_valid && f_popped == 2 && f_waiting == 2);
    end

    // For the induction: the count, and each slice a cycle behind the whole.
    wire [F_BITS-1:0] f_counted   = f_written - f_arrived;
    wire [F_BITS-1:0] f_less_one  = f_counted - f_sent - 1'b1;
    wire [F_BITS-1:0] f_asked     = f_sent - f_sends[0] - f_sends[1];
    wire [F_BITS-1:0] f_given     = f_popped + f_sends[5];
    wire [F_BITS-1:0] f_ahead     = f_watched - f_given;
    wire [F_BITS-1:0] f_in_slices = f_counted - f_given;

    always @* if (f_sound) assert (less_one == f_less_one);

    generate
        for (n = 0; n < SLICES; n = n + 1) begin : g_slice
            localparam F_WIDTH = (WIDTH - n + SLICES - 1) / SLICES;
            wire [4*F_BITS+3:0] \u_banks.f_tally ;
            wire [F_BITS-1:0]   \u_banks.f_watched ;
            wire [F_WIDTH-1:0]  \u_banks.f_word , f_bits;
            for (i = 0; i < F_WIDTH; i = i + 1) begin : f_bit
                assign f_bits[i] = f_word[SLICES*i+n];
            end
            always @* assume (\u_banks.f_watched == f_watched);  // both are free
            always @* if (f_sound && !g_group[n/GROUP].clears) begin
                assert (\u_banks.f_tally == {1'b1, f_sends[4:2], f_counted, f_asked, f_counted, f_given});
                if (f_ahead < f_in_slices) assert (\u_banks.f_word == f_bits);
            end
        end
    endgenerate
`endif
`endif
endmodule
`default_nettype wire
