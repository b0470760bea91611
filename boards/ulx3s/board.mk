# Radiona ULX3S, with any of its four parts. docs/contributing.md explains each setting.
ulx3s.ID := 3
ulx3s.SIZES := 12f 25f 45f 85f

# The FPGA
ulx3s.FAMILY := ecp5
ulx3s.DEFINES := -DPULLED_UP_PINS=2
ulx3s.WIDTH := 128
ulx3s.TABLE_ROUNDS := 1023
ulx3s.OSC_HZ := 25000000
ulx3s.LED_LIT := 1

ulx3s-12f.PART := --12k --package CABGA381 --speed 6
ulx3s-12f.IDCODE := 0x21111043
ulx3s-12f.TABLE_ROUNDS := 7
# nextpnr offers the whole 25F die; Lattice rates the 12F for this much of it.
ulx3s-12f.RATING := 12000 32

ulx3s-25f.PART := --25k --package CABGA381 --speed 6
ulx3s-25f.IDCODE := 0x41111043
ulx3s-25f.TABLE_ROUNDS := 63

ulx3s-45f.PART := --45k --package CABGA381 --speed 6
ulx3s-45f.IDCODE := 0x41112043

ulx3s-85f.PART := --85k --package CABGA381 --speed 6
ulx3s-85f.IDCODE := 0x41113043

# The options
ulx3s-12f.WITH.192         := WIDTH=32  TABLE_ROUNDS=4095
ulx3s-12f.WITH.256         := WIDTH=32  TABLE_ROUNDS=16383
ulx3s-12f.WITH.inverse     := WIDTH=32  TABLE_ROUNDS=127
ulx3s-12f.WITH.192-inverse := WIDTH=32  TABLE_ROUNDS=127
ulx3s-12f.WITH.256-inverse := WIDTH=32  TABLE_ROUNDS=127

ulx3s-25f.WITH.192         := WIDTH=128 TABLE_ROUNDS=63
ulx3s-25f.WITH.256         := WIDTH=128 TABLE_ROUNDS=63
ulx3s-25f.WITH.inverse     := WIDTH=32  TABLE_ROUNDS=1023
ulx3s-25f.WITH.192-inverse := WIDTH=32  TABLE_ROUNDS=4095
ulx3s-25f.WITH.256-inverse := WIDTH=32  TABLE_ROUNDS=4095

ulx3s-45f.WITH.192         := WIDTH=128 TABLE_ROUNDS=4095
ulx3s-45f.WITH.256         := WIDTH=128 TABLE_ROUNDS=4095
ulx3s-45f.WITH.inverse     := WIDTH=32  TABLE_ROUNDS=1023
ulx3s-45f.WITH.192-inverse := WIDTH=32  TABLE_ROUNDS=4095
ulx3s-45f.WITH.256-inverse := WIDTH=32  TABLE_ROUNDS=4095

ulx3s-85f.WITH.192         := WIDTH=128 TABLE_ROUNDS=4095
ulx3s-85f.WITH.256         := WIDTH=128 TABLE_ROUNDS=16383
ulx3s-85f.WITH.inverse     := WIDTH=128 TABLE_ROUNDS=1023
ulx3s-85f.WITH.192-inverse := WIDTH=128 TABLE_ROUNDS=4095
ulx3s-85f.WITH.256-inverse := WIDTH=128 TABLE_ROUNDS=4095

ulx3s.WITH.fast := WIDTH=128 TABLE_ROUNDS=0
ulx3s.FAST_MHZ := 225 200 150 100
# Width 128 exceeds its rating, and at 32 the queue's block RAM sets the clock.
ulx3s-12f.WITH.fast := WIDTH=32 TABLE_ROUNDS=0
ulx3s-12f.FAST_MHZ := 125 100 75

# The USB chip. It has no MPSSE, so JTAG is bit-banged on DSR#, RI#, CTS# and DCD#.
ulx3s.CHIPS := FT231X
ulx3s.USB_PRODUCT := ULX3S FPGA v3.0.3
ulx3s.JTAG_PINS := tck=5 tdi=7 tdo=3 tms=6
ulx3s.FT231X.LOADER := --board ulx3s
ulx3s.FLASH_NOTE := a board with the DFU bootloader protects the start of its flash, and refuses \
    --flash; there, load SRAM, or write through the bootloader as docs/boards.md shows

# The links
ulx3s.LINKS := uart fifo
ulx3s.BAUD := 3000000
ulx3s.uart.PORTS := FT231X:A
ulx3s.uart.CLK_HZ := 15000000
ulx3s.fifo.PORTS := FT232H:A
ulx3s.fifo.CLK_HZ := 50000000
