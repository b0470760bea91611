# What each kind of output was made with. A rule lists $(call settings,NAME) among its prerequisites.
# That file is written again only when one of these variables or programs has changed, so no goal
# reuses what other settings made. `make test-make-settings` finds a rule that lacks its file.
#
#   settings.NAME        variables
#   settings.NAME.tools  programs, which are known by their path, size and date

settings.c := CC AR CPPFLAGS CFLAGS LDFLAGS LDLIBS WARNINGS SANITIZE product_flags test_flags \
    $(sort $(filter FLAGS_%,$(.VARIABLES)))
settings.c.tools := $(CC)
settings.fuzz := FUZZ_CC $(settings.c)
settings.fuzz.tools := $(FUZZ_CC)
settings.lint := CLANG_FORMAT CLANG_TIDY $(settings.c)
settings.lint.tools := $(CLANG_FORMAT) $(CLANG_TIDY) $(CC) shellcheck
settings.riscv := RISCV_PREFIX WARNINGS
settings.riscv.tools := $(RISCV_PREFIX)gcc
settings.verilator := VERILATOR VERILATOR_ROOT CC CXX LD AR OBJCOPY CORE_RTL MODEL_QUICK MODEL_FAST
settings.verilator.tools := $(VERILATOR) $(CC) $(CXX)
settings.icarus := CORE_RTL
settings.icarus.tools := iverilog
settings.yosys := YOSYS
settings.yosys.tools := $(YOSYS)
settings.ice40 := NEXTPNR_ICE40 ICEPACK
settings.ice40.tools := $(NEXTPNR_ICE40) $(ICEPACK)
# The pinned tools may not be installed yet, so their pin stands for them.
ECP5_PIN := $(if $(ECP5_TOOLS),$(file <mk/python/ecp5.txt))
settings.ecp5 := NEXTPNR_ECP5 ECPPACK ECP5_PIN
settings.ecp5.tools := $(if $(ECP5_TOOLS),,$(NEXTPNR_ECP5) $(ECPPACK))
settings.mutate := MUTATE_SEED

SETTINGS := c fuzz lint riscv verilator icarus yosys ice40 ecp5 mutate

tool_files = $(if $1,$(shell for tool in $(filter-out -%,$1); do command -v "$$tool"; done | \
    xargs -r -d '\n' stat -L -c '%n %s %Y' 2>/dev/null))
settings_now = $(strip $(foreach name,$(settings.$1),$(name)=$($(name))) $(call tool_files,$(settings.$1.tools)))
$(foreach kind,$(SETTINGS),$(eval settings_text.$(kind) := $$(call settings_now,$(kind))))

# `sudo make install` has lost the user's environment, and must install what they built. So that goal
# heeds only the variables on its own command line.
only_installs := $(if $(filter-out install,$(GOALS)),,yes)
settings_given = $(findstring command line,$(foreach name,$(settings.$1),$(origin $(name))))
settings_count = $(if $(only_installs),$(settings_given),yes)

same_text = $(and $(findstring $1,$2),$(findstring $2,$1))
settings_differ = $(if $(call same_text,$(settings_text.$1),$(strip $(file <$(call settings,$1)))),,yes)

# Should that goal have to build something all the same, the records that it overlooked no longer hold.
overlooked := $(foreach kind,$(if $(only_installs),c verilator),\
    $(if $(call settings_count,$(kind)),,$(if $(call settings_differ,$(kind)),$(wildcard $(call settings,$(kind))))))
void_settings = $(if $(strip $(overlooked)),&& rm -f $(strip $(overlooked)))

$(call settings,$(SETTINGS)): export SETTINGS_TEXT = $(settings_text.$(@F))
$(call settings,$(SETTINGS)): $(call settings,%): \
        $$(and $$(call settings_count,$$*),$$(call settings_differ,$$*),FORCE)
	$(Q)mkdir -p $(@D) && printf '%s\n' "$$SETTINGS_TEXT" > $@
