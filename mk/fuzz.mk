# libFuzzer, with ASan and UBSan, on each parser. tests/fuzz/NAME.c is a target, and NAME.dict
# beside it its dictionary. Its corpus grows in $(BUILD)/fuzz/NAME.corpus, and a finding is left
# beside that. Optional:
#   fuzz_NAME_SRCS   more C sources   fuzz_NAME_LIBS   more -l flags   fuzz_NAME_ARGS   its options

FUZZ_CC ?= clang
FUZZ_SECONDS ?= 600
FUZZ_SMOKE_SECONDS := 3
FUZZERS := $(basename $(notdir $(wildcard tests/fuzz/*.c)))
FUZZ_LIB_A := $(BUILD)/fuzz/libaesflow.a
fuzz_objs = $(patsubst %.c,$(BUILD)/fuzz/obj/%.o,$1)

file_fuzzer_srcs := tests/fuzz/files/reading.c \
    $(patsubst %,tests/support/%.c,fake_device oracle oracle_files)
fuzz_rfc8188_SRCS := $(file_fuzzer_srcs)
fuzz_rfc8188_LIBS := -lcmocka
fuzz_rfc8188_ARGS := -max_len=1024 -len_control=0
fuzz_cobblestone_SRCS := $(file_fuzzer_srcs)
fuzz_cobblestone_LIBS := -lcmocka
fuzz_cobblestone_ARGS := -max_len=96 -len_control=0
fuzz_device_name_ARGS := -max_len=256

PACKAGES_fuzz += clang libclang-rt-dev libcmocka-dev
PACKAGES_ci-extras += $(PACKAGES_fuzz)
$(foreach name,$(FUZZERS),$(eval PACKAGES_fuzz-$(name) = $$(PACKAGES_fuzz)))

$(BUILD)/fuzz/obj/%.o: %.c $$(call c_needs,$$*.c) $(call settings,fuzz)
	$(call step,CC)
	$(Q)$(FUZZ_CC) $(call c_flags,$<) $(SANITIZE) -fsanitize=fuzzer-no-link -MMD -MP -c -o $@ $<

$(FUZZ_LIB_A): $$(call fuzz_objs,$$(LIB_SRCS)) $$(LIB_OBJS)
	$(call step,AR)
	$(Q)rm -f $@ && $(AR) rcs $@ $^

$(FUZZERS:%=$(BUILD)/fuzz/%): $(BUILD)/fuzz/%: \
        $$(call fuzz_objs,tests/fuzz/$$*.c $$(fuzz_$$*_SRCS)) $(FUZZ_LIB_A)
	$(call step,LINK)
	$(Q)$(FUZZ_CC) $(SANITIZE) -fsanitize=fuzzer -o $@ $^ $(fuzz_$*_LIBS) $(LIB_LINK)

# $(call run_fuzzer,SECONDS) shows the last line of a clean run, and the end of any other.
run_fuzzer = mkdir -p $<.corpus && \
    if $< -max_total_time=$1 -timeout=20 -artifact_prefix=$<- $(fuzz_$*_ARGS) \
        $(addprefix -dict=,$(wildcard tests/fuzz/$*.dict)) $<.corpus >$<.log 2>&1; \
    then echo "$*: no finding. $$(tail -n 1 $<.log)"; else tail -n 60 $<.log >&2; exit 1; fi

.PHONY: fuzz $(FUZZERS:%=fuzz-%) $(FUZZERS:%=smoke-fuzz-%)

## fuzz: fuzz each parser for FUZZ_SECONDS (600); fuzz-NAME runs one
fuzz: $(FUZZERS:%=fuzz-%)
$(FUZZERS:%=fuzz-%): fuzz-%: $(BUILD)/fuzz/%
	$(Q)$(call run_fuzzer,$(FUZZ_SECONDS))

ci-extras: $(FUZZERS:%=smoke-fuzz-%)
$(FUZZERS:%=smoke-fuzz-%): smoke-fuzz-%: $(BUILD)/fuzz/%
	$(Q)$(call run_fuzzer,$(FUZZ_SMOKE_SECONDS))

-include $(shell find $(BUILD)/fuzz/obj -name '*.d' 2>/dev/null)
