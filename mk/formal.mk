# The proofs of docs/verification.md. Each is tests/formal/NAME.ys, and tests/formal/run.sh runs it.

FORMAL_PACKAGES := yosys python3-venv
PACKAGES_formal += $(FORMAL_PACKAGES)
PACKAGES_formal-faults += $(FORMAL_PACKAGES)
PACKAGES_ci-extras += $(FORMAL_PACKAGES)
STANDALONE_GOALS += formal formal-faults

# After its name and a dash, a proof may have a setting. That is one of these, or a configuration of
# the core with a dot for its underscore; `.logic` may be left out.
formal_setting.4deep := ADDR_BITS=2 RESERVE=0
formal_setting.32deep := ADDR_BITS=5 RESERVE=0
formal_setting.32deep.reserve := ADDR_BITS=5 RESERVE=4
formal_setting.hold.8 := WIDTH=8 MAX_BYTES=1536
formal_setting.hold.32 := WIDTH=32 MAX_BYTES=29
formal_setting.hold.128 := WIDTH=128 MAX_BYTES=9000
formal_setting.128bits := KEY_BITS=128 TABLE=0
formal_setting.192bits := KEY_BITS=192 TABLE=0
formal_setting.256bits := KEY_BITS=256 TABLE=0
formal_setting.128bits.table := KEY_BITS=128 TABLE=1
formal_setting.192bits.table := KEY_BITS=192 TABLE=1
formal_setting.256bits.table := KEY_BITS=256 TABLE=1
formal_setting.inverse.logic := WIDTH=8 TABLE_ROUNDS=0 INVERSE=1
formal_setting.inverse.table := WIDTH=8 TABLE_ROUNDS=1023 INVERSE=1
formal_setting.inverse.32.table := WIDTH=32 TABLE_ROUNDS=1023 INVERSE=1
formal_setting.board.128 := WIDTH=8 KEY_BITS=128 INVERSE=0
formal_setting.board.192 := WIDTH=32 KEY_BITS=192 INVERSE=0
formal_setting.board.256 := WIDTH=128 KEY_BITS=256 INVERSE=0
formal_setting.board.128.inverse := WIDTH=128 KEY_BITS=128 INVERSE=1
formal_setting.board.192.inverse := WIDTH=32 KEY_BITS=192 INVERSE=1
formal_setting.board.256.inverse := WIDTH=8 KEY_BITS=256 INVERSE=1
$(foreach width,8 32 128,$(eval formal_setting.released.$(width) := WIDTH=$(width) KEY_BITS=128 INVERSE=0))

# $(call formal_each,PROOF...,SETTING...)
formal_each = $(foreach proof,$1,$(addprefix $(proof)-,$2))

FORMAL_KEYS := 128bits 192bits 256bits
FORMAL_BOARDS := $(foreach bits,128 192 256,board.$(bits) board.$(bits).inverse)
FORMAL_CORES := 32.logic 8.logic 128.logic 128.table
# The tops with key slots: all that `make report` routes, and a narrow one of each.
FORMAL_FRAMES := $(addprefix block.,128 256 inverse slots 32 8) packets.128 inverse.32 counter.32
# Every number of rounds in each direction, and slots at each width.
FORMAL_ROUNDS := $(FORMAL_CORES) block.256 block.inverse block.slots forward.32 \
    $(addprefix inverse.,128 32 8)

# A part that two configurations build alike is proved in only one. The rounds of block.128, .32, .8
# and packets.128 are those of FORMAL_CORES. The queue of block.slots and packets.128 is that of
# block.128, and so is the delay line of packets.128.
FORMAL_CIPHER := \
    $(call formal_each,example expander,$(FORMAL_KEYS)) $(FORMAL_KEYS:%=expander-%.table) \
    $(call formal_each,sboxes,$(FORMAL_CORES) 8.table inverse.logic inverse.table inverse.32.table) \
    $(call formal_each,rounds round_keys,$(FORMAL_ROUNDS)) rounds-agile \
    $(call formal_each,key_stores,8 32 128 128.table block.slots inverse.32) \
    $(call formal_each,any_key_store,8 32 128 block.slots forward.32 inverse.32 inverse.8 counter.8)
FORMAL_STREAM := \
    $(call formal_each,flags key_rule,$(FORMAL_CORES) agile) \
    $(call formal_each,entry constant_time,8 32 128 agile) \
    $(call formal_each,entry flags slot_rule,$(FORMAL_FRAMES)) slot_rule-counter.8 \
    $(call formal_each,side_lane,$(filter-out packets.128,$(FORMAL_FRAMES)) agile) \
    $(call formal_each,queue,32.logic 8.logic 128.table block.32 block.8 inverse.32 counter.32) \
    $(call formal_each,counter counter_rules,packets.128 counter.32 counter.8) \
    $(call formal_each,banked_queue backlog banks,128.logic block.128 block.inverse block.256) \
    $(call formal_each,constant_time,128.table block.slots block.32 block.8 packets.128 counter.32)
FORMAL_GATEWARE := $(call formal_each,resync requests board_key,$(FORMAL_BOARDS)) \
    buffer replay $(call formal_each,crossing,4deep 32deep 32deep.reserve)
FORMAL_GCM := multiplier $(call formal_each,ghash_serial,gcm.32 gcm.8) \
    $(call formal_each,hold,hold.8 hold.32 hold.128) \
    $(call formal_each,constant_time,galois.128 galois.32 galois.8) \
    $(call formal_each,counter gcm_ports credits results,gcm.128 gcm.32 gcm.8) \
    $(call formal_each,queue,gcm.32 gcm.8 gcm.ice40) \
    $(call formal_each,banked_queue backlog banks,gcm.128 gcm.256)
