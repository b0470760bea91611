# The configurations of the core. Tests, lint, proofs, planted faults and the report all take theirs
# from this table.
#
# A row is a name, a top, its parameters (in decimal) and its uses. Every row is linted.
# The uses:
#   library      libaesflow holds its model
#   test         the port-level tests in C run on its model
#   x            Icarus starts it from X, and wipes a released top by the recipe in the docs
# The tops with key slots have these too. docs/core.md gives the cycle counts of their `test` rows.
#   erase        Icarus shows that wipe and key_clear leave no secret in it
#   matrix       as `test`, and with one slot as `erase`, but only in `make test-core-all`, which also lints it
#   cycles       as `test`, with a row in docs/core.md, but only in `make test-core-all`
#   monte_carlo  those tests include NIST's Monte Carlo file
#   gates        `make test-gates` runs those tests on its synthesised netlist
# The bus front ends have this one.
#   bus          the tests of the registers and the driver run on its model
# Proofs, planted faults and the report's rows name the configurations that they take.

# TABLE_ROUNDS. In the mix, 0x1f3, each form of S-box follows each, and the end rounds differ.
logic := TABLE_ROUNDS=0
table := TABLE_ROUNDS=1023
mixed := TABLE_ROUNDS=499
# The same for up to 14 rounds, 0x3fff and 0x19f3.
table14 := TABLE_ROUNDS=16383
mixed14 := TABLE_ROUNDS=6643

config.128_table   := aes128_stream WIDTH=128 KEY_AGILE=0 $(table)  test library
config.32_table    := aes128_stream WIDTH=32  KEY_AGILE=0 $(table)  test library x
config.8_table     := aes128_stream WIDTH=8   KEY_AGILE=0 $(table)  test library x
config.128_logic   := aes128_stream WIDTH=128 KEY_AGILE=0 $(logic)  test x
config.32_logic    := aes128_stream WIDTH=32  KEY_AGILE=0 $(logic)  test x
config.8_logic     := aes128_stream WIDTH=8   KEY_AGILE=0 $(logic)  test x
config.128_mixed   := aes128_stream WIDTH=128 KEY_AGILE=0 $(mixed)  test
config.32_mixed    := aes128_stream WIDTH=32  KEY_AGILE=0 $(mixed)  test
config.8_mixed     := aes128_stream WIDTH=8   KEY_AGILE=0 $(mixed)  test
config.agile_table := aes128_stream WIDTH=128 KEY_AGILE=1 $(table)  test
config.agile_logic := aes128_stream WIDTH=128 KEY_AGILE=1 $(logic)  test
config.agile_mixed := aes128_stream WIDTH=128 KEY_AGILE=1 $(mixed)  x
config.ctr_table   := aes128_ctr                          $(table)  test
config.ctr_logic   := aes128_ctr                          $(logic)  test
config.ctr_mixed   := aes128_ctr                          $(mixed)  test x

config.block_256     := aesflow_block WIDTH=128 KEY_BITS=256 KEY_SLOTS=1  INVERSE=0 $(logic)  cycles
config.block_inverse := aesflow_block WIDTH=128 KEY_BITS=128 KEY_SLOTS=1  INVERSE=1 $(logic)  cycles
config.block_slots   := aesflow_block WIDTH=128 KEY_BITS=128 KEY_SLOTS=16 INVERSE=0 $(logic)  cycles
config.block_128     := aesflow_block WIDTH=128 KEY_BITS=128 KEY_SLOTS=1  INVERSE=0 $(logic)  cycles
config.block_32      := aesflow_block WIDTH=32  KEY_BITS=128 KEY_SLOTS=1  INVERSE=0 $(logic)  cycles
config.block_8       := aesflow_block WIDTH=8   KEY_BITS=128 KEY_SLOTS=1  INVERSE=0 $(logic)  cycles
config.packets_128   := aesflow_ctr   WIDTH=128 KEY_BITS=128 KEY_SLOTS=1            $(logic)  cycles erase
config.gcm_128       := aesflow_gcm   WIDTH=128 KEY_BITS=128 KEY_SLOTS=1            $(logic)  cycles erase gates
config.gcm_256       := aesflow_gcm   WIDTH=128 KEY_BITS=256 KEY_SLOTS=16           $(logic)  cycles
config.gcm_32        := aesflow_gcm   WIDTH=32  KEY_BITS=256 KEY_SLOTS=16           $(logic)  cycles
config.gcm_8         := aesflow_gcm   WIDTH=8   KEY_BITS=256 KEY_SLOTS=4            $(logic)  cycles
config.gcm_ice40     := aesflow_gcm   WIDTH=8   KEY_BITS=128 KEY_SLOTS=1            $(logic)  cycles gates

