# Bitstreams: synthesis, routing, the checks on the result, loading, and lint of the board tops.

# What the user asked for
#
# BOARD=, LINK=, BAUD=, KEY_BITS=, INVERSE=, FAST=, MHZ= and FLASH= are the user's text. Each is only
# compared with a list, and the word from the list is what goes on. PORT= travels in the environment.
one_of = $(if $(filter 1,$(words $1)),$(filter $2,$1))

ifneq ($(filter bitstream load first-report,$(MAKECMDGOALS)),)
the_board := $(call one_of,$(value BOARD),$(BOARDS))
$(if $(the_board),,$(error Set BOARD to one of: $(BOARDS)))

its_links := $(call board_links,$(the_board))
the_link := $(call one_of,$(or $(ASKED_LINK),$(firstword $(its_links))),$(its_links))
$(if $(the_link),,$(error $(the_board) has no such link. Set LINK to one of: $(its_links)))

the_key_bits := $(call one_of,$(or $(value KEY_BITS),128),128 192 256)
$(if $(the_key_bits),,$(error Set KEY_BITS to 128, 192 or 256))
the_inverse := $(call one_of,$(or $(value INVERSE),no),yes no)
$(if $(the_inverse),,$(error Set INVERSE to yes or no))
the_fast := $(call one_of,$(or $(value FAST),no),yes no)
$(if $(the_fast),,$(error Set FAST to yes or no))
the_options := $(filter-out 128,$(the_key_bits)) $(if $(filter yes,$(the_inverse)),inverse) \
    $(if $(filter yes,$(the_fast)),fast)
the_build := $(the_board)$(addprefix +,$(subst $() ,-,$(strip $(the_options))))

its_builds := $(call with_options,$(the_board))
its_choices := $(foreach build,$(its_builds),'$(call options_text,$(build))')
$(if $(filter $(the_build),$(the_board) $(its_builds)),,\
    $(error $(the_board) has no $(if $(filter yes,$(the_fast)),build,room) for $(call options_text,$(the_build)). \
        $(if $(its_builds),It takes one of: $(its_choices),Its board.mk has no WITH row)))

ifneq ($(value MHZ),)
$(if $(filter yes,$(the_fast)),,$(error MHZ is for FAST=yes only. Leave it out))
its_mhz := $(call board_setting,$(the_board),FAST_MHZ)
ASKED_MHZ.$(the_build) := $(call one_of,$(value MHZ),$(its_mhz))
$(if $(ASKED_MHZ.$(the_build)),,$(error For $(the_board), set MHZ to one of: $(its_mhz)))
endif

ifneq ($(value BAUD),)
$(if $(filter uart,$(the_link)),,$(error BAUD is for LINK=uart only. Leave it out))
its_bauds := $(call board_bauds,$(the_build))
asked_baud := $(patsubst %M,%000000,$(value BAUD))
# A bare number of millions will do too.
the_baud := $(or $(call one_of,$(asked_baud),$(its_bauds)),$(call one_of,$(asked_baud)000000,$(its_bauds)))
$(if $(the_baud),,$(error For $(the_board)$(ASKED_MHZ.$(the_build):%= at % MHz), set BAUD to one of: $(its_bauds)))
endif

# Other programs keep a number in the environment under this name.
the_port := $(if $(filter command line,$(origin PORT)),$(value PORT))
override PORT :=
its_loader := $(call board_chips,$(the_board))$(call board_setting,$(the_board),LOADER)
ifneq ($(filter load,$(MAKECMDGOALS)),)
$(if $(its_loader),,$(error openFPGALoader cannot load $(the_board). Use `make bitstream`, and see docs/boards.md))
endif
ifneq ($(filter load first-report,$(MAKECMDGOALS)),)
ifneq ($(the_port),)
$(if $(filter /% ./% ../%,$(firstword $(the_port))),,$(error PORT is a path, as in PORT=/dev/ttyACM0))
$(if $(filter uart,$(the_link)),,$(error PORT is for LINK=uart only. Leave it out))
its_no_port := $(call board_setting,$(the_board),NO_PORT)
$(if $(its_no_port),$(error Leave out PORT for $(the_board): $(its_no_port)))
else ifeq ($(call board_chips,$(the_board)),)
$(error $(the_board) is reached through a serial port. Name it, as in PORT=/dev/ttyACM0)
endif
endif
# A line that opens with `load` would be make's directive of that name.
first-report load: export AESFLOW_LOAD_DEVICE = $(the_board):$(the_link)$(if $(the_port),@)$(the_port)

