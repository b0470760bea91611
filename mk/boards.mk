# The table of boards, read from boards/*/board.mk. It is the only description of a board: the
# bitstreams, the driver's catalog, the virtual board and the completion all come from it.
#
#   BOARDS            every board, in the order of their ids
#   BOARD_LINKS       every BOARD:LINK, each board's default link first
#   DISTINCT_BOARDS   one board of each folder; the others differ from it only in their part
#   BOARD_FILES       what to depend on for the whole table
#
# BOARD+OPTIONS, such as ulx3s-12f+256-inverse, is that board built with KEY_BITS=256 INVERSE=yes.
# The functions that take a board also take such a name.

board_folders := $(patsubst boards/%/board.mk,%,$(wildcard boards/*/board.mk))
include $(board_folders:%=boards/%/board.mk)

# The folder itself changes when a board comes or goes.
BOARD_FILES := boards/. $(board_folders:%=boards/%/board.mk) mk/boards.mk

board_ids := $(shell seq 255)
folders_with_id = $(foreach folder,$(board_folders),$(if $(filter $1,$($(folder).ID)),$(folder)))
folders_by_id := $(foreach id,$(board_ids),$(call folders_with_id,$(id)))

boards_in = $(or $(addprefix $1-,$($1.SIZES)),$1)
BOARDS := $(foreach folder,$(folders_by_id),$(call boards_in,$(folder)))
DISTINCT_BOARDS := $(foreach folder,$(folders_by_id),$(firstword $(call boards_in,$(folder))))
$(foreach folder,$(board_folders),\
    $(foreach board,$(call boards_in,$(folder)),$(eval $(board).FOLDER := $(folder))))

board_name = $(word 1,$(subst +, ,$1))
board_options = $(word 2,$(subst +, ,$1))
board_folder = $($(board_name).FOLDER)

# $(call board_setting,BOARD,NAME): ulx3s-12f takes ulx3s-12f.NAME if that is set, else ulx3s.NAME.
# ulx3s-12f+256 first looks for NAME=VALUE in the row that is its setting WITH.256.
plain_setting = $(or $($(board_name).$2),$($(board_folder).$2))
options_row = $(if $(board_options),$(call plain_setting,$1,WITH.$(board_options)))
board_setting = $(or $(patsubst $2=%,%,$(filter $2=%,$(options_row))),$(plain_setting))
board_family = $(call board_setting,$1,FAMILY)
board_links = $(call board_setting,$1,LINKS)
board_pins = $(wildcard boards/$(board_folder)/pins.*)
BOARD_LINKS := $(foreach board,$(BOARDS),$(addprefix $(board):,$(call board_links,$(board))))
# A board without an FTDI chip is reached only through a serial port.
board_chips = $(call board_setting,$1,CHIPS)

# A board has room for the options that it has a row for.
OPTION_SETS := 192 256 inverse 192-inverse 256-inverse
OPTION_SETS += fast $(OPTION_SETS:%=%-fast)
with_options = $(strip $(foreach set,$(OPTION_SETS),$(if $(call options_row,$1+$(set)),$1+$(set))))
board_key_bits = $(or $(filter 192 256,$(subst -, ,$(board_options))),128)
board_inverse = $(filter inverse,$(subst -, ,$(board_options)))
board_fast = $(filter fast,$(subst -, ,$(board_options)))
# As the user gives them to make.
options_text = $(strip $(addprefix KEY_BITS=,$(filter-out 128,$(board_key_bits))) \
    $(if $(board_inverse),INVERSE=yes) $(if $(board_fast),FAST=yes))

# The halves of BOARD:LINK, or of a port's CHIP:CHANNEL.
before_colon = $(word 1,$(subst :, ,$1))
after_colon = $(word 2,$(subst :, ,$1))

# A mistake in a board.mk is named here, not by whichever tool would trip over it.
board_mistake = $(error boards/$1/board.mk $2; see "Adding a board" in docs/contributing.md)
required_settings = FAMILY PART WIDTH TABLE_ROUNDS OSC_HZ LED_LIT LINKS \
    $(if $(filter ecp5,$(board_family)),IDCODE) $(if $(filter uart,$(board_links)),BAUD) \
    $(addsuffix .LOADER,$(board_chips)) $(if $(filter-out uart,$(board_links)),CHIPS) \
    $(if $(board_chips),$(addsuffix .PORTS,$(board_links))) $(addsuffix .CLK_HZ,$(board_links)) \
    $(if $(findstring fast,$(filter-out $1,$(subst $1+,,$(with_options)))),FAST_MHZ)
$(foreach folder,$(filter-out $(folders_by_id),$(board_folders)),\
    $(call board_mistake,$(folder),must set $(folder).ID to a number from 1 to 255))
$(foreach folder,$(board_folders),$(if $(word 2,$(call folders_with_id,$($(folder).ID))),\
    $(call board_mistake,$(folder),shares its ID: $(strip $(call folders_with_id,$($(folder).ID))))))
$(foreach board,$(BOARDS),$(foreach name,$(call required_settings,$(board)),\
    $(if $(call board_setting,$(board),$(name)),,\
        $(call board_mistake,$(call board_folder,$(board)),lacks $(board).$(name)))))
unknown_cells = $(filter-out WIDTH=% TABLE_ROUNDS=% REGISTER_KEYS=%,$(options_row))
$(foreach board,$(foreach name,$(BOARDS),$(call with_options,$(name))),\
    $(if $(call unknown_cells,$(board)),$(call board_mistake,$(call board_folder,$(board)),has \
        $(call unknown_cells,$(board)) in a WITH row)))

# The cipher's own clock: the board's first, or the one in ASKED_MHZ.BOARD+OPTIONS.
board_fast_mhz = $(if $(board_fast),$(or $(ASKED_MHZ.$1),$(firstword $(call board_setting,$1,FAST_MHZ))))

# A UP5K has one PLL, so the system clock is then half of that, in Hz, and allows these baud rates.
tied.72 := 36000000 12000000 6000000 3000000 1000000 115200
tied.60 := 30000000 6000000 3000000 1000000 115200
tied.48 := 24000000 6000000 3000000 1000000 115200
board_is_tied = $(and $(board_fast),$(filter --up5k,$(call board_setting,$1,PART)))
board_tied = $(if $(board_is_tied),$(tied.$(board_fast_mhz)))

# The baud rates of a board, by its BAUD, which is the default. A bridge that is not FTDI's may do more.
bauds.12000000 := 12000000 6000000 3000000 1000000 115200
bauds.3000000 := 3000000 1000000 115200
bauds.115200 := 115200 1000000 3000000
board_bauds = $(filter $(or $(board_tied),%),$(bauds.$(call board_setting,$1,BAUD)))
$(foreach board,$(BOARDS),$(foreach baud,$(call board_setting,$(board),BAUD),$(if $(bauds.$(baud)),,\
    $(call board_mistake,$(call board_folder,$(board)),must set BAUD to 12000000 or 3000000 or 115200))))

# What a bitstream is made of, and where. Each of these takes a board, a link and perhaps a baud
# rate other than the board's own.
BITSTREAM_DIR := $(BUILD)/bitstreams
board_baud = $(if $(filter uart,$2),$(or $3,$(firstword $(board_bauds))))
board_clock_hz = $(or $(firstword $(board_tied)),$(call board_setting,$1,$2.CLK_HZ))
board_defines = $(call board_setting,$1,DEFINES) $(if $(board_is_tied),-DONE_PLL)
board_params = BOARD_ID=$(call board_setting,$1,ID) CLK_HZ=$(board_clock_hz) \
    $(foreach name,WIDTH TABLE_ROUNDS OSC_HZ LED_LIT,$(name)=$(call board_setting,$1,$(name))) \
    KEY_BITS=$(board_key_bits) INVERSE=$(if $(board_inverse),1,0) $(addprefix BAUD=,$(board_baud)) \
    $(board_fast_mhz:%=FAST_HZ=%000000)
portable_sources = boards/top_$2.v $(sort $(wildcard boards/board_*.v fw/*/*.v rtl/*.v))
board_sources = $(portable_sources) $(sort $(wildcard boards/$(board_family)/*.v))
bitstream_name = $(board_name)-$2$(addprefix -,$(board_options))
board_work = $(BUILD)/boards/$(bitstream_name)$(addprefix -,$(board_fast_mhz))$(addprefix -,$(board_baud))
board_bitstream = $(BITSTREAM_DIR)/$(bitstream_name).$($(board_family).SUFFIX)

# A netlist is named for what sets it apart, so parts that can share one do.
netlist_memories = t$(call board_setting,$1,TABLE_ROUNDS)$(addprefix -r,$(call board_setting,$1,REGISTER_KEYS))
netlist_cipher = $(addsuffix -,$(board_options))w$(call board_setting,$1,WIDTH)-$(netlist_memories)
netlist_clocks = $(board_clock_hz)$(addprefix -,$(board_fast_mhz))$(addprefix -,$(board_baud))
board_netlist = $(BUILD)/boards/netlists/$(board_folder)-$2-$(netlist_cipher)-$(netlist_clocks).json

# For the rules that write the table as C: text as a string, or NULL if it is empty.
c_string = $(if $1,"$(subst ",\",$(subst \,\\,$1))",NULL)
