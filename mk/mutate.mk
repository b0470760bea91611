# Faults planted in rtl/ and fw/, against the tests and the proofs (docs/verification.md).
# Each mutant, inspection and proof of mk/mutants.mk has a folder in $(MUTATE_DIR), with
#   design.il, design.json  the design as Yosys reads it    plant.ys  the faults that it has
#   places                  where a fault can be planted    trial     how to try one
# A mutant also has mutant.v, with all its faults, and the test programs linked to that.
# Beside these folders are the `seed`, the `faults`, and what became of them in tested/ and results/.

MUTATE_DIR := $(BUILD)/mutate

include mk/mutants.mk

# $(call bench_setting,MUTANT,NAME)
bench_setting = $(bench.$(firstword $(subst _, ,$1)).$2)

# Each of these takes a mutant.
mutant_module = $(call bench_setting,$1,module)
mutant_wrapper = $(call bench_setting,$1,wrapper)
mutant_design = $(call bench_setting,$1,design)
mutant_programs = $(addprefix $(MUTATE_DIR)/$1/,$(or $($1.tests),$(call bench_setting,$1,tests)))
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
each_inspection = $(INSPECTIONS:%=$(MUTATE_DIR)/%/$1)
each_proof = $(MUTATE_PROOFS:%=$(MUTATE_DIR)/%/$1)
each_design = $(each_mutant) $(each_inspection) $(each_proof)

# Yosys follows a name into an instance only if it is declared, and only as it flattens.
links_probes := \\u_crossing.u_taken.in , \\u_crossing.u_written.in $()
$(MUTATE_DIR)/links_bench.v: tests/fw/link/links_bench.v
	$(call step,EDIT)
	$(Q)sed 's/^ *wire crossing_ready;/& (* hierconn *) wire [2:0] $(links_probes);/' $< > $@

$(call each_mutant,design.il) $(call each_inspection,design.il): $(MUTATE_DIR)/%/design.il: \
        $$(call mutant_design,$$*) mk/mutate.mk mk/mutants.mk mk/configurations.mk $(call settings,yosys)
	$(call step,READ)
	$(Q)$(YOSYS) -q \
	    -p 'read_verilog -defer $(filter-out $(call mutant_opaque,$*),$(filter %.v,$^))' \
	    $(foreach file,$(call mutant_opaque,$*),-p 'read_verilog -lib $(file)') \
	    -p 'hierarchy -top $(call mutant_module,$*) $(call yosys_params,$(call mutant_params,$*))' \
	    -p 'rename -top $(call mutant_module,$*); proc; opt_expr; opt_clean' \
	    -p 'write_rtlil $@; write_json $(@D)/design.json'

$(call each_proof,design.il): $(MUTATE_DIR)/%/design.il: $$(call formal_needs,$$*)
	$(call step,READ)
	$(Q)$(call formal_run,read,$(@D)/read)
	$(Q)cp $(@D)/read/src/design.json $(@D) && cp $(@D)/read/src/flat.il $@

$(call each_design,places): $(MUTATE_DIR)/%/places: $(MUTATE_DIR)/%/design.il tests/mutate/places.awk
	$(Q)LC_ALL=C awk -v modules='$(or $($*.modules),.*)' -f tests/mutate/places.awk $(@D)/design.json > $@

# It is removed when a run passes. Until then, a run that was stopped or has failed keeps its faults.
$(MUTATE_DIR)/seed: $(call settings,mutate)
	$(call step,DRAW)
	$(Q)echo $(or $(MUTATE_SEED),$$(shuf -i 1-999999 -n 1)) > $@
	@echo "The faults are drawn with MUTATE_SEED=$$(cat $@)"

$(MUTATE_DIR)/faults: tests/mutate/choose.awk $(call each_mutant,places) $(MUTATE_DIR)/seed
	$(call step,CHOOSE)
	$(Q)LC_ALL=C awk -v seed="$$(cat $(@D)/seed)" -f $(filter-out %/seed,$^) > $@

$(call each_design,plant.ys): %/plant.ys: tests/mutate/plant.awk $(MUTATE_DIR)/faults %/places
	$(Q)awk -f $^ > $@

# Planting adds a port, `fault`, and Yosys has resolved the parameters. So that the module fits its
# wrapper again, the port becomes a wire that fault_switch drives, and the parameters are declared.
module_ending = $(foreach setting,$(mutant_params),parameter $(setting);) \
    fault_switch u_switch (.fault(fault));
$(call each_mutant,mutant.v): $(MUTATE_DIR)/%/mutant.v: $(MUTATE_DIR)/%/plant.ys tests/mutate/fit.awk
	$(call step,PLANT)
	$(Q)$(YOSYS) -q -p 'read_rtlil $(@D)/design.il; script $<' \
	    $(if $(filter links,$*),-p flatten) \
	    -p 'memory_collect; opt_clean; delete -input $(call mutant_module,$*)/fault' \
	    -p 'write_verilog -noattr $@.raw'
	$(Q)awk -v top=$(call mutant_module,$*) -v ending='$(call module_ending,$*)' -f tests/mutate/fit.awk \
	    $@.raw $@.raw > $@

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

