# What the FPGA tools made, turned back into Verilog and put on the virtual board or a top's bench.

GATES_DIR := $(BUILD)/gates
# At 115,200 baud a simulation of gates would take hours, so boards with no FTDI chip are left out.
gates_takes = $(and $(filter ice40,$(board_family)),$(board_chips))
gates_ice40 := $(foreach board,$(BOARDS),$(if $(call gates_takes,$(board)),$(board)))
# icebox_vlog fails on a UP5K whose PLL is not fed from its own pad.
gates_ice40 := $(filter-out upduino,$(gates_ice40))
# Only its synthesis script puts round keys in registers.
gates_ice40 += icebreaker+256
# Its cipher has a clock of its own, from the PLL's other output.
gates_ice40 += icebreaker+fast
# It has both forms of the S-box, and only five clocks to a bit on its UART.
gates_ecp5 := ulx3s-12f
gates_spoiled := icebreaker

# $(call gates_library,FAMILY): Verilator's flags for Yosys's own models of the family's cells.
yosys_share = $(dir $(realpath $(shell command -v $(YOSYS))))../share/yosys
gates_library = -I$(yosys_share)/$1 -v $(yosys_share)/$1/cells_sim.v -DNO_INCLUDES \
    -DNO_ICE40_DEFAULT_ASSIGNMENTS --no-timing --timescale 1ps/1ps
# All the flags for a netlist of that family, as a rule's text.
cell_flags = $$(call gates_library,$1) --output-split-cfuncs 500 \
    -Wno-MODDUP -Wno-UNOPTFLAT -Wno-MULTIDRIVEN -Wno-INITIALDLY

# The UART top's pins, without their options, which icebox_vlog does not take.
$(GATES_DIR)/%.pcf: boards/%/pins.pcf
	$(call step,EDIT)
	$(Q)awk '$$1 == "set_io" && $$(NF - 1) ~ /^(osc|led|rx|tx)$$/ { print $$1, $$(NF - 1), $$NF }' $< > $@

# icebox_vlog gives each port's direction in the header, and declares the port again below it. Only a
# header of the older style allows that, so sed moves the directions out.
$(gates_ice40:%=$(GATES_DIR)/%.v): $(GATES_DIR)/%.v: $$(call board_bitstream,$$*,uart) \
        $(GATES_DIR)/$$(call board_name,$$*).pcf
	$(call step,UNPACK)
	$(Q)iceunpack $< $(@:.v=.asc)
	$(Q)icebox_vlog -s -n top_uart -d $(lastword $(call board_setting,$*,PART)) -p $(word 2,$^) \
	    $(@:.v=.asc) > $(@:.v=.raw)
	$(Q)sed '/^module /{y/,/;/;s/(\(.*\))/(osc, led, rx, tx); \1/;}' $(@:.v=.raw) > $@

$(GATES_DIR)/$(gates_ecp5).v: $(call board_netlist,$(gates_ecp5),uart) tests/gates/lut_map.v
	$(call step,NETLIST)
	$(Q)$(YOSYS) -q -p 'read_json $<; techmap -map tests/gates/lut_map.v t:LUT4; splitnets' \
	    -p 'opt_clean -purge; write_verilog -noattr $@'

# The test must be able to fail: here one block RAM inverts what is written to it.
$(GATES_DIR)/spoiled.v: $(GATES_DIR)/$(gates_spoiled).v
	$(call step,SPOIL)
	$(Q)sed '0,/\.WDATA(/s//.WDATA(~/' $< > $@

# Each of these takes a design's name and its board. Our cells replace the library's of the same name.
gates_cells = tests/gates/gates_harness.v tests/gates/pll.v tests/gates/$1_cells.v
gates_symbol = gates_$(subst +,_,$(subst -,_,$1))
gates_sources = $(call gates_cells,$(call board_family,$2)) $(GATES_DIR)/$1.v
gates_flags = -GOSC_HZ=$(call board_setting,$2,OSC_HZ) -GBAUD=$(call board_setting,$2,BAUD) \
    $(call cell_flags,$(call board_family,$2))

