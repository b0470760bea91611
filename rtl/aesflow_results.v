// aesflow_results: makes what leaves the core of what leaves the rounds. It alone decides which
// bytes may be seen.
// Bytes    Each is that of `data`, or zero if its slot is empty or its state is `spoiled`. With
//          PACKETS, `text` is added, and it is also zero if its packet was `cut` before this beat,
//          or unless it and all before it in the beat are kept.
// Error    On a beat that `ends` its unit: the slot is empty, the state spoiled, or `faulty` high.
// Timing   data comes SIDE_LEAD = 3 cycles after the other inputs, and `padding` is pad at that time.
//          out_* are registers, a cycle after data.
// Reset    None.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_results #(
    parameter       WIDTH      = 128,
    parameter       USER_WIDTH = 1,
    parameter [0:0] PACKETS    = 1'b0
) (
    input  wire                  clk,
    input  wire [15:0]           loaded,
    input  wire [3:0]            id,
    input  wire [USER_WIDTH-1:0] user,
    input  wire [WIDTH/8-1:0]    keep,
    input  wire                  last,
    input  wire                  ends,
    input  wire                  pad,
    input  wire                  spoiled,
    input  wire                  cut,
    input  wire                  faulty,
    input  wire [WIDTH-1:0]      text,
    input  wire [WIDTH-1:0]      data,
    output reg                   padding,
    output reg  [WIDTH-1:0]      out_data,
    output wire [WIDTH/8-1:0]    out_keep,
    output wire                  out_last,
    output wire [3:0]            out_id,
    output wire [USER_WIDTH-1:0] out_user,
    output reg                   out_error
);
    localparam BYTES     = WIDTH / 8;
    localparam SIDE_LEAD = 3;

    // Each name ends in its stage. Two stages look the slot up, four ways each.
    reg  [3:0]       loaded_1;
    reg  [1:0]       quarter_1;
    reg              loaded_2;
    wire [BYTES-1:0] unbroken_1;  // this byte and all before it are kept
    reg  [BYTES-1:0] unbroken_2;
    reg              ends_1, ends_2, pad_1, pad_2;
    reg              hidden_1, hidden_2, faulty_1, faulty_2;
    reg  [BYTES-1:0] hidden_3;
    reg              error_3;
    wire [WIDTH-1:0] text_3;
    integer          n;

    aesflow_state_delay #(.WIDTH(WIDTH), .CYCLES(SIDE_LEAD)) u_text (
        .clk(clk), .rst(1'b0), .phase(4'd0), .in(text), .out(text_3));

    aesflow_state_delay #(.WIDTH(USER_WIDTH + 4 + 1 + BYTES), .CYCLES(SIDE_LEAD + 1)) u_echo (
        .clk(clk), .rst(1'b0), .phase(4'd0),
        .in({user, id, last, keep}), .out({out_user, out_id, out_last, out_keep}));

    aesflow_unbroken #(.BYTES(BYTES)) u_unbroken (.clk(clk), .keep(keep), .unbroken(unbroken_1));

    always @(posedge clk) begin
        loaded_1  <= {loaded[{2'd3, id[1:0]}], loaded[{2'd2, id[1:0]}],
                      loaded[{2'd1, id[1:0]}], loaded[{2'd0, id[1:0]}]};
        quarter_1 <= id[3:2];
        ends_1    <= ends;
        pad_1     <= pad;
        hidden_1  <= spoiled || cut;
        faulty_1  <= spoiled || faulty;

        loaded_2   <= loaded_1[quarter_1];
        unbroken_2 <= PACKETS ? unbroken_1 : {BYTES{1'b1}};
        ends_2     <= ends_1;
        pad_2      <= pad_1;
        hidden_2   <= hidden_1;
        faulty_2   <= faulty_1;

        hidden_3 <= ~unbroken_2 | {BYTES{hidden_2 || !loaded_2}};
        error_3  <= ends_2 && (faulty_2 || !loaded_2);
        padding  <= pad_2;

        // As a register's own reset, the mask takes no LUT. A state has one for all its bytes.
        if (PACKETS) begin
            for (n = 0; n < BYTES; n = n + 1)
                out_data[8*n +: 8] <= hidden_3[n] ? 8'd0 : text_3[8*n +: 8] ^ data[8*n +: 8];
        end else begin
            out_data <= hidden_3[0] ? {WIDTH{1'b0}} : data;
        end
        out_error <= error_3;
    end
endmodule
`default_nettype wire
