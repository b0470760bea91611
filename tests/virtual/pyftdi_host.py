"""Talks to a virtual board through unmodified pyftdi and pyusb: pyftdi_host.py CASE [ARGUMENT]...

test_board_clients.c runs each case on a board that suits it, and judges what it prints."""
import struct
import sys
import threading
import zlib

import usb.control
import usb.core
from pyftdi.ftdi import Ftdi
from pyftdi.serialext import serial_for_url

URL = "ftdi://::VB0001/{}"
IDENTIFY_HEADER = bytes([0xA5, 1]) + bytes(10)
IDENTIFY = IDENTIFY_HEADER + 2 * struct.pack("<I", zlib.crc32(IDENTIFY_HEADER))
FILLER = b"\xff"
REPLY_BYTES = 37


def read_exactly(port, count):
    data = b""
    while len(data) < count:
        data += port.read(count - len(data))
    return data


def describe():
    """What lsusb would say, and a reset."""
    device = usb.core.find(idVendor=0x0403)
    raw = usb.control.get_descriptor(device, 18, usb.util.DESC_TYPE_DEVICE, 0)
    assert struct.unpack_from("<HH", raw, 8) == (device.idVendor, device.idProduct)
    assert "Bulk IN" in str(device)
    device.reset()
    print(device.manufacturer, device.product, device.serial_number, sep="|")
    Ftdi.show_devices()


def threads(channel):
    """One thread reads while another writes."""
    requests = 20
    replies = []
    with serial_for_url(URL.format(channel), baudrate=12000000, timeout=60) as port:
        reader = threading.Thread(
            target=lambda: replies.append(read_exactly(port, requests * REPLY_BYTES)))
        reader.start()
        for _ in range(requests):
            port.write(IDENTIFY + 32 * FILLER)
        reader.join()
    print(replies[0].count(b"AESF"), "replies")


CASES = {case.__name__: case for case in (describe, threads)}
CASES[sys.argv[1]](*sys.argv[2:])
