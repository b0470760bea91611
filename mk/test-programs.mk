# The cmocka programs in TESTS and SLOW_TESTS, and the last words of `make test`.
#
# DIR/test_NAME.c becomes $(BUILD)/tests/test_NAME, and `make test-NAME` runs it. Optional:
#   test_NAME_SRCS   more C sources             test_NAME_NEEDS  files that the run needs
#   test_NAME_LINK   more archives and objects  test_NAME_RUN    words before the program
#   test_NAME_LIBS   more -l flags              test_NAME_ARGS   words after it
#   test_NAME_ALONE  set to leave libaesflow out

test_name = $(basename $(notdir $1))
test_program = $(BUILD)/tests/$(test_name)
test_goal = $(patsubst test_%,test-%,$(test_name))
# A program adds a line to this file for each case that it skips for want of NIST's files.
test_skips = $(addsuffix .skips,$(addprefix $(BUILD)/tests/,$(test_name)))

# $(call test_rules,SOURCE,GOAL THAT RUNS IT)
define test_rules
$(test_program): $(call san_objs,$1 $($(test_name)_SRCS)) $(TEST_SUPPORT_A) \
        $(if $($(test_name)_ALONE),,$(SAN_LIB_A)) $($(test_name)_LINK)
	$$(call step,LINK)
	$$(Q)$$(SAN_LINK) -o $$@ $$^ $$($(test_name)_LIBS) $(if $($(test_name)_ALONE),,$$(LIB_LIBS)) \
	    -lcmocka -lcrypto $$(CXX_RUNTIME) $$(LDLIBS)

.PHONY: $(test_goal)
$2: $(test_goal)
$(test_goal): $(test_program) $($(test_name)_NEEDS)
	$$(Q): > $(test_skips)
	$$(Q)NIST_SKIPS=$(test_skips) $$($(test_name)_RUN) $$< $$($(test_name)_ARGS)
endef
$(foreach source,$(TESTS),$(eval $(call test_rules,$(source),test)))
$(foreach source,$(SLOW_TESTS),$(eval $(call test_rules,$(source),slow-tests)))
.PHONY: slow-tests

## test: run the tests; VECTORS=DIR adds the NIST files, and test-NAME runs one program
test:
	@echo 'All tests passed.'
	@echo "Cases skipped for want of NIST's files: $$(cat $(call test_skips,$(TESTS)) | wc -l)$(nist_advice)"
nist_advice = $(if $(VECTORS),,. docs/contributing.md says where to get them.)
