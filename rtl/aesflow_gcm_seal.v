// aesflow_gcm_seal: steps 3 to 6 of GCM (SP 800-38D sections 7.1 and 7.2), on a packet in blocks. It
// adds the keystream, hashes the header and the ciphertext, and makes the tag.
//
//     text --+--(+)-- result --+---------- delay ----------(+)--> out_data
//            |   ^ keystream   |                            ^ on the tag's beats
//            +-> ciphertext <--+--> aesflow_ghash ----------+
//                 or lengths
//
// Tag      Its keystream is J0's. When decrypting, its text is the tag that came, so the sum is zero if
//          that is right. Such beats come out with `checks`.
// Zeros    All of a packet whose slot is empty, the text from GCM's limit on, and a faulty packet's
//          tag. Each of these is out_faulty.
// Keying   Such a packet's keystream is the hash key, and nothing comes out.
// Ahead    next_id and next_keying are those of the next cycle. notice_block foretells `valid` by
//          NOTICE_CYCLES, and notice_tag a valid beat of the tag. Only WIDTH 128 needs them.
// Latency  3 cycles more than aesflow_ghash. out_count and the others after it are a cycle sooner.
// Reset    As for aesflow_ghash. hash_rst is a copy of rst, for that part, which may lie far off.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_seal #(
    parameter WIDTH         = 128,
    parameter KEY_SLOTS     = 1,
    parameter USER_WIDTH    = 1,
    parameter HASH_CYCLES   = 8,
    parameter NOTICE_CYCLES = 10
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  hash_rst,
    input  wire [15:0]           loaded,
    input  wire                  notice_block,
    input  wire                  notice_tag,
    input  wire [3:0]            next_id,
    input  wire                  next_keying,
    input  wire                  valid,
    input  wire                  ends,
    input  wire                  is_header,
    input  wire                  is_text,
    input  wire                  is_tag,
    input  wire [4:0]            count,
    input  wire                  decrypts,
    input  wire                  keying,
    input  wire                  faulty,
    input  wire [3:0]            id,
    input  wire [USER_WIDTH-1:0] user,
    input  wire [WIDTH-1:0]      text,
    input  wire [WIDTH/8-1:0]    ciphered,  // the bytes that take keystream
    input  wire [WIDTH-1:0]      keystream,
    output reg  [WIDTH-1:0]      out_data,
    output wire [4:0]            out_count,
    output wire                  out_valid,
    output wire                  out_ends,
    output wire                  out_checks,
    output reg                   out_faulty,
    output wire [3:0]            out_id,
    output wire [USER_WIDTH-1:0] out_user
);
    localparam BYTES = WIDTH / 8;

    // Stage 1: the keystream is added.
    reg                  valid_1, ends_1, is_tag_1, decrypts_1, keying_1;
    reg                  faulty_1, skips_text_1, hashes_lengths_1;
    reg [3:0]            loaded_1;  // of the four slots that share the low bits of id
    reg [4:0]            count_1;
    reg [3:0]            id_1;
    reg [USER_WIDTH-1:0] user_1;
    reg [WIDTH-1:0]      result_1, ciphertext_1;  // the same, unless it decrypts
    wire [WIDTH-1:0]     lengths_1;
    wire                 exceeds_2;
    integer              n;

    // Every state is hashed. One that follows the tag's is zeros, which ahead of a message add nothing.
    wire hashes;
    wire is_lengths = is_tag && !keying;

    generate
        if (WIDTH == 128) begin : g_foretold
            // This steers a whole block, which may lie far from `valid`. The notice has time to get there.
            aesflow_state_delay #(.CYCLES(NOTICE_CYCLES)) u_noticed (
                .clk(clk), .rst(rst), .phase(4'd0), .in(notice_block), .out(hashes));
        end else begin : g_near
            assign hashes = valid && !rst;
        end
    endgenerate

    always @(posedge clk) begin
        valid_1          <= hashes && !rst;  // `hashes` equals `valid`, and at width 128 spares it a load
        skips_text_1     <= !hashes || is_lengths;
        hashes_lengths_1 <= hashes && is_lengths;
        loaded_1         <= {loaded[{2'd3, id[1:0]}], loaded[{2'd2, id[1:0]}],
                             loaded[{2'd1, id[1:0]}], loaded[{2'd0, id[1:0]}]};
        {ends_1, is_tag_1}               <= {ends, is_tag};
        {decrypts_1, keying_1, faulty_1} <= {decrypts, keying, faulty};
        {count_1, id_1, user_1}          <= {count, id, user};
        for (n = 0; n < BYTES; n = n + 1) begin
            result_1[8*n +: 8]     <= text[8*n +: 8] ^ (keystream[8*n +: 8] & {8{ciphered[n]}});
            ciphertext_1[8*n +: 8] <= text[8*n +: 8] ^ (keystream[8*n +: 8] & {8{ciphered[n] && !decrypts}});
        end
    end

    aesflow_gcm_lengths #(.WIDTH(WIDTH)) u_lengths (
        .clk(clk), .rst(rst), .valid(valid), .is_header(is_header), .is_text(is_text),
        .is_tag(is_tag), .count(count), .lengths(lengths_1), .exceeds(exceeds_2));

    // Stage 2: what is hashed, and what may be seen.
    reg                  valid_2, ends_2, is_tag_2, checks_2, empty_2, faulty_2;
    reg                  hashes_2, hashes_last_2;
    reg [4:0]            count_2;
    reg [3:0]            id_2;
    reg [USER_WIDTH-1:0] user_2;
    reg [WIDTH-1:0]      result_2, hashed_2;

    always @(posedge clk) begin
        hashed_2      <= (ciphertext_1 & {WIDTH{!skips_text_1}}) | (lengths_1 & {WIDTH{hashes_lengths_1}});
        hashes_2      <= valid_1;
        hashes_last_2 <= is_tag_1;

        valid_2  <= valid_1 && !keying_1;
        checks_2 <= is_tag_1 && decrypts_1;
        empty_2  <= !loaded_1[id_1[3:2]];
        {ends_2, is_tag_2, faulty_2}      <= {ends_1, is_tag_1, faulty_1};
        {count_2, id_2, user_2, result_2} <= {count_1, id_1, user_1, result_1};
    end

    // The faults are added up in the last two cycles of the wait for the hash, as the lengths lie far off.
    wire exceeds, finishes, has_zeros, has_fault;
    reg  too_long, finished, had_zeros, had_fault, hidden;

    aesflow_state_delay #(.WIDTH(4), .CYCLES(HASH_CYCLES - 2)) u_faults (
        .clk(clk), .rst(rst), .phase(4'd0),
        .in({exceeds_2, valid_2 && ends_2, empty_2 || (is_tag_2 && faulty_2), empty_2 || faulty_2}),
        .out({exceeds, finishes, has_zeros, has_fault}));

    always @(posedge clk) begin
        too_long   <= exceeds || (too_long && !finished);
        finished   <= finishes || rst;
        had_zeros  <= has_zeros;
        had_fault  <= has_fault;
        hidden     <= too_long || had_zeros;
        out_faulty <= too_long || had_fault;
    end

    // The rest only waits.
    localparam COUNT_BITS = $clog2(BYTES) + 1;
    localparam LANE_WIDTH = 3 + COUNT_BITS + 4 + USER_WIDTH + WIDTH;

    wire [WIDTH-1:0]      hash, result;
    wire [COUNT_BITS-1:0] late_count;
    wire                  takes_hash;
    // verilator lint_off UNUSED
    wire [COUNT_BITS+4:0] widened = {5'd0, late_count};
    wire [4:0]            any_count = count_2;  // a narrow beat needs fewer bits
    // verilator lint_on UNUSED

    aesflow_ghash #(.WIDTH(WIDTH), .KEY_SLOTS(KEY_SLOTS)) u_ghash (
        .clk(clk), .rst(hash_rst), .notice_valid(notice_block), .notice_last(notice_tag),
        .slot(next_id), .keying(next_keying), .in_valid(hashes_2), .in_last(hashes_last_2),
        .in_data(hashed_2), .hash(hash));

    aesflow_state_delay #(.CYCLES(HASH_CYCLES)) u_valid (
        .clk(clk), .rst(rst), .phase(4'd0), .in(valid_2), .out(out_valid));
    aesflow_side_lane #(
        .WIDTH(LANE_WIDTH), .BEAT_WIDTH(LANE_WIDTH), .BEATS(128 / WIDTH), .CYCLES(HASH_CYCLES)
    ) u_lane (
        .clk(clk), .rst(rst), .phase(4'd0),
        .in({is_tag_2, ends_2, checks_2, any_count[COUNT_BITS-1:0], id_2, user_2, result_2}),
        .out({takes_hash, out_ends, out_checks, late_count, out_id, out_user, result}));

    assign out_count = widened[4:0];

    always @(posedge clk) out_data <= hidden ? {WIDTH{1'b0}} : result ^ (hash & {WIDTH{takes_hash}});
endmodule
`default_nettype wire
