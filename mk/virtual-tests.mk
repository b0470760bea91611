# The tests that run on the virtual board.

virtual_tests := test_virtual_board test_every_board test_board_links test_board_errors test_board_faults
virtual_tests += test_blocking_host test_board_builds test_serial_port
TESTS += $(virtual_tests:%=tests/virtual/%.c)
slow_virtual_tests := test_board_rates test_board_clients test_board_loading test_board_fast
SLOW_TESTS += $(slow_virtual_tests:%=tests/virtual/%.c)
$(foreach test,$(virtual_tests) $(slow_virtual_tests),\
    $(eval $(test)_SRCS := tests/virtual/rig.c tests/cli/command.c)\
    $(eval $(test)_NEEDS := $(VIRTUAL_BOARD) $(SAN_AESFLOW)))
FLAGS_tests/virtual/ += $(call pkg_cflags,libftdi1 libusb-1.0 zlib)
virtual_devices := $(foreach name,$(BOARD_LINKS),$(name)$(if $(call board_chips,$(call before_colon,$(name))),,@./port))
FLAGS_tests/virtual/rig.c += -DBOARD_LINKS='$(virtual_devices:%="%",)'
NEEDS_tests/virtual/rig.c += $(BOARD_FILES)

# The models that each test needs beside the plain ones.
virtual_models = $(1:%=$(BUILD)/virtual/%.so)
test_virtual_board_NEEDS += $(call virtual_models,icebreaker-uart-echo ulx3s-fifo-echo rogue)
test_every_board_NEEDS += $(BUILD)/tests/test_device $(call virtual_models,icebreaker-uart-1mbaud \
    icebreaker-uart-shipped hx8k-uart-shipped ulx3s-fifo-shipped)
MODELS_WITH_OPTIONS := \
    $(call virtual_models,icebreaker-spi-256 hx8k-uart-192 ecp5-evn-jtag-inverse ulx3s-fifo-192-inverse)
test_board_builds_NEEDS += $(BUILD)/tests/test_device $(MODELS_WITH_OPTIONS)
test_board_links_NEEDS += \
    $(call virtual_models,icebreaker-uart-echo hx8k-spi-echo ecp5-evn-jtag-echo ulx3s-fifo-echo)
test_board_links_LIBS := -Wl,--wrap=af_random
test_board_errors_NEEDS += $(call virtual_models,icebreaker-uart-flawed icebreaker-uart-version2)
test_serial_port_NEEDS += $(BUILD)/tests/test_device \
    $(call virtual_models,$(addprefix icebreaker-uart-,1mbaud 115200baud flawed))
test_board_fast_NEEDS += \
    $(call virtual_models,icebreaker-spi-fast-shipped hx8k-spi-fast-shipped hx8k-uart-fast) \
    $(call virtual_models,hx8k-uart-fast-overclocked ecp5-evn-fifo-fast ecp5-evn-jtag-fast)
test_board_rates_NEEDS += $(call virtual_models,$(addprefix icebreaker-uart-,6mbaud 3mbaud 1mbaud))

$(call virtual_models,rogue): $(call objs,tests/virtual/rogue.c)
	$(call step,LINK)
	$(Q)$(LINK) -shared -o $@ $^

# Other people's programs on the virtual board, and a whole build with a new board.
test_board_clients_NEEDS += $(call venv,pyftdi)
PACKAGES_test-board_clients += python3-venv
PACKAGES_test-board_loading += python3-venv openfpgaloader $(ice40.PACKAGES)
PACKAGES_test-first-report += $(PACKAGES_test-board_loading) usbutils
PACKAGES_ci-extras += $(PACKAGES_test-first-report)
.PHONY: test-new-board test-first-report
ci-extras: test-board_clients test-board_loading test-board_fast test-new-board test-first-report

# Whole bitstreams for two parts, of a design with nothing in it.
blank_bitstreams := $(BUILD)/virtual/LFE5U-25F.bit $(BUILD)/virtual/LFE5UM5G-45F.bit
test_board_loading_NEEDS += $(blank_bitstreams) $(call board_bitstream,hx8k,uart)
$(blank_bitstreams): $(BUILD)/virtual/%.bit: $(call settings,ecp5) | $(ECP5_TOOLS)
	$(call step,PACK)
	$(Q)echo '.device $*' > $@.txt
	$(Q)$(call ecp5.PACK,$@.txt,$@)

test-first-report: $(VIRTUAL_BOARD) $(AESFLOW) $(call board_bitstream,hx8k,uart)
	$(Q)tests/virtual/first-report.sh $(BUILD)

test-new-board:
	$(Q)tests/make/boards.sh run

## soak: 1,000 fault runs on virtual boards, long runs, and the simulated rate of each link
soak_runs := soak-1-500 soak-501-1000
.PHONY: soak $(soak_runs)
soak: test-board_rates $(soak_runs)
$(soak_runs): soak-%: $(BUILD)/tests/test_board_faults $(test_board_faults_NEEDS)
	$(Q)$< $(subst -, ,$*)
SLOW_CHECKS += soak
PACKAGES_soak += $(PACKAGES_test)
