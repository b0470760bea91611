# The engine in fw/: its sources, its test and its lint. The links are in mk/links.mk.

FW_ENGINE_SRC := $(wildcard fw/engine/fw_*.v fw/cdc/cdc_*.v) $(CORE_RTL)

# The parameters of each model, engine_NAME. Width 8 has logic S-boxes, as it ships, and so the
# longest latency for the engine to hide.
engine.8              := WIDTH=8   TABLE_ROUNDS=0
engine.32             := WIDTH=32  TABLE_ROUNDS=1023
engine.128            := WIDTH=128 TABLE_ROUNDS=1023
engine.8_256_inverse  := WIDTH=8   TABLE_ROUNDS=0    KEY_BITS=256 INVERSE=1
engine.32_192_inverse := WIDTH=32  TABLE_ROUNDS=4095 KEY_BITS=192 INVERSE=1
engine.8_fast           := WIDTH=8   TABLE_ROUNDS=0    FAST_HZ=72000000
engine.32_fast          := WIDTH=32  TABLE_ROUNDS=1023 FAST_HZ=72000000
engine.128_inverse_fast := WIDTH=128 TABLE_ROUNDS=1023 INVERSE=1 FAST_HZ=72000000
engines := $(sort $(patsubst engine.%,%,$(filter engine.%,$(.VARIABLES))))

engine_sources := tests/fw/engine/engine_top.v $(FW_ENGINE_SRC)
$(foreach name,$(engines),$(eval $(call verilated_model,engine_$(name),engine_top,\
    $(SPEED_VLT) $(engine_sources),$(call verilator_params,$(engine.$(name))))))
engine_models := $(engines:%=$(BUILD)/models/engine_%.o)
$(engine_models): mk/fw.mk

TESTS += tests/fw/engine/test_engine.c
test_engine_SRCS := $(addprefix tests/fw/engine/,rig.c jobs.c) $(wildcard tests/fw/engine/*_cases.c driver/base/*.c)
test_engine_LINK := $(engine_models) $(MODEL_RUNTIME)
test_engine_ALONE := 1

# Icarus starts it from X. The stem is one of the engines.
ENGINE_DIR := $(BUILD)/engine
.PHONY: test-engine-x
test: test-engine-x
test-engine-x: $(ENGINE_DIR)/32_192_inverse.passed $(ENGINE_DIR)/128_inverse_fast.passed
$(ENGINE_DIR)/%.passed: tests/fw/engine/x_engine_bench.v $(FW_ENGINE_SRC) mk/fw.mk $(call settings,icarus)
	$(call step,SIMULATE)
	$(Q)iverilog -g2005 -o $(@:.passed=.vvp) -s x_engine_bench $(addprefix -Px_engine_bench.,$(engine.$*)) \
	    $(filter %.v,$^)
	$(Q)vvp -n $(@:.passed=.vvp) > $@
	$(Q)grep -q '^PASS' $@ || { cat $@ >&2; false; }

# It must refuse a fast clock that is the slower one, and name the rule.
test-engine-x: $(FW_ENGINE_SRC)
	$(Q)iverilog -g2005 -t null -s fw_engine -Pfw_engine.CLK_HZ=2 -Pfw_engine.FAST_HZ=1 $(FW_ENGINE_SRC) 2>&1 | \
	    grep -q FAST_HZ_must_be

lint: $(BUILD)/lint/x_engine_bench.ok
$(BUILD)/lint/x_engine_bench.ok: tests/fw/engine/x_engine_bench.v $(FW_ENGINE_SRC) $(call settings,verilator)
	$(call step,LINT)
	$(Q)$(VERILATOR) --lint-only -Wall $(bench_waivers) --timing --timescale 1ns/1ps \
	    --top-module x_engine_bench $(inputs)
	$(Q)touch $@

lint: $(engines:%=$(BUILD)/lint/fw_engine-%.ok)
$(BUILD)/lint/fw_engine-%.ok: $(engine_sources) mk/fw.mk $(call settings,verilator)
	$(call step,LINT)
	$(Q)$(VERILATOR) --lint-only -Wall --default-language 1364-2005 --top-module engine_top \
	    $(call verilator_params,$(engine.$*)) $(engine_sources)
	$(Q)touch $@
