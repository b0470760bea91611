# Holds the tree to release 1.0.0 (tests/release/). These tests use only what that release gave its
# users, so a change that fails one breaks somebody.

release_dir := $(BUILD)/release
release_tests := $(addprefix test-release-,files command exports programs designs protocol names)

.PHONY: test-release $(release_tests)
test: test-release
test-release: $(release_tests)

test-release-files test-release-command: test-release-%: $(AESFLOW)
	$(Q)tests/release/$*.sh $(AESFLOW)

# The release's names for proofs that have since been given settings.
formal/example: formal/example-128bits ;
formal/expander-8.logic: formal/expander-128bits ;
formal/expander-8.table: formal/expander-128bits.table ;
formal/requests formal/resync: %: %-board.128 ;
$(addprefix formal/board_key-,8 32 128): formal/board_key-%: formal/board_key-released.% ;

test-release-names:
	$(Q)tests/release/names.sh

test-release-exports: $(LIB_SO)
	$(Q)tests/release/exports.sh $(BUILD)/libaesflow.so

# Each program is compiled twice: with the release's headers, as a binary that a user already has,
# and with today's, as one that they rebuild.
release_headers.frozen := $(wildcard tests/release/include/*.h)
release_headers.today = $(PUBLIC_HEADERS)
release_programs := $(foreach headers,frozen today,$(addprefix $(release_dir)/$(headers)/,library model))

$(release_programs): $(release_dir)/%: tests/release/$$(*F).c tests/release/expect.h \
        $$(release_headers.$$(*D)) $(LIB_SO)
	$(call step,CC)
	$(Q)$(LINK) -std=c11 -Werror=implicit-function-declaration -Werror=incompatible-pointer-types \
	    $(addprefix -I,$(dir $(release_headers.$(*D)))) -o $@ $< -L$(BUILD) -laesflow

test-release-programs: $(release_programs)
	$(Q)set -e; for program in $^; do LD_LIBRARY_PATH=$(BUILD) $$program; done

PACKAGES_test += iverilog
test-release-designs:
	$(Q)mkdir -p $(release_dir) && tests/release/designs.sh $(release_dir)/designs.vvp

FLAGS_tests/release/exchange.c += $(call pkg_cflags,libftdi1)
$(release_dir)/exchange: $(call objs,tests/release/exchange.c)
	$(call step,LINK)
	$(Q)$(LINK) -o $@ $^ $(call pkg_libs,libftdi1)

test-release-protocol: $(VIRTUAL_BOARD) $(release_dir)/exchange
	$(Q)tests/release/protocol.sh $^

# The release itself, built from the history by its own Makefile.
RELEASE_COMMIT := 29fa3d1e1a73915652a8797e3a6ec9b384d05c71
release_tree := $(release_dir)/source
$(release_tree)/built: $(call settings,c verilator)
	$(call step,RELEASE)
	$(Q)git cat-file -e $(RELEASE_COMMIT) 2>/dev/null || { echo 'This test builds release 1.0.0 from' \
	    'the git history, which is not here. Run it in a full clone (git fetch --unshallow).' >&2; false; }
	$(Q)rm -rf $(@D)/build
	$(Q)git archive $(RELEASE_COMMIT) | tar -x -C $(@D)
	$(Q)env -u MAKEFLAGS -u MAKELEVEL make -C $(@D) > $(@D)/build.log
	$(Q)touch $@

## test-release-cross: run release 1.0.0's driver on today's virtual boards, and the reverse
.PHONY: test-release-cross test-release-old-driver test-release-old-boards
PACKAGES_test-release-cross += git
PACKAGES_check-all += git
SLOW_CHECKS += test-release-cross
test-release-cross: test-release-old-driver test-release-old-boards

test-release-old-driver: $(release_tree)/built $(VIRTUAL_BOARD) $$(MODELS_WITH_OPTIONS)
	$(Q)tests/release/cross.sh $(VIRTUAL_BOARD) $(release_tree)/build/aesflow
	$(Q)tests/release/cross_options.sh $(VIRTUAL_BOARD) $(release_tree)/build/aesflow

test-release-old-boards: $(release_tree)/built $(AESFLOW)
	$(Q)tests/release/cross.sh $(release_tree)/build/virtual-board $(AESFLOW)

lint: $(BUILD)/lint/release-designs.top
$(BUILD)/lint/release-designs.top: $(wildcard tests/release/*.v) $(CORE_RTL) $(call settings,verilator)
	$(call step,LINT)
	$(Q)$(VERILATOR) --lint-only -Wall $(bench_waivers) --timing --top-module designs_bench $(inputs)
	$(Q)touch $@