# The sim device's.
config.sim_128         := aesflow_block WIDTH=128 KEY_BITS=128 INVERSE=0 TABLE_ROUNDS=16383  library
config.sim_128_inverse := aesflow_block WIDTH=128 KEY_BITS=128 INVERSE=1 TABLE_ROUNDS=16383  library
config.sim_192         := aesflow_block WIDTH=128 KEY_BITS=192 INVERSE=0 TABLE_ROUNDS=16383  library
config.sim_192_inverse := aesflow_block WIDTH=128 KEY_BITS=192 INVERSE=1 TABLE_ROUNDS=16383  library
config.sim_256         := aesflow_block WIDTH=128 KEY_BITS=256 INVERSE=0 TABLE_ROUNDS=16383  library
config.sim_256_inverse := aesflow_block WIDTH=128 KEY_BITS=256 INVERSE=1 TABLE_ROUNDS=16383  library

# Few, since each takes seconds to compile, but with every value of every parameter. Each key size
# meets each direction, as each width does, and CTR and GCM have every width and key size.
config.forward_128 := aesflow_block WIDTH=128 KEY_BITS=128 KEY_SLOTS=16 USER_WIDTH=1  INVERSE=0 $(table14)  test erase
config.forward_32  := aesflow_block WIDTH=32  KEY_BITS=192 KEY_SLOTS=2  USER_WIDTH=5  INVERSE=0 $(table14)  test erase
config.forward_8   := aesflow_block WIDTH=8   KEY_BITS=256 KEY_SLOTS=1  USER_WIDTH=1  INVERSE=0 $(logic)    test x erase
config.inverse_128 := aesflow_block WIDTH=128 KEY_BITS=192 KEY_SLOTS=1  USER_WIDTH=40 INVERSE=1 $(logic)    test x
config.inverse_32  := aesflow_block WIDTH=32  KEY_BITS=256 KEY_SLOTS=8  USER_WIDTH=1  INVERSE=1 $(table14)  test x
config.inverse_8   := aesflow_block WIDTH=8   KEY_BITS=128 KEY_SLOTS=4  USER_WIDTH=3  INVERSE=1 $(mixed14)  test erase
config.counter_128 := aesflow_ctr   WIDTH=128 KEY_BITS=256 KEY_SLOTS=4  USER_WIDTH=8            $(table14)  test x erase
config.counter_32  := aesflow_ctr   WIDTH=32  KEY_BITS=128 KEY_SLOTS=1  USER_WIDTH=1            $(table14)  test x erase
config.counter_8   := aesflow_ctr   WIDTH=8   KEY_BITS=192 KEY_SLOTS=16 USER_WIDTH=2            $(table14)  test x
config.galois_128  := aesflow_gcm   WIDTH=128 KEY_BITS=128 KEY_SLOTS=4  USER_WIDTH=3            $(table14)  test x erase
config.galois_32   := aesflow_gcm   WIDTH=32  KEY_BITS=192 KEY_SLOTS=16 USER_WIDTH=1            $(table14)  test x
config.galois_8    := aesflow_gcm   WIDTH=8   KEY_BITS=256 KEY_SLOTS=1  USER_WIDTH=2            $(table14)  test x erase

# The bus front ends. Each bus has the window and the streams, and the window meets each mode and width.
# Those with streams have the cores of counter_128 and galois_128, with which they are compared.
config.axil_gcm       := aesflow_axil     MODE=2 WINDOW=1 IV_DEPTH=2  WIDTH=32  KEY_BITS=192 KEY_SLOTS=4  $(table14)  bus
config.axil_block     := aesflow_axil     MODE=0 WINDOW=1 IV_DEPTH=2  WIDTH=128 KEY_BITS=256 KEY_SLOTS=16 INVERSE=1 $(table14)  bus
config.axil_ctr       := aesflow_axil     MODE=1 WINDOW=1 IV_DEPTH=2  WIDTH=128 KEY_BITS=128 KEY_SLOTS=2  $(table14)  bus
config.axil_dma       := aesflow_axil     MODE=1 WINDOW=0 IV_DEPTH=8  WIDTH=128 KEY_BITS=256 KEY_SLOTS=4  USER_WIDTH=8 $(table14)  bus
config.wishbone_ctr   := aesflow_wishbone MODE=1 WINDOW=1 IV_DEPTH=4  WIDTH=8   KEY_BITS=128 KEY_SLOTS=1  $(table14)  bus
config.wishbone_dma   := aesflow_wishbone MODE=2 WINDOW=0 IV_DEPTH=16 WIDTH=128 KEY_BITS=128 KEY_SLOTS=4  USER_WIDTH=3 $(table14)  bus

