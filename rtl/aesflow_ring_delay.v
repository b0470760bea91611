// aesflow_ring_delay: a long delay line in LUT RAM. It never stalls.
// Latency  CYCLES, which is at least 4; a word a cycle.
// Reset    Scrambles the words on their way.
// A chain of rings, each read just before it is overwritten. A ring is one LUT RAM deep, so there
// is no multiplexer behind it.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Kept apart, each slice of a wide line has an address of its own, close to its RAM.
(* keep_hierarchy *)
module aesflow_ring_delay #(
    parameter WIDTH  = 16,
    parameter CYCLES = 4
) (
    input  wire             clk,
    input  wire             rst,
    input  wire [WIDTH-1:0] in,
    output wire [WIDTH-1:0] out
);
    localparam RAM_WORDS = 16;
    // A ring delays by its words and by its output register. All are as long, so that they can
    // share an address, and plain registers make up the rest.
    localparam RINGS       = (CYCLES + RAM_WORDS) / (RAM_WORDS + 1);
    localparam RING_CYCLES = CYCLES / RINGS;
    localparam LAST_WORD   = RING_CYCLES - 2;
    localparam STAGES      = RINGS + CYCLES % RINGS;
    // A short ring needs fewer wires to its RAMs.
    localparam ADDRESS_MASK = 2 ** $clog2(LAST_WORD + 1) - 1;

    // As a mask, the wrap fits the counter's own LUTs. As a reset it would take two hops more.
    reg  [3:0] at;
    wire [3:0] kept = at == LAST_WORD[3:0] ? 4'd0 : ADDRESS_MASK[3:0];
    always @(posedge clk) begin
        at <= (at + 4'd1) & kept;
        if (rst) at <= 4'd0;
    end

    wire [WIDTH*(STAGES+1)-1:0] line;
    assign line[WIDTH-1:0] = in;
    assign out             = line[WIDTH*STAGES +: WIDTH];

    genvar n;
    generate
        for (n = 0; n < STAGES; n = n + 1) begin : g_stage
            reg [WIDTH-1:0] word;
            assign line[WIDTH*(n+1) +: WIDTH] = word;
            if (n < RINGS) begin : g_ring
                reg [WIDTH-1:0] ring [0:RAM_WORDS-1];
                always @(posedge clk) begin
                    word     <= ring[at];
                    ring[at] <= line[WIDTH*n +: WIDTH];
                end
            end else begin : g_register
                always @(posedge clk) word <= line[WIDTH*n +: WIDTH];
            end
        end
    endgenerate

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    wire [WIDTH*(CYCLES+1)-1:0] f_past;
    wire [CYCLES:0]             f_sound;
    delay_line #(.WIDTH(WIDTH), .CYCLES(CYCLES)) claim_line (
        .clk(clk), .rst(rst), .in(in), .out(out), .look(1'b1), .past(f_past), .sound(f_sound));

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        assert (at <= LAST_WORD);
        cover (f_sound[CYCLES] && out != 0);
    end

    // For the induction: where the word of each age lies.
    genvar stay;
    generate
        for (n = 0; n < STAGES; n = n + 1) begin : f_stage
            localparam AGE = n < RINGS ? RING_CYCLES * (n + 1) : CYCLES - STAGES + n + 1;
            always @* if (f_sound[AGE]) assert (g_stage[n].word == f_past[WIDTH*AGE +: WIDTH]);

            for (stay = 1; n < RINGS && stay < RING_CYCLES; stay = stay + 1) begin : f_ring
                localparam RING_AGE = RING_CYCLES * n + stay;
                wire [3:0] place = at - stay + (at < stay ? LAST_WORD + 1 : 0);
                always @* if (f_sound[RING_AGE])
                    assert (g_stage[n].g_ring.ring[place] == f_past[WIDTH*RING_AGE +: WIDTH]);
            end
        end
    endgenerate
`endif
`endif
endmodule
`default_nettype wire