define gates_rules
$(call verilated_model,$(gates_symbol),gates_harness,$(gates_sources),$(gates_flags),-O0)
$(BUILD)/models/$(gates_symbol).o: mk/gates.mk

$(GATES_DIR)/$1.so: $(BUILD)/models/$(gates_symbol).o $(BUILD)/models/verilated.o
	$$(call step,LINK)
	$$(Q)$$(CXX) -shared -o $$@ $$^ -Wl,--gc-sections,--defsym=board_model=$(gates_symbol) -pthread

.PHONY: test-gates-$1
test-gates: test-gates-$1
test-gates-$1: $(GATES_DIR)/$1.so $(AESFLOW) $(VIRTUAL_BOARD)
	$$(Q)tests/gates/encrypt.sh $(BUILD) $(call board_name,$2) $(call board_key_bits,$2) $$< \
	    $(filter spoiled,$1)
endef
$(foreach board,$(gates_ice40) $(gates_ecp5),$(eval $(call gates_rules,$(board),$(board))))
$(eval $(call gates_rules,spoiled,$(gates_spoiled)))

# The configurations with the use `gates`. Each is synthesised as a row of the report is, but alone.
netlist_row.gcm_128 := ecp5-45f-gcm
netlist_row.gcm_ice40 := hx8k-gcm8
netlist_family.gcm_128 := ecp5
netlist_family.gcm_ice40 := ice40
netlist_cells.ecp5 := tests/gates/ecp5_cells.v
netlist_luts.ecp5 := techmap -map tests/gates/lut_map.v t:LUT4;

# Yosys has resolved the parameters, so sed declares them again for the model's wrapper.
netlist_synth = $(call tuned_synth,$(subst report_harness,$(config_top),$($2.REPORT_SYNTH)),$2,$(netlist_row.$1))
$(GATES_DIR)/top_%.v: $(CORE_RTL) tests/gates/lut_map.v \
        mk/gates.mk mk/report.mk mk/fpga.mk mk/configurations.mk $(call settings,yosys)
	$(call step,NETLIST)
	$(Q)$(YOSYS) -q -p 'read_verilog -defer $(CORE_RTL)' \
	    -p 'hierarchy -top $(call config_top,$*) $(call yosys_params,$(call config_params,$*))' \
	    -p 'rename -top $(call config_top,$*); $(call netlist_synth,$*,$(netlist_family.$*))' \
	    -p '$(netlist_luts.$(netlist_family.$*)) splitnets; opt_clean -purge; write_verilog -noattr $@.raw'
	$(Q)sed '/^module $(call config_top,$*)(/,/^endmodule/s/^endmodule/$(foreach setting,\
	    $(call config_params,$*),parameter $(setting);) &/' $@.raw > $@

# The top's own file only describes the ports: Verilator takes the first module of a name.
netlist_model = $(call top_model,netlist_$1,rtl/$(config_top).v,$(config_params),\
    $(netlist_cells.$(netlist_family.$1)) $(GATES_DIR)/top_$1.v,$(call cell_flags,$(netlist_family.$1)),-O0)
$(foreach name,$(call configs_with,gates),$(eval $(call netlist_model,$(name))))

## test-gates: encrypt through the unpacked iCE40 bitstreams, an ECP5 board's netlist, and those of aesflow_gcm
.PHONY: test-gates
test-gates: test-netlists
PACKAGES_test-netlists += yosys
SLOW_CHECKS += test-gates
PACKAGES_test-gates += $(ice40.PACKAGES) openssl libcmocka-dev
PACKAGES_check-all += $(PACKAGES_test-gates)

lint: $(BUILD)/lint/gates.ok
$(BUILD)/lint/gates.ok: $(call gates_cells,ice40) tests/gates/ecp5_cells.v tests/gates/lint_top.v \
        $(call settings,verilator)
	$(call step,LINT)
	$(Q)for top in gates_harness DP16KD; do $(VERILATOR) --lint-only -Wall --top-module $$top $(inputs) || exit; done
	$(Q)touch $@
