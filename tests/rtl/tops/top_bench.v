// top_bench: a top with key slots in Icarus, which shows what Verilator cannot: X, and every
// register. The core starts with all of them X, and buses are X unless they are valid.
//
//   +scene=rst, +scene=wipe   One cycle of that input starts the core. It must answer an empty slot
//                             with zeros, and give a published answer.
//   +scene=key                As rst, but the key comes before any unit.
//   +scene=fill               Fills the core with secrets, wipes it, and prints all that it holds.
//   +scene=stall              The same, with the sink stopped from before the wipe until after it.
//   +scene=clear              Loads a secret key, clears it, and prints the same. Then again, with
//                             the key in use between.
//
// +secret=0 or 1 picks the secrets, and +careless puts rst in place of wipe, or leaves out key_clear.
// A run that goes well ends in PASS.
`timescale 1ns / 1ps
`default_nettype none
module top_bench #(
    parameter        TOP          = "aesflow_block",
    parameter        WIDTH        = 128,
    parameter        KEY_BITS     = 128,
    parameter        KEY_SLOTS    = 1,
    parameter        USER_WIDTH   = 1,
    parameter [13:0] TABLE_ROUNDS = 14'd0,
    parameter        INVERSE      = 0
);
    localparam BEATS = 128 / WIDTH, BYTES = WIDTH / 8;
    localparam CYCLE = 10, MOST_CYCLES = 50000;
    // verilator lint_off WIDTH
    localparam       CTR       = TOP == "aesflow_ctr";
    localparam       GCM       = TOP == "aesflow_gcm";
    localparam [3:0] LAST_SLOT = KEY_SLOTS - 1;
    // verilator lint_on WIDTH

    // FIPS 197 appendix C, with byte 0 on the right.
    localparam [255:0] KEY = 256'h1f1e1d1c1b1a191817161514131211100f0e0d0c0b0a09080706050403020100;
    localparam [127:0] PLAINTEXT  = 128'hffeeddccbbaa99887766554433221100;
    localparam [127:0] CIPHERTEXT = KEY_BITS == 128 ? 128'h5ac5b47080b7cdd830047b6ad8e0c469
                                  : KEY_BITS == 192 ? 128'h91710deca070af6ee0df4c86a47ca9dd
                                                    : 128'h8960494b9049fceabf456751cab7a28e;

    // The tags of test cases 2, 8 and 14 of McGrew and Viega's GCM, in which all else is zero.
    localparam [127:0] TAG = KEY_BITS == 128 ? 128'hdfbd5712b2673af5bd13ec2cd4476eab
                           : KEY_BITS == 192 ? 128'hfbf0147558d4f48eab273903808df52f
                                             : 128'h19b98ad4b5985b26f06b9999a7c8d1d0;

    // The inputs are X until a task drives them. `idle` is what a bus holds when it is not valid.
    reg                  clk = 1'b0, idle = 1'bx;
    reg                  lingers = 1'b0;  // the last beat stays on s_axis_tdata
    reg                  rst, wipe, key_valid, key_clear, iv_valid, s_valid, s_last, m_ready;
    reg [KEY_BITS-1:0]   key;
    reg [127:0]          iv;
    reg [3:0]            key_slot, s_id;
    reg [WIDTH-1:0]      s_data;
    reg [BYTES-1:0]      s_keep;
    reg [USER_WIDTH-1:0] s_user;

    wire                  key_ready, iv_ready, s_ready, m_valid, m_last, m_error;
    wire [3:0]            m_id;
    wire [WIDTH-1:0]      m_data;
    wire [BYTES-1:0]      m_keep;
    wire [USER_WIDTH-1:0] m_user;

    aesflow_any_core #(
        .MODE(GCM ? 2 : CTR ? 1 : 0),
        .WIDTH(WIDTH), .KEY_BITS(KEY_BITS), .KEY_SLOTS(KEY_SLOTS),
        .USER_WIDTH(USER_WIDTH), .TABLE_ROUNDS(TABLE_ROUNDS), .INVERSE(INVERSE)
    ) u_top (
        .clk(clk), .rst(rst), .wipe(wipe),
        .key_valid(key_valid), .key_ready(key_ready), .key(key_valid ? key : {KEY_BITS{idle}}),
        .key_slot(key_valid ? key_slot : {4{idle}}), .key_clear(key_valid ? key_clear : idle),
        .iv_valid(iv_valid), .iv_ready(iv_ready), .iv(iv_valid ? iv : {128{idle}}),
        .s_axis_tvalid(s_valid), .s_axis_tready(s_ready),
        .s_axis_tdata(s_valid || lingers ? s_data : {WIDTH{idle}}),
        .s_axis_tkeep(s_valid ? s_keep : {BYTES{idle}}), .s_axis_tlast(s_valid ? s_last : idle),
        .s_axis_tid(s_valid ? s_id : {4{idle}}),
        .s_axis_tuser(s_valid ? s_user : {USER_WIDTH{idle}}),
        .m_axis_tvalid(m_valid), .m_axis_tready(m_ready), .m_axis_tdata(m_data),
        .m_axis_tkeep(m_keep), .m_axis_tlast(m_last), .m_axis_tid(m_id), .m_axis_tuser(m_user),
        .m_error(m_error));

    initial forever #(CYCLE / 2) clk = !clk;
    initial #(CYCLE * MOST_CYCLES) fail("the core has stopped");

    task fail(input [8*40-1:0] cause);
        begin
            $display("FAIL: cycle %0d: %0s", $time / CYCLE, cause);
            $finish;
        end
    endtask

    // The sink keeps the last 16 bytes and the last m_error.
    reg         started = 1'b0, error;
    reg [127:0] result;
    integer     units_in = 0, units_out = 0, beat_out = 0;

    always @(posedge clk) begin
        if (started && ^{key_ready, iv_ready, s_ready, m_valid} === 1'bx) fail("a handshake is X");
        if (started && m_valid && m_ready) begin
            if (^{m_data, m_keep, m_last, m_id, m_user, m_error} === 1'bx) fail("a beat has an X");
            result[WIDTH*beat_out +: WIDTH] <= m_data;
            error     <= m_error;
            beat_out  <= m_last ? 0 : (beat_out + 1) % BEATS;
            units_out <= m_last ? units_out + 1 : units_out;
        end
    end

    // The tasks drive the inputs between edges, and return there.
    task interrupt(input by_wipe, input sink_is_ready);
        begin
            rst  = !by_wipe;
            wipe = by_wipe;
            @(negedge clk);
            {rst, wipe, key_valid, iv_valid, s_valid} = 5'd0;
            m_ready = sink_is_ready;
            started = 1'b1;
            while (!key_ready) @(negedge clk);
            m_ready = 1'b1;
        end
    endtask

    task give_key(input [3:0] slot, input clear, input [KEY_BITS-1:0] value);
        begin
            while (!key_ready) @(negedge clk);
            {key_valid, key_slot, key_clear, key} = {1'b1, slot, clear, value};
            @(negedge clk) key_valid = 1'b0;
        end
    endtask

    task give_iv(input [127:0] value);
        begin
            while (!iv_ready) @(negedge clk);
            {iv_valid, iv} = {1'b1, value};
            if (GCM) iv[127:96] = 32'd0;  // the length and the direction are no secrets
            @(negedge clk) iv_valid = 1'b0;
        end
    endtask

    // A state, or a packet of one block, with tlast.
    task send(input [3:0] slot, input [127:0] counter, input [127:0] text, input [15:0] keep,
              input [USER_WIDTH-1:0] user);
        integer beat;
        begin
            if (CTR || GCM) give_iv(counter);
            for (beat = 0; beat < BEATS; beat = beat + 1) begin
                while (!s_ready) @(negedge clk);
                s_valid = 1'b1;
                s_data  = text[WIDTH*beat +: WIDTH];
                s_keep  = keep[BYTES*beat +: BYTES];
                s_last  = beat == BEATS - 1;
                s_id    = beat == 0 ? slot : {4{idle}};
                s_user  = beat == 0 ? user : {USER_WIDTH{idle}};
                @(negedge clk) s_valid = 1'b0;
            end
            units_in = units_in + 1;
        end
    endtask

    task drain;
        while (units_out < units_in) @(negedge clk);
    endtask

    // CTR enciphers its IV, so a packet of zeros gives the same answer as a state.
    localparam [127:0] QUESTION = CTR || GCM ? 128'd0 : INVERSE != 0 ? CIPHERTEXT : PLAINTEXT;
    localparam [127:0] ANSWER   = GCM ? TAG : INVERSE != 0 ? PLAINTEXT : CIPHERTEXT;
    localparam [127:0] ITS_IV   = GCM ? 128'd0 : PLAINTEXT;
    localparam [255:0] ITS_KEY  = GCM ? 256'd0 : KEY;
    localparam [USER_WIDTH-1:0] NO_USER = {USER_WIDTH{1'b0}};

    task answer_from_x(input by_wipe, input key_first);
        begin
            interrupt(by_wipe, 1'b1);
            if (!key_first) begin
                send(LAST_SLOT, PLAINTEXT, QUESTION, 16'hffff, NO_USER);
                drain;
                if (result !== 128'd0 || !error) fail("an empty slot gives more than zeros");
            end

            give_key(LAST_SLOT, 1'b0, ITS_KEY[KEY_BITS-1:0]);
            send(LAST_SLOT, PLAINTEXT, {8'hxx, QUESTION[119:0]}, 16'h7fff, NO_USER);
            send(LAST_SLOT, ITS_IV, QUESTION, 16'hffff, NO_USER);
            drain;
            if (result !== ANSWER || error) fail("the answer is wrong");
        end
    endtask

    // The two runs' words differ in every bit, so that no bit of one can stay behind unseen.
    reg [255:0] drawn = KEY, word;
    integer     secret;

    task next_secret;
        begin
            drawn = drawn * 256'h9e3779b97f4a7c15f39cc0605cedc835 + KEY;
            word  = secret == 0 ? drawn : ~drawn;
        end
    endtask

    task give_secret_key(input [3:0] slot);
        begin
            next_secret;
            give_key(slot, 1'b0, word[KEY_BITS-1:0]);
        end
    endtask

    task send_secret(input [3:0] slot);
        begin
            next_secret;
            send(slot, word[255:128], word[127:0], 16'hffff, word[USER_WIDTH-1:0]);
        end
    endtask

    task print_state;
`ifndef VERILATOR
        $print_state(u_top.g_core.u_core);
`else
        ;
`endif
    endtask

    // More than the queue of any core holds.
    localparam QUEUE_UNITS = BEATS == 1 ? 150 : BEATS == 4 ? 68 : 36;
    // The rounds run freely, so what they made of a key takes their latency to leave them.
    localparam SETTLE_CYCLES = (BEATS == 1 ? 80 : BEATS == 4 ? 140 : 340) + (GCM ? 80 : 0);

    // A source may leave a secret on its bus while the wipe pushes its zeros.
    localparam LINGERING_CYCLES = 400;

    task fill_and_wipe(input sink_is_ready, input careless);
        integer i;
        begin
            for (i = 0; i < KEY_SLOTS; i = i + 1) give_secret_key(i[3:0]);
            for (i = 0; i < QUEUE_UNITS; i = i + 1) send_secret(i[3:0] & LAST_SLOT);
            // The wipe finds the rounds full, a key on its way in, and an IV waiting.
            m_ready = sink_is_ready;
            give_secret_key(4'd0);
            send_secret(LAST_SLOT);
            if (CTR || GCM) give_iv(word[127:0]);
            repeat (40) @(negedge clk);
            lingers = 1'b1;
            fork
                interrupt(!careless, sink_is_ready);
                begin
                    repeat (LINGERING_CYCLES) @(negedge clk);
                    lingers = 1'b0;
                end
            join
            print_state;
        end
    endtask

    // The key that comes with key_clear is a secret too.
    task clear_last_slot(input careless);
        begin
            next_secret;
            give_key(LAST_SLOT, !careless, word[KEY_BITS-1:0]);
            while (!key_ready) @(negedge clk);
            repeat (SETTLE_CYCLES) @(negedge clk);
        end
    endtask

    task load_and_clear(input careless);
        begin
            give_secret_key(LAST_SLOT);
            clear_last_slot(careless);
            print_state;

            // The result is no part of the key, and stays in the queue until others displace it.
            give_secret_key(LAST_SLOT);
            send(LAST_SLOT, PLAINTEXT, PLAINTEXT, 16'hffff, NO_USER);
            clear_last_slot(careless);
            repeat (QUEUE_UNITS) send(LAST_SLOT, PLAINTEXT, PLAINTEXT, 16'hffff, NO_USER);
            drain;
            print_state;
        end
    endtask

    reg [8*8-1:0] scene;
    initial begin
        if (!$value$plusargs("scene=%s", scene)) scene = "rst";
        if (!$value$plusargs("secret=%d", secret)) secret = 0;
        @(negedge clk);
        if (scene == "rst" || scene == "wipe" || scene == "key") begin
            answer_from_x(scene == "wipe", scene == "key");
        end else begin
            // An X would hide a secret, as it is the same in both runs.
            idle = 1'b0;
            interrupt(1'b1, 1'b1);
            if (scene == "clear") load_and_clear($test$plusargs("careless") != 0);
            else if (scene != "fill" && scene != "stall") fail("there is no such scene");
            else fill_and_wipe(scene == "fill", $test$plusargs("careless") != 0);
        end
        $display("PASS");
        $finish;
    end
endmodule
`default_nettype wire
