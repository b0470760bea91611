# Line coverage of the product's C code, from a build of its own that borrows this one's models.

GCOV ?= gcov
COVERAGE_DIR := $(BUILD)/coverage
COVERAGE_PERCENT := 90

# The tests of the C code, but for the one that builds the command again.
coverage_folders := tests/driver/ tests/sim/ tests/board_driver/ tests/opencl/ tests/cli/
coverage_tests = $(filter-out test-opencl_command,\
    $(foreach source,$(filter $(coverage_folders:=%),$(TESTS)),$(call test_goal,$(source))))

# The objects of sim/ are in the tree without sanitizers.
coverage_objects := $(call san_objs,$(sort $(wildcard driver/*/*.c driver/*/*/*.c))) \
    $(call objs,$(sort $(wildcard sim/*.c)))

# No board has been tried, so every line and every call of its device must have run.
board_device := $(sort $(wildcard driver/backends/board/*.c)) driver/cli/load.c

# ASan is only linked: some tests watch its allocator, but its checks would add branches to count.
coverage_settings = BUILD=$(COVERAGE_DIR) --assume-old=$(COVERAGE_DIR)/settings/verilator CC=gcc SANITIZE= \
    CFLAGS='-O0 --coverage -fprofile-update=atomic' LDFLAGS=-fsanitize=address

## coverage: measure which lines of the C code the tests reach, and hold them to the limits
.PHONY: coverage coverage-inner
SLOW_CHECKS += coverage
PACKAGES_coverage += gcovr $(PACKAGES_test)
PACKAGES_check-all += gcovr
coverage: $(call config_models,$(call configs_with,library)) $(BUILD)/models/verilated.o
	$(Q)mkdir -p $(COVERAGE_DIR) && ln -sfn ../models $(COVERAGE_DIR)/models
	$(Q)find $(COVERAGE_DIR) -name '*.gcda' -delete
	$(Q)GCOV_ERROR_FILE=/dev/null $(MAKE) $(coverage_settings) coverage-inner

# gcovr reads whole folders, where a source that has since gone may have left its notes.
coverage_dirs := $(sort $(dir $(coverage_objects)))
stale_notes = $(filter-out $(coverage_objects:.o=.gcno),$(wildcard $(coverage_dirs:=*.gcno)))

# This runs in the instrumented build. A file that no test links still counts, as not reached.
coverage-inner: $(coverage_objects) $$(coverage_tests)
	$(Q)rm -f $(stale_notes)
	$(Q)mkdir -p $(BUILD)/html
	$(Q)gcovr --gcov-executable '$(GCOV)' --filter driver/ --filter sim/ \
	    --json $(BUILD)/lines.json --html-details $(BUILD)/html/index.html $(coverage_dirs)
	@echo 'All of the C code, which must reach $(COVERAGE_PERCENT)%; $(BUILD)/html/ shows each line:'
	$(Q)gcovr --add-tracefile $(BUILD)/lines.json --fail-under-line $(COVERAGE_PERCENT)
	@echo 'The board device, each of whose error paths needs a test in tests/board_driver/:'
	$(Q)gcovr --add-tracefile $(BUILD)/lines.json --fail-under-line 100 \
	    --filter driver/backends/board/ --filter driver/cli/load.c
	$(Q)$(GCOV) --stdout --branch-probabilities $(call san_objs,$(board_device)) | \
	    awk -f mk/coverage-calls.awk
