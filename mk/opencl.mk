# The OpenCL device. It needs only the headers to build, and loads the library at run time.

opencl_headers := $(shell $(CC) $(CPPFLAGS) -E -include CL/cl.h -x c /dev/null >/dev/null 2>&1 && echo yes)
opencl_absent := driver/backends/opencl/absent.c
opencl_present := $(filter-out $(opencl_absent),$(sort $(wildcard driver/backends/opencl/*.c)))

LIB_SRCS += $(if $(opencl_headers),$(opencl_present),$(opencl_absent))
LIB_LIBS += $(if $(opencl_headers),-ldl)
PACKAGES_test += opencl-c-headers ocl-icd-libopencl1 pocl-opencl-icd
FLAGS_driver/backends/opencl/ += -I$(BUILD)/opencl $(call pkg_cflags,libcrypto)
NEEDS_driver/backends/opencl/program.c += $(patsubst driver/backends/%,$(BUILD)/%.inc,$(wildcard driver/backends/opencl/*.cl))

# The kernels are compiled at run time, so the library holds their source.
$(BUILD)/opencl/%.cl.inc: driver/backends/opencl/%.cl
	$(call step,EMBED)
	$(Q)od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g' >$@
.SECONDARY: $(NEEDS_driver/backends/opencl/program.c)

# The tests run on what plain "opencl" means: PoCL, unless the machine has a GPU. NVIDIA's driver
# maps memory in ASan's shadow gap.
opencl_run := POCL_CACHE_DIR="$$(realpath -m $(BUILD)/opencl/cache)" \
    ASAN_OPTIONS=protect_shadow_gap=0 \
    LSAN_OPTIONS="suppressions='$$PWD/tests/opencl/leaks.supp':print_suppressions=0"

opencl_tests := test_opencl test_opencl_wiping test_opencl_faults test_opencl_files test_opencl_command
TESTS += $(opencl_tests:%=tests/opencl/%.c)
$(foreach test,$(opencl_tests),$(eval $(test)_RUN = $$(opencl_run)))
test_opencl_SRCS := tests/opencl/real.c
test_opencl_wiping_SRCS := tests/opencl/real.c
test_opencl_faults_SRCS := tests/opencl/real.c
test_opencl_files_SRCS := tests/opencl/real.c
test_opencl_files_LIBS := -Wl,--wrap=af_start_thread
test_opencl_command_SRCS := tests/cli/command.c
test_opencl_command_NEEDS := $(SAN_AESFLOW) $(BUILD)/no-opencl/aesflow
test_opencl_command_ALONE := 1

# The suite that every device passes, on each kernel, with a message of several batches.
.PHONY: test-opencl-tuned test-opencl-natural
test: test-opencl-tuned test-opencl-natural
test-opencl-tuned: $(BUILD)/tests/test_device
test-opencl-natural: $(BUILD)/tests/test_device_natural
test-opencl-tuned test-opencl-natural:
	$(Q)$(opencl_run) $< opencl 1200007

$(BUILD)/tests/test_device_natural: \
        $(call san_objs,tests/driver/test_device.c tests/opencl/natural_kind.c) \
        $$(TEST_SUPPORT_A) $(SAN_LIB_A)
	$(call step,LINK)
	$(Q)$(SAN_LINK) -o $@ $^ -lcmocka $(LIB_LINK)

# The command as it builds where CL/cl.h cannot be included. It borrows the model of this build.
$(BUILD)/no-opencl/aesflow: $$(LIB_OBJS) FORCE
	$(Q)mkdir -p $(@D)/CL && echo '#error hidden' >$(@D)/CL/cl.h
	$(Q)$(MAKE) BUILD=$(@D) CPPFLAGS=-I$(@D) CFLAGS=-O0 LIB_OBJS='$(LIB_OBJS)' $@ >/dev/null

## bench-opencl: measure both file formats on a GPU against ctr and their target
.PHONY: bench-opencl
PACKAGES_bench-opencl += opencl-c-headers ocl-icd-libopencl1
FLAGS_tests/opencl/bench_files.c += $(call pkg_cflags,libcrypto)
bench-opencl: $(BUILD)/tests/bench_files
	$(Q)$<

$(BUILD)/tests/bench_files: $(call objs,tests/opencl/bench_files.c) $(LIB_A)
	$(call step,LINK)
	$(Q)$(LINK) -o $@ $^ $(LIB_LINK)
