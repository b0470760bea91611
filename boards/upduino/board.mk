# tinyVision UPduino v3.0 and v3.1. docs/contributing.md explains each setting.
upduino.ID := 6

# The FPGA
upduino.FAMILY := ice40
upduino.PART := --up5k --package sg48
upduino.DEFINES := -DPULLED_UP_PINS=1
upduino.WIDTH := 8
upduino.TABLE_ROUNDS := 0
upduino.OSC_HZ := 12000000
upduino.LED_LIT := 0

# The options
upduino.WITH.192  := WIDTH=8
upduino.WITH.256  := WIDTH=8 REGISTER_KEYS=4
upduino.WITH.fast := WIDTH=8
upduino.FAST_MHZ := 72 60 48

# The USB chip
upduino.CHIPS := FT232H
upduino.FT232H.LOADER := --board ice40_generic --cable ft232
upduino.FLASH_ONLY := yes

# The links
upduino.LINKS := uart
upduino.HINT := check that solder jumper R16, marked OSC, is closed
upduino.NO_PORT := an open port lowers DTR, which selects the flash on the same wires
upduino.BAUD := 12000000
upduino.uart.PORTS := FT232H:A
upduino.uart.CLK_HZ := 36000000
