# `make check-all`: every check in turn, in a run that can be stopped and taken up again.

# Those that take hours come last.
longest_checks := formal formal-faults report bitstreams check-figures
all_checks := lint test ci-extras $(sort $(filter-out $(longest_checks),$(SLOW_CHECKS))) \
    $(foreach check,$(longest_checks),$(filter $(check),$(SLOW_CHECKS)))

checked_files := .ci .clang-format .clang-tidy LICENSE Makefile README.md aesflow.core \
    boards docs driver examples fw mk rtl sim tests

# With these options make takes a failed command, or none, for success.
ifneq ($(and $(filter check-all,$(GOALS)),$(findstring i,$(make_options))$(findstring t,$(make_options))),)
$(error check-all cannot be run with -i or -t)
endif

## check-all: lint, test, and everything that is too slow for CI; run it again to resume
ifeq ($(dry_run),)
check-all: export CHECKED_SETTINGS = $(foreach kind,$(SETTINGS),$(settings_text.$(kind))) \
    SEED=$(SEED) $(filter-out V=% DEPS=%,$(MAKEOVERRIDES))
check-all:
	@MAKE='$(MAKE)' mk/check-all.sh $(BUILD)/check-all '$(checked_files)' $(all_checks)
	@$(if $(figures_excuse),echo 'The figures in the docs were not checked: $(figures_excuse).')
else
check-all: $(all_checks)
endif
