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
# that of its bench. A fault is tried in each mutant that has it, in this order, until one catches it.
#   .config   a row of mk/configurations.mk, and .params any parameters besides
#   .flags    any more for Verilator
#   .model    the top_model that it stands in for; by default, that of .config
#   .tests    other programs than its bench's
#   .cases    a glob for the test cases that are written for it; by default, those of .config
#   .opaque   modules with no fault in or below them, which are read from the source
#   .modules  a regex for the only modules that get faults: those that it uses as no earlier mutant does
MUTANTS := core_128 core_32 core_8 core_agile ctr block_32 block_inverse packets_128 packets_8
MUTANTS += block_slots block_logic gcm_128 gcm_8 gcm_32 gcm_slots gcm_short hold hold_128 hold_8
MUTANTS += axil wishbone axil_block axil_ctr axil_dma wishbone_ctr
MUTANTS += engine_128 engine_32 engine_8 engine_options engine_fast engine_fast8 engine_fast128 links

steps := aesflow_sub_bytes aesflow_shift_rows aesflow_mix_columns

core_128.config := 128_logic
core_128.opaque := aesflow_sbox_logic aesflow_sbox_table

core_32.config := 32_mixed
core_32.opaque := aesflow_sbox_logic aesflow_level

core_8.config := 8_mixed
core_8.opaque := aesflow_queue

core_agile.config := agile_logic
core_agile.opaque := $(steps) aesflow_queue aesflow_state_delay
core_agile.modules := aes128_stream|aesflow_(pipeline|rounds?|key_step)

ctr.config := ctr_table
ctr.opaque := aesflow_rounds aesflow_queue aesflow_sub_bytes

block_32.config := forward_32
block_32.opaque := $(steps)

block_inverse.config := inverse_8
block_inverse.opaque := aesflow_sub_bytes aesflow_queue aesflow_admit aesflow_results

packets_128.config := counter_128
packets_128.opaque := $(steps) aesflow_queue

packets_8.config := counter_8
packets_8.opaque := $(steps) aesflow_queue aesflow_key_expander
packets_8.modules := aesflow_(ctr|frame|admit|results|keep_check|packet_counter|gather|pipeline|key_(store|column))

