# The one Makefile. Each area has a file in mk/ that appends to the lists below and adds
# prerequisites to all, test, lint and ci-extras. All output goes to $(BUILD).
# docs/contributing.md is the guide.

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.SECONDEXPANSION:
.DEFAULT_GOAL := all
.PHONY: all test lint ci-extras check-all clean help FORCE

# The user's: CC, CPPFLAGS, CFLAGS, LDFLAGS, LDLIBS, PREFIX, DESTDIR, VECTORS, DEPS and V.
BUILD := build
CFLAGS ?= -O2 -g
PREFIX ?= /usr/local
PKG_CONFIG ?= pkg-config
VERILATOR ?= verilator
export VECTORS

# Lists that mk/*.mk append to.
#   LIB_SRCS           C sources of libaesflow
#   LIB_OBJS           ready-made, position-independent objects that it contains (the model)
#   LIB_LIBS           the -l flags that it needs
#   PUBLIC_HEADERS     the headers that are installed
#   CLI_SRCS           C sources of the command
#   TESTS, SLOW_TESTS  cmocka programs (DIR/test_NAME.c) of `test`, and of slower goals
#   SLOW_CHECKS        goals that `check-all` runs after those of CI
#   TEST_SUPPORT_SRCS  C sources that any test may call
#   PACKAGES_goal      Debian packages that `make goal` needs (mk/deps.mk)
#   FLAGS_path         compiler and lint flags of one C file, or of one folder (FLAGS_driver/backends/board/)
#   NEEDS_path         generated files that must exist before that file or folder is compiled
LIB_SRCS :=
LIB_OBJS :=
LIB_LIBS :=
PUBLIC_HEADERS :=
CLI_SRCS :=
TESTS :=
SLOW_TESTS :=
SLOW_CHECKS :=
TEST_SUPPORT_SRCS :=

# Two object trees: plain, and with ASan and UBSan for the tests.
objs = $(patsubst %.c,$(BUILD)/obj/%.o,$1)
san_objs = $(patsubst %.c,$(BUILD)/san/%.o,$1)

# $(call settings,NAME...): prerequisites that change with the tools and their flags (mk/settings.mk).
# A recipe's $(inputs) are its other prerequisites.
settings = $(addprefix $(BUILD)/settings/,$1)
inputs = $(filter-out $(call settings,%),$^)

# The products, which any area may name.
VERSION := $(shell sed -n 's/^.define AESFLOW_VERSION "\(.*\)"/\1/p' driver/aesflow.h)
SONAME := libaesflow.so.$(firstword $(subst ., ,$(VERSION)))
LIB_SO := $(BUILD)/libaesflow.so.$(VERSION)
LIB_A := $(BUILD)/libaesflow.a
SIM_OBJ := $(BUILD)/sim/aesflow_sim.o
AESFLOW := $(BUILD)/aesflow
VIRTUAL_BOARD := $(BUILD)/virtual-board
SAN_LIB_A := $(BUILD)/san/libaesflow.a
SAN_AESFLOW := $(BUILD)/san/aesflow
TEST_SUPPORT_A := $(BUILD)/san/libsupport.a

WARNINGS := -Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# The shared library exports only what its headers mark with AESFLOW_API or AESFLOW_SIM_API.
product_flags := -fvisibility=hidden
test_flags := -Itests -Itests/support -DBUILD_DIR='"$(BUILD)"'
# Each of these takes a C file.
c_flags = -std=c11 -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -pthread -Idriver -Isim \
    $(if $(filter tests/%,$1),$(test_flags),$(product_flags)) \
    $(WARNINGS) $(FLAGS_$(dir $1)) $(FLAGS_$1) $(CPPFLAGS)
c_needs = $(NEEDS_$(dir $1)) $(NEEDS_$1)

# As system headers, those of libraries give no warnings.
pkg_cflags = $(patsubst -I%,-isystem %,$(shell $(PKG_CONFIG) --cflags $1 2>/dev/null))
pkg_libs = $(shell $(PKG_CONFIG) --libs $1 2>/dev/null)

