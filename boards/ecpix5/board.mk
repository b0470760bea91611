# LambdaConcept ECPIX-5, with either of its parts. docs/contributing.md explains each setting.
ecpix5.ID := 4
ecpix5.SIZES := 45f 85f

# The FPGA
ecpix5.FAMILY := ecp5
ecpix5.WIDTH := 128
ecpix5.TABLE_ROUNDS := 1023
ecpix5.OSC_HZ := 100000000
ecpix5.LED_LIT := 0

ecpix5-45f.PART := --um5g-45k --package CABGA554 --speed 8
ecpix5-45f.IDCODE := 0x81112043

ecpix5-85f.PART := --um5g-85k --package CABGA554 --speed 8
ecpix5-85f.IDCODE := 0x81113043

# The options
ecpix5-45f.WITH.192         := WIDTH=128 TABLE_ROUNDS=4095
ecpix5-45f.WITH.256         := WIDTH=128 TABLE_ROUNDS=4095
ecpix5-45f.WITH.inverse     := WIDTH=32  TABLE_ROUNDS=1023
ecpix5-45f.WITH.192-inverse := WIDTH=32  TABLE_ROUNDS=4095
ecpix5-45f.WITH.256-inverse := WIDTH=32  TABLE_ROUNDS=4095

ecpix5-85f.WITH.192         := WIDTH=128 TABLE_ROUNDS=4095
ecpix5-85f.WITH.256         := WIDTH=128 TABLE_ROUNDS=16383
ecpix5-85f.WITH.inverse     := WIDTH=128 TABLE_ROUNDS=1023
ecpix5-85f.WITH.192-inverse := WIDTH=128 TABLE_ROUNDS=4095
ecpix5-85f.WITH.256-inverse := WIDTH=128 TABLE_ROUNDS=4095

ecpix5.WITH.fast := WIDTH=128 TABLE_ROUNDS=0
ecpix5.FAST_MHZ := 300 250 200 150 100

# The USB chip, which is an FT4232H from r03 on. openFPGALoader 0.10 has no board entry for that one.
ecpix5.CHIPS := FT2232H FT4232H
ecpix5.FT2232H.IDLE_LEVELS := 0xf8
ecpix5.FT2232H.OUTPUTS := 0xfb
ecpix5.FT2232H.LOADER := --board ecpix5
ecpix5.FT4232H.LOADER := --cable ft4232

# The links. Only one report puts the FT4232H's UART on channel C, so D is tried too.
ecpix5.LINKS := uart jtag
ecpix5.BAUD := 12000000
ecpix5.uart.PORTS := FT2232H:B FT4232H:C FT4232H:D
ecpix5.uart.CLK_HZ := 60000000
ecpix5.jtag.PORTS := FT2232H:A FT4232H:A
ecpix5.jtag.CLK_HZ := 15000000
