# 1BitSquared iCEBreaker. docs/contributing.md explains each setting.
icebreaker.ID := 1

# The FPGA
icebreaker.FAMILY := ice40
icebreaker.PART := --up5k --package sg48
icebreaker.DEFINES := -DOSC_ON_PLL_PAD
icebreaker.WIDTH := 8
icebreaker.TABLE_ROUNDS := 0
icebreaker.OSC_HZ := 12000000
icebreaker.LED_LIT := 0

# The options. A round takes two of the 30 block RAMs, and a key in registers gives one back.
icebreaker.WITH.192 := WIDTH=8
icebreaker.WITH.256 := WIDTH=8 REGISTER_KEYS=4
icebreaker.WITH.fast := WIDTH=8
icebreaker.FAST_MHZ := 72 60 48

# The USB chip. For SPI, ADBUS4 keeps the flash deselected, and ADBUS7, the FPGA's reset, stays an input.
icebreaker.CHIPS := FT2232H
icebreaker.FT2232H.IDLE_LEVELS := 0x18
icebreaker.FT2232H.OUTPUTS := 0x1b
icebreaker.FT2232H.LOADER := --board ice40_generic
icebreaker.FLASH_ONLY := yes

# The links
icebreaker.LINKS := uart spi
icebreaker.BAUD := 12000000
icebreaker.uart.PORTS := FT2232H:B
icebreaker.uart.CLK_HZ := 36000000
# CTS#
icebreaker.uart.PULLED_DOWN := 0x08
icebreaker.spi.PORTS := FT2232H:A
icebreaker.spi.CLK_HZ := 24000000
icebreaker.spi.HINT := check that solder jumper J29 is closed (it is open on v1.0c, and v1.0a and \
    v1.0b lack it: use icebreaker:uart there)
