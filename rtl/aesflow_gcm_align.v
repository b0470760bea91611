// aesflow_gcm_align: fetches the bytes that aesflow_gcm_layout has placed in each beat, and the block
// that the cipher is to make keystream of.
// Input    in_* are the beats as they came, in_counter a cycle late. The others are their layout, which follows them.
// Text     Zero where it is not `shown`, and for a tag that is yet to be made.
// Counter  As it came, but J0 for the tag, and zero for the hash key (SP 800-38D section 7.1).
// Latency  5 cycles from the layout.
// Reset    Drops every beat.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_align #(
    parameter WIDTH = 128
) (
    input  wire               clk,
    input  wire               rst,
    input  wire               in_valid,
    input  wire [WIDTH-1:0]   in_data,
    input  wire [WIDTH-1:0]   in_counter,
    input  wire               valid,
    input  wire               ends,
    input  wire               is_tag,
    input  wire               decrypts,
    input  wire               keying,
    input  wire [4:0]         count,
    input  wire [WIDTH/8-1:0] shown,
    output reg  [WIDTH-1:0]   text,
    output reg  [WIDTH-1:0]   counter
);
    localparam BYTES      = WIDTH / 8;
    localparam BEATS      = 128 / WIDTH;
    localparam LAST_INDEX = BEATS - 1;
    localparam BYTE_BITS  = $clog2(BYTES);
    // The rings hold what is in the lookahead, the padding of the header and of the text, and the
    // beats that come while one is being laid out and read.
    localparam STAGES    = 6 + 5;  // the layout's, and this module's
    localparam ROW_BITS  = $clog2(3 * BEATS + STAGES);
    localparam AT_BITS   = ROW_BITS + BYTE_BITS;
    localparam [ROW_BITS-1:0] ONE = {{ROW_BITS-1{1'b0}}, 1'b1};

    // Each beat reads on from where the last stopped. A packet starts at its own first beat.
    reg  [ROW_BITS-1:0] write_row, counter_row, row;
    reg  [AT_BITS-1:0]  read_at;
    reg  [AT_BITS-1:0]  next_beat_at;
    wire [WIDTH-1:0]    bytes_4;

    aesflow_byte_window #(.BYTES(BYTES), .ROW_BITS(ROW_BITS)) u_window (
        .clk(clk), .write_row(write_row), .in(in_data), .read_at(read_at), .out(bytes_4));

    always @(posedge clk) begin
        if (in_valid) write_row <= write_row + ONE;
        if (valid) begin
            row          <= row + ONE;
            next_beat_at <= next_beat_at + BYTES[AT_BITS-1:0];
            read_at      <= ends ? next_beat_at : read_at + {{AT_BITS-5{1'b0}}, count};
        end

        if (rst) begin
            write_row    <= {ROW_BITS{1'b0}};
            row          <= {ROW_BITS{1'b0}};
            next_beat_at <= BYTES[AT_BITS-1:0];
            read_at      <= {AT_BITS{1'b0}};
        end
    end

    // Each name ends in its stage.
    (* no_rw_check *) reg [WIDTH-1:0] counters [0:2**ROW_BITS-1];  // a row is read after its writing
    wire [ROW_BITS-1:0] row_3;
    wire [BYTES-1:0]    shown_3;
    wire                is_tag_3, decrypts_3, keying_3;
    reg  [WIDTH-1:0]    counter_4;
    reg  [BYTES-1:0]    no_text_4, no_counter_4;
    reg                 ends_j0_4;
    integer             n;

    aesflow_state_delay #(.WIDTH(ROW_BITS + BYTES + 3), .CYCLES(3)) u_layout (
        .clk(clk), .rst(1'b0), .phase(4'd0), .in({row, shown, is_tag, decrypts, keying}),
        .out({row_3, shown_3, is_tag_3, decrypts_3, keying_3}));

    localparam [3:0] IV_BYTES = 4'd12;
    wire [3:0] index_3 = row_3[3:0] & LAST_INDEX[3:0];

    always @(posedge clk) begin
        counter_row           <= write_row;
        counters[counter_row] <= in_counter;

        counter_4 <= counters[row_3];
        no_text_4 <= ~shown_3 | {BYTES{is_tag_3 && !decrypts_3}};
        ends_j0_4 <= is_tag_3 && !keying_3 && index_3 == LAST_INDEX[3:0];
        for (n = 0; n < BYTES; n = n + 1)
            no_counter_4[n] <= keying_3 || (is_tag_3 && (index_3 << BYTE_BITS | n[3:0]) >= IV_BYTES);

        for (n = 0; n < BYTES; n = n + 1) begin
            text[8*n +: 8]    <= no_text_4[n] ? 8'd0 : bytes_4[8*n +: 8];
            counter[8*n +: 8] <= no_counter_4[n] ? 8'd0 : counter_4[8*n +: 8];
        end
        if (ends_j0_4) counter[WIDTH-8] <= 1'b1;  // J0 is the IV and a big-endian 1
    end
endmodule
`default_nettype wire
