"""Six Feetech STS3215 servos on a pseudo-terminal, as in an SO-101. Each is at its goal at once."""

import contextlib
import os
import struct
import threading
import tty

PING, READ, WRITE, SYNC_READ, SYNC_WRITE = 1, 2, 3, 0x82, 0x83
MODEL, LIMITS, TORQUE, GOAL, POSITION = 3, 9, 40, 42, 56
LOW, MIDDLE, HIGH = 548, 2048, 3548


class StandInServos:
    def __init__(self):
        self._bus, self._end = os.openpty()
        tty.setraw(self._end)
        self.port, self.memory, self.goals = (
            os.ttyname(self._end),
            {n: bytearray(256) for n in range(1, 7)},
            0,
        )
        for memory in self.memory.values():
            struct.pack_into("<H", memory, MODEL, 777)
            struct.pack_into("<HH", memory, LIMITS, LOW, HIGH)
            struct.pack_into("<H", memory, POSITION, MIDDLE)
        self.silent = False
        threading.Thread(target=self._serve, daemon=True).start()

    def close(self):
        os.close(self._end)

    def values(self, address, layout="<H"):
        return [struct.unpack_from(layout, memory, address)[0] for memory in self.memory.values()]

    def _read(self, count):
        data = b""
        while len(data) < count:
            data += os.read(self._bus, count - len(data))
        return data

    def _answer(self, servo, data=b""):
        body = bytes([servo, len(data) + 2, 0]) + data
        if not self.silent:
            os.write(self._bus, b"\xff\xff" + body + bytes([~sum(body) & 0xFF]))

    def _write(self, servo, address, data):
        self.memory[servo][address : address + len(data)] = data
        if address == GOAL:
            self.goals += 1
            self.memory[servo][POSITION : POSITION + 2] = data

    def _serve(self):
        with contextlib.suppress(OSError):
            while True:
                servo, length = self._read(4)[2:]
                kind, *given, _ = self._read(length)
                if kind == SYNC_WRITE:
                    address, size, *rows = given
                    for at in range(0, len(rows), size + 1):
                        self._write(rows[at], address, bytes(rows[at + 1 : at + 1 + size]))
                elif kind in (READ, SYNC_READ):
                    address, size, *servos = given
                    for each in servos or [servo]:
                        self._answer(each, self.memory[each][address : address + size])
                else:
                    if kind == WRITE:
                        self._write(servo, given[0], bytes(given[1:]))
                    self._answer(servo)
        os.close(self._bus)