the_flash := $(call one_of,$(or $(value FLASH),no),yes no)
$(if $(the_flash),,$(error Set FLASH to yes or no))
the_load_flags := $(strip $(if $(filter yes,$(the_flash)),--flash) --bits $(the_key_bits) \
    $(if $(filter yes,$(the_inverse)),--inverse) $(if $(filter yes,$(the_fast)),--fast))
the_work := $(call board_work,$(the_build),$(the_link),$(the_baud))
the_bitstream := $(call board_bitstream,$(the_build),$(the_link))

else ifneq ($(filter bitstreams,$(MAKECMDGOALS)),)
$(if $(ASKED_LINK)$(filter command,$(origin BOARD) $(origin BAUD) $(origin KEY_BITS) $(origin INVERSE) \
        $(origin FAST) $(origin MHZ)),\
    $(error `make bitstreams` builds every board, link and option. Use `make bitstream` to choose))
endif

# The rules, each for a board, a link and perhaps a baud rate

# What each link's own clock must reach. For jtag that is the ECP5's limit; the driver uses 15 MHz.
spi.MHZ := 30
jtag.MHZ := 25
fifo.MHZ := 60

board_flow = $(board_family)$(addprefix -,$(board_fast))

# Yosys reads only the modules of rtl/ that a board has, so that a change in another moves nothing.
define netlist_rule
BOARD_NETLISTS += $(board_netlist)
$(board_netlist): $(board_sources) boards/$(board_folder)/board.mk \
        mk/bitstreams.mk mk/boards.mk mk/fpga.mk $(call settings,yosys)
	$$(call step,SYNTH)
	$$(Q)$$(YOSYS) -q -l $$(@:.json=.log) \
	    -p 'read_verilog -defer $(board_defines) $$(filter-out rtl/%,$$(filter %.v,$$^))' \
	    -p 'hierarchy -libdir rtl -top top_$2 $(foreach param,$(board_params),-chparam $(subst =, ,$(param)))' \
	    -p '$$(call $(board_flow).SYNTH,top_$2,$$@,$(call board_setting,$1,REGISTER_KEYS),$(call board_setting,$1,PART))'
endef

board_route = $$(call $(board_flow).ROUTE,$(board_pins),$$@) $(call board_setting,$1,PART) --json $$< \
    $(addprefix --freq ,$($2.MHZ)) --quiet --log $$(@D)/route.log
board_retries = $(foreach seed,$(if $(board_fast),$(FAST_RETRY_SEEDS)),\
    || { echo 'Trying another placement.'; $(board_route) --seed $(seed); })

# The bitstream under $(BITSTREAM_DIR) is a copy, because it follows BAUD= as well as the sources.
# It goes before routing starts, so that a failed build leaves nothing to load.
define bitstream_rules
$(if $(filter $(board_netlist),$(BOARD_NETLISTS)),,$(netlist_rule))

$(board_work)/routed.txt: $(board_netlist) $(board_pins) $(call settings,$(board_family)) \
        | $($(board_family).TOOLS)
	$$(call step,ROUTE)
	$$(Q)rm -f $(board_bitstream)
	$$(Q)$(board_route) $(board_retries)

$(board_work)/summary.md: $(board_work)/routed.txt mk/check-route.sh
	$$(Q)FAST_MHZ=$(board_fast_mhz) mk/check-route.sh $(board_name) '$(strip $2 $(options_text))' $$(@D)/route.log \
	    $(board_clock_hz) $(or $($2.MHZ),0) $(call board_setting,$1,RATING) > $$@

$(board_work)/packed: $(board_work)/routed.txt $(board_work)/summary.md
	$$(call step,PACK)
	$$(Q)$$(call $(board_family).PACK,$$<,$$@)

$(board_bitstream): $(board_work)/packed FORCE
	$$(Q)mkdir -p $$(@D) && { cmp -s $$< $$@ || cp $$< $$@; }

