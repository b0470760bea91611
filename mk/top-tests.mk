# The tests of the tops that have key slots. The uses in mk/configurations.mk choose their rows.

TOP_TESTS := tests/rtl/tops
TOP_DIR := $(BUILD)/tops

# $(call top_configs,USE)
top_configs = $(call configs_of,$(SLOT_TOPS),$1)
quick_tops := $(call top_configs,test)
slow_tops := $(call top_configs,cycles) $(call top_configs,matrix)
netlist_tops := $(call top_configs,gates)

# Takes a configuration.
top_params = $(config_params) TOP=\"$(config_top)\"

# The C tests take their rows from a header: for each list, a macro that applies its argument to
#     (block_8, aesflow_block, .width = 8, ..., .monte_carlo = 1)
top_rows_header := $(BUILD)/generated/top_rows.h
top_settings = $(config_params) $(if $(call config_value,$1,USER_WIDTH),,USER_WIDTH=1) \
    $(addsuffix =1,$(filter matrix monte_carlo,$(config_row)))
top_fields = $(foreach setting,$(top_settings),$(comma) .$(subst =, = ,$(setting)))
top_rows = $(foreach name,$1,row($(name), $(call config_top,$(name))$(call top_fields,$(name))))
$(top_rows_header): mk/configurations.mk
	$(call step,TABLE)
	$(Q)printf '#define %s_rows(row) %s\n' \
	    $(foreach list,quick slow netlist,$(list) '$(call top_rows,$($(list)_tops))') | tr A-Z a-z > $@
FLAGS_$(TOP_TESTS)/ += -I$(dir $(top_rows_header))
NEEDS_$(TOP_TESTS)/ += $(top_rows_header)

$(foreach name,$(quick_tops) $(slow_tops),$(eval $(call config_top_model,$(name))))

top_sources := $(PINS_SRCS) $(filter-out $(TOP_TESTS)/test_%,$(wildcard $(TOP_TESTS)/*.c))

TESTS += $(TOP_TESTS)/test_tops.c
test_tops_ALONE := 1
test_tops_SRCS := $(top_sources)
test_tops_LINK := $(call top_models,$(quick_tops:%=top_%)) $(PINS_LINK)

SLOW_TESTS += $(TOP_TESTS)/test_top_matrix.c
test_top_matrix_ALONE := 1
test_top_matrix_SRCS := $(top_sources)
test_top_matrix_LINK := $(call top_models,$(slow_tops:%=top_%)) $(PINS_LINK)

# mk/gates.mk makes its models.
SLOW_TESTS += $(TOP_TESTS)/test_netlists.c
test_netlists_ALONE := 1
test_netlists_SRCS := $(top_sources)
test_netlists_LINK := $(call top_models,$(netlist_tops:%=netlist_%)) $(PINS_LINK)

.PHONY: test-tops-x test-erasing
test: test-tops-x
ci-extras: test-erasing
test-core-all: test-top_matrix

# Icarus. The stem is a configuration.
$(TOP_DIR)/%.vvp: $(TOP_TESTS)/top_bench.v $(CORE_RTL) mk/configurations.mk $(call settings,icarus)
	$(call step,IVERILOG)
	$(Q)iverilog -g2005 -o $@ -s top_bench $(addprefix -Ptop_bench.,$(call top_params,$*)) $(filter %.v,$^)
.PRECIOUS: $(TOP_DIR)/%.vvp

test-tops-x: $(patsubst %,$(TOP_DIR)/%.started,$(call top_configs,x))
$(TOP_DIR)/%.started: $(TOP_DIR)/%.vvp $$(PRINT_STATE)
	$(call step,SIMULATE)
	$(Q)for scene in rst wipe key; do \
	    vvp -n -m $(PRINT_STATE) $< +scene=$$scene > $@; \
	    grep -q '^PASS' $@ || { cat $@ >&2; exit 1; }; done

erasing = $(TOP_TESTS)/erasing.sh $(PRINT_STATE)
test-erasing: $(patsubst %,$(TOP_DIR)/%.erased,$(call top_configs,erase))
# One slot makes the shortest wipe, and leaves it the least time to spare.
test-core-all: $(patsubst %,$(TOP_DIR)/%.erased,$(call top_configs,matrix KEY_SLOTS=1))
# With sixteen, each has hash keys of its own to erase.
test-core-all: $(TOP_DIR)/galois_32.erased
$(TOP_DIR)/%.erased: $(TOP_DIR)/%.vvp $$(PRINT_STATE) $(TOP_TESTS)/erasing.sh
	$(Q)for scene in fill stall clear; do $(erasing) $< $$scene || exit; done
	$(Q)touch $@

# With nothing erased, the same comparison must find secrets in the queue and in the round keys.
test-erasing: $(TOP_DIR)/counter_32.vvp $$(PRINT_STATE)
	$(Q)$(erasing) $< fill 'u_queue.*words' 'u_key\.'
	$(Q)$(erasing) $< clear 'u_key\.'
