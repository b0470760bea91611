// aesflow_gcm_align: fetches the bytes that aesflow_gcm_layout has placed in each beat, and the block
// that the cipher is to make keystream of.
// Input    in_* are the beats as they came, and the others are their layout, which follows them.
// Text     Zero where it is not `shown`, and for a tag that is yet to be made.
// Counter  That of aesflow_gcm_counters, whose RELAY_CYCLES and in_counter these are.
// Latency  5 cycles from the layout.
// Reset    Drops every beat.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_align #(
    parameter WIDTH        = 128,
    parameter RELAY_CYCLES = 0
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
    output wire [WIDTH-1:0]   text,
    output wire [WIDTH-1:0]   counter
);
    localparam BYTES     = WIDTH / 8;
    localparam BEATS     = 128 / WIDTH;
    // The rings hold what is in the lookahead, the padding of the header and of the text, and the
    // beats that come while one is being laid out and read.
    localparam STAGES    = 6 + 5;  // the latencies of aesflow_gcm_layout, less its lookahead, and of this
    localparam ROW_BITS  = $clog2(3 * BEATS + STAGES);
    localparam [ROW_BITS-1:0] ONE = {{ROW_BITS-1{1'b0}}, 1'b1};

    // Each beat reads on from where the last stopped. A packet starts at its own first beat.
    // The lane's carry reaches the row a cycle late, which keeps both sums short.
    reg  [ROW_BITS-1:0] write_row, next_beat_row, last_row;
    reg  [3:0]          read_lane;
    reg                 wrapped;
    wire [3:0]          next_lane;
    wire                wraps;
    wire [ROW_BITS-1:0] read_row = last_row + {{ROW_BITS-1{1'b0}}, wrapped};
    wire [BYTES-1:0]    no_text  = ~shown | {BYTES{is_tag && !decrypts}};

    aesflow_lane_sum #(.BYTES(BYTES)) u_sum (.lane(read_lane), .count(count), .reached(next_lane), .wraps(wraps));

    aesflow_byte_window #(.BYTES(BYTES), .ROW_BITS(ROW_BITS)) u_window (
        .clk(clk), .write_row(write_row), .in(in_data),
        .first_row(read_row), .first(read_lane), .blank(no_text), .out(text));

    always @(posedge clk) begin
        if (in_valid) write_row <= write_row + ONE;
        if (valid) next_beat_row <= next_beat_row + ONE;

        last_row <= valid && ends ? next_beat_row : read_row;
        wrapped  <= wraps;
        if (valid) read_lane <= next_lane;
        if (rst || (valid && ends)) read_lane <= 4'd0;
        if (rst || !valid || ends) wrapped <= 1'b0;

        if (rst) begin
            write_row     <= {ROW_BITS{1'b0}};
            next_beat_row <= ONE;
            last_row      <= {ROW_BITS{1'b0}};
        end
    end

    aesflow_gcm_counters #(.WIDTH(WIDTH), .ROW_BITS(ROW_BITS), .RELAY_CYCLES(RELAY_CYCLES)) u_counters (
        .clk(clk), .rst(rst), .in_valid(in_valid), .in_counter(in_counter),
        .valid(valid), .is_tag(is_tag), .keying(keying), .counter(counter));
endmodule
`default_nettype wire
