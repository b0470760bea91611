// aesflow_peripheral: a core behind the registers, for a bus adapter to put on its bus.
//
//                  +--> key_port --------------+
//     registers ---+--> iv_queue ----------> any_core ---> resize ---> registers, or m_axis
//                  +--> resize, or s_axis -----+
//
// MODE      0 for aesflow_block, 1 for aesflow_ctr or 2 for aesflow_gcm.
// WINDOW    1 moves the data through registers, and leaves the stream ports idle. With 0 those are the
//           core's own, with nothing between.
// IV_DEPTH  2, 4, 8 or 16 IVs in the queue.
// Wipe      The register, and a rise of `wipe`, raise wipe_out for the next cycle. That wipes the core, and
//           everything here that has held a key, an IV or data. The registers stay closed while `wipe` is high.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_peripheral #(
    parameter        WIDTH        = 128,
    parameter        KEY_BITS     = 128,
    parameter        KEY_SLOTS    = 1,
    parameter        USER_WIDTH   = 1,
    parameter [13:0] TABLE_ROUNDS = 14'd0,
    parameter        INVERSE      = 0,
    parameter        MODE         = 2,
    parameter        WINDOW       = 1,
    parameter        IV_DEPTH     = 2
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  wipe,
    output reg                   wipe_out,
    output wire                  irq,
    input  wire                  write,
    input  wire [7:2]            write_address,
    input  wire [31:0]           write_data,
    input  wire [3:0]            write_strobes,
    input  wire                  read,
    input  wire [7:2]            read_address,
    output wire [31:0]           read_data,
    // verilator lint_off UNUSED
    // WINDOW leaves the inputs among these unused.
    input  wire                  s_axis_tvalid,
    output wire                  s_axis_tready,
    input  wire [WIDTH-1:0]      s_axis_tdata,
    input  wire [WIDTH/8-1:0]    s_axis_tkeep,
    input  wire                  s_axis_tlast,
    input  wire [3:0]            s_axis_tid,
    input  wire [USER_WIDTH-1:0] s_axis_tuser,
    output wire                  m_axis_tvalid,
    input  wire                  m_axis_tready,
    output wire [WIDTH-1:0]      m_axis_tdata,
    output wire [WIDTH/8-1:0]    m_axis_tkeep,
    output wire                  m_axis_tlast,
    output wire [3:0]            m_axis_tid,
    output wire [USER_WIDTH-1:0] m_axis_tuser,
    output wire                  m_error
    // verilator lint_on UNUSED
);
    localparam BYTES      = WIDTH / 8;
    localparam WORD_BYTES = 4;
    localparam [0:0] HAS_PACKETS = MODE != 0;

    // Verilog-2005 has no way to stop a build but to name a module that does not exist.
    generate
        if (WINDOW != 0 && WINDOW != 1) begin : g_bad_window
            WINDOW_must_be_0_or_1 u_stop ();
        end
        if (IV_DEPTH != 2 && IV_DEPTH != 4 && IV_DEPTH != 8 && IV_DEPTH != 16) begin : g_bad_depth
            IV_DEPTH_must_be_2_4_8_or_16 u_stop ();
        end
    endgenerate

    // After a reset or a wipe, the core says with key_ready that it is open again.
    wire wipes, key_ready;
    wire stops = rst || wipe_out;
    reg  waits, was_wipe;

    initial {wipe_out, was_wipe} = 2'b00;

    // A core starts its wipe again for as long as it is told to, and so must not be given a level. Until
    // a reset has ended, `wipes` may be anything.
    always @(posedge clk) begin
        was_wipe <= wipe;
        wipe_out <= (wipe && !was_wipe) || (wipes && !rst);
        waits    <= stops || was_wipe || (waits && !key_ready);
    end

    wire [31:0]            word;
    wire [KEY_BITS/32-1:0] key_write;
    wire [7:0]             asked_slot;
    wire [15:0]            loaded;
    wire                   takes_key, key_command, asked_clear, key_obeyed;
    wire                   iv_room, in_ready, in_empty, out_valid, out_last, out_error;
    wire [31:0]            out_data;
    wire [3:0]             out_keep;
    reg                    done, failed;
    // verilator lint_off UNUSED
    wire                   in_valid, in_last, out_ready, iv_ready;  // not every build has a use for these
    wire [3:0]             in_keep, in_slot, iv_write;
    // verilator lint_on UNUSED

    aesflow_registers #(
        .WIDTH(WIDTH), .KEY_BITS(KEY_BITS), .KEY_SLOTS(KEY_SLOTS), .INVERSE(INVERSE), .MODE(MODE),
        .WINDOW(WINDOW), .IV_DEPTH(IV_DEPTH)
    ) u_registers (
        .clk(clk), .rst(rst), .stops(stops), .closed(wipe_out || waits), .wipes(wipes), .irq(irq),
        .write(write), .write_address(write_address), .write_data(write_data),
        .write_strobes(write_strobes), .read(read), .read_address(read_address), .read_data(read_data),
        .word(word), .key_ready(takes_key), .key_write(key_write), .key_command(key_command),
        .key_slot(asked_slot), .key_clear(asked_clear), .key_obeyed(key_obeyed), .loaded(loaded),
        .iv_room(iv_room), .iv_write(iv_write), .in_empty(in_empty),
        .in_ready(in_ready), .in_valid(in_valid), .in_keep(in_keep), .in_last(in_last), .in_slot(in_slot),
        .out_valid(out_valid), .out_ready(out_ready), .out_data(out_data), .out_keep(out_keep),
        .out_last(out_last), .out_error(out_error), .done(done), .failed(failed), .wiped(was_wipe));

    wire                key_valid, key_clear, iv_valid;
    wire [KEY_BITS-1:0] key;
    wire [3:0]          key_slot;
    wire [127:0]        iv;

    aesflow_key_port #(.KEY_BITS(KEY_BITS), .KEY_SLOTS(KEY_SLOTS)) u_key (
        .clk(clk), .rst(stops), .ready(takes_key), .write(key_write), .word(word),
        .command(key_command), .slot(asked_slot), .clear(asked_clear), .obeyed(key_obeyed), .loaded(loaded),
        .key_valid(key_valid), .key_ready(key_ready), .key(key), .key_slot(key_slot), .key_clear(key_clear));

    // The core's streams.
    wire                  s_valid, s_ready, s_last, m_valid, m_ready, m_last, m_faulty;
    wire [WIDTH-1:0]      s_data, m_data;
    wire [BYTES-1:0]      s_keep, m_keep;
    wire [3:0]            s_id;
    wire [USER_WIDTH-1:0] s_user;
    // verilator lint_off UNUSED
    wire [3:0]            m_id;  // the window does not show these
    wire [USER_WIDTH-1:0] m_user;
    // verilator lint_on UNUSED

    always @(posedge clk) begin
        done   <= m_valid && m_ready && m_last && !stops;
        failed <= m_valid && m_ready && m_faulty && !stops;
    end

    generate
        if (HAS_PACKETS) begin : g_ivs
            aesflow_iv_queue #(.DEPTH(IV_DEPTH)) u_ivs (
                .clk(clk), .rst(stops), .erase(waits), .write(iv_write), .word(word), .room(iv_room),
                .out_valid(iv_valid), .out_ready(iv_ready), .out(iv));
        end else begin : g_no_ivs
            assign iv_room  = 1'b0;
            assign iv_valid = 1'b0;
            assign iv       = 128'd0;
        end

        if (WINDOW != 0) begin : g_window
            // verilator lint_off UNUSED
            wire no_error, out_empty;
            // verilator lint_on UNUSED
            aesflow_resize #(.IN_BYTES(WORD_BYTES), .OUT_BYTES(BYTES)) u_in (
                .clk(clk), .rst(stops), .empty(in_empty), .in_valid(in_valid), .in_ready(in_ready),
                .in_data(word), .in_keep(in_keep), .in_last(in_last), .in_error(1'b0),
                .out_valid(s_valid), .out_ready(s_ready), .out_data(s_data), .out_keep(s_keep),
                .out_last(s_last), .out_error(no_error));
            aesflow_resize #(.IN_BYTES(BYTES), .OUT_BYTES(WORD_BYTES)) u_out (
                .clk(clk), .rst(stops), .empty(out_empty), .in_valid(m_valid), .in_ready(m_ready),
                .in_data(m_data), .in_keep(m_keep), .in_last(m_last), .in_error(m_faulty),
                .out_valid(out_valid), .out_ready(out_ready), .out_data(out_data), .out_keep(out_keep),
                .out_last(out_last), .out_error(out_error));

            assign s_id   = in_slot;
            assign s_user = {USER_WIDTH{1'b0}};
            assign {s_axis_tready, m_axis_tvalid, m_axis_tlast, m_error}   = 4'd0;
            assign {m_axis_tdata, m_axis_tkeep, m_axis_tid, m_axis_tuser} = {WIDTH+BYTES+4+USER_WIDTH{1'b0}};
        end else begin : g_streams
            assign {s_valid, s_data, s_keep} = {s_axis_tvalid, s_axis_tdata, s_axis_tkeep};
            assign {s_last, s_id, s_user}    = {s_axis_tlast, s_axis_tid, s_axis_tuser};
            assign s_axis_tready             = s_ready;

            assign {m_axis_tvalid, m_axis_tdata, m_axis_tkeep}       = {m_valid, m_data, m_keep};
            assign {m_axis_tlast, m_axis_tid, m_axis_tuser, m_error} = {m_last, m_id, m_user, m_faulty};
            assign m_ready                                           = m_axis_tready;

            assign in_empty                                   = 1'b1;
            assign {in_ready, out_valid, out_last, out_error} = 4'd0;
            assign {out_data, out_keep}                       = 36'd0;
        end
    endgenerate

    aesflow_any_core #(
        .WIDTH(WIDTH), .KEY_BITS(KEY_BITS), .KEY_SLOTS(KEY_SLOTS), .USER_WIDTH(USER_WIDTH),
        .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(INVERSE), .MODE(MODE)
    ) u_core (
        .clk(clk), .rst(rst), .wipe(wipe_out),
        .key_valid(key_valid), .key_ready(key_ready), .key(key), .key_slot(key_slot), .key_clear(key_clear),
        .iv_valid(iv_valid), .iv_ready(iv_ready), .iv(iv),
        .s_axis_tvalid(s_valid), .s_axis_tready(s_ready), .s_axis_tdata(s_data), .s_axis_tkeep(s_keep),
        .s_axis_tlast(s_last), .s_axis_tid(s_id), .s_axis_tuser(s_user),
        .m_axis_tvalid(m_valid), .m_axis_tready(m_ready), .m_axis_tdata(m_data), .m_axis_tkeep(m_keep),
        .m_axis_tlast(m_last), .m_axis_tid(m_id), .m_axis_tuser(m_user), .m_error(m_faulty));

`ifdef FORMAL
`ifdef AESFLOW_PROOF_key_secrecy
    // That proof cuts the core out, and stands in for it through these.
    localparam F_BEAT_BITS = WIDTH + BYTES + USER_WIDTH + 6;

    wire [KEY_BITS:0]        f_key     = {key_valid, key};
    wire [F_BEAT_BITS+135:0] f_to_core = {key_valid, key_slot, key_clear, iv_valid, iv, m_ready,
                                          s_valid, s_data, s_keep, s_last, s_id, s_user};
    wire [F_BEAT_BITS+3:0]   f_from_core;
    assign {key_ready, iv_ready, s_ready, m_faulty, m_valid, m_data, m_keep, m_last, m_id, m_user} = f_from_core;
`endif
`endif
endmodule
`default_nettype wire
