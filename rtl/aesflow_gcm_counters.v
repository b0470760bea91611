// aesflow_gcm_counters: keeps each beat's counter until the beat has been laid out, and then gives the
// block that the cipher is to make keystream of.
// Input    in_* are the beats as they came, in_counter 1 + RELAY_CYCLES late. The others are their layout,
//          which follows them.
// Counter  As it came, but J0 for the tag, and zero for the hash key (SP 800-38D section 7.1).
// Latency  5 cycles from the layout.
// Reset    Drops every beat.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_counters #(
    parameter WIDTH        = 128,
    parameter ROW_BITS     = 4,
    parameter RELAY_CYCLES = 0  // at most 2
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             in_valid,
    input  wire [WIDTH-1:0] in_counter,
    input  wire             valid,
    input  wire             is_tag,
    input  wire             keying,
    output reg  [WIDTH-1:0] counter
);
    localparam BYTES      = WIDTH / 8;
    localparam BYTE_BITS  = $clog2(BYTES);
    localparam LAST_INDEX = 128 / WIDTH - 1;
    localparam [3:0]          IV_BYTES = 4'd12;
    localparam [ROW_BITS-1:0] ONE      = {{ROW_BITS-1{1'b0}}, 1'b1};

    // The counters lie by the first round, and the layout by the port.
    wire far_rst, writes, reads, far_is_tag, far_keying;

    aesflow_relay #(.WIDTH(5), .CYCLES(RELAY_CYCLES)) u_relay (
        .clk(clk), .in({rst, in_valid, valid, is_tag, keying}),
        .out({far_rst, writes, reads, far_is_tag, far_keying}));

    (* no_rw_check *) reg [WIDTH-1:0] counters [0:2**ROW_BITS-1];  // a row is read after its writing
    reg [ROW_BITS-1:0] write_row, late_write_row, row;

    always @(posedge clk) begin
        if (writes) write_row <= write_row + ONE;
        if (reads) row <= row + ONE;
        late_write_row           <= write_row;
        counters[late_write_row] <= in_counter;

        if (far_rst) begin
            write_row <= {ROW_BITS{1'b0}};
            row       <= {ROW_BITS{1'b0}};
        end
    end

    // Each name ends in its stage.
    wire [ROW_BITS-1:0] row_3;
    wire                is_tag_3, keying_3;
    wire [3:0]          index_3 = row_3[3:0] & LAST_INDEX[3:0];
    reg  [WIDTH-1:0]    counter_4;
    reg  [BYTES-1:0]    no_counter_4;
    reg                 ends_j0_4;
    integer             n;

    aesflow_state_delay #(.WIDTH(ROW_BITS + 2), .CYCLES(3 - RELAY_CYCLES)) u_layout (
        .clk(clk), .rst(1'b0), .phase(4'd0),
        .in({row, far_is_tag, far_keying}), .out({row_3, is_tag_3, keying_3}));

    always @(posedge clk) begin
        counter_4 <= counters[row_3];
        ends_j0_4 <= is_tag_3 && !keying_3 && index_3 == LAST_INDEX[3:0];
        for (n = 0; n < BYTES; n = n + 1) begin
            no_counter_4[n]   <= keying_3 || (is_tag_3 && (index_3 << BYTE_BITS | n[3:0]) >= IV_BYTES);
            counter[8*n +: 8] <= no_counter_4[n] ? 8'd0 : counter_4[8*n +: 8];
        end
        if (ends_j0_4) counter[WIDTH-8] <= 1'b1;  // J0 is the IV and a big-endian 1
    end
endmodule
`default_nettype wire
