# Finds the packages that the goals lack, before anything is built.
#
# PACKAGES_goal lists Debian packages. Every goal that has such a list also gets PACKAGES_all,
# unless it is in STANDALONE_GOALS. Plain `make` only names what is missing.

PACKAGES_all += gcc g++ libc6-dev pkg-config verilator libssl-dev
PACKAGES_$(VIRTUAL_BOARD) += $(PACKAGES_all)
PACKAGES_test += libcmocka-dev
PACKAGES_ci-extras += $(PACKAGES_test)
PACKAGES_check-all += $(PACKAGES_lint) $(PACKAGES_ci-extras)

GOALS := $(or $(MAKECMDGOALS),all)
# One of a family of goals needs the family's packages too.
package_goals := $(GOALS)
package_goals += $(patsubst test-%,test,$(GOALS))
package_goals += $(patsubst test-gates-%,test-gates,$(GOALS))
package_goals += $(patsubst lint/%,lint,$(GOALS))
package_goals += $(patsubst formal/%,formal,$(GOALS))

# Each of these takes a goal.
base_packages = $(if $(filter $1,$(STANDALONE_GOALS)),,$(PACKAGES_all))
packages_of = $(if $(PACKAGES_$1),$(PACKAGES_$1) $(base_packages))
wanted_packages := $(sort $(foreach goal,$(package_goals),$(call packages_of,$(goal))))

# The first word of MAKEFLAGS holds the one-letter options.
make_options := $(filter-out --%,$(firstword -$(MAKEFLAGS)))
dry_run := $(findstring n,$(make_options))
MISSING_PACKAGES := $(if $(dry_run),,$(shell CC='$(CC)' CXX='$(CXX)' PKG_CONFIG='$(PKG_CONFIG)' \
    mk/packages.sh missing $(wanted_packages)))

# apt-get has no cure for these: it is the system, or a tool ahead of it on PATH, that is too old.
too_old := $(shell VERILATOR='$(VERILATOR)' YOSYS='$(YOSYS)' NEXTPNR_ICE40='$(NEXTPNR_ICE40)' \
    PKG_CONFIG='$(PKG_CONFIG)' mk/versions.sh too-old $(wanted_packages))
ifneq ($(too_old),)
$(error $(too_old) Install a newer one, ahead of it on PATH or PKG_CONFIG_PATH)
endif

ifneq ($(MISSING_PACKAGES),)
ifneq ($(MAKE_RESTARTS),)
$(error Cannot go on without $(MISSING_PACKAGES))
endif
ifeq ($(filter-out all clean,$(GOALS)),)
$(error Missing packages (Debian names): $(MISSING_PACKAGES). Install them, or let `make demo` do it)
endif

# Remaking an included file restarts make, so that every pkg-config call sees the new packages.
export DEPS
.PHONY: FORCE
-include $(BUILD)/packages.mk
$(BUILD)/packages.mk: FORCE
	@mk/packages.sh install $(MISSING_PACKAGES) || :
	@mkdir -p $(@D) && touch $@
endif
