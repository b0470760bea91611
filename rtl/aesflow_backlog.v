// aesflow_backlog: the bulk of a wide queue. It keeps words until there is room for them at the port.
// A placer scatters so much RAM over the chip, farther than a handshake could reach in a cycle. So the
// words wait here, where every wire runs from a register to a register, and only aesflow_outlet has a handshake.
// Input    As for aesflow_banks. The writer counts credits, which `sends` gives back 2 cycles later.
// Output   `sends` is high while there is `room` and a word, from the cycle after in_valid. That word
//          comes with out_valid, 6 cycles later.
// Reset    Empties it.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_backlog #(
    parameter       WIDTH     = 129,
    parameter       DEPTH     = 64,
    parameter [0:0] LATE_DATA = 1'b0
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             in_valid,
    input  wire [WIDTH-1:0] in_data,
    input  wire             room,
    output wire             sends,
    output wire             out_valid,
    output reg  [WIDTH-1:0] out_data
);
    localparam DEPTH_BITS  = $clog2(DEPTH);
    localparam SLICE       = 16;
    localparam SLICES      = WIDTH / SLICE;  // the top one also takes the bits that are left over
    localparam READ_CYCLES = 4;              // as in aesflow_banks

    reg                 arrived, read;
    reg  [DEPTH_BITS:0] less_one;  // the words that wait, less one: its sign says that there are none
    wire                some = !less_one[DEPTH_BITS];

    assign sends = room && (some || arrived);

    always @(posedge clk) begin
        arrived <= in_valid;
        read    <= sends;
        // It can only fall with room, and only rise without. So `arrived`, which may come from afar, has few loads.
        if (arrived != sends) less_one <= less_one + {{DEPTH_BITS{room}}, 1'b1};

        if (rst) begin
            arrived  <= 1'b0;
            read     <= 1'b0;
            less_one <= {DEPTH_BITS+1{1'b1}};
        end
    end

    aesflow_state_delay #(.CYCLES(READ_CYCLES + 1)) u_valid (
        .clk(clk), .rst(rst), .phase(4'd0), .in(read), .out(out_valid));

    // Neighbouring bits go to different slices. Each slice is then tied to the whole word, which keeps them together.
    function integer dealt(input integer place);
        dealt = place < SLICE * SLICES ? place % SLICES * SLICE + place / SLICES : place;
    endfunction

    wire [WIDTH-1:0] to_slices, from_slices, fetched;

    always @(posedge clk) out_data <= fetched;

    genvar n;
    generate
        for (n = 0; n < WIDTH; n = n + 1) begin : g_bit
            assign to_slices[dealt(n)] = in_data[n];
            assign fetched[n]          = from_slices[dealt(n)];
        end
        for (n = 0; n < SLICES; n = n + 1) begin : g_slice
            localparam LOW  = SLICE * n;
            localparam BITS = n == SLICES - 1 ? WIDTH - LOW : SLICE;
            aesflow_banks #(.WIDTH(BITS), .DEPTH(DEPTH), .LATE_DATA(LATE_DATA)) u_banks (
                .clk(clk), .rst(rst), .write(in_valid), .in_data(to_slices[LOW +: BITS]),
                .read(read), .out_data(from_slices[LOW +: BITS]));
        end
    endgenerate

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    localparam F_BITS = DEPTH_BITS + 1;

    // A word too many voids the claims about words until the next reset.
    reg              f_was_reset = 1'b0, f_sound = 1'b0;
    reg [F_BITS-1:0] f_written, f_sent;
    reg [1:0]        f_valids;  // of the last cycles
    reg [5:0]        f_sends;
    wire [F_BITS-1:0] f_waiting = f_written - f_sent;
    always @(posedge clk) begin
        if (rst) f_was_reset <= 1'b1;
        f_sound   <= rst || f_sound && !(in_valid && f_waiting + f_sends[0] == DEPTH);
        f_written <= rst ? 0 : f_written + in_valid;
        f_sent    <= rst ? 0 : f_sent + sends;
        f_valids  <= rst ? 0 : {f_valids, in_valid};
        f_sends   <= rst ? 0 : {f_sends, sends};
    end

    wire [F_BITS-1:0] f_pushed, f_popped, f_watched;
    wire              f_holding;
    wire [WIDTH-1:0]  f_word;
    in_order #(.WIDTH(WIDTH), .BITS(F_BITS)) claim_order (
        .clk(clk), .rst(rst || !f_sound),
        .push(LATE_DATA ? f_valids[0] : in_valid), .push_data(in_data), .pop(out_valid), .pop_data(out_data),
        .pushed(f_pushed), .popped(f_popped), .watched(f_watched), .holding(f_holding), .word(f_word));

    wire [2:0]        f_sending = f_sends[0] + f_sends[1] + f_sends[2] + f_sends[3] + f_sends[4] + f_sends[5];
    wire [F_BITS-1:0] f_pushes  = f_written - (LATE_DATA && f_valids[0]);
    wire [F_BITS-1:0] f_pops    = f_sent - f_sending;

    // What a parent may compare with its own signals.
    wire [1:0] f_state     = {f_was_reset, f_sound};
    wire [1:0] f_just_sent = f_sends[1:0];

    always @* if (f_was_reset) begin
        claim_has_room: assert (room || !sends);
        claim_latency: assert (out_valid == f_sends[5]);
    end
    always @* if (f_sound) begin
        claim_counts: assert (f_was_reset && f_pushed == f_pushes && f_popped == f_pops);
        claim_level: assert (f_waiting >= f_valids[0] && f_waiting + f_sends[0] <= DEPTH);
        claim_sends: assert (sends == (room && f_waiting != 0));
        cover (out_valid && f_popped == 2 && f_waiting == 2);
    end

    // For the induction: the count, and each slice in step with the whole.
    wire [F_BITS-1:0] f_asked = f_sent - f_sends[0];
    wire [F_BITS-1:0] f_given = f_popped + f_sends[5];
    wire [F_BITS-1:0] f_less_one = f_waiting - f_valids[0] - 1'b1;
    wire [WIDTH-1:0]  f_dealt;

    always @* if (f_sound) assert (less_one == f_less_one);

    generate
        for (n = 0; n < WIDTH; n = n + 1) begin : f_bit
            assign f_dealt[dealt(n)] = f_word[n];
        end
        for (n = 0; n < SLICES; n = n + 1) begin : g_slice
            localparam F_WIDTH = n == SLICES - 1 ? WIDTH - SLICE * n : SLICE;
            wire [4*F_BITS+6:0] \u_banks.f_tally ;
            wire [F_BITS-1:0]   \u_banks.f_watched ;
            wire [F_WIDTH-1:0]  \u_banks.f_word ;
            always @* assume (\u_banks.f_watched == f_watched);  // both are free
            always @* if (f_sound) begin
                assert (\u_banks.f_tally == {1'b1, f_valids, f_sends[4:1], f_written, f_asked, f_pushed, f_given});
                if (f_holding) assert (\u_banks.f_word == f_dealt[SLICE*n +: F_WIDTH]);
            end
        end
    endgenerate
`endif
`endif
endmodule
`default_nettype wire
