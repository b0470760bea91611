# The tests of the bus front ends, and of their driver on this machine.

BUS_TESTS := tests/soc
bus_configs := $(call configs_with,bus)

# The C test takes its rows from a header: a macro that applies its argument to
#     (axil_gcm, .width = 32, ...)
bus_rows_header := $(BUILD)/generated/bus_rows.h
$(bus_rows_header): mk/configurations.mk
	$(call step,TABLE)
	$(Q)printf '#define bus_rows(row) %s\n' \
	    '$(foreach name,$(bus_configs),row($(name)$(call config_fields,$(name))))' | tr A-Z a-z > $@
FLAGS_$(BUS_TESTS)/ += -Ifw/soc -I$(dir $(bus_rows_header))
NEEDS_$(BUS_TESTS)/test_bus.c += $(bus_rows_header)
FLAGS_fw/soc/ += -DAESFLOW_SOC_OWN_BUS

$(foreach name,$(bus_configs),$(eval $(call config_top_model,$(name))))

SLOW_TESTS += $(BUS_TESTS)/test_bus.c
test_bus_ALONE := 1
test_bus_SRCS := $(PINS_SRCS) fw/soc/aesflow_soc.c \
    $(addprefix $(BUS_TESTS)/,bus.c packets.c register_cases.c window_cases.c stream_cases.c)
test_bus_LINK := $(call top_models,$(addprefix top_,$(bus_configs) counter_128 galois_128)) $(PINS_LINK)

.PHONY: test-register-map test-bus-erasing test-bus-size test-bus-fit
test: test-register-map
ci-extras: test-bus test-bus-erasing test-bus-size
SLOW_CHECKS += test-bus-fit

test-register-map:
	$(Q)$(BUS_TESTS)/register_map.sh

# Icarus. The stem is WISHBONE-WIDTH.
BUS_DIR := $(BUILD)/bus
$(BUS_DIR)/%.vvp: $(BUS_TESTS)/bus_bench.v $(CORE_RTL) $(call settings,icarus)
	$(call step,IVERILOG)
	$(Q)$(call icarus_bench,bus_bench,$(join WISHBONE= WIDTH=,$(subst -, ,$*)))
.PRECIOUS: $(BUS_DIR)/%.vvp

test-bus-erasing: $(BUS_DIR)/0-128.erased $(BUS_DIR)/1-8.erased
$(BUS_DIR)/%.erased: $(BUS_DIR)/%.vvp $$(PRINT_STATE) $$(TOP_TESTS)/erasing.sh
	$(Q)vvp -n -m $(PRINT_STATE) $< +scene=rst | tee $@ | grep -qx PASS || { cat $@ >&2; false; }
	$(Q)$(erasing) $< fill 'u_key\.key' 'u_ivs.*words' 'u_ivs.*fetched' 'u_out\.data'
	$(Q)$(erasing) $< key 'u_key\.key'

test-bus-size:
	$(Q)YOSYS='$(YOSYS)' $(BUS_TESTS)/size.sh $(BUS_DIR)/size

# nextpnr fails if it does not fit, or misses the clock.
PACKAGES_test-bus-fit += $(ice40.PACKAGES)
test-bus-fit: $(BUS_DIR)/up5k.log
	$(Q)grep -E 'ICESTORM_(LC|RAM):' $< && grep 'Max frequency' $< | tail -n 1
$(BUS_DIR)/up5k.log: $(BUS_TESTS)/fit_harness.v $(CORE_RTL) mk/fpga.mk $(call settings,yosys ice40)
	$(call step,ROUTE)
	$(Q)$(YOSYS) -q -p 'read_verilog -defer $(filter %.v,$^)' \
	    -p '$(call ice40.SYNTH,fit_harness,$(@:.log=.json),,--up5k)'
	$(Q)$(NEXTPNR_ICE40) --up5k --package sg48 --freq 24 --json $(@:.log=.json) --quiet --log $@
