// macsec_peek: reads each secure frame's packet number, which the cipher needs before the frame's first
// byte, and queues the bytes meanwhile. A frame too short to have a number gets any.
// Number   It is on offer until number_ready, and the next frame waits for that.
// Padding  The sender's MAC pads a frame of under 60 bytes after its ICV. That is left out here.
`default_nettype none
module macsec_peek (
    input  wire        clk,
    input  wire        rst,
    input  wire        in_valid,
    output wire        in_ready,
    input  wire [7:0]  in_data,
    input  wire        in_last,
    output reg         number_valid,
    input  wire        number_ready,
    output reg  [31:0] number,
    output reg         out_valid,
    input  wire        out_ready,
    output reg  [7:0]  out_data,
    output reg         out_last
);
    // Places in a secure frame.
    localparam [5:0] SHORT_LENGTH_AT = 6'd15, NUMBER_END = 6'd20, LEAST_BYTES = 6'd60;
    localparam [5:0] EMPTY_LAST      = 6'd43;  // the ICV's last byte, in a frame with no data

    reg  [8:0] queue [0:63];
    reg  [5:0] write_at, read_at;
    reg  [5:0] place;         // up to LEAST_BYTES
    reg  [3:0] short_length;  // of a frame that is padded, else zero
    reg        in_padding;
    wire       reading = place < NUMBER_END;
    wire       ends    = in_last || (short_length != 4'd0 && place == EMPTY_LAST + {2'd0, short_length});
    wire       takes   = in_valid && in_ready;
    wire       fetches = read_at != write_at && (!out_valid || out_ready);

    assign in_ready = write_at + 6'd1 != read_at && !(reading && number_valid);

    always @(posedge clk) begin
        if (number_ready) number_valid <= 1'b0;
        if (takes && !in_padding) begin
            queue[write_at] <= {ends, in_data};
            write_at        <= write_at + 6'd1;
        end
        if (takes) begin
            place      <= in_last ? 6'd0 : place + {5'd0, place != LEAST_BYTES};
            in_padding <= !in_last && (in_padding || ends);
            if (place == SHORT_LENGTH_AT) short_length <= in_data[7:4] == 4'd0 ? in_data[3:0] : 4'd0;
        end
        if (takes && reading) begin
            number       <= {number[23:0], in_data};
            number_valid <= in_last || place == NUMBER_END - 6'd1;
        end

        if (fetches) begin
            {out_last, out_data} <= queue[read_at];
            read_at              <= read_at + 6'd1;
        end
        out_valid <= fetches || (out_valid && !out_ready);

        if (rst) begin
            write_at     <= 6'd0;
            read_at      <= 6'd0;
            place        <= 6'd0;
            short_length <= 4'd0;
            in_padding   <= 1'b0;
            number       <= 32'd0;
            number_valid <= 1'b0;
            out_valid    <= 1'b0;
        end
    end
endmodule
`default_nettype wire