$(call each_mutant,healthy): $(MUTATE_DIR)/%/healthy: $$(call mutant_programs,$$*) tests/mutate/try.sh
	$(call step,TRY)
	$(Q)printf '%s\n' '$(call mutant_cases,$*)' $(call mutant_output_words,$*) $(call mutant_programs,$*) > $(@D)/trial
	$(Q)xargs -d '\n' tests/mutate/try.sh 0 0 < $(@D)/trial > $@
	$(Q)grep -q ^passed $@ || { echo "With no fault on, $* fails: $$(cat $@)" >&2; false; }

# The trial of an inspection or a proof is a script. Given a folder to work in and the commands that
# plant one fault, it ends with status 0 if all is well, and 3 if it finds the fault.
inspection_bench = $(or $($1.bench),$(TOP_TESTS)/top_bench.v)
inspection_given = $(or $($1.given),$(call config_params,$($1.config)) TOP=\"$(mutant_module)\")
inspection_trial = YOSYS='$(YOSYS)' \
    SCENES='$($*.scenes)' tests/mutate/inspect.sh "$$1" "$$2" $(@D)/design.il $(call mutant_module,$*) \
    $(PRINT_STATE) $(call inspection_bench,$*) $(call inspection_given,$*)
proof_trial = PLANT="$$2" $(call formal_run,mutant,"$$1")
trial = $(if $(filter $*,$(INSPECTIONS)),$(inspection_trial),$(proof_trial))

$(call each_inspection,trial): $(MUTATE_DIR)/%/trial: $$(call inspection_bench,$$*) $$(PRINT_STATE) \
    $$(TOP_TESTS)/erasing.sh tests/mutate/inspect.sh tests/mutate/fit.awk $(call settings,icarus)
$(call each_inspection,trial) $(call each_proof,trial): $(MUTATE_DIR)/%/trial: $(MUTATE_DIR)/%/design.il
	$(call step,TRY)
	$(Q)printf '%s\n' '$(subst ','\'',$(trial))' > $@
	$(Q)sh $@ $(@D)/healthy /dev/null || { echo "With no fault on, $* fails: see $(@D)/healthy" >&2; false; }

# Many shares keep every core busy, and a run that is stopped loses little.
MUTATE_SHARES := 64
share_numbers := $(shell seq 0 $$(($(MUTATE_SHARES) - 1)))
each_share = $(share_numbers:%=$(MUTATE_DIR)/$1/%)

$(call each_share,tested): $(MUTATE_DIR)/tested/%: $(call each_mutant,healthy) \
        tests/mutate/judge.sh tests/mutate/prove.sh tests/mutate/one-fault.sh
	$(call step,MUTATE)
	$(Q)YOSYS='$(YOSYS)' tests/mutate/judge.sh $(MUTATE_DIR) $* $(MUTATE_SHARES) > $@.part
	$(Q)mv $@.part $@

SURVIVORS := tests/mutate/survivors.txt
$(call each_share,results): $(MUTATE_DIR)/results/%: $(MUTATE_DIR)/tested/% $(SURVIVORS) \
        $(foreach file,trial plant.ys,$(call each_inspection,$(file)) $(call each_proof,$(file))) \
        tests/mutate/argue.awk tests/mutate/review.sh tests/mutate/one-fault.sh
	$(call step,REVIEW)
	$(Q)awk -f tests/mutate/argue.awk $(SURVIVORS) $< > $@.argued
	$(Q)tests/mutate/review.sh $(MUTATE_DIR) '$(INSPECTIONS)' '$(MUTATE_PROOFS)' < $@.argued > $@.part
	$(Q)mv $@.part $@

## mutate: plant faults all over rtl/ and fw/, and check that 99% are caught; MUTATE_SEED=N repeats a run
.PHONY: mutate
SLOW_CHECKS += mutate
PACKAGES_mutate += yosys iverilog libcmocka-dev $(FORMAL_PACKAGES)
# Like a board's top, fw/serial is only wiring, and the virtual board tests it.
mutated_sources := $(CORE_RTL) $(filter-out fw/serial/%,$(wildcard fw/*/*.v))
mutate: $(call each_share,results)
	$(Q)cut -d ' ' -f 1 $(call each_mutant,places) | sort -u > $(MUTATE_DIR)/places
	$(Q)sort -n $^ | awk -f tests/mutate/score.awk -v seed="$$(cat $(MUTATE_DIR)/seed)" \
	    -v sources='$(mutated_sources)' $(MUTATE_DIR)/places $(SURVIVORS) -
	$(Q)$(if $(MUTATE_SEED),,rm $(MUTATE_DIR)/seed)

lint: $(BUILD)/lint/fault_switch.ok
$(BUILD)/lint/fault_switch.ok: tests/mutate/fault_switch.v $(call settings,verilator)
	$(call step,LINT)
	$(Q)$(VERILATOR) --lint-only -Wall $<
	$(Q)touch $@
