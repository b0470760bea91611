# The virtual board (docs/contributing.md): its launcher, its libusb and its models.

VIRTUAL_DIR := $(BUILD)/virtual
VIRTUAL_LIBUSB := $(VIRTUAL_DIR)/libusb-1.0.so.0
virtual_hdl := tests/virtual/hdl

# The launcher. Asking for it gives all that it needs to run any board.

## build/virtual-board: build the virtual board, which runs a command on a simulated board
PACKAGES_$(VIRTUAL_BOARD) += $(PACKAGES_all)
launcher_sources := $(wildcard tests/virtual/launcher/*.c tests/virtual/chip/*.c) sim/model.c
$(VIRTUAL_BOARD): $(call objs,$(launcher_sources)) | $(VIRTUAL_LIBUSB)
	$(call step,LINK)
	$(Q)$(LINK) -o $@ $^ -ldl -pthread $(LDLIBS)

$(VIRTUAL_LIBUSB): $(call objs,$(wildcard tests/virtual/libusb/*.c))
	$(call step,LINK)
	$(Q)$(LINK) -shared -Wl,-soname,$(@F) -o $@ $^ -pthread

FLAGS_tests/virtual/launcher/ += $(call pkg_cflags,libusb-1.0)
FLAGS_tests/virtual/libusb/ += $(call pkg_cflags,libusb-1.0)

# The wiring: a `struct board` of launcher/wiring.c for each board.

harness_link.uart := 0
harness_link.spi := 1
harness_link.jtag := 2
harness_link.fifo := 3
MPSSE_JTAG_PINS := tck=0 tdi=1 tdo=2 tms=3

# It takes a board, a link and one of its ports.
wiring_port = {.link = $(harness_link.$2), .chip = &$(call before_colon,$3), \
    .channel = '$(call after_colon,$3)', .pulled_down = $(or $(call board_setting,$1,$2.PULLED_DOWN),0)},
wiring_ports = $(foreach link,$(board_links),\
    $(foreach port,$(call board_setting,$1,$(link).PORTS),$(call wiring_port,$1,$(link),$(port))))

define wiring_row
{.name = "$1",
 .models = "$(board_folder)",
 .chips = (const struct chip_type *const[]){$(foreach chip,$(call board_setting,$1,CHIPS),&$(chip),) NULL},
 .product = $(call c_string,$(call board_setting,$1,USB_PRODUCT)),
 .ports = (const struct port[]){$(wiring_ports) {0}},
 .family = FAMILY_$(board_family),
 .idcode = $(or $(call board_setting,$1,IDCODE),0),
 .jtag = {$(foreach pin,$(or $(call board_setting,$1,JTAG_PINS),$(MPSSE_JTAG_PINS)),.$(pin),)}},

endef

wiring_rows := $(VIRTUAL_DIR)/wiring_rows.h
$(wiring_rows): private export ROWS = $(foreach board,$(BOARDS),$(call wiring_row,$(board)))
$(wiring_rows): $(BOARD_FILES) mk/virtual.mk
	$(call step,TABLE)
	$(Q)printf '%s' "$$ROWS" > $@

NEEDS_tests/virtual/launcher/wiring.c += $(wiring_rows)
FLAGS_tests/virtual/launcher/wiring.c += -I$(VIRTUAL_DIR)

# The models, each $(VIRTUAL_DIR)/FOLDER-LINK[-OPTIONS][-VARIANT].so. The boards of a folder share them.
#
# The plain model has table S-boxes, which simulate fastest, and at 115,200 baud only five clocks to a
# bit. A variant differs from it in its parameters, or has one source file edited on the way in.

slow_clock := CLK_HZ=576000

virtual_variants := shipped 6mbaud 3mbaud 1mbaud 115200baud echo flawed version2
virtual.shipped.params = TABLE_ROUNDS=$(call board_setting,$1,TABLE_ROUNDS) CLK_HZ=$(board_clock_hz)
virtual.6mbaud.params := BAUD=6000000
virtual.3mbaud.params := BAUD=3000000
virtual.1mbaud.params := BAUD=1000000
virtual.115200baud.params = BAUD=115200 $(slow_clock)
virtual.echo.file := boards/board_system.v
virtual.echo.edit := s/fw_engine \#/echo_engine \#/
virtual.flawed.file := fw/engine/fw_cipher.v
virtual.flawed.edit := s/aesflow_pipeline \#/flawed_pipeline \#/
virtual.overclocked.file := fw/engine/fw_fast_pipeline.v
virtual.overclocked.edit := $(virtual.flawed.edit)
virtual.version2.file := fw/engine/fw_engine.v
virtual.version2.edit := s/PROTOCOL_VERSION = 8.d1/&+1/

# The stem is VARIANT/FILE.
$(VIRTUAL_DIR)/edited/%.v: $$(virtual.$$(*D).file) mk/virtual.mk
	$(call step,EDIT)
	$(Q)sed '$(virtual.$(*D).edit)' $< > $@
	$(Q)if cmp -s $< $@; then echo 'The edit no longer fits $<: change it in mk/virtual.mk'; exit 1; fi

# Each of these takes a board, a link and perhaps a variant.
every_round := 16383
virtual_name = $(board_folder)-$2$(addprefix -,$(board_options))$(addprefix -,$3)
virtual_symbol = board_$(subst -,_,$(virtual_name))
virtual_params = $(addprefix -G,$(call board_params,$1,$2,) LINK=$(harness_link.$2) \
    TABLE_ROUNDS=$(every_round) $(if $(filter 115200,$(call board_baud,$1,$2,)),$(slow_clock)) $(virtual.$3.params))
virtual_sources = $(SPEED_VLT) $(wildcard $(virtual_hdl)/*.v $(virtual_hdl)/*/*.v) \
    $(filter-out $(virtual.$3.file),$(sort $(portable_sources) $(wildcard boards/top_*.v))) \
    $(addprefix $(VIRTUAL_DIR)/edited/$3/,$(notdir $(virtual.$3.file)))

