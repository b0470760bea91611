# Runs the targets of aesflow.core, and of the example that depends on it, with a pinned FuseSoC.

FUSESOC_DIR := $(BUILD)/fusesoc
fusesoc_run = XDG_CACHE_HOME='$(abspath $(FUSESOC_DIR))/cache' PATH='$(abspath $(FUSESOC_DIR))/bin':"$$PATH" \
    $(call venv_bin,fusesoc)/fusesoc \
    --cores-root . run --clean --build-root $(FUSESOC_DIR)/work --target $1 \
    > $(FUSESOC_DIR)/log 2>&1 || { tail -n 30 $(FUSESOC_DIR)/log >&2; false; }

# $(call fusesoc_routes_as,TARGET,ROW): the target has that row's options, and the core's page gives them.
fusesoc_routes_as = tests/report/same-options.sh $(FUSESOC_DIR)/work/*/$1 $(ecp5.SMALL_ADDER) \
    '$(filter-out $(NEXTPNR_ECP5),$(call report_router,$2))' docs/core.md

# The marker keeps FuseSoC from finding its own copies of the core files.
$(BUILD)/FUSESOC_IGNORE:
	$(Q)mkdir -p $(@D) && touch $@

## fusesoc: lint, synthesise and route the core through FuseSoC, and run the example design
PACKAGES_fusesoc += python3-venv verilator iverilog yosys
PACKAGES_ci-extras += $(PACKAGES_fusesoc)
STANDALONE_GOALS += fusesoc
.PHONY: fusesoc
ci-extras: fusesoc
fusesoc: $(call venv,fusesoc) $(BUILD)/FUSESOC_IGNORE | $(ECP5_TOOLS)
	$(Q)mkdir -p $(FUSESOC_DIR)/bin
	$(Q)rm -f $(FUSESOC_DIR)/bin/nextpnr-ecp5
	$(Q)$(if $(ECP5_TOOLS),ln -s '$(abspath $(NEXTPNR_ECP5))' $(FUSESOC_DIR)/bin/nextpnr-ecp5)
	$(Q)$(call fusesoc_run,lint aesflow:ip:aes128)
	$(Q)$(call fusesoc_run,lint --flag ctr aesflow:ip:aes128)
	$(Q)$(call fusesoc_run,lint_slots aesflow:ip:aes128 --WIDTH 8 --KEY_BITS 256 --INVERSE 1)
	$(Q)grep -q 'top-module aesflow_block' $(FUSESOC_DIR)/work/*/lint_slots/*.vc
	$(Q)$(call fusesoc_run,lint_slots --flag ctr aesflow:ip:aes128 --WIDTH 32 --KEY_SLOTS 4)
	$(Q)grep -q 'top-module aesflow_ctr' $(FUSESOC_DIR)/work/*/lint_slots/*.vc
	$(Q)$(call fusesoc_run,lint_slots --flag gcm aesflow:ip:aes128 --WIDTH 8)
	$(Q)grep -q 'top-module aesflow_gcm' $(FUSESOC_DIR)/work/*/lint_slots/*.vc
	$(Q)$(call fusesoc_run,synth aesflow:ip:aes128 --WIDTH 8 --arch ice40)
	$(Q)grep -q SB_LUT4 $(FUSESOC_DIR)/log
	$(Q)$(call fusesoc_run,lint_hold aesflow:ip:aes128 --MAX_BYTES 100)
	$(Q)$(call fusesoc_run,synth_hold aesflow:ip:aes128 --WIDTH 8)
	$(Q)grep -q DP16KD $(FUSESOC_DIR)/log
	$(Q)$(call fusesoc_run,lint_bus aesflow:ip:aes128 --WIDTH 32 --WINDOW 0 --IV_DEPTH 16)
	$(Q)grep -q 'top-module aesflow_axil' $(FUSESOC_DIR)/work/*/lint_bus/*.vc
	$(Q)$(call fusesoc_run,synth_bus --flag wishbone aesflow:ip:aes128 --WIDTH 8 --MODE 0)
	$(Q)grep -q 'Top module:.*aesflow_wishbone' $(FUSESOC_DIR)/log
	$(Q)$(call fusesoc_run,route aesflow:ip:aes128 --WIDTH 8)
	$(Q)grep -q 'Max frequency for clock' $(FUSESOC_DIR)/work/*/route/next.log
	$(Q)$(call fusesoc_routes_as,route,ecp5-25f)
	$(Q)$(call fusesoc_run,route_slots --setup aesflow:ip:aes128 --INVERSE 1)
	$(Q)$(call fusesoc_routes_as,route_slots,ecp5-25f-inverse)
	$(Q)$(call fusesoc_run,route_slots --setup --flag gcm aesflow:ip:aes128 --WIDTH 8)
	$(Q)grep -q 'GCM 1' $(FUSESOC_DIR)/work/*/route_slots/*.tcl
	$(Q)$(call fusesoc_run,route_gcm --setup aesflow:ip:aes128)
	$(Q)$(call fusesoc_routes_as,route_gcm,ecp5-45f-gcm)
	$(Q)$(call fusesoc_run,lint aesflow:examples:self_test)
	$(Q)$(call fusesoc_run,sim aesflow:examples:self_test)
	$(Q)grep 'self-test passed' $(FUSESOC_DIR)/log
