# The tests of `make model`. The models of the other tests are made the same way, by mk/model.mk.

.PHONY: test-model test-model-arguments
test: test-model-arguments
ci-extras: test-model

test-model-arguments:
	$(Q)tests/model/arguments.sh

test-model: $(SIM_OBJ)
	$(Q)CC='$(CC)' CXX='$(CXX)' VERILATOR='$(VERILATOR)' tests/model/model.sh $(BUILD)/model-test $<

# Lint needs only the headers, of the models that model.sh makes.
$(eval $(call top_model,gcm,rtl/aesflow_gcm.v,))
$(eval $(call top_model,aesflow_wishbone_model,rtl/aesflow_wishbone.v,MODE=1 WIDTH=8))
$(eval $(call top_model,narrow,rtl/aesflow_hold.v,WIDTH=8))
model_test_names := gcm aesflow_wishbone_model narrow
model_test_users := examples/seal_frame.c tests/model/several.c
$(foreach file,$(model_test_users),\
    $(eval FLAGS_$(file) += $(foreach name,$(model_test_names),-I$(call described,$(name))))\
    $(eval NEEDS_$(file) += $(foreach name,$(model_test_names),$(call model_header,$(name)))))

lint: $(BUILD)/lint/model_top.ok
$(BUILD)/lint/model_top.ok: $(MODEL_TOP_WRAPPER) rtl/aesflow_hold.v $(call model_header,narrow) \
        $(call settings,verilator)
	$(call step,LINT)
	$(Q)$(VERILATOR) --lint-only -Wall $(bench_waivers) --top-module model_top -I$(call described,narrow) \
	    $(filter %.v,$^)
	$(Q)touch $@
