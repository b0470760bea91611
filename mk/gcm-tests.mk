# The tests around aesflow_gcm: aesflow_hold, GCM's limit and the MACsec example. The core's own cases
# are with those of the other tops, in mk/top-tests.mk.

HOLD_TESTS := tests/rtl/hold
HOLD_WIDTHS := 128 32 8

hold_model = $(call top_model,hold_$1,rtl/aesflow_hold.v,WIDTH=$1 MAX_BYTES=61)
$(foreach width,$(HOLD_WIDTHS),$(eval $(call hold_model,$(width))))

TESTS += $(HOLD_TESTS)/test_hold.c
test_hold_ALONE := 1
test_hold_SRCS := $(PINS_SRCS)
test_hold_LINK := $(call top_models,$(HOLD_WIDTHS:%=hold_%)) $(PINS_LINK)

MACSEC_RTL := $(sort $(wildcard examples/macsec/*.v))
MACSEC_TESTS := tests/rtl/macsec

MACSEC_HALVES := macsec_transmit macsec_receive
$(foreach half,$(MACSEC_HALVES),\
    $(eval $(call top_model,$(half),examples/macsec/$(half).v,,$(MACSEC_RTL) $(CORE_RTL))))

TESTS += $(MACSEC_TESTS)/test_macsec.c
test_macsec_ALONE := 1
test_macsec_SRCS := $(PINS_SRCS) $(MACSEC_TESTS)/half.c
test_macsec_LINK := $(call top_models,$(MACSEC_HALVES)) $(PINS_LINK)

# Icarus. The stem is BENCH-WIDTH.
GCM_BENCHES := $(foreach bench,hold_bench gcm_limit_bench,$(addprefix $(bench)-,128 32 8))
bench_of = $(word 1,$(subst -, ,$1))
bench_width = $(word 2,$(subst -, ,$1))

.PHONY: test-gcm-benches
test: test-gcm-benches
test-gcm-benches: $(GCM_BENCHES:%=$(BUILD)/gcm/%.passed)
$(BUILD)/gcm/%.vvp: tests/rtl/$$(call bench_of,$$*).v $(CORE_RTL) $(call settings,icarus)
	$(call step,IVERILOG)
	$(Q)$(call icarus_bench,$(call bench_of,$*),WIDTH=$(call bench_width,$*))
$(BUILD)/gcm/%.passed: $(BUILD)/gcm/%.vvp
	$(call step,SIMULATE)
	$(Q)$(bench_passes)
