# The example SoC: its firmware, and the test that runs that on PicoRV32 over each bus.

SOC := examples/soc
SOC_DIR := $(BUILD)/soc
RISCV_PREFIX ?= riscv64-unknown-elf-
PACKAGES_test-soc += gcc-riscv64-unknown-elf python3-venv
PACKAGES_ci-extras += $(PACKAGES_test-soc)

$(SOC_DIR)/picorv32.v: $(call venv,picorv32)
	$(call step,COPY)
	$(Q)cp $(<D)/lib/python*/site-packages/pythondata_cpu_picorv32/verilog/picorv32.v $@

# With no C library and only the compiler's own headers, which shows that the driver is freestanding.
FLAGS_$(SOC)/ += -Ifw/soc
$(SOC_DIR)/firmware.hex: $(addprefix $(SOC)/,start.S firmware.c link.ld) $(wildcard fw/soc/aesflow_soc.[ch]) \
        mk/soc.mk $(call settings,riscv)
	$(call step,CC)
	$(Q)$(RISCV_PREFIX)gcc -march=rv32i -mabi=ilp32 -std=c11 -O2 $(WARNINGS) -Werror -ffreestanding -nostdlib \
	    -Ifw/soc -T $(SOC)/link.ld -Wl,--no-warn-rwx-segments -o $(@:.hex=.elf) $(filter %.S %.c,$^) -lgcc
	$(Q)$(RISCV_PREFIX)objcopy -O binary $(@:.hex=.elf) $(@:.hex=.bin)
	$(Q)od -An -v -tx4 --endian=little $(@:.hex=.bin) > $@

# BUS_KEYBITS_WIDTH. Each bus meets every key size and every width.
SOCS := axil_128_32 axil_192_128 axil_256_8 wishbone_128_8 wishbone_192_32 wishbone_256_128
soc_sources := tests/soc/picorv32.vlt $(SOC_DIR)/picorv32.v $(SOC)/soc_memory.v $(CORE_RTL)
soc_model = $(call top_model,soc_$1,$(SOC)/soc_$(word 1,$2).v,\
    KEY_BITS=$(word 2,$2) WIDTH=$(word 3,$2) $(table14),$(soc_sources),--timescale 1ns/1ps --no-timing)
$(foreach soc,$(SOCS),$(eval $(call soc_model,$(soc),$(subst _, ,$(soc)))))

# The ports are the same in all of them, so the test takes its types from one.
FLAGS_tests/soc/test_soc.c += -I$(call described,soc_axil_128_32)
NEEDS_tests/soc/test_soc.c += $(call model_header,soc_axil_128_32)

## test-soc: run the example firmware on a simulated RISC-V CPU, over each bus
SLOW_TESTS += tests/soc/test_soc.c
test_soc_ALONE := 1
test_soc_SRCS := tests/rtl/common.c
test_soc_LINK := $(call top_models,$(SOCS:%=soc_%)) $(PINS_LINK)
test_soc_NEEDS := $(SOC_DIR)/firmware.hex $(SOC_DIR)/linted
ci-extras: test-soc

# Here and not in `make lint`, which would then have to fetch the CPU.
$(SOC_DIR)/linted: $(soc_sources) $(SOC)/soc_axil.v $(SOC)/soc_wishbone.v $(call settings,verilator)
	$(call step,LINT)
	$(Q)for bus in axil wishbone; do \
	    $(VERILATOR) --lint-only -Wall $(bench_waivers) --timescale 1ns/1ps --no-timing \
	        --top-module soc_$$bus $(inputs) || exit; done
	$(Q)touch $@