# $(call shared_model,NAME,SYMBOL)
define shared_model
$(VIRTUAL_DIR)/$1.so: $(BUILD)/models/$2.o $(BUILD)/models/verilated.o
	$$(call step,LINK)
	$$(Q)$$(CXX) -shared -o $$@ $$^ -Wl,--gc-sections,--defsym=board_model=$2 -pthread
endef

# Only the plain models run long enough to repay the compiler's -O1.
define virtual_model
$(call verilated_model,$(virtual_symbol),harness,$(virtual_sources),$(virtual_params),$(if $3$(board_options),,$(if $(board_chips),-O1)))
$(BUILD)/models/$(virtual_symbol).o: boards/$(board_folder)/board.mk mk/boards.mk mk/virtual.mk
$(call shared_model,$(virtual_name),$(virtual_symbol))
endef

$(foreach board,$(DISTINCT_BOARDS),$(foreach link,$(call board_links,$(board)),\
    $(eval $(call virtual_model,$(board),$(link),))\
    $(eval $(VIRTUAL_BOARD): | $(VIRTUAL_DIR)/$(call virtual_name,$(board),$(link),).so)\
    $(foreach variant,$(virtual_variants),$(eval $(call virtual_model,$(board),$(link),$(variant))))\
    $(foreach build,$(call with_options,$(board)),\
        $(eval $(call virtual_model,$(build),$(link),))\
        $(eval $(call virtual_model,$(build),$(link),overclocked))\
        $(eval $(call virtual_model,$(build),$(link),shipped)))))

# aesflow_serial, which is no board.
serial_sources := tests/virtual/serial_harness.v $(sort $(wildcard fw/*/*.v rtl/*.v))
$(eval $(call verilated_model,board_serial_uart,serial_harness,$(SPEED_VLT) $(serial_sources)))
$(eval $(call shared_model,serial-uart,board_serial_uart))
$(VIRTUAL_BOARD): | $(VIRTUAL_DIR)/serial-uart.so

# Lint of the harness around each top, and of the stand-ins for the engine and the cipher.

define virtual_lint_rule
lint: $(BUILD)/lint/virtual/$(virtual_name).top
$(BUILD)/lint/virtual/$(virtual_name).top: $(virtual_sources) $(call settings,verilator)
	$$(call step,LINT)
	$$(Q)$$(VERILATOR) --lint-only -Wall --default-language 1364-2005 --top-module harness $(virtual_params) $$(inputs)
	$$(Q)touch $$@
endef
$(eval $(call virtual_lint_rule,icebreaker,uart,flawed))
$(eval $(call virtual_lint_rule,hx8k+fast,uart,))
$(eval $(call virtual_lint_rule,hx8k,spi,echo))
$(eval $(call virtual_lint_rule,ecp5-evn,jtag,echo))
$(eval $(call virtual_lint_rule,ecp5-evn,fifo,echo))

lint: $(BUILD)/lint/virtual/serial.top
$(BUILD)/lint/virtual/serial.top: $(serial_sources) $(call settings,verilator)
	$(call step,LINT)
	$(Q)$(VERILATOR) --lint-only -Wall --default-language 1364-2005 --top-module serial_harness $(inputs)
	$(Q)touch $@
