# Icepi Zero. docs/contributing.md explains each setting.
icepi-zero.ID := 8

# The FPGA
icepi-zero.FAMILY := ecp5
icepi-zero.PART := --25k --package CABGA256 --speed 6
icepi-zero.IDCODE := 0x41111043
icepi-zero.WIDTH := 128
icepi-zero.TABLE_ROUNDS := 63
icepi-zero.OSC_HZ := 50000000
icepi-zero.LED_LIT := 1

# The options
icepi-zero.WITH.192         := WIDTH=128 TABLE_ROUNDS=63
icepi-zero.WITH.256         := WIDTH=128 TABLE_ROUNDS=63
icepi-zero.WITH.inverse     := WIDTH=32  TABLE_ROUNDS=1023
icepi-zero.WITH.192-inverse := WIDTH=32  TABLE_ROUNDS=4095
icepi-zero.WITH.256-inverse := WIDTH=32  TABLE_ROUNDS=4095
icepi-zero.WITH.fast        := WIDTH=128 TABLE_ROUNDS=0
icepi-zero.FAST_MHZ := 225 200 150 100

# The USB chip. JTAG is bit-banged as on a ULX3S. openFPGALoader knows the board's name only from 1.0.
icepi-zero.CHIPS := FT231X
icepi-zero.JTAG_PINS := tck=5 tdi=7 tdo=3 tms=6
icepi-zero.FT231X.LOADER := --cable ft231X --pins=7:3:5:6

# The links
icepi-zero.LINKS := uart
icepi-zero.BAUD := 3000000
icepi-zero.uart.PORTS := FT231X:A
icepi-zero.uart.CLK_HZ := 15000000
