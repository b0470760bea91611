# Verilog designs as C objects. sim/model.h is the C side, and says what the top's ports must be.
#
#   $(eval $(call verilated_model,NAME,TOP,SOURCES,VERILATOR_FLAGS,OPTIMISATION))
#
# makes $(BUILD)/models/NAME.o. Link it with $(MODEL_RUNTIME) and $(CXX_RUNTIME). OPTIMISATION is
# for the C++ compiler, and defaults to $(MODEL_QUICK). List $(SPEED_VLT) among the sources of a
# design that holds the core.

MODEL_RUNTIME := $(BUILD)/models/verilated.o $(call objs,sim/model.c)
CXX_RUNTIME := -l:libstdc++.a -static-libgcc -lm -pthread

# All that depends on Verilator's internals is in this folder.
VERILATOR_PATCHES := sim/verilator/patches.sh
SPEED_VLT := sim/verilator/speed.vlt
model_plumbing := sim/model.h $(VERILATOR_PATCHES) \
    $(addprefix sim/verilator/,compile.sh entry_points.c prototypes.sed)

OBJCOPY ?= objcopy
model_tools = CC='$(CC)' CXX='$(CXX)' LD='$(LD)' AR='$(AR)' OBJCOPY='$(OBJCOPY)' VERILATOR='$(VERILATOR)'
MODEL_COMPILE = $(model_tools) sim/verilator/compile.sh

# -Og compiles nearly as quickly as -O0, and inlines Verilator's accessors.
MODEL_QUICK := -Og
# Verilator marks the functions of a cycle with VL_INLINE_OPT. As one function they are 5% quicker.
MODEL_FAST := -O3 -DVL_INLINE_OPT=__attribute__((always_inline))inline

$(BUILD)/models/verilated.o: $(VERILATOR_PATCHES) sim/verilator/compile.sh $(call settings,verilator)
	$(call step,CXX)
	$(Q)$(MODEL_COMPILE) runtime $@

define verilated_model
$(BUILD)/models/$1.o: $3 $(model_plumbing) $(call settings,verilator)
	$$(call step,VERILATE)
	$$(Q)$$(MODEL_COMPILE) design $$@ $2 '$(or $5,$$(MODEL_QUICK))' $4 $3
endef

# A top behind the calls of sim/tops/aesflow_model.h, as `make model` gives it to a user. These share
# one runtime, and make builds them side by side.
#
#   $(eval $(call top_model,NAME,FILE OF THE TOP,PARAMETER=VALUE...,OTHER SOURCES,VERILATOR_FLAGS,OPTIMISATION))
#
# defines aesflow_model_of_NAME in $(call top_models,NAME). Link it with $(TOP_MODEL_RUNTIME) and
# $(CXX_RUNTIME). Its header is $(call model_header,NAME).
TOP_MODEL_RUNTIME := $(MODEL_RUNTIME) $(call objs,sim/tops/ports.c sim/trace.c)
MODEL_TOP_WRAPPER := sim/tops/model_top.v
described = $(BUILD)/models/described/$1
model_header = $(described)/$1.h
model_calls = $(1:%=$(BUILD)/models/described/%/calls.o)
top_models = $(1:%=$(BUILD)/models/%.o) $(model_calls)

define top_model
$(model_header): $2 $(addprefix sim/tops/,describe.awk aesflow_model.h) $(wildcard sim/tops/*.in) \
        $(lastword $(MAKEFILE_LIST)) mk/configurations.mk
	$$(Q)mkdir -p $$(@D) && MODEL_NAME=$1 MODEL_PARAMS='$3' MODEL_VERILATED=$1 MODEL_FOLDER=$$(@D) \
	    MODEL_SOURCES=sim/tops awk -f sim/tops/describe.awk $$<
$(BUILD)/models/$1.o: $(model_header)
$(call verilated_model,$1,model_top,$(SPEED_VLT) $4 $(filter-out $4,$2) $(MODEL_TOP_WRAPPER),-I$(described) $5,$6)
endef

$(call model_calls,%): $$(call model_header,$$*) sim/tops/ports.h sim/trace.h sim/model.h $(call settings,verilator)
	$(Q)$(CC) -std=c11 -Isim -fPIC $(WARNINGS) -c -o $@ $(@:.o=.c)

# The same for a configuration, named top_CONFIG.
config_top_model = $(call top_model,top_$1,rtl/$(config_top).v,$(config_params),$(CORE_RTL))

# What a test of such a model needs: tests/rtl/pins.h, and a power-up with random registers.
PINS_SRCS := tests/rtl/common.c tests/rtl/pins.c
PINS_LINK := $(BUILD)/models/power_up.o $(TOP_MODEL_RUNTIME)

# aes128_stream behind the calls of sim/core.c, or aesflow_block as the sim device has it.
# Each is named core_CONFIG. Only the library's widest are worth the compiler's time.
config_models = $(1:%=$(BUILD)/models/core_%.o)
fast_configs := $(call configs_with,library WIDTH=128)

define config_model
$(call verilated_model,core_$1,$(basename $(notdir $(config_wrapper))),\
    $(SPEED_VLT) $(config_wrapper) $(CORE_RTL),\
    $(call verilator_params,$(config_params)),$(if $(filter $(fast_configs),$1),$(MODEL_FAST)))
$(config_models): mk/configurations.mk
endef
$(foreach name,$(call configs_with,aes128_stream) $(call configs_with,aesflow_block library),\
    $(eval $(call config_model,$(name))))