FORMAL_BUSES := axil-axil.gcm wishbone-wishbone.ctr \
    $(call formal_each,key_secrecy,axil.gcm axil.block axil.dma wishbone.ctr wishbone.dma)
FORMAL_PROOFS := $(FORMAL_CIPHER) $(FORMAL_STREAM) $(FORMAL_GCM) $(FORMAL_BUSES) $(FORMAL_GATEWARE)

# Every proof once or more, at its cheapest. CI proves these.
FORMAL_SAMPLE := example-128bits example-256bits expander-128bits \
    $(call formal_each,sboxes,8.logic 8.table inverse.logic inverse.table) \
    rounds-32.logic round_keys-32.logic key_stores-32 any_key_store-8 any_key_store-block.slots \
    $(call formal_each,entry,32 128) $(call formal_each,flags,32.logic block.32) side_lane-block.32 \
    queue-32.logic queue-block.32 $(call formal_each,banked_queue backlog banks,128.logic) \
    $(call formal_each,key_rule,32.logic agile) \
    $(call formal_each,slot_rule,inverse.32 counter.32) $(call formal_each,constant_time,32 counter.32) \
    $(call formal_each,resync requests board_key,board.128 board.256.inverse) \
    counter-packets.128 counter_rules-counter.32 ghash_serial-gcm.8 hold-hold.32 gcm_ports-gcm.128 \
    credits-gcm.32 results-gcm.32 buffer replay crossing-4deep \
    axil-axil.gcm wishbone-wishbone.ctr key_secrecy-wishbone.ctr

# Faults are planted in those, and in these, which have faults of their own.
FORMAL_FAULTED := $(FORMAL_SAMPLE) example-192bits expander-192bits expander-256bits \
    rounds-agile rounds-block.inverse round_keys-block.inverse round_keys-block.slots \
    any_key_store-inverse.8 side_lane-block.128 constant_time-block.32 \
    multiplier constant_time-galois.8 key_secrecy-axil.block

formal_proof = $(firstword $(subst -, ,$1))
formal_setting = $(word 2,$(subst -, ,$1))
formal_config = $(if $(findstring .,$1),$(subst .,_,$1),$1_logic)
formal_defaults = $1 $(if $(filter INVERSE=%,$1),,INVERSE=0) $(if $(filter KEY_SLOTS=%,$1),,KEY_SLOTS=1)
formal_row = $(if $(formal_setting.$1),,$(if $1,$(formal_config)))
formal_row_params = $(if $1,TOP=$(config_top) $(call formal_defaults,$(config_params)))
formal_params = $(or $(formal_setting.$1),$(call formal_row_params,$(formal_row)))
formal_core = $(if $1,-top $(config_top) $(call yosys_params,$(config_params)))

# SymbiYosys writes scripts for the Yosys of its own time, and read_ilang went with Yosys 0.47.
formal_venv = sby-$(shell $(YOSYS) -H | grep -q read_ilang && echo 0.23 || echo 0.71)
formal_needs = tests/formal/$(formal_proof).ys $(wildcard tests/formal/$(formal_proof).v) \
    $(wildcard rtl/*.v fw/*/*.v tests/formal/*/*) $(wildcard tests/formal/*.sh) mk/formal.mk \
    mk/configurations.mk $(call venv,$(formal_venv)) $(call settings,yosys)
# $(call formal_run,MODE[,FOLDER]), in a rule whose stem is a proof.
formal_run = PATH="$(abspath $(call venv_bin,$(formal_venv))):$$PATH" SBY=yowasp-sby YOSYS='$(YOSYS)' \
    CORE='$(call formal_core,$(call formal_row,$(call formal_setting,$*)))' \
    tests/formal/run.sh $1 $(or $2,$(basename $@)) $(call formal_proof,$*) \
    $(call formal_params,$(call formal_setting,$*))

FORMAL_HIDDEN := $(BUILD)/formal/hidden.ok

.PHONY: formal formal-faults
## formal: prove the cipher, its stream and the gateware (use -j); formal/NAME runs one proof
formal: $(FORMAL_PROOFS:%=$(BUILD)/formal/%.ok) | $(FORMAL_HIDDEN)
	@echo 'All $(words $^) proofs hold, and every cover is reached.'

## formal-faults: show that each kind of proof fails, with a waveform, on a planted fault
formal-faults: $(FORMAL_FAULTED:%=$(BUILD)/formal-faults/%.ok)
	@echo 'Every planted fault was caught.'

# One fault is enough to show CI that a failure leaves a waveform.
ci-extras: $(FORMAL_SAMPLE:%=$(BUILD)/formal/%.ok) $(BUILD)/formal-faults/key_rule-agile.ok $(FORMAL_HIDDEN)
SLOW_CHECKS += formal formal-faults

formal/%: $(BUILD)/formal/%.ok ;
.PRECIOUS: $(BUILD)/formal/%.ok

$(BUILD)/formal/%.ok: $$(call formal_needs,$$*)
	$(call step,PROVE)
	$(Q)$(call formal_run,prove)
	$(Q)touch $@

# Only a proof that holds can catch a fault.
$(BUILD)/formal-faults/%.ok: $(BUILD)/formal/%.ok
	$(call step,FAULT)
	$(Q)$(call formal_run,fault)
	$(Q)touch $@

# A user's own proof defines FORMAL and reads rtl/ alone. It must meet none of our properties.
$(FORMAL_HIDDEN): $(CORE_RTL) $(call settings,yosys)
	$(call step,CHECK)
	$(Q)$(YOSYS) -q -p 'read_verilog -formal $(inputs); hierarchy -check' \
	    -p 'select -assert-none t:$$assert t:$$assume t:$$cover t:$$check w:f_*'
	$(Q)touch $@
