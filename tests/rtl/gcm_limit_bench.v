// gcm_limit_bench: aesflow_gcm at GCM's limit of 2^36 - 32 bytes of text. That is too long to simulate,
// so the count of blocks is set forward in a pause of the packet. It ends in PASS.
`timescale 1ns / 1ps
`default_nettype none
module gcm_limit_bench #(
    parameter WIDTH = 128
);
    localparam BYTES = WIDTH / 8;
    localparam HEADER = 5, LEAD = 64;  // the header's bytes, and the text's before the pause
    localparam LEFT   = 64;            // the text that is then allowed, from the blocks that were hashed
    localparam [35:0] LIMIT = 36'hf_ffff_ffe0;
    localparam [31:0] LAST_BLOCK = LIMIT[35:4] - 32'd1;
    // More than a beat takes to reach the count, and than the comparison takes to follow it.
    localparam FLIGHT_CYCLES = 400, SETTLE_CYCLES = 4;

    reg              clk = 1'b0, rst = 1'b1, key_valid = 1'b0, s_valid = 1'b0, s_last;
    reg              iv_valid = 1'b0, decrypt = 1'b0;
    reg  [BYTES-1:0] s_keep;
    wire             key_ready, s_ready, m_valid, m_last, m_error;
    wire [WIDTH-1:0] m_data;
    wire [BYTES-1:0] m_keep;

    // The text is all ones, and each packet has the same key and IV.
    aesflow_gcm #(.WIDTH(WIDTH), .TABLE_ROUNDS(14'h3fff)) u_gcm (
        .clk(clk), .rst(rst), .wipe(1'b0),
        .key_valid(key_valid), .key_ready(key_ready), .key(128'd1), .key_slot(4'd0), .key_clear(1'b0),
        .iv_valid(iv_valid), .iv_ready(), .iv(96'd1), .aad_bytes(HEADER[15:0]), .decrypt(decrypt),
        .s_axis_tvalid(s_valid), .s_axis_tready(s_ready), .s_axis_tdata({WIDTH{1'b1}}),
        .s_axis_tkeep(s_keep), .s_axis_tlast(s_last), .s_axis_tid(4'd0), .s_axis_tuser(1'b0),
        .m_axis_tvalid(m_valid), .m_axis_tready(1'b1), .m_axis_tdata(m_data), .m_axis_tkeep(m_keep),
        .m_axis_tlast(m_last), .m_axis_tid(), .m_axis_tuser(), .m_error(m_error));

    initial forever #5 clk = !clk;
    initial #1_000_000 fail("the core has stopped");

    task fail(input [8*40-1:0] cause);
        begin
            $display("FAIL: cycle %0d: %0s", $time / 10, cause);
            $finish;
        end
    endtask

    // The latest packet out, and the lengths that were hashed for it.
    reg [2047:0] result, ordinary;
    reg [127:0]  lengths;
    reg          error;
    integer      beats_out = 0, packets_out = 0, tag_beats = 0;

    always @(posedge clk) begin
        if (m_valid && !rst) begin
            if (beats_out == 0) result <= 2048'd0;
            if (WIDTH * beats_out < 2048) result[WIDTH*beats_out +: WIDTH] <= m_data;
            error       <= m_error && m_keep != {BYTES{1'b0}};
            beats_out   <= m_last ? 0 : beats_out + 1;
            packets_out <= m_last ? packets_out + 1 : packets_out;
        end
        if (rst) beats_out <= 0;
        if (u_gcm.u_seal.hashes_2 && u_gcm.u_seal.hashes_last_2 && !u_gcm.flushing) begin
            lengths[WIDTH*tag_beats +: WIDTH] <= u_gcm.u_seal.hashed_2;
            tag_beats <= (tag_beats + 1) % (128 / WIDTH);
        end
    end

`define BLOCKS u_gcm.u_seal.u_lengths.u_blocks
    integer counted;  // bytes of text that had been hashed at the pause

    task hold_count(input [31:0] blocks, input integer cycles);
        repeat (cycles) begin
            `BLOCKS.low = blocks[7:0];
            `BLOCKS.g_byte[14].u_byte.count = blocks[15:8];
            `BLOCKS.g_byte[13].u_byte.count = blocks[23:16];
            `BLOCKS.g_byte[12].u_byte.count = blocks[31:24];
            @(negedge clk);
        end
    endtask

    task set_forward;
        begin
            repeat (FLIGHT_CYCLES) @(negedge clk);
            counted = 16 * `BLOCKS.low;
            hold_count(LIMIT[35:4] - LEFT[31:0] / 16, SETTLE_CYCLES);
        end
    endtask
`undef BLOCKS

    task reset_and_load_key;
        begin
            rst = 1'b1;
            @(negedge clk) {rst, s_valid} = 2'b00;
            while (!key_ready) @(negedge clk);
            key_valid = 1'b1;
            @(negedge clk) key_valid = 1'b0;
            while (!key_ready) @(negedge clk);
        end
    endtask

    // Starts a packet with no end, and returns once it comes out.
    task let_text_flow;
        begin
            {iv_valid, s_valid, s_last, s_keep} = {3'b110, {BYTES{1'b1}}};
            @(negedge clk) iv_valid = 1'b0;
            while (beats_out == 0) @(negedge clk);
        end
    endtask

    // While text flows, the count is set to each that falls short of the last block's by one bit.
    task send_near_misses;
        integer packets, place;
        begin
            packets = packets_out;
            let_text_flow;
            for (place = 0; place < 32; place = place + 1) begin
                if (LAST_BLOCK[place]) hold_count(LAST_BLOCK ^ 32'd1 << place, SETTLE_CYCLES + 128 / WIDTH);
                hold_count(32'd0, SETTLE_CYCLES);
            end
            s_last = 1'b1;
            while (!s_ready) @(negedge clk);
            @(negedge clk) s_valid = 1'b0;
            while (packets_out == packets) @(negedge clk);
        end
    endtask

    // Its text runs `beyond` bytes past the place of the limit.
    task send(input integer beyond, input is_long);
        integer at, packets;
        begin
            packets  = packets_out;
            s_last   = 1'b0;
            iv_valid = 1'b1;
            @(negedge clk) iv_valid = 1'b0;
            for (at = 0; !s_last; at = at + BYTES) begin
                if (at == LEAD && is_long) set_forward;
                s_last  = at >= LEAD && at + BYTES >= HEADER + counted + LEFT + beyond;
                s_keep  = ~({BYTES{s_last}} << (HEADER + counted + LEFT + beyond - at));
                if (!s_last) s_keep = {BYTES{1'b1}};
                s_valid = 1'b1;
                while (!s_ready) @(negedge clk);
                @(negedge clk) s_valid = 1'b0;
            end
            while (packets_out == packets) @(negedge clk);
        end
    endtask

    reg [2047:0] allowed;  // a mask of the bytes up to the limit
    integer      beyond;

    initial begin
        reset_and_load_key;
        send(0, 1'b1);
        allowed = ~({2048{1'b1}} << 8 * (HEADER + counted + LEFT));
        if (error !== 1'b0) fail("the longest text is refused");
        if ((result & ~allowed) === 2048'd0) fail("the longest text has no tag");
        // 40 and 2^39 - 256 bits, each in 8 bytes, big-endian.
        if (lengths !== 128'h00ffffff7f000000_2800000000000000) fail("the lengths are wrong");

        send_near_misses;
        if (error !== 1'b0) fail("a text short of the limit is refused");

        send(0, 1'b0);
        ordinary = result;
        for (beyond = 1; beyond < 50; beyond = beyond + 16) begin
            // The keystream is the same either way, and so is the result. Decrypting takes a tag off.
            decrypt = beyond % 32 > 16;
            send(beyond, 1'b1);
            decrypt = 1'b0;
            if (error !== 1'b1) fail("a text past the limit passes");
            if (result !== (ordinary & allowed)) fail("it is not zeros from the limit on");
            send(0, 1'b0);
            if (error !== 1'b0 || result !== ordinary) fail("the next packet is wrong");
        end

        let_text_flow;
        hold_count(LIMIT[35:4] - LEFT[31:0] / 16, SETTLE_CYCLES);
        repeat (FLIGHT_CYCLES) @(negedge clk);
        if (m_valid !== 1'b1 || m_data !== {WIDTH{1'b0}}) fail("an endless text passes the limit");
        reset_and_load_key;
        send(0, 1'b0);
        if (error !== 1'b0 || result !== ordinary) fail("the limit outlasts a reset");
        $display("PASS");
        $finish;
    end
endmodule
`default_nettype wire
