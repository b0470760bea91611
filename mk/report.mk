# `make report`: the core alone, synthesised, placed and routed. docs/performance.md has the method.

REPORT := $(BUILD)/report
REPORT_ROWS := ecp5-25f ecp5-25f-256 ecp5-25f-inverse ecp5-25f-slots ecp5-25f-agile \
    ecp5-25f-packets ecp5-25f-32 ecp5-25f-8 ecp5-25f-speed6 hx8k up5k \
    ecp5-45f-gcm ecp5-45f-gcm256 ecp5-25f-gcm32 ecp5-12f-gcm8 hx8k-gcm8
# Made only when ONLY names them, and at one seed.
REPORT_ON_REQUEST := ecp5-25f-block ecp5-25f-ctr ecp5-85f-x4 ecp5-85f-full

# With --tmg-ripup the router reworks the paths that miss --freq: some 7% more, for more time.
# $(call ecp5_route,SIZE,SPEED,MHZ)
ecp5_route = $(NEXTPNR_ECP5) --$1 --package CABGA381 --speed $2 --placer static --freq $3
ecp5_fast = $(call ecp5_route,25k,8,360) --tmg-ripup
hx8k_route = $(NEXTPNR_ICE40) --hx8k --package ct256 --freq $1 --placer-heap-timingweight 25
up5k_route = $(NEXTPNR_ICE40) --up5k --package sg48 --freq 100

# family, configuration (mk/configurations.mk), cores, the router's command
ecp5-25f.REPORT         = ecp5  128_logic     1 $(ecp5_fast)
ecp5-25f-block.REPORT   = ecp5  block_128     1 $(ecp5_fast)
ecp5-25f-256.REPORT     = ecp5  block_256     1 $(ecp5_fast)
ecp5-25f-inverse.REPORT = ecp5  block_inverse 1 $(ecp5_fast)
ecp5-25f-slots.REPORT   = ecp5  block_slots   1 $(ecp5_fast)
ecp5-25f-packets.REPORT = ecp5  packets_128   1 $(ecp5_fast)
ecp5-25f-ctr.REPORT     = ecp5  ctr_logic     1 $(ecp5_fast)
ecp5-25f-agile.REPORT   = ecp5  agile_logic   1 $(call ecp5_route,25k,8,320) --tmg-ripup
ecp5-25f-32.REPORT      = ecp5  block_32      1 $(call ecp5_route,25k,8,350)
ecp5-25f-8.REPORT       = ecp5  block_8       1 $(call ecp5_route,25k,8,350)
ecp5-25f-speed6.REPORT  = ecp5  block_128     1 $(call ecp5_route,25k,6,260) --tmg-ripup
ecp5-85f-x4.REPORT      = ecp5  128_logic     4 $(call ecp5_route,85k,8,320) --tmg-ripup
ecp5-85f-full.REPORT    = ecp5  128_logic     5 $(call ecp5_route,85k,8,320) --tmg-ripup
ecp5-45f-gcm.REPORT     = ecp5  gcm_128       1 $(call ecp5_route,45k,8,320) --tmg-ripup
ecp5-45f-gcm256.REPORT  = ecp5  gcm_256       1 $(call ecp5_route,45k,8,275) --tmg-ripup
ecp5-25f-gcm32.REPORT   = ecp5  gcm_32        1 $(call ecp5_route,25k,8,170)
ecp5-12f-gcm8.REPORT    = ecp5  gcm_8         1 $(call ecp5_route,12k,6,135)
hx8k-gcm8.REPORT        = ice40 gcm_ice40     1 $(call hx8k_route,135)
hx8k.REPORT             = ice40 32_logic      1 $(call hx8k_route,230)
up5k.REPORT             = ice40 8_logic       1 $(up5k_route)

# Limits that nextpnr does not check, in MHz: the clock network's, and that with block RAM too. No row
# prints more. Each is named for a word of the router's command.
report_limits.8 := 370 271
report_limits.6 := 257 211
report_limits.--hx8k := 275 275
report_limits.--up5k := 185 150
report_limits = $(strip $(foreach word,$(report_router),$(report_limits.$(word))))

report_family = $(word 1,$($1.REPORT))
report_config = $(word 2,$($1.REPORT))
report_cores = $(word 3,$($1.REPORT))
report_router = $(wordlist 4,$(words $($1.REPORT)),$($1.REPORT))
report_top = $(call config_top,$(report_config))
report_width = $(or $(call config_value,$(report_config),WIDTH),128)
# The harness has only logic S-boxes, so Yosys refuses any other TABLE_ROUNDS.
report_params = $(filter-out TABLE_ROUNDS=0,$(call config_params,$(report_config))) \
    CTR=$(if $(filter %_ctr %_gcm,$(report_top)),1,0) GCM=$(if $(filter %_gcm,$(report_top)),1,0) \
    FRAMED=$(if $(filter aesflow_%,$(report_top)),1,0)
report_seeds = $(if $(filter $1,$(REPORT_ON_REQUEST)),1,1 2 3)
report_logs = $(patsubst %,$(REPORT)/$1/seed-%.log,$(report_seeds))
REPORT_CORE := $(CORE_RTL) tests/report/report_core.v

