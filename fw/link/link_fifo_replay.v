// link_fifo_replay: offers bytes to a 245 synchronous FIFO, and offers again those that TXE# refused.
//
// A byte tried in one cycle is on the pins in the next. It is written only if TXE# is low at the edge
// that puts it there (link_fifo keeps WR# high otherwise) and at the edge after. blocked is TXE# a
// cycle late, so when it is high, the tries of the last two cycles have failed, and no others.
// Handshake  Raise attempt only while waiting is high and blocked is low; data is then the byte tried.
// Reset      None (see cdc_fifo).
`default_nettype none
module link_fifo_replay (
    input  wire       clk,
    input  wire       in_valid,
    output wire       in_ready,
    input  wire [7:0] in_data,
    output wire       waiting,
    input  wire       attempt,
    input  wire       blocked,
    output wire [7:0] data
);
    reg [7:0] newer, older;  // the last two bytes taken in
    reg [1:0] owed;          // how many of them are to be tried again
    reg [1:0] tried;         // attempt, one and two cycles ago
    initial begin
        owed  = 2'd0;
        tried = 2'b00;
    end

    assign waiting  = in_valid || owed != 2'd0;
    assign in_ready = attempt && owed == 2'd0;
    assign data     = owed[1] ? older : owed[0] ? newer : in_data;

    always @(posedge clk) begin
        tried <= blocked ? 2'b00 : {tried[0], attempt};
        if (blocked) begin
            owed <= owed + {1'b0, tried[0]} + {1'b0, tried[1]};
        end else if (attempt && !in_ready) begin
            owed <= owed - 2'd1;
        end
        if (in_ready) begin
            older <= newer;
            newer <= in_data;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    // The chip's side: a byte is written two cycles after its try, unless it is blocked meanwhile.
    reg       f_on_pins = 1'b0, f_at_chip = 1'b0;
    reg [7:0] f_pin_data, f_chip_data;
    always @(posedge clk) begin
        f_on_pins   <= attempt;
        f_at_chip   <= f_on_pins && !blocked;
        f_pin_data  <= data;
        f_chip_data <= f_pin_data;
    end
    wire f_written = f_at_chip && !blocked;

    reg f_has_retried = 1'b0;
    always @(posedge clk) if (attempt && !in_ready) f_has_retried <= 1'b1;

    wire [1:0] f_popped, f_level;
    in_order #(.WIDTH(8), .BITS(2)) claim_order (
        .clk(clk), .rst(1'b0),
        .push(in_valid && in_ready), .push_data(in_data), .pop(f_written), .pop_data(f_chip_data),
        .pushed(), .popped(f_popped), .level(f_level), .watched(), .holding(), .word());

    always @* begin
        if (attempt) rule_may_attempt: assert (waiting && !blocked);
        if (f_level != 0) claim_not_forgotten: assert (waiting || f_on_pins || f_at_chip);

        cover (f_has_retried && f_written && f_popped == 2);  // the third byte
    end
`endif
`endif
endmodule
`default_nettype wire
