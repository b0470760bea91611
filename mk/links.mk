# Unit tests of the links, the clock crossing, the reset and the LED (all on one small model), and of
# the check on a routed design.

LINKS_BENCH_SRC := tests/fw/link/links_bench.v boards/board_reset.v boards/board_led.v \
    $(sort $(wildcard fw/cdc/cdc_*.v fw/link/link_*.v))
$(eval $(call verilated_model,links_bench,links_bench,$(LINKS_BENCH_SRC)))

define links_test
TESTS += tests/fw/link/$1.c
$1_SRCS := tests/fw/link/bench.c
$1_LINK := $(BUILD)/models/links_bench.o $(MODEL_RUNTIME)
$1_ALONE := 1
endef
$(foreach t,test_link_uart test_link_shift test_link_fifo test_reset_and_led,$(eval $(call links_test,$t)))

TESTS += tests/fw/link/test_route_check.c
test_route_check_ALONE := 1

lint: $(BUILD)/lint/links_bench.top
$(BUILD)/lint/links_bench.top: $(LINKS_BENCH_SRC) $(call settings,verilator)
	$(call step,LINT)
	$(Q)$(VERILATOR) --lint-only -Wall --default-language 1364-2005 --top-module links_bench $(inputs)
	$(Q)touch $@
