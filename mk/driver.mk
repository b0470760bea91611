# libaesflow's modes, device layer and sim device, and their tests.

LIB_SRCS += $(sort $(wildcard $(patsubst %,driver/%/*.c,base device backends/sim modes formats)))
LIB_LIBS += $(call pkg_libs,libcrypto)
PUBLIC_HEADERS += driver/aesflow.h
$(foreach d,base modes formats,$(eval FLAGS_driver/$d/ += $(call pkg_cflags,libcrypto)))

# The library has fork handlers, and knows whether the process has started OpenCL. So dlclose()
# must leave it loaded, as it leaves libcrypto.
$(LIB_SO): private LIB_LIBS += -Wl,-z,nodelete

TEST_SUPPORT_SRCS += $(sort $(wildcard tests/support/*.c))
FLAGS_tests/support/ += $(call pkg_cflags,libcrypto)

driver_tests := library threads keys device modes block_modes batches cancel
driver_tests += files rfc8188 cobblestone series advice nist_cbc nist_gcm
TESTS += $(driver_tests:%=tests/driver/test_%.c)

.PHONY: test-nist_cbc-all
SLOW_CHECKS += test-nist_cbc-all
test-nist_cbc-all: $(BUILD)/tests/test_nist_cbc
	$(Q)$< --monte-carlo

# These are built without sanitizers, and each says why.
plain_driver_tests := large fork wiping
plain_support_srcs := $(patsubst %,tests/support/%.c,child fake_device hex messages oracle \
    oracle_files rng)
$(plain_driver_tests:%=$(BUILD)/tests/test_%): $(BUILD)/tests/%: $$(call objs,tests/driver/$$*.c \
        $$(plain_support_srcs)) $(LIB_A)
	$(call step,LINK)
	$(Q)$(LINK) -o $@ $^ -lcmocka $(LIB_LINK)

$(BUILD)/tests/padding_branches: $(call objs,tests/driver/padding_branches.c driver/modes/padding.c)
	$(call step,LINK)
	$(Q)$(LINK) -Wl,--strip-debug -o $@ $^

.PHONY: test-padding-time
SLOW_CHECKS += test-padding-time
PACKAGES_test-padding-time += valgrind
PACKAGES_check-all += valgrind
test-padding-time: $(BUILD)/tests/padding_branches
	$(Q)valgrind --quiet --error-exitcode=1 $<
	$(Q)valgrind --quiet $< --leak 2>&1 | grep -q 'depends on uninitialised'
	@echo 'No branch or address depends on the padding.'

$(BUILD)/examples/%: $(BUILD)/obj/examples/%.o $(LIB_A)
	$(call step,LINK)
	$(Q)$(LINK) -o $@ $^ $(LIB_LINK)
.SECONDARY: $(call objs,$(wildcard examples/*.c))

.PHONY: $(plain_driver_tests:%=test-%) test-c-examples
test: $(plain_driver_tests:%=test-%) test-c-examples

test-fork: $(LIB_SO)
$(plain_driver_tests:%=test-%): test-%: $(BUILD)/tests/test_%
	$(Q)$<

test-c-examples: $(BUILD)/examples/one_block $(BUILD)/examples/encrypt_stream $(AESFLOW)
	$(Q)tests/driver/c_examples.sh $(BUILD)
