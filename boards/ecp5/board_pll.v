// board_pll: makes CLK_HZ from OSC_HZ with an ECP5 PLL. They need a common multiple of 400 to 800 MHz.
// CLKOP only closes the loop, at OSC_HZ, so the phase detector never runs slower than the oscillator.
`default_nettype none
module board_pll #(
    parameter OSC_HZ = 25_000_000,
    parameter CLK_HZ = 50_000_000
) (
    input  wire osc,
    output wire clk,
    output wire locked
);
    localparam LEAST_OSC_HZ = 10_000_000;
    localparam MOST_DIV     = 128;

    localparam LEAST_VCO_HZ  = 400_000_000;
    localparam MIDDLE_VCO_HZ = 600_000_000;
    localparam MOST_VCO_HZ   = 800_000_000;

    function integer off_middle(input integer hz);
        off_middle = hz > MIDDLE_VCO_HZ ? hz - MIDDLE_VCO_HZ : MIDDLE_VCO_HZ - hz;
    endfunction

    // The common multiple that is nearest to the middle of the VCO's range, or 0.
    function integer vco_hz(input integer clk_hz);
        integer hz;
        begin
            vco_hz = 0;
            for (hz = clk_hz; hz <= MOST_VCO_HZ; hz = hz + clk_hz)
                if (hz >= LEAST_VCO_HZ && hz % OSC_HZ == 0 && off_middle(hz) < off_middle(vco_hz)) vco_hz = hz;
        end
    endfunction

    localparam VCO_HZ       = vco_hz(CLK_HZ);
    localparam FEEDBACK_DIV = VCO_HZ / OSC_HZ;
    localparam OUTPUT_DIV   = VCO_HZ / CLK_HZ;

    generate
        if (VCO_HZ == 0 || OSC_HZ < LEAST_OSC_HZ || OUTPUT_DIV > MOST_DIV) begin : g_illegal
            the_PLL_cannot_make_CLK_HZ_from_OSC_HZ u_stop ();
        end
    endgenerate

    wire feedback;

    // The loop filter's settings are those that ecppll gives every PLL. CPHASE = DIV - 1 is no shift.
    (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
    EHXPLLL #(
        .CLKI_DIV(1), .CLKFB_DIV(1), .FEEDBK_PATH("CLKOP"),
        .CLKOP_ENABLE("ENABLED"), .CLKOP_DIV(FEEDBACK_DIV), .CLKOP_CPHASE(FEEDBACK_DIV - 1),
        .CLKOS_ENABLE("ENABLED"), .CLKOS_DIV(OUTPUT_DIV), .CLKOS_CPHASE(OUTPUT_DIV - 1)
    ) u_pll (
        .CLKI(osc), .CLKOP(feedback), .CLKFB(feedback), .CLKOS(clk), .LOCK(locked),
        .RST(1'b0), .STDBY(1'b0), .PLLWAKESYNC(1'b0), .ENCLKOP(1'b0), .ENCLKOS(1'b0),
        .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1));
endmodule
`default_nettype wire