# The matrix: each kind of core at every width and key size, with both forms of S-box. A row is
# named as all_inverse_32_256_logic is. These lines give KEY_SLOTS at 128, 192 and 256 bits.
matrix_slots.128.logic   := 1 4 16
matrix_slots.128.table14 := 16 16 16
matrix_slots.32.logic    := 16 1 2
matrix_slots.32.table14  := 4 8 1
matrix_slots.8.logic     := 8 1 4
matrix_slots.8.table14   := 1 16 2
matrix_place.128 := 1
matrix_place.192 := 2
matrix_place.256 := 3
matrix_kind.forward := aesflow_block INVERSE=0
matrix_kind.inverse := aesflow_block INVERSE=1
matrix_kind.counter := aesflow_ctr
matrix_kind.galois := aesflow_gcm
# Sixteen chains side by side in the fastest models make the Monte Carlo files bearable.
matrix_uses.forward.128.table14 := monte_carlo
matrix_uses.inverse.128.table14 := monte_carlo
matrix_row = $(matrix_kind.$(kind)) WIDTH=$(width) KEY_BITS=$(bits) USER_WIDTH=4 $($(form)) \
    KEY_SLOTS=$(word $(matrix_place.$(bits)),$(matrix_slots.$(width).$(form))) \
    matrix $(matrix_uses.$(kind).$(width).$(form))
$(foreach kind,forward inverse counter galois,$(foreach width,128 32 8,$(foreach bits,128 192 256,\
    $(foreach form,logic table14,$(eval config.all_$(kind)_$(width)_$(bits)_$(form) := $(matrix_row))))))

RELEASED_TOPS := aes128_stream aes128_ctr
SLOT_TOPS := aesflow_block aesflow_ctr aesflow_gcm

# What puts the tops that the library holds behind the two ports of sim/model.h.
aes128_stream.wrapper := sim/sim_core.v
aesflow_block.wrapper := sim/sim_block.v

CORE_RTL := $(sort $(wildcard rtl/*.v))
CONFIGS := $(sort $(patsubst config.%,%,$(filter config.%,$(.VARIABLES))))

# Each of these takes a configuration's name.
config_row = $(or $(config.$1),$(error mk/configurations.mk has no configuration named '$1'))
config_top = $(firstword $(config_row))
config_wrapper = $($(config_top).wrapper)
# NAME=VALUE...
config_params = $(strip $(foreach cell,$(config_row),$(if $(findstring =,$(cell)),$(cell))))
# The same as C's designators, each after a comma.
comma := ,
config_fields = $(foreach setting,$(config_params),$(comma) .$(subst =, = ,$(setting)))
# The same for a bench that holds either top.
config_bench_params = $(config_params) CTR=$(if $(filter aes128_ctr,$(config_top)),1,0)
# $(call config_value,CONFIG,PARAMETER) is empty if the row does not set the parameter.
config_value = $(patsubst $2=%,%,$(filter $2=%,$(config_row)))

# $(call configs_with,WORD...): those whose rows have every word, be it a top, a use or NAME=VALUE.
configs_with = $(strip $(foreach name,$(CONFIGS),$(if $(filter-out $(config.$(name)),$1),,$(name))))

# $(call configs_of,TOP...,USE)
configs_of = $(foreach top,$1,$(call configs_with,$(top) $2))

# Each of these spells NAME=VALUE... for a tool. Verilator takes a bare number as 32 bits wide, and
# warns where the parameter is narrower; an unsized constant fits any width.
verilator_params = $(addprefix -G,$(patsubst TABLE_ROUNDS=%,TABLE_ROUNDS=\'d%,$1))
yosys_params = $(foreach setting,$1,-chparam $(subst =, ,$(setting)))
