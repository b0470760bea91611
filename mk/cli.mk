# The aesflow command, its tests, and the goals that show it at work.

CLI_SRCS += $(wildcard driver/cli/*.c)
FLAGS_driver/cli/ += $(call pkg_cflags,libcrypto)

all: $(AESFLOW)

$(AESFLOW): $$(call objs,$$(sort $$(CLI_SRCS))) $(LIB_A)
	$(call step,LINK)
	$(Q)$(LINK) -o $@ $^ $(LIB_LINK)

$(SAN_AESFLOW): $$(call san_objs,$$(sort $$(CLI_SRCS))) $(SAN_LIB_A)
	$(call step,LINK)
	$(Q)$(SAN_LINK) -o $@ $^ $(LIB_LINK)

key_sources := $(addprefix driver/cli/,key.c secret.c spelling.c text.c)
command_tests := test_cli_usage test_cli_modes test_cli_raw test_cli_formats test_cli_files \
    test_cli_replacing test_cli_streams test_cli_process
TESTS += $(command_tests:%=tests/cli/%.c) tests/cli/test_cli_keys.c tests/cli/test_cli_secrets.c
$(foreach t,$(command_tests),$(eval $t_SRCS := tests/cli/command.c) \
    $(eval $t_NEEDS := $(SAN_AESFLOW)) $(eval $t_ALONE := 1))
test_cli_keys_SRCS := $(key_sources)
test_cli_keys_ALONE := 1
test_cli_secrets_SRCS := $(key_sources)
test_cli_secrets_ALONE := 1
PACKAGES_test += openssl acl attr e2fsprogs
fuzz_key_file_SRCS := $(key_sources)
fuzz_key_file_ARGS := -max_len=4200

# The key parser of the last release, from the git history, beside today's. It is one unit, whose
# public names are changed.
SLOW_TESTS += tests/cli/test_cli_released_keys.c
released_keys := $(BUILD)/release/keys
released_names := key_parse_file key_parse_hex text_is_printable
test_cli_released_keys_SRCS := $(key_sources)
test_cli_released_keys_LINK := $(released_keys)/parser.o
test_cli_released_keys_ALONE := 1
SLOW_CHECKS += test-cli_released_keys
PACKAGES_test-cli_released_keys += git libcmocka-dev
$(released_keys)/parser.o: $(call settings,c)
	$(call step,RELEASE)
	$(Q)git archive $(RELEASE_COMMIT):driver/cli | tar -x -C $(@D)
	$(Q)$(CC) -O2 $(foreach name,$(released_names),-D$(name)=released_$(name)) \
	    -include $(@D)/text.c -c -o $@ $(@D)/key.c

# Set-up is tested against stand-ins for apt-get and sudo.
.PHONY: test-packages
test: test-packages
test-packages:
	$(Q)tests/cli/packages.sh

# The file's name travels in the environment, so neither make nor a shell interprets it.
## demo: encrypt and decrypt a file (IN=FILE), compare with OpenSSL and show the rate
.PHONY: demo
PACKAGES_demo += openssl
unexport IN
demo: export DEMO_IN := $(value IN)
demo: $(AESFLOW)
	$(Q)mk/demo.sh $(AESFLOW)

## bench: measure the rate and memory of sim against OpenSSL and the targets
.PHONY: bench
PACKAGES_bench += openssl time
bench: $(AESFLOW)
	$(Q)tests/cli/bench.sh $(AESFLOW)

# Independent implementations of RFC 8188 and Cobblestone.
PACKAGES_test-interop += python3-venv
PACKAGES_ci-extras += $(PACKAGES_test-interop)

.PHONY: test-interop
ci-extras: test-interop
test-interop: $(AESFLOW) $(call venv,interop)
	$(Q)tests/cli/interop.sh $(AESFLOW) $(call venv_bin,interop)/python
