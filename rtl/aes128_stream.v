// aes128_stream: AES-128 encryption (FIPS 197), ten physical rounds, as an AXI4-Stream.
//
// WIDTH         128, 32 or 8 bits a beat; 128/WIDTH beats make a state. A beat a cycle.
// TABLE_ROUNDS  Bit n puts the S-boxes of round n+1 in RAM instead of logic.
// KEY_AGILE     1, at WIDTH 128, lets every state have its own key with no idle cycle.
//
// Byte order  Byte 0 of a key or state is in [7:0], and in a state's first beat.
// Keys        A key applies to every state whose first beat is accepted in a later cycle.
//             key_ready never waits for the rest of a state, and a held key_valid cannot starve
//             data. No data is accepted without a key.
// Streams     Any gaps and any back-pressure are safe. tlast counts on a state's last beat and
//             travels with it. No output depends on an input of the same cycle.
// Reset       One cycle of rst drops the states in flight and the key, but erases neither.
// docs/core.md has the latency, the cost of a key change, and how to wipe the core.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
/* verilator lint_off MULTITOP */      // a design need not use every top of rtl/
module aes128_stream #(
    /* verilator lint_off WIDTH */  // a design may give these as numbers of any size
    parameter integer WIDTH        = 128,
    parameter [9:0]   TABLE_ROUNDS = 10'd0,
    parameter integer KEY_AGILE    = 0
    /* verilator lint_on WIDTH */
) (
    input  wire             clk,
    input  wire             rst,
    input  wire             key_valid,
    output wire             key_ready,
    input  wire [127:0]     key,
    input  wire             s_axis_tvalid,
    output wire             s_axis_tready,
    input  wire [WIDTH-1:0] s_axis_tdata,
    input  wire             s_axis_tlast,
    output wire             m_axis_tvalid,
    input  wire             m_axis_tready,
    output wire [WIDTH-1:0] m_axis_tdata,
    output wire             m_axis_tlast
);
    localparam BEATS = 128 / WIDTH;

    wire         open, room, rk_write;
    wire [7:0]   rk_addr, rk_data;
    wire [127:0] agile_key;
    // verilator lint_off UNUSED
    wire         idle, fenced;  // an agile core waits for neither, and the others only for idle
    // verilator lint_on UNUSED

    assign s_axis_tready = open && room;
    wire   accept        = s_axis_tvalid && s_axis_tready;

    generate
        if (KEY_AGILE != 0) begin : g_agile
            reg [127:0] current;
            reg         has_key;
            always @(posedge clk) begin
                if (key_valid) current <= key;
                has_key <= (has_key || key_valid) && !rst;
            end
            assign key_ready = 1'b1;
            assign open      = has_key;
            assign agile_key = current;
            assign rk_write  = 1'b0;
            assign rk_addr   = 8'd0;
            assign rk_data   = 8'd0;
        end else begin : g_expanded
            wire boundary;  // after this cycle, no state is half in
            if (BEATS == 1) begin : g_whole
                assign boundary = 1'b1;
            end else begin : g_narrow
                localparam [BEATS-1:0] FIRST = {{BEATS-1{1'b0}}, 1'b1};
                reg [BEATS-1:0] beat;  // one-hot: which beat of its state comes next
                always @(posedge clk) begin
                    if (accept) beat <= {beat[BEATS-2:0], beat[BEATS-1]};
                    if (rst) beat <= FIRST;
                end
                assign boundary = accept ? beat[BEATS-1] : beat[0];
            end
            aesflow_key_control #(.TABLE(&TABLE_ROUNDS)) u_keys (
                .clk(clk), .rst(rst), .key_valid(key_valid), .key_ready(key_ready), .key(key),
                .boundary(boundary), .idle(idle), .open(open),
                .rk_write(rk_write), .rk_addr(rk_addr), .rk_data(rk_data));
            assign agile_key = 128'd0;
        end
    endgenerate

    wire [WIDTH-1:0] done_data;
    wire             done_valid, done_last;

    aesflow_pipeline #(
        .WIDTH(WIDTH), .ROUNDS(10), .TABLE_ROUNDS(TABLE_ROUNDS), .KEY_AGILE(KEY_AGILE),
        .FAR_KEYS(WIDTH == 128 && KEY_AGILE == 0)
    ) u_pipeline (
        .clk(clk), .rst(rst),
        .rk_write(rk_write), .rk_slot(4'd0), .rk_addr(rk_addr), .rk_data(rk_data),
        .agile_key(agile_key), .accept(accept), .room(room),
        .in_valid(accept), .in_slot(4'd0), .in_data(s_axis_tdata), .in_side(s_axis_tlast),
        .done_valid(done_valid), .done_data(done_data), .done_side(done_last),
        .result_valid(done_valid), .result({done_last, done_data}),
        .out_valid(m_axis_tvalid), .out_ready(m_axis_tready),
        .out_result({m_axis_tlast, m_axis_tdata}), .idle(idle), .fence(1'b1), .fenced(fenced));

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    wire f_take   = key_valid && key_ready;
    wire f_accept = s_axis_tvalid && s_axis_tready;

    reg         f_has_key;
    reg [127:0] f_key;   // the last one taken
    reg [3:0]   f_beat;  // of its state, the one that comes next
    always @(posedge clk) begin
        if (f_take) f_key <= key;
        f_has_key <= !rst && (f_has_key || f_take);
        f_beat    <= rst ? 0 : (f_beat + f_accept) % BEATS;
    end

    axis_rules #(.WIDTH(1 + WIDTH)) claim_output (
        .clk(clk), .rst(rst), .valid(m_axis_tvalid), .ready(m_axis_tready),
        .payload({m_axis_tlast, m_axis_tdata}));

    wire [WIDTH+3:0] \u_pipeline.f_entering ;
    wire [WIDTH+2:0] \u_pipeline.f_leaving ;
    wire [148:0]     \u_pipeline.f_keys ;
    wire             \u_pipeline.f_as_done , \u_pipeline.f_needs_keys ;
    wire             f_needs_keys = u_pipeline.f_needs_keys;
    wire [16:0]      f_bus;
    wire [127:0]     f_agile_key;
    assign {f_bus, f_agile_key} = u_pipeline.f_keys[144:0];

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        // Both streams are the pipeline's, as they are.
        assert (u_pipeline.f_entering == {rst, f_accept, f_accept, s_axis_tlast, s_axis_tdata});
        assert (u_pipeline.f_leaving == {m_axis_tvalid, m_axis_tready, m_axis_tlast, m_axis_tdata});
        assert (u_pipeline.f_as_done);

        if (f_accept) claim_has_key: assert (f_has_key);
        if (f_beat != 0) claim_no_key_splits_a_state: assert (s_axis_tready == room);
        assert (f_beat < BEATS);
        cover (f_accept && f_take);
    end

    generate
        if (KEY_AGILE != 0) begin : g_agile
            always @* if (!$initstate) begin
                claim_never_waits: assert (key_ready && s_axis_tready == (f_has_key && room));
                if (f_has_key) claim_last_key: assert (f_agile_key == f_key);
                assert (open == f_has_key);
            end
        end else begin : g_expanded
            wire         \u_keys.f_has_key , \u_keys.f_current , \u_keys.f_expanding ;
            wire [127:0] \u_keys.f_key ;
            wire [16:0]  \u_keys.f_bus ;
            always @* if (!$initstate) begin
                if (f_accept && f_beat == 0) claim_last_key: assert (\u_keys.f_current );
                if (\u_keys.f_expanding )
                    claim_keys_are_free: assert (!f_needs_keys && !f_accept && f_beat == 0);

                assert (\u_keys.f_bus == f_bus && \u_keys.f_has_key == f_has_key);
                if (f_has_key) assert (\u_keys.f_key == f_key);
                if (f_beat != 0) assert (open);
            end
            if (BEATS > 1) begin : f_narrow
                always @* if (!$initstate) assert (g_expanded.g_narrow.beat == 1 << f_beat);
            end
        end
    endgenerate
`endif
`endif
endmodule
`default_nettype wire