LIB_LINK = $(LIB_LIBS) -pthread $(LDLIBS)
# LINK= on the command line names a board's link (mk/bitstreams.mk), and must not reach the linker.
ASKED_LINK := $(if $(filter command line,$(origin LINK)),$(value LINK))
override LINK = $(CC) $(CFLAGS) $(LDFLAGS)
SAN_LINK = $(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS)

# A recipe opens with $(call step,WORD), which makes the target's folder and prints one line.
# Its commands open with $(Q), and V=1 shows them.
Q := $(if $(V),,@)
step = @mkdir -p $(@D) && printf '  %-9s %s\n' '$1' '$@' $(void_settings)

# Definitions that several areas use. Each file may use those above it.
SHARED := python            # pinned tools from PyPI
SHARED += fpga              # Yosys and nextpnr
SHARED += configurations    # the table of the core's configurations
SHARED += model             # Verilog designs as C objects
SHARED += boards            # the table of boards
include $(SHARED:%=mk/%.mk)

# The areas. One may use another's variables only in a recipe or a $$(prerequisite), which make
# expands once it has read them all. So their order is free, as `make test-make` checks.
AREAS := sim driver board-driver opencl cli install     # the product, with its tests
AREAS += user-model model-tests                         # `make model`
AREAS += rtl-tests sbox fw links release make-tests     # more of `make test`
AREAS += bitstreams virtual virtual-tests               # the boards, real and virtual
AREAS += lint formal fuzz mutate gates coverage         # other checks
AREAS += design-tests report fusesoc current-tools      # the core under other tools
AREAS += top-tests gcm-tests                            # the tops with key slots
AREAS += bus-tests soc                                  # the bus front ends
AREAS += figures                                        # the docs' routed figures
include $(AREAS:%=mk/%.mk)

# These come after the areas, since they read their lists and variables.
include mk/deps.mk mk/settings.mk mk/check-all.mk

$(BUILD)/obj/%.o: %.c $$(call c_needs,$$*.c) $(call settings,c)
	$(call step,CC)
	$(Q)$(CC) $(call c_flags,$<) $(CFLAGS) -fPIC -MMD -MP -c -o $@ $<

$(BUILD)/san/%.o: %.c $$(call c_needs,$$*.c) $(call settings,c)
	$(call step,CC)
	$(Q)$(CC) $(call c_flags,$<) $(CFLAGS) $(SANITIZE) -fPIC -MMD -MP -c -o $@ $<

$(LIB_A): $(call objs,$(sort $(LIB_SRCS))) $(LIB_OBJS)
$(SAN_LIB_A): $(call san_objs,$(sort $(LIB_SRCS))) $(LIB_OBJS)
$(TEST_SUPPORT_A): $(call san_objs,$(TEST_SUPPORT_SRCS))
$(LIB_A) $(SAN_LIB_A) $(TEST_SUPPORT_A):
	$(call step,AR)
	$(Q)rm -f $@ && $(AR) rcs $@ $^

# After the areas, since it makes rules of their lists.
include mk/test-programs.mk

## all: build the command and the library (the default; installs no package)
all: $(LIB_A)

## clean: remove build/
clean:
	rm -rf $(BUILD)

## help: show this list
help:
	@sed -n 's/^## //; T; s/: /|/p' Makefile mk/*.mk | sort -t '|' -k 1,1 | \
	    awk -F '|' '{ printf "  make %-22s %s\n", $$1, $$2 }'

# These goals use every core unless -j says otherwise.
PARALLEL_GOALS := all test demo lint ci-extras check-all install bench fuzz report soak coverage \
    test-current-tools check-figures
# Not in a make that another started, nor beside `clean`, nor while packages are being installed.
must_be_serial := $(filter-out 0,$(MAKELEVEL))$(filter clean,$(GOALS))$(MISSING_PACKAGES)
ifeq ($(must_be_serial),)
ifneq ($(filter $(PARALLEL_GOALS),$(GOALS)),)
MAKEFLAGS += -j$(shell nproc) --output-sync=target
endif
endif

-include $(shell find $(BUILD)/obj $(BUILD)/san $(BUILD)/lint -name '*.d' 2>/dev/null)
