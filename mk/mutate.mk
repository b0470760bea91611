# Faults planted in rtl/ and fw/, against the tests (docs/verification.md). For each mutant,
# $(MUTATE_DIR)/MUTANT/ gets in turn:
#   design.il   the design as Yosys reads it      test_NAME  a test program, linked to the mutant
#   faults      the faults that were chosen       results    what became of each fault
#   mutant.v    the design with all of them

MUTATE_DIR := $(BUILD)/mutate
# The default seed of the tests, after FIPS 197.
MUTATE_SEED := 197

include mk/mutants.mk

# $(call bench_setting,MUTANT,NAME)
bench_setting = $(bench.$(firstword $(subst _, ,$1)).$2)

# Each of these takes a mutant.
mutant_module = $(call bench_setting,$1,module)
mutant_wrapper = $(call bench_setting,$1,wrapper)
mutant_design = $(call bench_setting,$1,design)
mutant_programs = $(addprefix $(MUTATE_DIR)/$1/,$(call bench_setting,$1,tests))
mutant_opaque = $($1.opaque:%=rtl/%.v)
mutant_cases = $(or $($1.cases),$($1.config)/*)
mutant_params = $(wrapper_params) $($1.params)
# Empty unless it stands in for a top_model, whose description then also fits the mutant.
mutant_stands_for = $(if $(filter $(MODEL_TOP_WRAPPER),$(mutant_wrapper)),$(or $($1.model),top_$($1.config)))
mutant_described = $(call described,$(mutant_stands_for))
mutant_output_words = $(or $(call bench_setting,$1,output_words),\
    $$(sed -n 's/^.define MODEL_OUT_WORDS //p' $(mutant_described)/connections.vh))
# The engine has no KEY_AGILE.
wrapper_params = $(filter-out $(if $(filter engine_%,$1),KEY_AGILE=0),\
    $(if $($1.config),$(call config_params,$($1.config))))

each_mutant = $(MUTANTS:%=$(MUTATE_DIR)/%/$1)

# Yosys follows a name into an instance only if it is declared, and only as it flattens.
links_probes := \\u_crossing.u_taken.in , \\u_crossing.u_written.in $()
$(MUTATE_DIR)/links_bench.v: tests/fw/link/links_bench.v
	$(call step,EDIT)
	$(Q)sed 's/^ *wire crossing_ready;/& (* hierconn *) wire [2:0] $(links_probes);/' $< > $@

$(call each_mutant,design.il): $(MUTATE_DIR)/%/design.il: $$(call mutant_design,$$*) \
        mk/mutate.mk mk/mutants.mk mk/configurations.mk $(call settings,yosys)
	$(call step,READ)
	$(Q)$(YOSYS) -q \
	    -p 'read_verilog -defer $(filter-out $(call mutant_opaque,$*),$(filter %.v,$^))' \
	    $(foreach file,$(call mutant_opaque,$*),-p 'read_verilog -lib $(file)') \
	    -p 'hierarchy -top $(call mutant_module,$*) $(call yosys_params,$(call mutant_params,$*))' \
	    -p 'rename -top $(call mutant_module,$*); proc; opt_expr; opt_clean' \
	    -p 'write_rtlil $@; write_json $(@D)/design.json'

$(call each_mutant,faults): $(MUTATE_DIR)/%/faults: $(MUTATE_DIR)/%/design.il tests/mutate/choose.awk \
        $(call settings,mutate)
	$(call step,CHOOSE)
	$(Q)LC_ALL=C awk -f tests/mutate/choose.awk -v salt='$(MUTATE_SEED) $*' -v script=$@.ys \
	    -v modules='$($*.modules)' -v percent=$($*.percent) -v skip='$($*.skip)' \
	    $(@D)/design.json > $@

# Planting adds a port, `fault`, and Yosys has resolved the parameters. So that the module fits its
# wrapper again, the port becomes a wire that fault_switch drives, and the parameters are declared.
module_ending = $(foreach setting,$(mutant_params),parameter $(setting);) \
    fault_switch u_switch (.fault(fault));
$(call each_mutant,mutant.v): $(MUTATE_DIR)/%/mutant.v: $(MUTATE_DIR)/%/faults
	$(call step,PLANT)
	$(Q)$(YOSYS) -q -p 'read_rtlil $(@D)/design.il; script $<.ys' \
	    $(if $(filter links,$*),-p flatten) \
	    -p 'memory_collect; opt_clean; delete -input $(call mutant_module,$*)/fault' \
	    -p 'write_verilog -noattr $@.raw'
	$(Q)sed '/^module $(call mutant_module,$*)(/,/^endmodule/s/^endmodule/$(call module_ending,$*) &/' \
	    $@.raw > $@

mutant_top = $(basename $(notdir $(or $(mutant_wrapper),$(mutant_module))))
mutant_sources = $(SPEED_VLT) $(mutant_wrapper) $(MUTATE_DIR)/$1/mutant.v tests/mutate/fault_switch.v
mutant_flags = -DMUTANT $($1.flags) -y rtl -Wno-UNOPTFLAT -Wno-MULTIDRIVEN -Wno-INITIALDLY \
    $(if $(mutant_stands_for),-I$(mutant_described),$(call verilator_params,$(wrapper_params)))
mutant_model = $(call verilated_model,mutant_$1,$(mutant_top),$(mutant_sources),$(mutant_flags))
$(foreach mutant,$(MUTANTS),$(eval $(call mutant_model,$(mutant))))
$(MUTANTS:%=$(BUILD)/models/mutant_%.o): $(BUILD)/models/mutant_%.o: \
    $$(foreach model,$$(call mutant_stands_for,$$*),$$(call model_header,$$(model)))

# A program has the test's own objects, without sanitizers. The linker gives it runner.c's `watched`,
# which runs the mutant, for each model of the design. Each of these takes the name of a test.
unmutated := $(PINS_LINK) $(call model_calls,%)
kept_objects = $(call objs,$(filter %/$1.c,$(TESTS) $(SLOW_TESTS)) $($1_SRCS)) $(filter $(unmutated),$($1_LINK))
replaced_models = $(basename $(notdir $(filter-out $(unmutated),$($1_LINK))))

# The stem is MUTANT/test_NAME.
$(foreach mutant,$(MUTANTS),$(call mutant_programs,$(mutant))): $(MUTATE_DIR)/%: \
        $$(call kept_objects,$$(*F)) $(BUILD)/models/mutant_$$(*D).o \
        $(call objs,tests/mutate/runner.c) $(MUTATE_DIR)/libsupport.a
	$(call step,LINK)
	$(Q)$(LINK) -o $@ $^ -Wl,--wrap=_cmocka_run_group_tests,--defsym=mutant=mutant_$(*D) \
	    $(patsubst %,-Xlinker --defsym=%=watched,$(call replaced_models,$(*F))) \
	    -lcmocka -lcrypto $($(*F)_LIBS) $(CXX_RUNTIME) $(LDLIBS)

$(MUTATE_DIR)/libsupport.a: $$(call objs,$$(TEST_SUPPORT_SRCS))
	$(call step,AR)
	$(Q)rm -f $@ && $(AR) rcs $@ $^

$(call each_mutant,results): $(MUTATE_DIR)/%/results: $(MUTATE_DIR)/%/faults \
        $$(call mutant_programs,$$*) $(wildcard tests/mutate/*.sh)
	$(call step,MUTATE)
	$(Q)YOSYS='$(YOSYS)' tests/mutate/run.sh $* $< '$(call mutant_cases,$*)' \
	    $(call mutant_output_words,$*) $(call mutant_programs,$*) > $@

## mutate: plant faults in rtl/ and fw/, and check that the tests catch them
.PHONY: mutate
SLOW_CHECKS += mutate
PACKAGES_mutate += yosys libcmocka-dev
# Like a board's top, fw/serial is only wiring, and the virtual board tests it.
mutated_sources := $(CORE_RTL) $(filter-out fw/serial/%,$(wildcard fw/*/*.v))
mutate: tests/mutate/survivors.txt $(call each_mutant,results)
	$(Q)awk -f tests/mutate/score.awk -v modules='$(basename $(notdir $(mutated_sources)))' $^

lint: $(BUILD)/lint/fault_switch.ok
$(BUILD)/lint/fault_switch.ok: tests/mutate/fault_switch.v $(call settings,verilator)
	$(call step,LINT)
	$(Q)$(VERILATOR) --lint-only -Wall $<
	$(Q)touch $@
