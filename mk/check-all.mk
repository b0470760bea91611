# `make check-all`: every check, in a run that can be stopped and taken up again. A check that passes
# leaves a stamp, which holds for as long as the tree and the settings are the same.

# The quickest to fail come first.
all_checks := lint test ci-extras $(sort $(SLOW_CHECKS))

ifneq ($(filter check-all,$(GOALS)),)
checked_files := .ci .clang-format .clang-tidy Makefile README.md aesflow.core \
    boards docs driver examples fw mk rtl sim tests
checked_settings := $(foreach kind,$(SETTINGS),$(settings_text.$(kind))) VECTORS=$(VECTORS) SEED=$(SEED)
checked_digest := $(shell { echo '$(subst ',,$(checked_settings))'; \
    find $(checked_files) -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum; } | sha256sum | cut -c 1-16)
endif
check_stamps := $(all_checks:%=$(BUILD)/check-all/$(checked_digest)/%)

$(check_stamps): $$(if $$(wildcard $$@),,$$(@F))
	@mkdir -p $(@D) && date -u '+%F %T UTC' > $@
	@echo 'check-all: $(@F) has passed.'

## check-all: lint, test, and everything that is too slow for CI; run it again to resume
check-all: $(check_stamps)
	@for stamp in $^; do printf '  %-24s passed at %s\n' "$${stamp##*/}" "$$(cat $$stamp)"; done
	@echo 'All $(words $^) checks have passed on this tree.'
