// aesflow_registers: the register map of the bus front ends, which docs/soc.md describes. It decides
// what each access does, and never makes one wait.
// Reads    read_data follows read_address in the same cycle, and `read` does what a read does.
// Writes   At most one in two cycles. It shows to a read two cycles later.
// Refusal  An access that is wrong or early sets REFUSED, and is not passed on.
// Closed   While it is high, only IRQ_ENABLE, STATUS and CONTROL take a write.
// Reset    `stops` clears IN_SLOT and the bits that STATUS holds but WIPED. rst also clears that, and IRQ_ENABLE.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_registers #(
    parameter WIDTH     = 128,
    parameter KEY_BITS  = 128,
    parameter KEY_SLOTS = 1,
    parameter INVERSE   = 0,
    parameter MODE      = 2,
    parameter WINDOW    = 1,
    parameter IV_DEPTH  = 2
) (
    input  wire                   clk,
    input  wire                   rst,
    input  wire                   stops,
    input  wire                   closed,
    output wire                   wipes,
    output reg                    irq,

    input  wire                   write,
    input  wire [7:2]             write_address,
    input  wire [31:0]            write_data,
    input  wire [3:0]             write_strobes,
    input  wire                   read,
    input  wire [7:2]             read_address,
    output reg  [31:0]            read_data,

    output reg  [31:0]            word,  // of the write that the ports below speak of

    input  wire                   key_ready,
    output reg  [KEY_BITS/32-1:0] key_write,
    output wire                   key_command,
    output wire [7:0]             key_slot,
    output wire                   key_clear,
    input  wire                   key_obeyed,
    input  wire [15:0]            loaded,

    input  wire                   iv_room,
    output reg  [3:0]             iv_write,

    input  wire                   in_ready,
    input  wire                   in_empty,
    output wire                   in_valid,
    output wire [3:0]             in_keep,
    output wire                   in_last,
    output reg  [3:0]             in_slot,

    input  wire                   out_valid,
    output wire                   out_ready,
    input  wire [31:0]            out_data,
    input  wire [3:0]             out_keep,
    input  wire                   out_last,
    input  wire                   out_error,

    input  wire                   done,
    input  wire                   failed,
    input  wire                   wiped
);
    // The map. `make test-register-map` holds these lines to fw/soc/registers.txt.
    localparam [7:0] IDENTITY = 8'h00;
    localparam [7:0] BUILD = 8'h04;
    localparam BUILD_MODE = 0, BUILD_MODE_BITS = 2;
    localparam BUILD_INVERSE = 2;
    localparam BUILD_WINDOW = 3;
    localparam BUILD_IV_DEPTH_LOG2 = 4, BUILD_IV_DEPTH_LOG2_BITS = 4;
    localparam BUILD_BEAT_BYTES = 8, BUILD_BEAT_BYTES_BITS = 5;
    localparam BUILD_KEY_BYTES = 16, BUILD_KEY_BYTES_BITS = 6;
    localparam BUILD_KEY_SLOTS = 24, BUILD_KEY_SLOTS_BITS = 5;
    localparam [7:0] STATUS = 8'h08;
    localparam STATUS_KEY_READY = 0;
    localparam STATUS_IV_READY = 1;
    localparam STATUS_IN_READY = 2;
    localparam STATUS_OUT_READY = 3;
    localparam STATUS_DONE = 4;
    localparam STATUS_FAILED = 5;
    localparam STATUS_REFUSED = 6;
    localparam STATUS_WIPED = 7;
    localparam STATUS_CLOSED = 8;
    localparam STATUS_OUT_LAST = 9;
    localparam STATUS_OUT_ERROR = 10;
    localparam STATUS_USED = 11;
    localparam STATUS_OUT_BYTES = 12, STATUS_OUT_BYTES_BITS = 3;
    localparam [7:0] IRQ_ENABLE = 8'h0c;
    localparam IRQ_ENABLE_MASK = 0, IRQ_ENABLE_MASK_BITS = 8;
    localparam [7:0] CONTROL = 8'h10;
    localparam CONTROL_WIPE = 0;
    localparam [7:0] LOADED = 8'h14;
    localparam [7:0] KEY_COMMAND = 8'h18;
    localparam KEY_COMMAND_SLOT = 0, KEY_COMMAND_SLOT_BITS = 8;
    localparam KEY_COMMAND_CLEAR = 8;
    localparam [7:0] KEY = 8'h20;
    localparam [7:0] IV = 8'h40;
    localparam [7:0] IV_LAST = 8'h4c;
    localparam [7:0] IN_SLOT = 8'h50;
    localparam [7:0] IN_DATA = 8'h54;
    localparam [7:0] OUT_DATA = 8'h58;
    localparam [7:0] IN_LAST = 8'h60;
    localparam [31:0] SIGNATURE = 32'hae5f0001;
    // The end of the map.

    localparam KEY_WORDS  = KEY_BITS / 32;
    localparam KEY_BYTES  = KEY_BITS / 8;
    localparam BEAT_BYTES = WIDTH / 8;
    localparam IV_WORDS   = 4;
    localparam IV_LOG2    = $clog2(IV_DEPTH);
    localparam SLOT_MASK  = KEY_SLOTS - 1;
    localparam LAST_SIZES = 5;  // from no bytes to four

    // A write is taken into registers first, which keeps the bus's paths short.
    reg       writing, is_whole;
    reg [7:0] address;
    wire      writes = writing && is_whole;

    always @(posedge clk) begin
        writing  <= write && !rst;
        is_whole <= write_strobes == 4'b1111;
        address  <= {write_address, 2'd0};
        word     <= write ? write_data : 32'd0;
    end

    // What it may do. Input that is still in the window must meet the key and the slot that it came under.
    wire may_key = key_ready && in_empty && !closed;
    wire may_iv  = iv_room && !closed;
    wire may_put = in_ready && !closed;
    wire may_get = out_valid && !closed;

    reg [IV_WORDS-2:0]   iv_written;  // the last word queues an IV only if the others are fresh
    reg [LAST_SIZES-1:0] ends_with;   // bit n: the write is of a packet's last n bytes
    integer              n;

    always @* begin
        for (n = 0; n < KEY_WORDS; n = n + 1)
            key_write[n] = writes && may_key && address == KEY + {n[5:0], 2'd0};
        for (n = 0; n < IV_WORDS; n = n + 1)
            iv_write[n] = writes && may_iv && address == IV + {n[5:0], 2'd0};
        if (!(&iv_written)) iv_write[IV_WORDS-1] = 1'b0;
        for (n = 0; n < LAST_SIZES; n = n + 1) ends_with[n] = address == IN_LAST + {n[5:0], 2'd0};
    end

    wire ends_iv     = writes && address == IV_LAST;
    wire sets_status = writes && address == STATUS;
    wire sets_enable = writes && address == IRQ_ENABLE;
    wire controls    = writes && address == CONTROL;
    wire sets_slot   = writes && may_put && in_empty && address == IN_SLOT
                    && (word & ~SLOT_MASK) == 32'd0;

    assign wipes       = controls && word[CONTROL_WIPE];
    assign key_command = writes && may_key && address == KEY_COMMAND;
    assign key_slot    = word[KEY_COMMAND_SLOT +: KEY_COMMAND_SLOT_BITS];
    assign key_clear   = word[KEY_COMMAND_CLEAR];
    assign in_last     = |ends_with;
    assign in_valid    = writes && may_put && (in_last || address == IN_DATA);
    assign in_keep     = ~{|ends_with[3:0], |ends_with[2:0], |ends_with[1:0], ends_with[0]};

    wire is_obeyed = sets_status || sets_enable || controls || sets_slot || key_obeyed || |key_write
                  || |iv_write || in_valid;

    // Reads.
    reg [31:0]                     build, status;
    reg [IRQ_ENABLE_MASK_BITS-1:0] enabled;
    reg                            was_done, has_failed, has_refused, was_wiped, was_used, is_readable;
    wire [7:0]                     reading = {read_address, 2'd0};

    assign out_ready = read && may_get && reading == OUT_DATA;

    always @* begin
        build = 32'd0;
        build[BUILD_MODE +: BUILD_MODE_BITS]                   = MODE[BUILD_MODE_BITS-1:0];
        build[BUILD_INVERSE]                                   = INVERSE != 0;
        build[BUILD_WINDOW]                                    = WINDOW != 0;
        build[BUILD_IV_DEPTH_LOG2 +: BUILD_IV_DEPTH_LOG2_BITS] = IV_LOG2[BUILD_IV_DEPTH_LOG2_BITS-1:0];
        build[BUILD_BEAT_BYTES +: BUILD_BEAT_BYTES_BITS]       = BEAT_BYTES[BUILD_BEAT_BYTES_BITS-1:0];
        build[BUILD_KEY_BYTES +: BUILD_KEY_BYTES_BITS]         = KEY_BYTES[BUILD_KEY_BYTES_BITS-1:0];
        build[BUILD_KEY_SLOTS +: BUILD_KEY_SLOTS_BITS]         = KEY_SLOTS[BUILD_KEY_SLOTS_BITS-1:0];

        status = 32'd0;
        status[STATUS_KEY_READY] = may_key;
        status[STATUS_IV_READY]  = may_iv;
        status[STATUS_IN_READY]  = may_put;
        status[STATUS_OUT_READY] = may_get;
        status[STATUS_DONE]      = was_done;
        status[STATUS_FAILED]    = has_failed;
        status[STATUS_REFUSED]   = has_refused;
        status[STATUS_WIPED]     = was_wiped;
        status[STATUS_CLOSED]    = closed;
        status[STATUS_USED]      = was_used;
        if (may_get) begin
            status[STATUS_OUT_LAST]  = out_last;
            status[STATUS_OUT_ERROR] = out_error;
            status[STATUS_OUT_BYTES +: STATUS_OUT_BYTES_BITS] =
                out_keep[3] ? 3'd4 : out_keep[2] ? 3'd3 : out_keep[1] ? 3'd2 : {2'd0, out_keep[0]};
        end

        read_data   = 32'd0;
        is_readable = 1'b1;
        case (reading)
            IDENTITY:   read_data = SIGNATURE;
            BUILD:      read_data = build;
            STATUS:     read_data = status;
            IRQ_ENABLE: read_data[IRQ_ENABLE_MASK +: IRQ_ENABLE_MASK_BITS] = enabled;
            LOADED:     read_data[15:0] = closed ? 16'd0 : loaded;
            OUT_DATA:   {is_readable, read_data} = may_get ? {1'b1, out_data} : 33'd0;
            default:    is_readable = 1'b0;
        endcase
    end

    wire refuses = (writing && !is_obeyed) || (read && !is_readable);

    always @(posedge clk) begin
        iv_written <= ends_iv ? {IV_WORDS-1{1'b0}} : iv_written | iv_write[IV_WORDS-2:0];
        if (sets_slot) in_slot <= word[3:0];
        if (sets_enable) enabled <= word[IRQ_ENABLE_MASK +: IRQ_ENABLE_MASK_BITS];
        irq <= |(status[IRQ_ENABLE_MASK_BITS-1:0] & enabled);

        // An event in the cycle that clears its bit is not lost.
        was_done    <= done || (was_done && !(sets_status && word[STATUS_DONE]));
        has_failed  <= failed || (has_failed && !(sets_status && word[STATUS_FAILED]));
        has_refused <= refuses || (has_refused && !(sets_status && word[STATUS_REFUSED]));
        was_wiped   <= wiped || (was_wiped && !(sets_status && word[STATUS_WIPED]));
        was_used    <= iv_write[IV_WORDS-1] || in_valid || (was_used && !(sets_status && word[STATUS_USED]));

        if (stops) begin
            iv_written  <= {IV_WORDS-1{1'b0}};
            in_slot     <= 4'd0;
            was_done    <= 1'b0;
            has_failed  <= 1'b0;
            has_refused <= 1'b0;
            was_used    <= 1'b0;
        end
        if (rst) begin
            was_wiped <= 1'b0;
            enabled   <= {IRQ_ENABLE_MASK_BITS{1'b0}};
            irq       <= 1'b0;
        end
    end
endmodule
`default_nettype wire
