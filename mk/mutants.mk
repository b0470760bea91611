# Where `make mutate` plants its faults. mk/mutate.mk reads this table.

# A bench is how some test programs hold a design.
#   .module   the top of the design, which Yosys is given   .tests         the programs
#   .wrapper  what puts it behind the ports of sim/model.h  .output_words  the size of its output
#   .design   its sources
bench.core.module := aes128_stream
bench.core.wrapper := $(aes128_stream.wrapper)
bench.core.design := $(CORE_RTL)
bench.core.tests := test_core
bench.core.output_words := 5

# Those on the models of mk/model.mk's top_model. $(call top_bench,BENCH,TOP,PROGRAM)
define top_bench
bench.$1.module := $2
bench.$1.wrapper := $(MODEL_TOP_WRAPPER)
bench.$1.design := $(CORE_RTL)
bench.$1.tests := $3
endef
$(eval $(call top_bench,ctr,aes128_ctr,test_ctr))
$(eval $(call top_bench,block,aesflow_block,test_tops))
$(eval $(call top_bench,packets,aesflow_ctr,test_tops))
$(eval $(call top_bench,gcm,aesflow_gcm,test_tops))
$(eval $(call top_bench,hold,aesflow_hold,test_hold))
$(eval $(call top_bench,axil,aesflow_axil,test_bus))
$(eval $(call top_bench,wishbone,aesflow_wishbone,test_bus))

bench.engine.module := fw_engine
bench.engine.wrapper := tests/fw/engine/engine_top.v
bench.engine.design = $(FW_ENGINE_SRC)
bench.engine.tests := test_engine
bench.engine.output_words := 3

# This one is its own wrapper.
bench.links.module := links_bench
bench.links.design = $(MUTATE_DIR)/links_bench.v $(filter-out tests/%,$(LINKS_BENCH_SRC))
bench.links.tests := test_link_shift test_link_fifo test_link_uart
bench.links.output_words := 3

# A mutant is one configuration with many faults in it, each behind a switch. Its name starts with
# that of its bench.
#   .config   a row of mk/configurations.mk, and .params any parameters besides
#   .flags    any more for Verilator
#   .model    the top_model that it stands in for; by default, that of .config
#   .cases    a glob for the test cases that are written for it; by default, those of .config
#   .modules  a regex for the modules that get faults, at .percent of their places
#   .skip     a regex for places that the configuration does not use
#   .opaque   modules with no fault in or below them, which Verilator reads from the source
MUTANTS := core_128 core_32 core_8 core_agile ctr block_32 block_inverse packets_128 packets_8
MUTANTS += gcm_128 gcm_8 hold axil wishbone
MUTANTS += engine_128 engine_32 engine_8 engine_options engine_fast links

# The released tops have one slot, so they need no fence, and the slot's number is zero wherever it
# goes, which is also among the gathered side bits.
one_slot := slot|fence|aesflow_timer|aesflow_gather.*side

core_128.config := 128_logic
core_128.modules := aes.*
core_128.percent := 22
core_128.skip := phase|last_beat|boundary|:agile_key|u_rounds.key|in_key|$(one_slot)
core_128.opaque := aesflow_sbox_logic aesflow_sbox_table

core_32.config := 32_mixed
core_32.modules := aes128_stream|aesflow_(gather|key_store|shift_rows|pipeline|fifo|state_delay|side_lane|sbox_table)
core_32.percent := 30
core_32.skip := agile_key|$(one_slot)
core_32.opaque := aesflow_sbox_logic aesflow_key_control aesflow_level aesflow_mix_columns

core_8.config := 8_mixed
core_8.modules := aesflow_(gather|key_store|shift_rows|mix_.*|state_delay|sub_bytes|sbox_.*)
core_8.percent := 35
core_8.skip := $(one_slot)
core_8.opaque := aesflow_queue

core_agile.config := agile_table
core_agile.modules := aes128_stream|aesflow_key_step
core_agile.percent := 60
core_agile.opaque := aesflow_sub_bytes aesflow_shift_rows aesflow_mix_columns aesflow_queue \
    aesflow_state_delay

ctr.config := ctr_table
ctr.modules := aes128_ctr|aesflow_(counter.*|side_lane|ring_delay|key_expander)
ctr.percent := 28
ctr.opaque := aesflow_rounds aesflow_queue aesflow_sub_bytes

