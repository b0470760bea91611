// aesflow_byte_window: a ring of the latest beats, from which a beat can be read at any byte.
// Writing  In every cycle, to write_row.
// Reading  `out` is the BYTES bytes from lane `first` of first_row, 5 cycles later. Those that
//          `blank` marks, in the cycle of `first`, are zero.
// Reset    None.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_byte_window #(
    parameter BYTES    = 16,
    parameter ROW_BITS = 4
) (
    input  wire                clk,
    input  wire [ROW_BITS-1:0] write_row,
    input  wire [8*BYTES-1:0]  in,
    input  wire [ROW_BITS-1:0] first_row,
    input  wire [3:0]          first,
    input  wire [BYTES-1:0]    blank,
    output wire [8*BYTES-1:0]  out
);
    reg  [ROW_BITS-1:0] row, next;
    reg  [BYTES-1:0]    below;
    wire [3:0]          late_first;
    wire [BYTES-1:0]    late_blank;
    wire [8*BYTES-1:0]  lanes;

    // The lanes lie far apart, so only a choice of two is left to each.
    always @(posedge clk) begin
        row   <= first_row;
        next  <= first_row + {{ROW_BITS-1{1'b0}}, 1'b1};
        below <= ~({BYTES{1'b1}} << first);
    end

    // Each lane is a RAM of its own. Those below the first byte give their part of the next row.
    genvar n;
    generate
        for (n = 0; n < BYTES; n = n + 1) begin : g_lane
            // What is read from write_row is never kept.
            (* no_rw_check *) reg [7:0] bytes [0:2**ROW_BITS-1];
            reg [ROW_BITS-1:0] read_row;
            reg [7:0]          read;
            always @(posedge clk) begin
                bytes[write_row] <= in[8*n +: 8];
                read_row         <= below[n] ? next : row;
                read             <= bytes[read_row];
            end
            assign lanes[8*n +: 8] = read;
        end
    endgenerate

    aesflow_state_delay #(.WIDTH(4), .CYCLES(3)) u_first (
        .clk(clk), .rst(1'b0), .phase(4'd0), .in(first), .out(late_first));
    aesflow_state_delay #(.WIDTH(BYTES), .CYCLES(4)) u_blank (
        .clk(clk), .rst(1'b0), .phase(4'd0), .in(blank), .out(late_blank));
    aesflow_rotate #(.BYTES(BYTES)) u_rotate (
        .clk(clk), .first(late_first), .in(lanes), .blank(late_blank), .out(out));
endmodule
`default_nettype wire
