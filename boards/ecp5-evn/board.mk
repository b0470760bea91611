# Lattice ECP5 evaluation board. docs/contributing.md explains each setting.
ecp5-evn.ID := 5

# The FPGA
ecp5-evn.FAMILY := ecp5
ecp5-evn.PART := --um5g-85k --package CABGA381 --speed 8
ecp5-evn.IDCODE := 0x81113043
ecp5-evn.WIDTH := 128
ecp5-evn.TABLE_ROUNDS := 1023
ecp5-evn.OSC_HZ := 12000000
ecp5-evn.LED_LIT := 0

# The options
ecp5-evn.WITH.192         := WIDTH=128 TABLE_ROUNDS=4095
ecp5-evn.WITH.256         := WIDTH=128 TABLE_ROUNDS=16383
ecp5-evn.WITH.inverse     := WIDTH=128 TABLE_ROUNDS=1023
ecp5-evn.WITH.192-inverse := WIDTH=128 TABLE_ROUNDS=4095
ecp5-evn.WITH.256-inverse := WIDTH=128 TABLE_ROUNDS=4095
ecp5-evn.WITH.fast        := WIDTH=128 TABLE_ROUNDS=0
ecp5-evn.FAST_MHZ := 300 264 240 200 150 100

# The USB chip
ecp5-evn.CHIPS := FT2232H
ecp5-evn.USB_PRODUCT := Lattice ECP5 Evaluation Board
ecp5-evn.FT2232H.LOADER := --board ecp5_evn

# The links
ecp5-evn.LINKS := jtag fifo
ecp5-evn.HINT := check that the 12 V supply is on and that JP2 is fitted
ecp5-evn.jtag.PORTS := FT2232H:A
ecp5-evn.jtag.CLK_HZ := 15000000
ecp5-evn.fifo.PORTS := FT232H:A
ecp5-evn.fifo.CLK_HZ := 50000000
