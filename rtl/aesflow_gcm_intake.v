// aesflow_gcm_intake: the input ports of aesflow_gcm. It joins each packet to its IV, and gives it out
// as it came, followed by the empty states of aesflow_gcm_pacer.
// Beats    They follow the port's by 3 cycles at the soonest. A byte is `present` if it counts towards
//          the packet's length, and `sound` if it is kept and comes before any hole.
// States   The other outputs count on a state's last beat, but all_header and `across` not in an added one. `counter` is that
//          of the block of text that will fall in this state time, once the header is padded. It is 1 + RELAY_CYCLES late.
// Keying   A packet of one empty state is made for `wanted`, with `keying` and busy_slot. A wipe makes
//          such packets without end, and without `keying`, to overwrite all that follows. Both kinds are
//          `faulty`, which is a second guard against showing a tag of theirs.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_intake #(
    parameter WIDTH        = 128,
    parameter USER_WIDTH   = 1,
    parameter RELAY_CYCLES = 0
) (
    input  wire                  clk,
    input  wire                  reset,
    input  wire                  wiping,
    input  wire                  closed,
    input  wire                  iv_valid,
    output wire                  iv_ready,
    input  wire [95:0]           iv,
    input  wire [15:0]           aad_bytes,
    input  wire                  decrypt,
    input  wire                  s_axis_tvalid,
    output wire                  s_axis_tready,
    input  wire [WIDTH-1:0]      s_axis_tdata,
    input  wire [WIDTH/8-1:0]    s_axis_tkeep,
    input  wire                  s_axis_tlast,
    input  wire [3:0]            s_axis_tid,
    input  wire [USER_WIDTH-1:0] s_axis_tuser,
    input  wire                  room,
    input  wire                  busy,
    input  wire [3:0]            busy_slot,
    output wire                  in_use,
    input  wire                  wanted,
    output wire                  granted,
    output reg                   valid,
    output reg                   ends,
    output reg                   ends_state,
    output reg  [WIDTH-1:0]      data,
    output wire [WIDTH-1:0]      counter,
    output reg  [WIDTH/8-1:0]    present,
    output wire [WIDTH/8-1:0]    sound,
    output reg                   all_header,
    output reg                   across,
    output reg  [3:0]            remainder,
    output reg                   decrypts,
    output reg                   keying,
    output wire                  faulty,
    output reg  [3:0]            id,
    output reg  [USER_WIDTH-1:0] user
);
    localparam BYTES      = WIDTH / 8;
    localparam BEATS      = 128 / WIDTH;
    localparam LAST_INDEX = BEATS - 1;
    // The text's first counter block is the IV and a big-endian 2 (SP 800-38D section 7.1).
    localparam [31:0] FIRST_COUNT = 32'h02000000;

    // Stage 0: the beats that are let in, and those that are added.
    wire                  clear, beat_valid, beat_first, beat_pad, beat_last;
    wire [3:0]            beat_index, beat_id;
    wire [BYTES-1:0]      beat_keep;
    wire [USER_WIDTH-1:0] beat_user;
    wire [WIDTH-1:0]      data_1;
    // verilator lint_off UNUSED
    wire                  accept, beat_ends, spoiled;  // credits are spent later, and units are packets
    // verilator lint_on UNUSED

    // has_iv is also high while `closed` resets u_admit, and in the cycle in which a packet uses the IV up.
    // No other can start on it then: the next beat is of the same state, or pauses, or the pacer is not `clear`.
    wire has_iv     = iv_valid || !iv_ready;
    wire samples_iv = iv_ready || closed;

    // At WIDTH 128 a state is added to every packet, and the next one's pause falls in that time.
    aesflow_admit #(
        .WIDTH(WIDTH), .USER_WIDTH(USER_WIDTH), .PACKETS(1'b1), .PAUSES(BEATS == 1)
    ) u_admit (
        .clk(clk), .rst(closed),
        .s_axis_tvalid(s_axis_tvalid), .s_axis_tready(s_axis_tready), .s_axis_tdata(s_axis_tdata),
        .s_axis_tkeep(s_axis_tkeep), .s_axis_tlast(s_axis_tlast),
        .s_axis_tid(s_axis_tid), .s_axis_tuser(s_axis_tuser), .room(room), .accept(accept),
        .busy(busy), .busy_slot(busy_slot), .in_use(in_use), .may_start(has_iv && clear),
        .beat_valid(beat_valid), .beat_first(beat_first), .beat_ends(beat_ends),
        .beat_pad(beat_pad), .beat_index(beat_index), .beat_keep(beat_keep),
        .beat_last(beat_last), .beat_id(beat_id), .beat_user(beat_user), .late_data(data_1));

    wire starts    = beat_valid && beat_first;
    wire from_port = beat_valid && !beat_pad;

    reg  next_decrypts;  // it waits beside the IV
    reg  decrypts_1, was_empty;
    wire is_empty  = beat_pad ? was_empty : beat_first && beat_last && !beat_keep[0];
    wire needs_tag = !is_empty && !(beat_first ? next_decrypts : decrypts_1);

    always @(posedge clk) begin
        if (samples_iv) next_decrypts <= decrypt;
        was_empty <= is_empty;
    end

    wire       valid_0, ends_0, adding, own, spills, all_header_1, across_1;
    wire [3:0] index_0, remainder_1;

    aesflow_gcm_pacer #(.BEATS(BEATS)) u_pacer (
        .clk(clk), .rst(reset), .in_valid(beat_valid), .in_index(beat_index),
        .in_final(beat_pad || beat_last), .needs_tag(needs_tag), .spills(spills),
        .wanted(wanted), .wiping(wiping), .granted(granted), .clear(clear),
        .valid(valid_0), .index(index_0), .ends(ends_0), .adding(adding), .own(own));

    aesflow_gcm_header u_header (
        .clk(clk), .rst(closed), .takes(samples_iv), .aad_bytes(aad_bytes),
        .steps(valid_0 && index_0 == 4'd0), .first(beat_first), .added(adding),
        .all_header(all_header_1), .across(across_1), .remainder(remainder_1));

    // At WIDTH 8 the wire leaves no state time to spare. There a packet spills only if its last state
    // reaches the place at which each block of text begins. Wider cores always allow for it.
    generate
        if (BYTES == 1) begin : g_exact
            // When decrypting, the tag puts the packet's last state one later.
            wire has_text = !all_header_1 && !(across_1 && decrypts_1);
            wire is_place = beat_index == remainder_1 && beat_index != 4'd0;
            wire reaches  = from_port && (beat_keep[0] || !beat_last) && is_place && has_text;
            reg  reached;
            always @(posedge clk) reached <= beat_index != 4'd0 && spills;
            assign spills = reached || reaches;
        end else begin : g_always
            assign spills = 1'b1;
        end
    endgenerate

    // The counter moves on from each state time that has held text.
    wire held_header = all_header_1 || (across_1 && remainder_1 != 4'd0);

    // verilator lint_off UNUSED
    wire may_start;  // has_iv takes its place, and needs less logic
    // verilator lint_on UNUSED

    // It is wide and lies by the first round, so it hears of the handshakes late.
    aesflow_packet_counter #(
        .WIDTH(WIDTH), .RELAY_CYCLES(1 + RELAY_CYCLES), .STARTS_LOW(1'b1), .COUNTED_BYTES(4)
    ) u_counter (
        .clk(clk), .closed(closed), .iv_valid(iv_valid), .iv_ready(iv_ready), .iv({FIRST_COUNT, iv}),
        .may_start(may_start), .beat_valid(valid_0), .starts(starts), .beat_index(index_0),
        .counts(!held_header), .out(counter));

    // It has no reset, so it runs while the port is closed, which gives it a known state.
    wire cut, holed;
    aesflow_keep_check #(.BYTES(BYTES), .PACKETS(1'b1)) u_keep (
        .clk(clk), .valid(from_port || closed), .first(beat_first), .keep(beat_keep),
        .last(beat_last), .pad(1'b0), .spoiled(spoiled), .cut(cut), .faulty(holed));

    // Stages 1 and 2. The outputs are the second.
    reg                  valid_1, ends_1, ends_state_1, from_port_1, last_1, keying_1, own_1, own_2;
    reg                  granted_key;
    wire [BYTES-1:0]     unbroken_1;
    reg [BYTES-1:0]      unbroken_2;
    reg [3:0]            id_1;
    reg [USER_WIDTH-1:0] user_1;

    aesflow_unbroken #(.BYTES(BYTES)) u_unbroken (.clk(clk), .keep(beat_keep), .unbroken(unbroken_1));

    assign sound  = unbroken_2 & {BYTES{!cut}};
    assign faulty = holed || own_2;

    always @(posedge clk) begin
        if (!adding) granted_key <= wanted;

        valid_1      <= valid_0 && !reset;
        ends_1       <= ends_0;
        ends_state_1 <= index_0 == LAST_INDEX[3:0];
        from_port_1  <= from_port;
        last_1       <= beat_last;
        own_1        <= own;
        keying_1     <= own && granted_key;
        if (starts) decrypts_1 <= next_decrypts;
        if (!adding) {id_1, user_1} <= {beat_id, beat_user};
        if (own) {decrypts_1, id_1, user_1} <= {1'b0, busy_slot, {USER_WIDTH{1'b0}}};

        valid      <= valid_1 && !reset;
        ends       <= ends_1;
        ends_state <= ends_state_1;
        data       <= data_1;
        unbroken_2 <= unbroken_1;
        present    <= from_port_1 ? unbroken_1 | {BYTES{!last_1}} : {BYTES{1'b0}};
        all_header <= all_header_1;
        across     <= across_1;
        remainder  <= remainder_1;
        decrypts   <= decrypts_1;
        keying     <= keying_1;
        own_2      <= own_1;
        id         <= id_1;
        user       <= user_1;
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOF_credits
    wire       \u_admit.f_full , \u_admit.f_final , \u_admit.f_half_out , \u_pacer.f_open ;
    wire [3:0] \u_admit.f_out_index , \u_pacer.f_added ;
    wire [5:0] \u_pacer.f_to_add ;

    // For the parent: the most beats that may still come out if the port takes no more, but for those
    // with `keying`. A packet's last beat brings the rest of its state, and up to two more.
    wire [7:0] f_admitted = !u_admit.f_full ? 0 : u_admit.f_final ? 3 * BEATS - beat_index : 1;
    wire [7:0] f_to_come  = f_admitted + u_pacer.f_to_add + (valid_1 && !keying_1) + (valid && !keying);
    // The place in its state of the next beat to come out.
    wire [3:0] f_index = (u_admit.f_out_index + u_pacer.f_added - valid_1 - valid) % BEATS;

    always @* if (!$initstate && !reset) begin
        assert (u_pacer.f_open == u_admit.f_half_out);
        if (own && !wiping) assert (granted_key);
    end
`endif
`endif
endmodule
`default_nettype wire
