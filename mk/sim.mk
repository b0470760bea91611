# The C models of the core: sim/aesflow_sim.h, and the sim device's sim/cipher.h.

sim_objs := $(call objs,sim/open.c sim/core.c sim/trace.c)
sim_models := $(call config_models,$(call configs_with,library))

# Objects for link-time optimisation hold no symbols for objcopy to hide. And with one section of
# code in each file, a linker that keeps aesflow_sim_open keeps the other public functions too.
$(sim_objs) $(call objs,sim/model.c): override CFLAGS += -fno-lto -fno-function-sections

# One object that any C compiler can link, in which only the functions of aesflow_sim.h and cipher.h
# stay global.
$(SIM_OBJ): $(sim_objs) $(sim_models) $(MODEL_RUNTIME)
	$(call step,LINK)
	$(Q)$(VERILATOR_PATCHES) speed $(BUILD)/models/core_sim_128
	$(Q)$(MODEL_COMPILE) seal $@ aesflow_sim_open 'aesflow_sim_* af_sim_*' $^

LIB_OBJS += $(SIM_OBJ)
LIB_LIBS += -lm
PUBLIC_HEADERS += sim/aesflow_sim.h
