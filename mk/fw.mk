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
