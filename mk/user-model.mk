# `make model`. This file is also installed, as share/aesflow/model.mk, and then works alone, from any
# folder and under any prefix.

ifneq ($(origin model_tools),file)
model: export MODEL_MAKEFILE := $(MAKEFILE_LIST)
model_script = "$$(dirname -- "$${MODEL_MAKEFILE\# }")/sim/tops/make-model.sh" .
else
model_script = $(model_tools) sim/tops/make-model.sh $(BUILD)/model
endif

# The user's text travels in the environment, so no shell interprets it. Some systems have a NAME of
# their own there.
model: export MODEL_TOP = $(value TOP)
model: export MODEL_PARAMS = $(value PARAMS)
model: export MODEL_NAME = $(if $(filter command line,$(origin NAME)),$(value NAME))
unexport TOP PARAMS NAME

## model TOP=name: build a C model of any top; it also takes PARAMS="WIDTH=32 ..." and NAME=
PACKAGES_model += gcc g++ libc6-dev verilator
STANDALONE_GOALS += model
.PHONY: model
model:
	@$(model_script)