block_slots.config := forward_128
block_slots.cases := forward_128/*slot*
block_slots.opaque := $(steps) aesflow_queue aesflow_key_expander
block_slots.modules := aesflow_(block|frame|admit|results|slots|wiper|pipeline|rounds?|key_(store|column))

block_logic.config := inverse_128
block_logic.opaque := aesflow_sub_bytes aesflow_queue aesflow_admit aesflow_results
block_logic.modules := aesflow_(key_expander|round|premix|shift_rows)

gcm_128.config := galois_128
gcm_128.opaque := aesflow_pipeline aesflow_slots

gcm_8.config := galois_8
gcm_8.opaque := aesflow_pipeline aesflow_slots

gcm_32.config := galois_32
gcm_32.opaque := aesflow_pipeline aesflow_slots aesflow_admit
gcm_32.modules := aesflow_(gcm.*|ghash.*|gf_digit|lookahead|byte_window)

gcm_slots.config := all_galois_128_128_table14
gcm_slots.tests := test_top_matrix
gcm_slots.cases := all_galois_128_128_table14/*slot*
gcm_slots.opaque := aesflow_pipeline aesflow_slots aesflow_admit aesflow_gf_multiply
gcm_slots.modules := aesflow_ghash.*

# Its reset is the shortest, for the time that its hash takes.
gcm_short.config := gcm_ice40
gcm_short.tests := test_top_matrix
gcm_short.cases := gcm_ice40/rst_at_any_cycle_drops*
gcm_short.opaque := aesflow_pipeline aesflow_slots aesflow_gcm_intake aesflow_gcm_layout aesflow_gcm_align
gcm_short.modules := aesflow_(gcm_seal|gcm_pack|ghash_serial)

hold.model := hold_32
hold.params := WIDTH=32 MAX_BYTES=61
hold.cases := 32/*

hold_128.model := hold_128
hold_128.params := WIDTH=128 MAX_BYTES=61
hold_128.cases := 128/*

hold_8.model := hold_8
hold_8.params := WIDTH=8 MAX_BYTES=61
hold_8.cases := 8/*

axil.config := axil_gcm
axil.opaque := aesflow_gcm

wishbone.config := wishbone_dma
wishbone.opaque := aesflow_gcm

axil_block.config := axil_block
axil_block.opaque := aesflow_block

axil_ctr.config := axil_ctr
axil_ctr.opaque := aesflow_ctr
axil_ctr.modules := aesflow_(peripheral|resize)

axil_dma.config := axil_dma
axil_dma.opaque := aesflow_ctr

wishbone_ctr.config := wishbone_ctr
wishbone_ctr.opaque := aesflow_ctr

# As tests/fw/engine/engine_top.v sets them.
engine_identity := BOARD_ID=1 CLK_HZ=36000000
engine_plain := $(engine_identity) KEY_BITS=128 INVERSE=0 FAST_HZ=0
engine_fast := $(engine_identity) KEY_BITS=128 FAST_HZ=72000000
engine_fast_flags := -GFAST_HZ=72000000 -DFAST_MUTANT

engine_128.config := 128_table
engine_128.params := $(engine_plain)
engine_128.cases := *width 128

engine_32.config := 32_table
engine_32.params := $(engine_plain)
engine_32.cases := *width 32
engine_32.modules := fw_(feeder|bench|cipher)

engine_8.config := 8_logic
engine_8.params := $(engine_plain)
engine_8.cases := *width 8
engine_8.modules := fw_(feeder|bench|cipher)

engine_options.config := 32_table
engine_options.params := $(engine_identity) KEY_BITS=192 INVERSE=1 FAST_HZ=0
engine_options.cases := *192 bits
engine_options.modules := fw_.*

engine_fast.config := 32_table
engine_fast.params := $(engine_fast) INVERSE=0
engine_fast.flags := $(engine_fast_flags)
engine_fast.cases := *fast clock, 32 wide
engine_fast.modules := fw_.*|cdc_.*

engine_fast8.config := 8_logic
engine_fast8.params := $(engine_fast) INVERSE=0
engine_fast8.flags := $(engine_fast_flags)
engine_fast8.cases := *fast clock, 8 wide
engine_fast8.modules := fw_(burst|fast_pipeline)

engine_fast128.config := 128_table
engine_fast128.params := $(engine_fast) INVERSE=1
engine_fast128.flags := $(engine_fast_flags)
engine_fast128.cases := *fast clock, 128 wide
engine_fast128.modules := fw_(cipher|burst|fast_pipeline)

$(foreach mutant,$(filter engine_%,$(MUTANTS)),$(eval $(mutant).opaque := aesflow_pipeline))

links.cases := *

# The benches in Icarus see inside a design. They are slow, so each takes one fault at a time, and only
# those that survive the mutants. They have .config, .params, .opaque and .modules as above, and
#   .bench   its source, and .given its parameters; by default, those that top_bench takes for .config
#   .scenes  those of erasing.sh; with none, the bench must print PASS
INSPECTIONS := gcm_limit gcm_limit8 packets_erase block_erase gcm_erase gcm_erase8 gcm_erase_slots
INSPECTIONS += gcm_erase_outlet axil_erase

gcm_limit.params := WIDTH=128 TABLE_ROUNDS=16383
gcm_limit.bench := tests/rtl/gcm_limit_bench.v
gcm_limit.given := WIDTH=128

gcm_limit8.params := WIDTH=8 TABLE_ROUNDS=16383
gcm_limit8.bench := tests/rtl/gcm_limit_bench.v
gcm_limit8.given := WIDTH=8

gcm_limit.modules := aesflow_gcm_(seal|lengths)
gcm_limit8.modules := $(gcm_limit.modules)
gcm_limit.opaque := aesflow_pipeline aesflow_counter aesflow_ghash
gcm_limit8.opaque := $(gcm_limit.opaque)

packets_erase.config := counter_32
packets_erase.scenes := fill stall clear
packets_erase.opaque := $(steps)

block_erase.config := forward_128
block_erase.scenes := fill
block_erase.opaque := $(steps)
block_erase.modules := aesflow_(block|frame|slots|wiper|key_column)

gcm_erase.config := galois_128
gcm_erase.scenes := fill clear
gcm_erase.opaque := aesflow_pipeline aesflow_slots aesflow_admit aesflow_gf_multiply

gcm_erase8.config := galois_8
gcm_erase8.scenes := fill clear
gcm_erase8.opaque := aesflow_pipeline aesflow_slots aesflow_admit
gcm_erase8.modules := aesflow_(gcm_(intake|layout|header)|ghash_serial|gf_digit|lookahead)

gcm_erase_slots.config := galois_32
gcm_erase_slots.scenes := fill
gcm_erase_slots.opaque := aesflow_pipeline aesflow_slots aesflow_gcm_intake aesflow_gcm_layout aesflow_gcm_seal
gcm_erase_slots.modules := aesflow_gcm

gcm_erase_outlet.config := gcm_128
gcm_erase_outlet.scenes := stall
gcm_erase_outlet.opaque := $(gcm_erase_slots.opaque)
gcm_erase_outlet.modules := aesflow_gcm(_pack)?

axil_erase.params := MODE=1 WIDTH=128 IV_DEPTH=4 TABLE_ROUNDS=16383
axil_erase.bench := tests/soc/bus_bench.v
axil_erase.given := WISHBONE=0 WIDTH=128
axil_erase.scenes := fill key
axil_erase.opaque := aesflow_any_core

# The proofs come last, and these are the quick ones that cover control logic.
MUTATE_PROOFS := queue-32.logic queue-block.32 banked_queue-128.logic backlog-128.logic banks-128.logic \
    entry-32 entry-block.32 \
    key_rule-32.logic slot_rule-counter.32 counter_rules-counter.32 expander-128bits hold-hold.32 \
    gcm_ports-gcm.128 credits-gcm.32 results-gcm.32 ghash_serial-gcm.8 axil-axil.gcm wishbone-wishbone.ctr \
    resync-board.128 requests-board.128 board_key-board.128 buffer replay crossing-32deep.reserve
