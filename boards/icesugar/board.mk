# Muse Lab iCESugar 1.5. docs/contributing.md explains each setting.
icesugar.ID := 9

# The FPGA
icesugar.FAMILY := ice40
icesugar.PART := --up5k --package sg48
icesugar.DEFINES := -DOSC_ON_PLL_PAD
icesugar.WIDTH := 8
icesugar.TABLE_ROUNDS := 0
icesugar.OSC_HZ := 12000000
icesugar.LED_LIT := 0

# The options
icesugar.WITH.192  := WIDTH=8
icesugar.WITH.256  := WIDTH=8 REGISTER_KEYS=4
icesugar.WITH.fast := WIDTH=8
icesugar.FAST_MHZ := 72 60 48

# Its bridge, the iCELink, is a serial port and a drive.
icesugar.FLASH_NOTE := copy the bitstream to the drive iCELink, or give it to icesprog, and then run \
    aesflow selftest

# The links
icesugar.LINKS := uart
icesugar.BAUD := 115200
icesugar.uart.CLK_HZ := 24000000