ALL_BITSTREAMS += $(board_bitstream)
ALL_SUMMARIES += $(board_work)/summary.md
endef

# Each top is linted as it ships, wrappers included, against the bare ports of the vendor's cells.
define top_lint_rule
lint: $(BUILD)/lint/boards/$1-$2.top
$(BUILD)/lint/boards/$1-$2.top: tests/lint/cells.vlt tests/lint/$(board_family).v $(board_sources) \
        $(call settings,verilator)
	$$(call step,LINT)
	$$(Q)$$(VERILATOR) --lint-only -Wall --default-language 1364-2005 --top-module top_$2 \
	    $(board_defines) $(addprefix -G,$(board_params)) $$(inputs)
	$$(Q)touch $$@
endef

BOARD_NETLISTS :=
ALL_BITSTREAMS :=
ALL_SUMMARIES :=
$(foreach board,$(BOARDS) $(foreach name,$(BOARDS),$(call with_options,$(name))),\
    $(foreach link,$(call board_links,$(board)),\
        $(eval $(call bitstream_rules,$(board),$(link),$(if $(filter $(board),$(the_build)),$(the_baud))))))
$(foreach board,$(DISTINCT_BOARDS),$(foreach link,$(call board_links,$(board)),\
    $(eval $(call top_lint_rule,$(board),$(link),))))
# The options are the same logic on every link, so each board's last sets are linted on one.
last_sets = $(lastword $(filter-out %fast,$(with_options))) $(lastword $(filter %fast,$(with_options)))
$(foreach board,$(foreach name,$(DISTINCT_BOARDS),$(call last_sets,$(name))),\
    $(eval $(call top_lint_rule,$(board),$(lastword $(call board_links,$(board))),)))

# The goals

define print_summaries
@echo '| Board | Link and options | Cells | Block RAMs | Clock, MHz (reaches) | Link clock, MHz (reaches) |'
@echo '| --- | --- | --- | --- | --- | --- |'
@cat $1
endef

.PHONY: bitstream bitstreams load first-report

## bitstream BOARD=name: build one bitstream; it also takes LINK=, BAUD=, KEY_BITS=, INVERSE=yes and FAST=yes
bitstream: $(the_bitstream)
	$(call print_summaries,$(the_work)/summary.md)
	@echo 'Built $<'

## bitstreams: build every board, link and option, and print their cells, RAM and clocks
bitstreams: $(ALL_BITSTREAMS)
	$(call print_summaries,$(ALL_SUMMARIES))
SLOW_CHECKS += bitstreams

## load BOARD=name: build that bitstream, load it and test it; FLASH=yes writes the flash, and PORT= names a serial port
load: $(the_bitstream) $(AESFLOW)
	$(Q)$(AESFLOW) load $(the_load_flags) "$$AESFLOW_LOAD_DEVICE" $<

## first-report BOARD=name: as load, and gather all that a report needs in build/first-report.txt
FIRST_REPORT := $(BUILD)/first-report.txt
# Under another name, so that a dry run does not take the line for one that it must run.
inner_make = $(MAKE)
first-report: $(AESFLOW)
	$(Q)YOSYS='$(YOSYS)' mk/first-report.sh $(AESFLOW) "$$AESFLOW_LOAD_DEVICE" $(the_work)/route.log \
	    $(inner_make) -j1 $(if $(its_loader),load,bitstream) > $(FIRST_REPORT)
	@echo 'Wrote $(FIRST_REPORT). Fill in its first lines, and send it with your report.'

ci-extras: $(call board_bitstream,icebreaker,uart) $(call board_bitstream,hx8k,uart) \
    $(call board_bitstream,hx8k+fast,spi) $(call board_netlist,ecp5-evn,fifo)

PACKAGES_bitstream = $($(call board_family,$(the_board)).PACKAGES)
PACKAGES_bitstreams = $(ice40.PACKAGES) $(ecp5.PACKAGES)
PACKAGES_load = $(PACKAGES_bitstream) openfpgaloader
PACKAGES_first-report = $(PACKAGES_load) usbutils
PACKAGES_ci-extras += $(ice40.PACKAGES)
PACKAGES_check-all += $(PACKAGES_bitstreams)
STANDALONE_GOALS += bitstream bitstreams
