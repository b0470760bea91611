# Colorlight i5 v7.0, on its carrier. docs/contributing.md explains each setting.
colorlight-i5.ID := 10

# The FPGA
colorlight-i5.FAMILY := ecp5
colorlight-i5.PART := --25k --package CABGA381 --speed 6
colorlight-i5.IDCODE := 0x41111043
colorlight-i5.WIDTH := 128
colorlight-i5.TABLE_ROUNDS := 63
colorlight-i5.OSC_HZ := 25000000
colorlight-i5.LED_LIT := 0

# The options
colorlight-i5.WITH.192         := WIDTH=128 TABLE_ROUNDS=63
colorlight-i5.WITH.256         := WIDTH=128 TABLE_ROUNDS=63
colorlight-i5.WITH.inverse     := WIDTH=32  TABLE_ROUNDS=1023
colorlight-i5.WITH.192-inverse := WIDTH=32  TABLE_ROUNDS=4095
colorlight-i5.WITH.256-inverse := WIDTH=32  TABLE_ROUNDS=4095
colorlight-i5.WITH.fast        := WIDTH=128 TABLE_ROUNDS=0
colorlight-i5.FAST_MHZ := 225 200 150 100

# The carrier's bridge, a DAPLink, is a serial port and a JTAG probe.
colorlight-i5.LOADER := --board colorlight-i5

# The links
colorlight-i5.LINKS := uart
colorlight-i5.BAUD := 115200
colorlight-i5.uart.CLK_HZ := 15000000
