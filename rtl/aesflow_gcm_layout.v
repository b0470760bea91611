// aesflow_gcm_layout: works out what each beat's time will hold, once a packet is laid out in blocks.
//
//     as it came   | header   text             tag      |
//     in blocks    | header  | text     | text  | tag      | perhaps nothing
//
// It sees only which bytes are there, as aesflow_gcm_intake gives them. The body is the header and the
// text: all of the packet, or when decrypting all but its last 16 bytes.
// Output   A beat for each that came, through aesflow_lookahead and 6 cycles more. It holds `count`
//          bytes of one kind, from its lowest up. The `shown` ones come before any hole.
// Faulty   Also for a packet too short for its tag. It lasts from there to the packet's end.
// Reset    Drops every beat.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_gcm_layout #(
    parameter BYTES      = 16,
    parameter SIDE_WIDTH = 1
) (
    input  wire                  clk,
    input  wire                  rst,
    input  wire                  in_valid,
    input  wire                  in_ends,
    input  wire                  in_ends_state,
    input  wire [BYTES-1:0]      in_present,
    input  wire [BYTES-1:0]      in_sound,
    input  wire                  in_all_header,
    input  wire                  in_across,
    input  wire [3:0]            in_remainder,
    input  wire                  in_decrypts,
    input  wire                  in_faulty,
    input  wire [SIDE_WIDTH-1:0] in_side,
    output reg                   valid,
    output reg                   ends,
    output reg                   is_header,
    output reg                   is_text,
    output reg                   is_tag,
    output reg  [4:0]            count,
    output reg  [BYTES-1:0]      shown,
    output wire                  decrypts,
    output wire                  faulty,
    output wire [SIDE_WIDTH-1:0] side
);
    localparam BEATS      = 16 / BYTES;
    localparam LAST_INDEX = BEATS - 1;
    localparam MOST_DELAY = 15;  // bytes by which padding the header may move the text

    // Stage 0: each beat meets the one a state later. A state leaves while the next comes in, so one
    // register holds what its beats share.
    wire                 valid_0, ends_0, followed;
    wire [BYTES-1:0]     present_0, sound_0;
    reg                  all_header_0, across_0, decrypts_0, faulty_0;
    reg [3:0]            remainder_0, index_0;
    reg [SIDE_WIDTH-1:0] side_0;
    reg                  opening;  // the state coming in is its packet's first
    wire                 too_short = in_decrypts && !in_present[BYTES-1];

    aesflow_lookahead #(.WIDTH(1 + 2 * BYTES), .DEPTH(BEATS)) u_lookahead (
        .clk(clk), .rst(rst), .in_valid(in_valid), .in_ends(in_ends),
        .in({in_ends, in_sound, in_present}),
        .out_valid(valid_0), .followed(followed), .out({ends_0, sound_0, present_0}));

    always @(posedge clk) begin
        if (in_valid && in_ends_state) begin
            opening      <= in_ends;
            all_header_0 <= in_all_header;
            across_0     <= in_across;
            remainder_0  <= in_remainder;
            decrypts_0   <= in_decrypts;
            faulty_0     <= in_faulty || (opening ? too_short : faulty_0);
            side_0       <= in_side;
        end
        if (valid_0) index_0 <= (index_0 + 4'd1) & LAST_INDEX[3:0];

        if (rst) begin
            opening <= 1'b1;
            index_0 <= 4'd0;
        end
    end

    // Stages 1 and 2: the body, and its two parts. A byte of either is marked {sound, there}.
    reg  [BYTES-1:0]        body_1, sound_1, early_1;  // early: before the end of a full header
    reg  [3:0]              remainder_1, first_2;
    reg  [2*BYTES-1:0]      header_2, text_2;
    wire                    valid_2;
    reg  [2*MOST_DELAY-1:0] text_before;
    wire [2*(BYTES+MOST_DELAY)-1:0] text_line = {text_2, text_before};
    integer                 n;

    function [3:0] place_in_state(input [3:0] index, input [3:0] lane);
        place_in_state = index << $clog2(BYTES) | lane;
    endfunction

    always @(posedge clk) begin
        body_1      <= decrypts_0 ? in_present & {BYTES{followed}} : present_0;
        sound_1     <= sound_0;
        remainder_1 <= remainder_0;
        for (n = 0; n < BYTES; n = n + 1)
            early_1[n] <= all_header_0 || (across_0 && place_in_state(index_0, n[3:0]) < remainder_0);

        for (n = 0; n < BYTES; n = n + 1) begin
            header_2[2*n +: 2] <= {sound_1[n], 1'b1} & {2{body_1[n] && early_1[n]}};
            text_2[2*n +: 2]   <= {sound_1[n], 1'b1} & {2{body_1[n] && !early_1[n]}};
        end
        first_2 <= remainder_1 - 4'd1;  // MOST_DELAY less the header's padding

        // A packet ends in a state with no text, so none is left here for the next.
        if (valid_2) text_before <= text_line[2*BYTES +: 2*MOST_DELAY];
        if (rst) text_before <= {2*MOST_DELAY{1'b0}};
    end

    // Stage 4: the text has moved back by the header's padding.
    wire               valid_4, ends_4, begins_4;
    wire [2*BYTES-1:0] header_4, text_4;

    aesflow_funnel #(.LANES(BYTES), .LANE_BITS(2)) u_text (
        .clk(clk), .first(first_2), .in(text_line), .blank({BYTES{1'b0}}), .out(text_4));
    aesflow_state_delay #(.WIDTH(2 * BYTES), .CYCLES(2)) u_header (
        .clk(clk), .rst(1'b0), .phase(4'd0), .in(header_2), .out(header_4));
    aesflow_state_delay #(.CYCLES(2)) u_valid_2 (
        .clk(clk), .rst(rst), .phase(4'd0), .in(valid_0), .out(valid_2));
    aesflow_state_delay #(.CYCLES(2)) u_valid_4 (
        .clk(clk), .rst(rst), .phase(4'd0), .in(valid_2), .out(valid_4));
    aesflow_state_delay #(.WIDTH(2), .CYCLES(4)) u_place (
        .clk(clk), .rst(1'b0), .phase(4'd0), .in({ends_0, index_0 == 4'd0}), .out({ends_4, begins_4}));

    // Stage 5: a state's first byte tells its kind. The first state with none is the tag's.
    reg             valid_5, ends_5, is_header_5, is_text_5, is_tag_5;
    reg [BYTES-1:0] there_5, sound_5;
    reg             past_body;
    wire            has_byte = header_4[0] || text_4[0];

    always @(posedge clk) begin
        valid_5 <= valid_4;
        ends_5  <= ends_4;
        for (n = 0; n < BYTES; n = n + 1)
            {sound_5[n], there_5[n]} <= header_4[2*n +: 2] | text_4[2*n +: 2];
        if (valid_4 && begins_4) begin
            is_header_5 <= header_4[0];
            is_text_5   <= text_4[0];
            is_tag_5    <= !has_byte && !past_body;
            past_body   <= !has_byte;
        end
        if (ends_4) past_body <= 1'b0;

        if (rst) begin
            valid_5   <= 1'b0;
            past_body <= 1'b0;
        end
    end

    // Stage 6.
    function [4:0] count_from_lowest(input [BYTES:0] there);
        integer lane;
        begin
            count_from_lowest = 5'd0;
            for (lane = 1; lane <= BYTES; lane = lane + 1)
                count_from_lowest = count_from_lowest | (lane[4:0] & {5{there[lane-1] && !there[lane]}});
        end
    endfunction

    aesflow_state_delay #(.WIDTH(2 + SIDE_WIDTH), .CYCLES(6)) u_side (
        .clk(clk), .rst(1'b0), .phase(4'd0),
        .in({decrypts_0, faulty_0, side_0}), .out({decrypts, faulty, side}));

    always @(posedge clk) begin
        valid     <= valid_5 && !rst;
        ends      <= ends_5;
        is_header <= is_header_5;
        is_text   <= is_text_5;
        is_tag    <= is_tag_5;
        count     <= is_tag_5 ? BYTES[4:0] : count_from_lowest({1'b0, there_5});
        shown     <= sound_5 | {BYTES{is_tag_5}};
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOF_credits
    localparam F_STAGES = 6;

    // The top side bit marks a state. The lookahead holds the start of one and the rest of another.
    wire               f_in_marked = in_side[SIDE_WIDTH-1];
    reg                f_was_marked;
    reg [4:0]          f_start, f_rest;
    reg [F_STAGES-1:0] f_stages;  // each holds a beat that is not marked

    always @(posedge clk) begin
        if (in_valid) {f_was_marked, f_start} <= {f_in_marked, in_ends_state ? 5'd0 : f_start + 5'd1};
        f_rest   <= in_valid && in_ends_state ? BEATS : f_rest - valid_0;
        f_stages <= {f_stages, valid_0 && !side_0[SIDE_WIDTH-1]};
        if (rst) {f_start, f_rest, f_stages} <= 0;
    end

    // For the parent: the beats inside that are not marked, and the state that is coming in.
    wire [7:0] f_unmarked = (f_was_marked ? 0 : f_start) + (side_0[SIDE_WIDTH-1] ? 0 : f_rest)
        + f_stages[0] + f_stages[1] + f_stages[2] + f_stages[3] + f_stages[4] + f_stages[5];
    wire [4:0] f_index     = f_start;
    wire       f_half_mark = f_start != 0 && f_was_marked;

    wire [BEATS-1:0] \u_lookahead.f_full , \u_lookahead.f_waiting ;
    wire [BEATS-1:0] f_all    = {BEATS{1'b1}};
    wire [BEATS-1:0] f_lowest = ~(f_all << f_start);

    always @* if (!$initstate && !rst) begin
        if (in_valid) begin
            rule_whole_states: assert (in_ends_state == (f_start == LAST_INDEX));
            if (in_ends) rule_ends_a_state: assert (in_ends_state);
            if (f_start != 0) rule_steady_mark: assert (f_in_marked == f_was_marked);
        end
        claim_counted: assert (f_stages[F_STAGES-1] == (valid && !side[SIDE_WIDTH-1]));

        assert (f_start < BEATS && (opening ? f_start + f_rest <= BEATS : f_start + f_rest == BEATS));
        assert (u_lookahead.f_full == (f_lowest | ~(f_all >> f_rest)));
        assert (u_lookahead.f_waiting == (opening ? f_lowest : f_all));
    end
`endif
`endif
endmodule
`default_nettype wire
