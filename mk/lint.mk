# Lint of every C and shell file in the tree, a stamp for each; of the layers; and of the docs' links.
# Areas add their Verilog to `lint`.

CLANG_FORMAT ?= clang-format
CLANG_TIDY ?= clang-tidy
# clang-tidy finds the sanitizers' headers in libclang-rt-dev.
PACKAGES_lint += clang-format clang-tidy libclang-rt-dev shellcheck $(PACKAGES_test)

lint_tree := $(shell find boards driver examples fw mk rtl sim tests -type f)
lint_files := .ci/run $(filter %.c %.h %.sh %.bash,$(lint_tree))

## lint: check format and warnings; lint/FILE checks one C or shell file
lint: $(patsubst %,$(BUILD)/lint/%.ok,$(lint_files))

lint/%: $(BUILD)/lint/%.ok ;
.PRECIOUS: $(BUILD)/lint/%.c.ok $(BUILD)/lint/%.h.ok $(BUILD)/lint/%.ok

$(BUILD)/lint/%.c.ok: %.c .clang-format .clang-tidy $$(call c_needs,$$*.c) $(call settings,lint)
	$(call step,LINT)
	$(Q)$(CLANG_FORMAT) --dry-run --Werror $<
	$(Q)$(CC) $(call c_flags,$<) -O1 -Werror -MMD -MP -MT $@ -MF $@.d -S -o /dev/null $<
	$(Q)$(CLANG_TIDY) --quiet $< -- $(call c_flags,$<) -fno-caret-diagnostics
	$(Q)touch $@

$(BUILD)/lint/%.h.ok: %.h .clang-format $(call settings,lint)
	$(call step,LINT)
	$(Q)$(CLANG_FORMAT) --dry-run --Werror $<
	$(Q)touch $@

$(BUILD)/lint/%.ok: % $(call settings,lint)
	$(call step,LINT)
	$(Q)shellcheck --external-sources $<
	$(Q)touch $@

.PHONY: lint-layers lint-links
lint: lint-layers lint-links

lint-layers:
	$(Q)awk -f mk/layers.awk mk/layers.txt $(filter %.c %.h %.cl %.v %.vh,$(lint_tree))

lint-links:
	$(Q)mk/check-links.sh README.md $(wildcard docs/*.md)
