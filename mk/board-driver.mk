# The board device of libaesflow, and its tests.

LIB_SRCS += $(sort $(wildcard driver/backends/board/*.c))
LIB_LIBS += $(call pkg_libs,libftdi1 libusb-1.0 zlib)
FLAGS_driver/backends/board/ += $(call pkg_cflags,libftdi1 libusb-1.0 zlib)
PACKAGES_all += libftdi1-dev libusb-1.0-0-dev zlib1g-dev
UDEV_RULE := driver/backends/board/70-aesflow.rules

# The catalog: an af_board of catalog.h for each board.

catalog_link.uart := AF_UART
catalog_link.spi := AF_SPI
catalog_link.jtag := AF_JTAG
catalog_link.fifo := AF_FIFO

# Unless a board says otherwise, MPSSE drives the clock, data out and the select, which is high.
MPSSE_IDLE_LEVELS := 0x08
MPSSE_OUTPUTS := 0x0b

# These take a board and a link, and the second also a port's chip and channel.
fifo_hint = check the FT232H's wiring against docs/boards.md$(if $(own_hint),$(comma) and $(own_hint))
own_hint = $(or $(call board_setting,$1,$2.HINT),$(call board_setting,$1,HINT))
comma := ,
catalog_port = {.link = $(catalog_link.$2), .product = AF_$3, .channel = '$4', \
    .idle = $(or $(call board_setting,$1,$3.IDLE_LEVELS),$(MPSSE_IDLE_LEVELS)), \
    .outputs = $(or $(call board_setting,$1,$3.OUTPUTS),$(MPSSE_OUTPUTS)), \
    .hint = $(call c_string,$(if $(filter fifo,$2),$(fifo_hint),$(own_hint)))},

catalog_ports = $(foreach link,$(board_links),$(foreach port,$(call board_setting,$1,$(link).PORTS),\
    $(call catalog_port,$1,$(link),$(call before_colon,$(port)),$(call after_colon,$(port)))))
c_words = $(if $1,(const char *const[]){$(foreach word,$1,"$(word)",) NULL},NULL)
catalog_loader = {AF_$2, $(call c_words,$(call board_setting,$1,$2.LOADER))},
catalog_loaders = $(foreach chip,$(call board_setting,$1,CHIPS),$(call catalog_loader,$1,$(chip)))
catalog_build = {$(board_key_bits) / 8, $(if $(board_inverse),true,false), $(if $(board_fast),true,false)},
catalog_builds = $(foreach build,$1 $(with_options),$(call catalog_build,$(build)))

define catalog_row
{.name = "$1",
 .series = "$(board_folder)",
 .id = $(call board_setting,$1,ID),
 .idcode = $(or $(call board_setting,$1,IDCODE),0),
 .ports = (const af_port[]){$(catalog_ports) {0}},
 .baud = $(or $(call board_setting,$1,BAUD),0),
 .serial = {.link = AF_UART, .hint = $(call c_string,$(call own_hint,$1,uart))},
 .no_port = $(call c_string,$(call board_setting,$1,NO_PORT)),
 .own_loader = $(call c_words,$(call board_setting,$1,LOADER)),
 .fast_mhz = (const unsigned[]){$(foreach mhz,$(call board_setting,$1,FAST_MHZ),$(mhz),) 0},
 .loaders = (const af_loader[]){$(catalog_loaders) {0}},
 .builds = (const af_build[]){$(catalog_builds) {0}},
 .file_type = "$($(board_family).SUFFIX)",
 .flash_only = $(if $(filter yes,$(call board_setting,$1,FLASH_ONLY)),true,false),
 .sram_note = $(call c_string,$(call board_setting,$1,SRAM_NOTE)),
 .flash_note = $(call c_string,$(call board_setting,$1,FLASH_NOTE))},

endef

catalog_rows := $(BUILD)/boards/catalog_rows.h
$(catalog_rows): private export ROWS = $(foreach board,$(BOARDS),$(call catalog_row,$(board)))
$(catalog_rows): $(BOARD_FILES) mk/board-driver.mk
	$(call step,TABLE)
	$(Q)printf '%s' "$$ROWS" > $@

NEEDS_driver/backends/board/catalog.c += $(catalog_rows)
FLAGS_driver/backends/board/catalog.c += -I$(dir $(catalog_rows))

# The command's bash completion, with every name of a board.
$(BUILD)/completion.bash: driver/cli/completion.bash $(BOARD_FILES)
	$(call step,TABLE)
	$(Q)sed 's/@BOARDS@/$(sort $(BOARDS) $(BOARD_LINKS))/' $< > $@
all install test-cli_usage: $(BUILD)/completion.bash

# These tests bring their own libftdi, libusb and serial port, and can make memory or randomness run out.
board_driver_tests := test_board_catalog test_board_opening test_board_session test_board_options test_load
board_driver_tests += test_board_port
board_driver_rig := $(addprefix tests/board_driver/,scripted_usb.c scripted_port.c scripted_board.c scripted_heap.c steps.c)
board_driver_wraps := -Wl,--wrap=malloc,--wrap=calloc,--wrap=free,--wrap=af_random
board_driver_wraps += -Wl,--wrap=ioctl,--wrap=poll,--wrap=read,--wrap=write,--wrap=glob64
FLAGS_tests/board_driver/ += $(FLAGS_driver/backends/board/)
FLAGS_tests/board_driver/test_board_catalog.c += -DUDEV_RULE='"$(UDEV_RULE)"'
TESTS += $(board_driver_tests:%=tests/board_driver/%.c)
$(foreach t,$(board_driver_tests),$(eval $t_SRCS := $(board_driver_rig)) \
    $(eval $t_LIBS := $(board_driver_wraps)))
test_load_SRCS += $(addprefix driver/cli/,load.c message.c progress.c signals.c)
test_load_SRCS += $(addprefix driver/cli/,key.c secret.c spelling.c text.c)
test_load_LIBS += -Wl,--wrap=readlink,--wrap=pipe2,--wrap=sleep

fuzz_board_replies_ARGS := -max_len=9000
