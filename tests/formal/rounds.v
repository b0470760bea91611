// rounds: follows one state from the input of aesflow_rounds to its output.
//
// The S-boxes are opaque, so each round's may answer anything. The next round's must then be asked
// for the rest of the standard's round: ShiftRows, MixColumns and that round's key, or their
// inverses, applied to those answers. The proof `sboxes` says what the answers really are, and with
// that this is the cipher or its inverse. A stored key may be anything too, and `round_keys` says
// what it is. With KEY_AGILE, each must be the standard's step from the one before.
//
// The run starts from any state, and the beats before and after hold anything. So it stands for
// every state of every run. With KEY_AGILE it has no reset from the cycle before the state, and the
// rings in which the keys wait are taken on trust from the proof `side_lane`.
`default_nettype none
module rounds #(
    parameter              WIDTH             = 128,
    parameter              ROUNDS            = 10,
    parameter [ROUNDS-1:0] TABLE_ROUNDS      = 0,
    parameter [0:0]        INVERSE           = 0,
    parameter              KEY_AGILE         = 0,
    parameter              TABLE_SBOX_CYCLES = 1,
    parameter              LOGIC_SBOX_CYCLES = 4,
    parameter              LINEAR_CYCLES     = 1,  // of a round, after its S-boxes
    parameter              MIX_CYCLES        = 1   // the part of those after ShiftRows
) (
    input wire                          clk,
    input wire                          rst,
    input wire [WIDTH-1:0]              key,
    input wire [WIDTH-1:0]              in_data,
    input wire [WIDTH-1:0]              out_data,
    input wire [(2*WIDTH+5)*ROUNDS-1:0] lookups,      // each round's, from its S-boxes
    input wire [69*ROUNDS-1:0]          key_lookups,  // with KEY_AGILE, that of its key step
    input wire [WIDTH*(ROUNDS+1)-1:0]   round_keys    // what each round adds, from round 0 on
);
    localparam BEATS = 128 / WIDTH;
    `include "fips197.vh"
    `include "key_lead.vh"
    `include "latency.vh"
    `include "warm_up.vh"

    // The cycle of the first beat. An agile core has taken a key in the one before, and since any reset.
    localparam ENTRY = KEY_AGILE ? 1 : WARM_UP;

    // The cycle in which the last beat leaves round n.
    function integer left(input integer n);
        left = ENTRY + BEATS - 1 + cycles_through(n);
    endfunction

    reg [9:0] now = 10'd0;
    always @(posedge clk) now <= now + 10'd1;

    // What rounds.ys puts on in_phase. It numbers the beats, and its top bits start anywhere.
    (* anyconst *) reg  [4:0] laps;
    (* keep *)     wire [4:0] phase = (laps & -BEATS) + now - ENTRY;

    // Slice n of these is what round n hands on and, in the cycle left(n), the key that it added.
    wire [WIDTH*(ROUNDS+1)-1:0] beats;
    wire [128*(ROUNDS+1)-1:0]   keys;
    assign beats[WIDTH*ROUNDS +: WIDTH] = out_data;

    genvar n;
    generate
        for (n = 0; n <= ROUNDS; n = n + 1) begin : g_round
            wire         due       = now == left(n);
            wire [127:0] before, after, round_key;
            assign keys[128*n +: 128] = round_key;
            past_state #(.WIDTH(WIDTH), .AGO(key_lead(n))) f_round_key (
                .clk(clk), .beat(round_keys[WIDTH*n +: WIDTH]), .state(round_key));
            past_state #(.WIDTH(WIDTH)) f_after (
                .clk(clk), .beat(beats[WIDTH*n +: WIDTH]), .state(after));

            if (n == 0) begin : g_add_key
                past_state #(.WIDTH(WIDTH), .AGO(1)) f_block (
                    .clk(clk), .beat(in_data), .state(before));
                same f_state (.enable(due), .actual(after), .expected(before ^ round_key));
            end else begin : g_cipher
                wire             inverts;
                wire [3:0]       latency;
                wire [WIDTH-1:0] answer;
                assign {inverts, latency, beats[WIDTH*(n-1) +: WIDTH], answer} =
                    lookups[(2*WIDTH+5)*(n-1) +: 2*WIDTH+5];
                always @* assert (inverts == INVERSE && latency == sbox_cycles(n));

                past_state #(.WIDTH(WIDTH), .AGO(LINEAR_CYCLES)) f_substituted (
                    .clk(clk), .beat(answer), .state(before));
                wire [127:0] expected;
                finished_round #(.INVERSE(INVERSE), .LAST(n == ROUNDS)) f_expected (
                    .substituted(before), .round_key(round_key), .state(expected));
                same f_state (.enable(due), .actual(after), .expected(expected));
            end

            if (KEY_AGILE && n == 0) begin : g_given
                always @* assert (round_keys[WIDTH-1:0] == key);
                always @* assume (!rst);  // it would drop the state
            end else if (KEY_AGILE) begin : g_key_step
                // The key runs a cycle ahead of the state.
                wire [4:0]   latency;  // with the bit for the inverse on top
                wire [31:0]  question, answer, asked, substituted;
                wire [127:0] previous;
                assign {latency, question, answer} = key_lookups[69*(n-1) +: 69];
                delay #(.WIDTH(32)) f_asked (.clk(clk), .in(question), .out(asked));
                delay #(.WIDTH(32), .CYCLES(2)) f_answer (
                    .clk(clk), .in(answer), .out(substituted));
                delay #(.WIDTH(128), .CYCLES(sbox_cycles(n) + 1)) f_previous (
                    .clk(clk), .in(keys[128*(n-1) +: 128]), .out(previous));

                always @* if (now == left(n - 1))
                    assert (latency == sbox_cycles(n) && asked == rot_word(keys[128*n-32 +: 32]));
                wire [127:0] expected = finish_key(n, previous, substituted);
                same f_key (.enable(due), .actual(round_key), .expected(expected));
            end
        end
    endgenerate

    always @* cover (now == left(ROUNDS));
endmodule
`default_nettype wire
