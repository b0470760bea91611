// aesflow_resize: changes the size of a stream's beats. One size is a multiple of the other.
// Packets    Beats are whole but the last, whose kept bytes are the lowest. `error` goes with the end of
//            the beat that brought it.
// Handshake  It fills, and then empties, so it suits a CPU and not a line. in_ready and out_valid are
//            each other's opposite.
// Reset      Drops and erases what it holds.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_resize #(
    parameter IN_BYTES  = 4,
    parameter OUT_BYTES = 1
) (
    input  wire                   clk,
    input  wire                   rst,
    output wire                   empty,  // it holds not even a part of a beat
    input  wire                   in_valid,
    output wire                   in_ready,
    input  wire [8*IN_BYTES-1:0]  in_data,
    input  wire [IN_BYTES-1:0]    in_keep,
    input  wire                   in_last,
    input  wire                   in_error,
    output reg                    out_valid,
    input  wire                   out_ready,
    output wire [8*OUT_BYTES-1:0] out_data,
    output wire [OUT_BYTES-1:0]   out_keep,
    output wire                   out_last,
    output wire                   out_error
);
    localparam BYTES  = IN_BYTES > OUT_BYTES ? IN_BYTES : OUT_BYTES;
    localparam PLACES = BYTES / IN_BYTES;
    localparam [PLACES-1:0] FIRST_PLACE = {PLACES{1'b1}} >> (PLACES - 1);

    reg  [8*BYTES-1:0] data;
    reg  [BYTES-1:0]   keep;
    reg  [PLACES-1:0]  place;  // one-hot: where the next beat goes
    reg                last, error;
    wire [BYTES-1:0]   later    = keep >> OUT_BYTES;
    wire               has_more = later[0];
    wire               fills    = in_last || place[PLACES-1];
    integer            n;

    assign empty     = !out_valid && place[0];
    assign in_ready  = !out_valid;
    assign out_data  = data[8*OUT_BYTES-1:0];
    assign out_keep  = keep[OUT_BYTES-1:0];
    assign out_last  = last && !has_more;
    assign out_error = error && !has_more;

    always @(posedge clk) begin
        if (in_valid && in_ready) begin
            for (n = 0; n < PLACES; n = n + 1) begin
                if (place[n]) begin
                    data[8*IN_BYTES*n +: 8*IN_BYTES] <= in_data;
                    keep[IN_BYTES*n +: IN_BYTES]     <= in_keep;
                end
            end
            place     <= fills ? FIRST_PLACE : place << 1;
            last      <= in_last;
            error     <= in_error;
            out_valid <= fills;
        end
        if (out_valid && out_ready) begin
            data      <= data >> 8 * OUT_BYTES;
            keep      <= later;
            out_valid <= has_more;
        end

        if (rst) begin
            data      <= {8*BYTES{1'b0}};
            keep      <= {BYTES{1'b0}};
            place     <= FIRST_PLACE;
            last      <= 1'b0;
            error     <= 1'b0;
            out_valid <= 1'b0;
        end
    end
endmodule
`default_nettype wire
