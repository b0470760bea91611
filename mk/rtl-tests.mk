# The tests of the released tops and of sim/, and the lint of rtl/.

CORE_TESTS := tests/rtl

# The C tests take their rows from a header: for each top, a macro that applies its argument to
#     (128_logic, .width = 128, .key_agile = 0, .table_rounds = 0)
configs_header := $(BUILD)/generated/configurations.h
tested_configs = $(call configs_with,$1 test)
c_rows = $(foreach name,$(tested_configs),row($(name)$(call config_fields,$(name))))
$(configs_header): mk/configurations.mk
	$(call step,TABLE)
	$(Q)printf '#define %s_configurations(row) %s\n' \
	    $(foreach top,$(RELEASED_TOPS),$(top) '$(call c_rows,$(top))') | tr A-Z a-z > $@
FLAGS_$(CORE_TESTS)/ += -I$(dir $(configs_header))
NEEDS_$(CORE_TESTS)/ += $(configs_header)

$(eval $(call verilated_model,power_up,power_up,$(CORE_TESTS)/power_up.v))
$(foreach name,$(call tested_configs,aes128_ctr),$(eval $(call config_top_model,$(name))))

TESTS += $(CORE_TESTS)/test_core.c $(CORE_TESTS)/test_ctr.c
test_core_ALONE := 1
test_core_SRCS := sim/core.c sim/trace.c \
    $(addprefix $(CORE_TESTS)/,common.c bench.c port_cases.c timing_cases.c vector_cases.c)
test_core_LINK := $(call config_models,$(call tested_configs,aes128_stream)) \
    $(BUILD)/models/power_up.o $(MODEL_RUNTIME)
test_ctr_ALONE := 1
test_ctr_SRCS := $(PINS_SRCS) $(CORE_TESTS)/ctr_bench.c
test_ctr_LINK := $(call top_models,$(addprefix top_,$(call tested_configs,aes128_ctr))) $(PINS_LINK)

TESTS += tests/sim/test_sim.c
test_sim_ALONE := 1
test_sim_LINK := $(SIM_OBJ)

PACKAGES_test += iverilog yosys
.PHONY: test-core-tools test-core-x test-core-all lint-core wave
test: test-core-tools test-core-x
SLOW_CHECKS += test-core-all

test-core-tools: $(SIM_OBJ)
	$(Q)CC='$(CC)' VERILATOR='$(VERILATOR)' YOSYS='$(YOSYS)' \
	    $(CORE_TESTS)/tools.sh $(BUILD)/core/tools $<

test-core-all: $(BUILD)/tests/test_core
	$(Q)$< --all

# Icarus, for the start from X and for waveforms. The stem is a configuration.
$(BUILD)/core/%.vvp: $(CORE_TESTS)/x_bench.v $(CORE_RTL) mk/configurations.mk $(call settings,icarus)
	$(call step,IVERILOG)
	$(Q)iverilog -g2005 -o $@ -s x_bench $(addprefix -Px_bench.,$(call config_bench_params,$*)) \
	    $(filter %.v,$^)
.PRECIOUS: $(BUILD)/core/%.vvp

$(BUILD)/core/%.trace: $(BUILD)/core/%.vvp
	$(call step,SIMULATE)
	$(Q)vvp -n $< +trace > $@
	$(Q)grep -q '^PASS' $@ || { tail -n 3 $@ >&2; false; }

$(BUILD)/core/timing.svg: $(CORE_TESTS)/timing.awk $(BUILD)/core/128_logic.trace
	$(call step,DRAW)
	$(Q)awk -f $^ > $@

test-core-x: $(BUILD)/core/timing.svg $(patsubst %,$(BUILD)/core/%.trace,$(call configs_of,$(RELEASED_TOPS),x))
	$(Q)cmp -s $< docs/timing.svg || \
	    { echo 'The timing diagram is out of date: cp $< docs/timing.svg' >&2; false; }

## wave: write build/wave.vcd, a waveform of the core for GTKWave; WIDTH=32 or 8 for those
PACKAGES_wave += iverilog
STANDALONE_GOALS += wave
wave_width = $(or $(filter 128 32 8,$(or $(value WIDTH),128)),$(error WIDTH must be 128, 32 or 8))
ifneq ($(filter wave,$(MAKECMDGOALS)),)
wave: $(BUILD)/core/$(firstword $(wave_width))_logic.vvp
	$(Q)vvp -n $< +vcd=$(BUILD)/wave.vcd | grep '^PASS'
	@echo 'To view it: gtkwave $(BUILD)/wave.vcd'
endif

lint: lint-core
core_lint = $(patsubst %,$(BUILD)/lint/core/%.rtl,$1)
lint-core: $(call core_lint,$(filter-out $(call configs_with,matrix),$(CONFIGS))) $(BUILD)/lint/core/benches
test-core-all: $(call core_lint,$(call configs_with,matrix))

# As Verilog-2005, so that nothing newer creeps in.
$(BUILD)/lint/core/%.rtl: $(CORE_RTL) mk/configurations.mk $(call settings,verilator)
	$(call step,LINT)
	$(Q)$(VERILATOR) --lint-only -Wall --default-language 1364-2005 \
	    --top-module $(call config_top,$*) $(call verilator_params,$(call config_params,$*)) $(CORE_RTL)
	$(Q)touch $@

# The examples leave the outputs that they do not need unconnected. Benches start from
# initial values, which newer releases warn of; older ones refuse the warning's name.
bench_waivers = -Wno-PINCONNECTEMPTY \
    $(shell $(VERILATOR) -Wno-PROCASSINIT --version >/dev/null 2>&1 && echo -Wno-PROCASSINIT)
core_benches := $(wildcard $(addsuffix /*.v,sim $(CORE_TESTS) $(CORE_TESTS)/* tests/soc \
    examples examples/fusesoc examples/macsec))
$(BUILD)/lint/core/benches: $(core_benches) $(CORE_RTL) $(call settings,verilator)
	$(call step,LINT)
	$(Q)for file in $(core_benches); do \
	    $(VERILATOR) --lint-only -Wall $(bench_waivers) --timing --timescale 1ns/1ps \
	        -y rtl -y examples -y examples/fusesoc -y examples/macsec \
	        $$file || exit; done
	$(Q)touch $@
