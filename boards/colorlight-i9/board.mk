# Colorlight i9 v7.2, on its carrier. docs/contributing.md explains each setting.
colorlight-i9.ID := 11

# The FPGA
colorlight-i9.FAMILY := ecp5
colorlight-i9.PART := --45k --package CABGA381 --speed 6
colorlight-i9.IDCODE := 0x41112043
colorlight-i9.WIDTH := 128
colorlight-i9.TABLE_ROUNDS := 1023
colorlight-i9.OSC_HZ := 25000000
colorlight-i9.LED_LIT := 0

# The options
colorlight-i9.WITH.192         := WIDTH=128 TABLE_ROUNDS=4095
colorlight-i9.WITH.256         := WIDTH=128 TABLE_ROUNDS=4095
colorlight-i9.WITH.inverse     := WIDTH=32  TABLE_ROUNDS=1023
colorlight-i9.WITH.192-inverse := WIDTH=32  TABLE_ROUNDS=4095
colorlight-i9.WITH.256-inverse := WIDTH=32  TABLE_ROUNDS=4095
colorlight-i9.WITH.fast        := WIDTH=128 TABLE_ROUNDS=0
colorlight-i9.FAST_MHZ := 225 200 150 100

# The carrier's bridge, a DAPLink, is a serial port and a JTAG probe.
colorlight-i9.LOADER := --board colorlight-i9

# The links
colorlight-i9.LINKS := uart
colorlight-i9.BAUD := 115200
colorlight-i9.uart.CLK_HZ := 15000000
