# Lattice iCE40-HX8K breakout board. docs/contributing.md explains each setting.
hx8k.ID := 2

# The FPGA
hx8k.FAMILY := ice40
hx8k.PART := --hx8k --package ct256
hx8k.WIDTH := 32
hx8k.TABLE_ROUNDS := 0
hx8k.OSC_HZ := 12000000
hx8k.LED_LIT := 1

# The options. Twelve rounds at width 32 exceed the logic cells, and fourteen at width 8 the block RAMs.
hx8k.WITH.192 := WIDTH=8
hx8k.WITH.256 := WIDTH=8 REGISTER_KEYS=2
hx8k.WITH.fast := WIDTH=32
hx8k.FAST_MHZ := 180 150 120 90

# The USB chip
hx8k.CHIPS := FT2232H
hx8k.USB_PRODUCT := Lattice FTUSB Interface Cable
hx8k.FT2232H.LOADER := --board ice40_generic
hx8k.SRAM_NOTE := to load SRAM, jumper J7 must be off, and J6 must join pins 1-2 and 3-4; with the \
    jumpers as sold, use --flash (FLASH=yes with make)
hx8k.FLASH_NOTE := to write flash, jumper J7 must be on, and J6 must join pins 1-3 and 2-4

# The links
hx8k.LINKS := uart spi
hx8k.BAUD := 12000000
hx8k.uart.PORTS := FT2232H:B
hx8k.uart.CLK_HZ := 60000000
hx8k.spi.PORTS := FT2232H:B
hx8k.spi.CLK_HZ := 24000000