ecp5.REPORT_SYNTH := synth_ecp5 -nowidelut -top report_harness
ice40.REPORT_SYNTH := synth_ice40 -top report_harness
hx8k-gcm8.REGISTERS := $(hx8k.REGISTERS)
report_script = -p '$(call tuned_synth,$($1.REPORT_SYNTH),$1,$2)'

# Yosys reads only the modules that a row has. It numbers its cells as it reads, and placement follows
# those numbers, so any other file would act like a new seed.
$(REPORT)/%/netlist.json $(REPORT)/%/cells.txt: $(REPORT_CORE) tests/report/report_harness.v \
        mk/report.mk mk/fpga.mk mk/configurations.mk $(call settings,yosys)
	$(call step,SYNTH)
	$(Q)$(YOSYS) -q -l $(@D)/synth.log -p 'read_verilog -defer $(filter tests/%.v,$^)' \
	    -p 'chparam $(foreach p,$(call report_params,$*) CORES=$(call report_cores,$*),-set $(subst =, ,$p)) report_harness' \
	    -p 'hierarchy -libdir rtl -top report_harness' \
	    $(call report_script,$(call report_family,$*),$*) -p 'delete t:?scopeinfo; write_json $(@D)/netlist.json' \
	    -p 'setattr -mod -unset keep_hierarchy; flatten; tee -q -o $(@D)/cells.txt stat report_harness'

$(REPORT)/%/latency.txt: $(REPORT_CORE) tests/report/report_latency.v mk/report.mk mk/configurations.mk \
        $(call settings,icarus)
	$(call step,SIMULATE)
	$(Q)iverilog -g2005 -s report_latency $(addprefix -Preport_latency.,$(call report_params,$*)) -o $@.vvp $(filter %.v,$^)
	$(Q)vvp -n $@.vvp > $@

define report_rules
$(REPORT)/$1/seed-%.log: $(REPORT)/$1/netlist.json $(call settings,$(report_family)) \
        | $(if $(filter ecp5,$(report_family)),$(ECP5_TOOLS))
	$$(call step,ROUTE)
	$$(Q)$$(call report_router,$1) --json $$< --seed $$* --timing-allow-fail --quiet --log $$@.part 2> $$@.err \
	    || { cat $$@.err >&2; exit 1; }
	$$(Q)mv $$@.part $$@
$(REPORT)/$1/row.tsv: $(report_logs) $(addprefix $(REPORT)/$1/,netlist.json cells.txt latency.txt) \
        tests/report/row.sh tests/report/cells.sh
	$$(Q)tests/report/row.sh $1 $(report_width) $(report_cores) $(report_limits) $$(@D) \
	    $(report_logs) > $$@
endef
$(foreach row,$(REPORT_ROWS) $(REPORT_ON_REQUEST),$(eval $(call report_rules,$(row))))

asked_rows := $(REPORT_ROWS)
ifneq ($(and $(filter report check-figures-report,$(MAKECMDGOALS)),$(value ONLY)),)
asked_rows := $(filter $(REPORT_ROWS) $(REPORT_ON_REQUEST),$(value ONLY))
ifneq ($(words $(asked_rows)),$(words $(value ONLY)))
$(error Set ONLY to one of: $(REPORT_ROWS) $(REPORT_ON_REQUEST))
endif
endif

.PHONY: report check-size
## report: route the core, and write build/report.tsv and report.svg; ONLY=name makes one row
report: $(asked_rows:%=$(REPORT)/%/row.tsv)
	$(Q){ printf 'name\twidth\tluts\tffs\trams\tmhz\tlatency\tgbps\n' && cat $^; } > $(BUILD)/report.tsv
	$(Q)LC_ALL=C awk -f tests/report/plot.awk $(BUILD)/report.tsv > $(BUILD)/report.svg
	@awk '{ printf "%-17s %5s %6s %6s %4s %6s %7s %7s\n", $$1, $$2, $$3, $$4, $$5, $$6, $$7, $$8 }' \
	    $(BUILD)/report.tsv

## check-size: fail if the synthesised core is over 5% larger than documented
check-size: $(REPORT)/ecp5-25f/cells.txt
	$(Q)tests/report/check-size.sh $< docs/performance.md

.PHONY: test-report-limits
test-report-limits:
	$(Q)$(foreach row,$(REPORT_ROWS) $(REPORT_ON_REQUEST),\
	    tests/report/limits.sh $(row) $(call report_limits,$(row)) &&) :

test: test-report-limits
ci-extras: check-size
SLOW_CHECKS += report

$(BUILD)/lint/report-%.top: $(REPORT_CORE) tests/report/report_harness.v tests/report/report_latency.v \
        $(call settings,verilator)
	$(call step,LINT)
	$(Q)$(VERILATOR) --lint-only -Wall $(bench_waivers) --timing --default-language 1364-2005 \
	    --top-module report_$* -GWIDTH=8 $(inputs)
	$(Q)touch $@
lint: $(BUILD)/lint/report-harness.top $(BUILD)/lint/report-latency.top

asked_families := $(sort $(foreach row,$(asked_rows),$(call report_family,$(row))))
PACKAGES_report = yosys iverilog $(if $(filter ice40,$(asked_families)),nextpnr-ice40) \
    $(if $(and $(filter ecp5,$(asked_families)),$(ECP5_TOOLS)),python3-venv)
PACKAGES_check-size += yosys
PACKAGES_ci-extras += yosys
PACKAGES_check-all += $(PACKAGES_report)
STANDALONE_GOALS += report check-size
