# The routed figures in the README and docs/, against what the tools give. Other releases of Yosys and
# nextpnr give other figures, so only those that the pages name can pass.

figures := tests/report/figures.sh

.PHONY: test-figures check-figures check-figures-report check-figures-boards check-figures-fit
test: test-figures
test-figures:
	$(Q)$(figures) pages $(REPORT_ROWS) $(REPORT_ON_REQUEST)

ifneq ($(filter check-all check-figures%,$(MAKECMDGOALS)),)
figures_excuse := $(shell $(figures) other-tools '$(YOSYS)' '$(NEXTPNR_ICE40)' '$(if $(ECP5_TOOLS),,$(NEXTPNR_ECP5))')
endif
ifneq ($(and $(figures_excuse),$(filter check-figures%,$(MAKECMDGOALS))),)
$(error The figures cannot be checked: $(figures_excuse))
endif

## check-figures: route everything, and fail if a table in the docs has other figures
SLOW_CHECKS += $(if $(figures_excuse),,check-figures)
PACKAGES_check-figures = $(PACKAGES_report) $(PACKAGES_bitstreams)
PACKAGES_check-figures-report = $(PACKAGES_report)
STANDALONE_GOALS += check-figures check-figures-report
check-figures: test-figures check-figures-report check-figures-boards check-figures-fit
	@echo 'The docs give the figures of this tree. Not routed, as they are made on request: $(REPORT_ON_REQUEST).'

check-figures-report: report
	$(Q)$(figures) report $(BUILD)/report.tsv

check-figures-boards: $$(ALL_SUMMARIES)
	$(Q)$(figures) boards $^

check-figures-fit: $$(BUS_DIR)/up5k.log
	$(Q)$(figures) fit $<
