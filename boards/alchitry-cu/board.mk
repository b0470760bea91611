# Alchitry Cu. docs/contributing.md explains each setting.
alchitry-cu.ID := 7

# The FPGA
alchitry-cu.FAMILY := ice40
alchitry-cu.PART := --hx8k --package cb132
alchitry-cu.DEFINES := -DOSC_ON_PLL_PAD
alchitry-cu.WIDTH := 32
alchitry-cu.TABLE_ROUNDS := 0
alchitry-cu.OSC_HZ := 100000000
alchitry-cu.LED_LIT := 1

# The options
alchitry-cu.WITH.192  := WIDTH=8
alchitry-cu.WITH.256  := WIDTH=8 REGISTER_KEYS=2
alchitry-cu.WITH.fast := WIDTH=32
alchitry-cu.FAST_MHZ := 180 150 120 90

# The USB chip
alchitry-cu.CHIPS := FT2232H
alchitry-cu.USB_PRODUCT := Alchitry Cu
alchitry-cu.FT2232H.LOADER := --board ice40_generic
alchitry-cu.FLASH_ONLY := yes

# The links
alchitry-cu.LINKS := uart
alchitry-cu.BAUD := 12000000
alchitry-cu.uart.PORTS := FT2232H:B
alchitry-cu.uart.CLK_HZ := 60000000
