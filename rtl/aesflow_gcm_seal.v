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
// Notices  As for aesflow_ghash, but 9 cycles before the beat. Every kind of block is hashed.
// Latency  3 cycles more than aesflow_ghash. out_count and the others after it are a cycle sooner.
// Reset    As for aesflow_ghash.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_seal #(
    parameter WIDTH       = 128,
    parameter KEY_SLOTS   = 1,
    parameter USER_WIDTH  = 1,
    parameter HASH_CYCLES = 8
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire [15:0]           loaded,
    input  wire                  notice_block,
    input  wire                  notice_tag,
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
    output wire                  out_faulty,
    output wire [3:0]            out_id,
    output wire [USER_WIDTH-1:0] out_user
);
    localparam BYTES = WIDTH / 8;

    // Stage 1: the keystream is added.
    reg                  valid_1, ends_1, is_text_1, is_tag_1, decrypts_1, keying_1;
    reg                  faulty_1, hashes_1, skips_text_1, hashes_lengths_1;
    reg [3:0]            loaded_1;  // of the four slots that share the low bits of id
    reg [4:0]            count_1;
    reg [3:0]            id_1;
    reg [USER_WIDTH-1:0] user_1;
    reg [WIDTH-1:0]      text_1, result_1;
    wire [WIDTH-1:0]     lengths_1;
    wire                 full_1;
    integer              n;

    wire hashes     = valid && !rst && (is_header || is_text || is_tag);
    wire is_lengths = is_tag && !keying;

    always @(posedge clk) begin
        valid_1          <= valid && !rst;
        hashes_1         <= hashes;
        skips_text_1     <= !hashes || is_lengths;
        hashes_lengths_1 <= hashes && is_lengths;
        loaded_1         <= {loaded[{2'd3, id[1:0]}], loaded[{2'd2, id[1:0]}],
                             loaded[{2'd1, id[1:0]}], loaded[{2'd0, id[1:0]}]};
        {ends_1, is_text_1, is_tag_1}    <= {ends, is_text, is_tag};
        {decrypts_1, keying_1, faulty_1} <= {decrypts, keying, faulty};
        {count_1, id_1, user_1, text_1}  <= {count, id, user, text};
        for (n = 0; n < BYTES; n = n + 1)
            result_1[8*n +: 8] <= text[8*n +: 8] ^ (keystream[8*n +: 8] & {8{ciphered[n]}});
    end

    aesflow_gcm_lengths #(.WIDTH(WIDTH)) u_lengths (
        .clk(clk), .rst(rst), .valid(valid), .is_header(is_header), .is_text(is_text),
        .is_tag(is_tag), .count(count), .lengths(lengths_1), .full(full_1));

    // Stage 2: what is hashed, and what may be seen.
    reg                  valid_2, ends_2, is_tag_2, checks_2, hidden_2, faulty_2;
    reg                  hashes_2, hashes_last_2;
    reg [4:0]            count_2;
    reg [3:0]            id_2;
    reg [USER_WIDTH-1:0] user_2;
    reg [WIDTH-1:0]      result_2, hashed_2;
    reg                  was_too_long;
    wire                 too_long = was_too_long || (full_1 && is_text_1);
    wire                 refused  = too_long || !loaded_1[id_1[3:2]];
    wire [WIDTH-1:0]     hashed_text = skips_text_1 ? {WIDTH{1'b0}} : decrypts_1 ? text_1 : result_1;

    always @(posedge clk) begin
        hashed_2      <= hashed_text | (lengths_1 & {WIDTH{hashes_lengths_1}});
        hashes_2      <= hashes_1;
        hashes_last_2 <= hashes_1 && is_tag_1;

        if (valid_1) was_too_long <= too_long && !ends_1;
        valid_2  <= valid_1 && !keying_1;
        checks_2 <= is_tag_1 && decrypts_1;
        count_2  <= count_1;
        hidden_2 <= refused || (is_tag_1 && faulty_1);
        faulty_2 <= refused || faulty_1;
        {ends_2, is_tag_2, id_2, user_2, result_2} <= {ends_1, is_tag_1, id_1, user_1, result_1};

        if (rst) was_too_long <= 1'b0;
    end

    // The rest waits for the hash.
    localparam COUNT_BITS = $clog2(BYTES) + 1;
    localparam LANE_WIDTH = 5 + COUNT_BITS + 4 + USER_WIDTH + WIDTH;

    wire [WIDTH-1:0]      hash, result;
    wire [COUNT_BITS-1:0] late_count;
    wire                  takes_hash, hidden;
    // verilator lint_off UNUSED
    wire [COUNT_BITS+4:0] widened = {5'd0, late_count};
    wire [4:0]            any_count = count_2;  // a narrow beat needs fewer bits
    // verilator lint_on UNUSED

    aesflow_ghash #(.WIDTH(WIDTH), .KEY_SLOTS(KEY_SLOTS)) u_ghash (
        .clk(clk), .rst(rst), .notice_valid(notice_block), .notice_last(notice_tag),
        .slot(id), .keying(keying), .in_valid(hashes_2), .in_last(hashes_last_2),
        .in_data(hashed_2), .hash(hash));

    aesflow_state_delay #(.CYCLES(HASH_CYCLES)) u_valid (
        .clk(clk), .rst(rst), .phase(4'd0), .in(valid_2), .out(out_valid));
    aesflow_side_lane #(
        .WIDTH(LANE_WIDTH), .BEAT_WIDTH(LANE_WIDTH), .BEATS(128 / WIDTH), .CYCLES(HASH_CYCLES)
    ) u_lane (
        .clk(clk), .rst(rst), .phase(4'd0),
        .in({is_tag_2, hidden_2, ends_2, checks_2, faulty_2, any_count[COUNT_BITS-1:0],
             id_2, user_2, result_2}),
        .out({takes_hash, hidden, out_ends, out_checks, out_faulty, late_count,
              out_id, out_user, result}));

    assign out_count = widened[4:0];

    always @(posedge clk) out_data <= hidden ? {WIDTH{1'b0}} : result ^ (hash & {WIDTH{takes_hash}});
endmodule
`default_nettype wire