# These only shape the beats that a wipe pushes through, which no port shows as valid.
wipe_filler := beat_(first|ends|index|keep|last|id):rst

block_32.config := forward_32
block_32.modules := aesflow_(block|frame|admit|slots|wiper|timer|keep_check|key_expander|gather)
block_32.percent := 25
block_32.skip := $(wipe_filler)|_start|[.]waits:|beat_index
block_32.opaque := aesflow_sub_bytes aesflow_shift_rows aesflow_mix_columns aesflow_queue

block_inverse.config := inverse_8
block_inverse.modules := aesflow_(round|rounds|premix|key_column|key_store|shift_rows|deep_delay)
block_inverse.percent := 40
block_inverse.skip := in_key|out_key
block_inverse.opaque := aesflow_sub_bytes aesflow_queue aesflow_admit aesflow_results

packets_128.config := counter_128
packets_128.modules := aesflow_(ctr|packet_counter|keep_check|results|key_column)
packets_128.percent := 30
packets_128.skip := pad
packets_128.opaque := aesflow_sub_bytes aesflow_shift_rows aesflow_mix_columns aesflow_queue

packets_8.config := counter_8
packets_8.modules := aesflow_(packet_counter|keep_check|admit)
packets_8.percent := 25
packets_8.skip := $(wipe_filler)|announce
packets_8.opaque := aesflow_pipeline aesflow_slots

gcm_128.config := galois_128
gcm_128.modules := aesflow_(gcm.*|ghash.*|gf_(multiply|reduce)|karatsuba|relay|funnel|rotate|byte_window|unbroken)
gcm_128.percent := 8
gcm_128.skip := index|begins
gcm_128.opaque := aesflow_pipeline aesflow_slots aesflow_admit

gcm_8.config := galois_8
gcm_8.modules := aesflow_(gcm_(pacer|intake|layout)|ghash_serial|gf_digit|lookahead)
gcm_8.percent := 12
gcm_8.opaque := aesflow_pipeline aesflow_slots aesflow_admit

hold.model := hold_32
hold.params := WIDTH=32 MAX_BYTES=61
hold.cases := 32/*
hold.modules := aesflow_hold
hold.percent := 30

axil.config := axil_gcm
axil.modules := aesflow_(axil|registers|key_port|resize)
axil.percent := 15
axil.skip := _axis_|m_error
axil.opaque := aesflow_any_core

wishbone.config := wishbone_dma
wishbone.modules := aesflow_(wishbone|peripheral|iv_queue|any_core)
wishbone.percent := 20
wishbone.skip := u_registers[.](in|out)_
wishbone.opaque := aesflow_gcm

# As tests/fw/engine/engine_top.v sets them.
engine_identity := BOARD_ID=1 CLK_HZ=36000000
engine_plain := $(engine_identity) KEY_BITS=128 INVERSE=0 FAST_HZ=0

engine_128.config := 128_table
engine_128.params := $(engine_plain)
engine_128.cases := *width 128
engine_128.modules := fw_.*
engine_128.percent := 20
engine_128.opaque := aesflow_pipeline

engine_32.config := 32_table
engine_32.params := $(engine_plain)
engine_32.cases := *width 32
engine_32.modules := fw_(feeder|bench|cipher)
engine_32.percent := 12
engine_32.opaque := aesflow_pipeline

engine_8.config := 8_logic
engine_8.params := $(engine_plain)
engine_8.cases := *width 8
engine_8.modules := fw_(feeder|bench|cipher)
engine_8.percent := 12
engine_8.opaque := aesflow_pipeline

engine_options.config := 32_table
engine_options.params := $(engine_identity) KEY_BITS=192 INVERSE=1 FAST_HZ=0
engine_options.cases := *192 bits
engine_options.modules := fw_(operation|cipher)
engine_options.percent := 12
engine_options.opaque := aesflow_pipeline

engine_fast.config := 32_table
engine_fast.params := $(engine_identity) KEY_BITS=128 INVERSE=0 FAST_HZ=72000000
engine_fast.flags := -GFAST_HZ=72000000 -DFAST_MUTANT
engine_fast.cases := *fast clock, 32 wide
engine_fast.modules := fw_(burst|fast_pipeline)|cdc_handshake
engine_fast.percent := 20
engine_fast.opaque := aesflow_pipeline

links.cases := *
links.modules := (link|cdc)_.*
links.percent := 30
