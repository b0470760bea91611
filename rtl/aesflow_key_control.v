// aesflow_key_control: takes keys, and gives each to the pipeline between the right two states.
// A new key closes the input at the next boundary. Once the pipeline is idle, the key is
// expanded and the input opens again. Until expansion starts, a newer key replaces it.
// key_ready and `open` rise together, so a held key_valid lets a state in for each key.
// Reset    Closes the input until there is a key. key_ready rises in the second cycle after it.
`default_nettype none
/* verilator lint_off TIMESCALEMOD */  // it has no delays, so any timescale will do, or none
/* verilator lint_off VARHIDDEN */     // the design around it may use the same names
module aesflow_key_control #(
    parameter [0:0] TABLE = 1'b0
) (
    input  wire         clk,
    input  wire         rst,
    input  wire         key_valid,
    output reg          key_ready,
    input  wire [127:0] key,
    input  wire         boundary,  // after this cycle, no state or packet is half in
    input  wire         idle,
    output reg          open,      // beats may enter
    output wire         rk_write,
    output wire [7:0]   rk_addr,
    output wire [7:0]   rk_data
);
    reg  pending, expanding, started;
    wire done;
    wire take  = key_valid && key_ready;
    wire close = (pending || take) && boundary;
    wire start = pending && !open && idle;

    aesflow_key_expander #(.TABLE(TABLE)) u_expander (
        .clk(clk), .rst(rst), .key_valid(key_valid), .key_ready(key_ready), .key(key), .erase(1'b0),
        .start(started), .done(done), .rk_write(rk_write), .rk_addr(rk_addr), .rk_data(rk_data));

    always @(posedge clk) begin
        pending   <= (pending || take) && !start;
        started   <= start;
        expanding <= (expanding || start) && !done;
        key_ready <= !(expanding || start) || done;
        open      <= done || (open && !close);

        if (rst) begin
            pending   <= 1'b0;
            started   <= 1'b0;
            expanding <= 1'b0;
            key_ready <= 1'b0;
            open      <= 1'b0;
        end
    end

`ifdef FORMAL
`ifdef AESFLOW_PROOFS
    wire         \u_expander.f_busy , \u_expander.f_loaded , \u_expander.f_erasing ;
    wire [127:0] \u_expander.f_key ;
    wire [16:0]  \u_expander.f_bus ;

    wire         f_expanding = u_expander.f_busy || started;
    wire [127:0] f_key       = u_expander.f_key;  // the last one taken
    wire [16:0]  f_bus       = u_expander.f_bus;

    reg  f_has_key, f_was_reset, f_was_done, f_may_expand;
    reg  f_was_inside;  // a state or packet is half in
    // The schedule that is written, or is being written, is that of f_key.
    wire f_current = f_has_key && (!u_expander.f_loaded || started);

    always @(posedge clk) begin
        f_has_key    <= !rst && (f_has_key || key_valid && key_ready);
        f_was_reset  <= rst;
        f_was_done   <= !rst && done;
        f_was_inside <= !rst && open && !boundary;
        f_may_expand <= f_expanding || idle && !open;
    end

    always @* if ($initstate) begin
        rule_starts_in_reset: assert (rst);
    end else begin
        claim_ready: assert (key_ready == (!f_expanding && !f_was_reset));
        if (f_was_done) claim_opens: assert (open && key_ready);
        if (f_was_inside) claim_stays_open: assert (open);
        if (open) claim_has_key: assert (f_has_key && !f_expanding && (f_current || f_was_inside));
        if (f_expanding) claim_waits: assert (f_may_expand && f_current);
        if (u_expander.f_busy) claim_no_erasure: assert (!u_expander.f_erasing);

        assert (expanding == f_expanding && (pending || started) == u_expander.f_loaded);
        if (started) assert (!pending && !u_expander.f_busy);
        if (pending) assert (f_has_key);
    end
`endif
`endif
endmodule
`default_nettype wire
