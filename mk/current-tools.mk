# Lint, an iCE40 bitstream and the tests once more, with conda-forge's newest Verilator and Yosys and
# with clang, in a build folder of their own.

CURRENT_DIR := $(BUILD)/current-tools

# The two tools are named by path: on PATH, their environment would also replace make and the linker.
# clang-format and clang-tidy are left out, since they would only repeat `make lint`.
current_bin := $(abspath $(CURRENT_DIR))/env/bin
current_settings = BUILD=$(CURRENT_DIR)/build CC=clang CXX=clang++ CLANG_FORMAT=true CLANG_TIDY=true \
    VERILATOR=$(current_bin)/verilator YOSYS=$(current_bin)/yosys

## test-current-tools: lint, build for iCE40 and test with the newest Verilator and Yosys, and clang
.PHONY: test-current-tools
SLOW_CHECKS += test-current-tools
PACKAGES_test-current-tools += clang libclang-rt-dev $(PACKAGES_lint) $(ice40.PACKAGES)
PACKAGES_check-all += $(PACKAGES_test-current-tools)
# The user's VERILATOR_ROOT would send the new Verilator to the files of another.
test-current-tools:
	$(Q)env -u VERILATOR_ROOT mk/current-tools.sh $(CURRENT_DIR)
	$(Q)env -u VERILATOR_ROOT $(MAKE) $(current_settings) BOARD=icebreaker lint bitstream test
	@echo 'Lint, the bitstream and the tests passed with:' && cat $(CURRENT_DIR)/build/versions
