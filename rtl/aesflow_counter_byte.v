// aesflow_counter_byte: one of the upper 15 bytes of aesflow_counter, with MIDDLE bytes between it
// and the lowest one.
// Timing   `count` shows a load or a step in the next cycle; load wins. A step counts if low_full
//          is high, and middle_full was all ones in the cycle before. `full` is a cycle late,
//          but for an announced load, which it shows a cycle early.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
// Mapped on its own, or Yosys chains the carries of all the bytes to save a few LUTs.
(* keep_hierarchy *)
module aesflow_counter_byte #(
    parameter       MIDDLE    = 0,
    parameter [0:0] ANNOUNCED = 1'b0,
    parameter [0:0] CLEARED   = 1'b0   // every value is zero, so a load is a reset, which may come from afar
) (
    input  wire            clk,
    input  wire            announce,
    input  wire            load,
    input  wire [7:0]      value,
    input  wire            step,
    input  wire            low_full,
    input  wire [MIDDLE:0] middle_full,  // the top bit is a constant 1
    output reg  [7:0]      count,
    output reg             full
);
    reg  through;  // a carry from the lowest byte would get this far
    wire carry = step && low_full && through;

    // An increment flips the bits up to the lowest zero. That is two LUTs deep with the load, where a
    // carry chain and a choice after it are slower. A CLEARED byte has no choice to make.
    reg [7:0] flips;
    integer   n;

    always @* begin
        flips[0] = !load;
        for (n = 1; n < 8; n = n + 1) flips[n] = flips[n-1] && count[n-1];
    end

    always @(posedge clk) begin
        if (ANNOUNCED && announce) full <= &value;
        else if (!(ANNOUNCED && load)) full <= &count;
        through <= &middle_full;
        if (CLEARED) begin
            if (carry) count <= count + 8'd1;
            if (load) count <= 8'd0;
        end else if (load || carry) begin
            count <= (load ? value : count) ^ flips;
        end
    end
endmodule
`default_nettype wire
