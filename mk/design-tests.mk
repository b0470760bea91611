# The core in someone else's design: beside their code, on their part, and under the recipes of
# docs/core.md.

DESIGN_DIR := $(BUILD)/design
PRINT_STATE := $(DESIGN_DIR)/print_state.vpi

.PHONY: test-neighbours test-block-ram test-other-families test-recipes test-wipe
test: test-recipes
ci-extras: test-neighbours test-block-ram test-other-families test-wipe
PACKAGES_test-neighbours += python3-venv
PACKAGES_ci-extras += $(PACKAGES_test-neighbours)
PACKAGES_lint += iverilog

test-neighbours: $(call venv,slang)
	$(Q)VERILATOR='$(VERILATOR)' tests/rtl/neighbours.sh $(DESIGN_DIR)/neighbours \
	    $(call venv_bin,slang)/python

test-block-ram:
	$(Q)YOSYS='$(YOSYS)' tests/rtl/block_ram.sh

# Yosys's flows for parts that we do not route on. Each must leave none of its own generic cells.
test-other-families: $(DESIGN_DIR)/xilinx.cells $(DESIGN_DIR)/gowin.cells
$(DESIGN_DIR)/%.cells: $(CORE_RTL) $(call settings,yosys)
	$(call step,SYNTH)
	$(Q)$(YOSYS) -q -l $(@:.cells=.log) -p 'read_verilog -defer $(inputs)' \
	    -p 'chparam -set WIDTH 8 -set MODE 1 aesflow_wishbone; synth_$* -top aesflow_wishbone' \
	    -p 'setattr -mod -unset keep_hierarchy; flatten; check -assert; delete t:?scopeinfo' \
	    -p 'select -assert-none t:$$*; select -assert-min 1000 t:LUT*; tee -q -o $@ stat'

# $(call icarus_bench,TOP,NAME=VALUE...) compiles the Verilog among the prerequisites.
icarus_bench = iverilog -g2005 -o $@ -s $1 $(addprefix -P$1.,$2) $(filter %.v,$^)
bench_passes = vvp -n $< > $@ && grep -q '^PASS' $@ || { cat $@ >&2; false; }

$(DESIGN_DIR)/%.passed: $(DESIGN_DIR)/%.vvp
	$(call step,SIMULATE)
	$(Q)$(bench_passes)
.PRECIOUS: $(DESIGN_DIR)/%.vvp $(DESIGN_DIR)/wipe/%.vvp $(DESIGN_DIR)/engine/%.vvp

test-recipes: $(DESIGN_DIR)/key_per_state.passed $(DESIGN_DIR)/wipe/8_table.wiped
$(DESIGN_DIR)/key_per_state.vvp: tests/rtl/key_per_state_bench.v examples/key_per_state.v $(CORE_RTL) \
        $(call settings,icarus)
	$(call step,IVERILOG)
	$(Q)$(call icarus_bench,key_per_state_bench)

# The stem is one of the engines of mk/fw.mk. A fast clock that is the slower one must be refused by name.
.PHONY: test-engine-x
test: test-engine-x
test-engine-x: $(DESIGN_DIR)/engine/32_192_inverse.passed $(DESIGN_DIR)/engine/128_inverse_fast.passed
	$(Q)iverilog -g2005 -t null -s fw_engine -Pfw_engine.CLK_HZ=2 -Pfw_engine.FAST_HZ=1 $(FW_ENGINE_SRC) 2>&1 | \
	    grep -q FAST_HZ_must_be
$(DESIGN_DIR)/engine/%.vvp: tests/fw/engine/x_engine_bench.v $$(FW_ENGINE_SRC) mk/fw.mk $(call settings,icarus)
	$(call step,IVERILOG)
	$(Q)$(call icarus_bench,x_engine_bench,$(engine.$*))

# The stem is a configuration.
test-wipe: $(patsubst %,$(DESIGN_DIR)/wipe/%.wiped,$(call configs_of,$(RELEASED_TOPS),x))
$(DESIGN_DIR)/wipe/%.vvp: tests/rtl/wipe_bench.v $(CORE_RTL) mk/configurations.mk $(call settings,icarus)
	$(call step,IVERILOG)
	$(Q)$(call icarus_bench,wipe_bench,$(call config_bench_params,$*))

$(DESIGN_DIR)/wipe/%.wiped: $(PRINT_STATE) $(DESIGN_DIR)/wipe/%.vvp tests/rtl/wipe.sh
	$(Q)tests/rtl/wipe.sh $(filter-out %.sh,$^)
	$(Q)touch $@

FLAGS_tests/rtl/print_state.c = \
    $(patsubst -I%,-isystem %,$(filter -I%,$(shell iverilog-vpi --cflags 2>/dev/null)))
$(PRINT_STATE): $(call objs,tests/rtl/print_state.c)
	$(call step,LINK)
	$(Q)$(LINK) -shared -o $@ $^
