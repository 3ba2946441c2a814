"""A Robotiq 2F-85's Modbus RTU registers on a pseudo-terminal. It shares no code with the driver."""

import contextlib
import os
import struct
import threading
import time
import tty

OPEN_AT, SHUT_AT = 3, 230


def _with_crc(frame):
    crc = 0xFFFF
    for byte in frame:
        crc ^= byte
        for _ in range(8):
            crc = (crc >> 1) ^ (0xA001 if crc & 1 else 0)
    return frame + struct.pack("<H", crc)


class StandInRobotiq:
    """`obstacle` is the position at which the closing fingers meet something."""

    def __init__(self, activated=True, obstacle=None):
        self._bus, self._end = os.openpty()
        tty.setraw(self._end)
        self.port, self.obstacle, self.fault, self.activations = os.ttyname(self._end), obstacle, 0, 0
        self.request = bytearray([activated, 0, 0, 0, 0, 0])
        """The action's bits, two spare bytes, and the position, speed and force."""
        self.position, self._moved_at = float(OPEN_AT), time.monotonic()
        threading.Thread(target=self._serve, daemon=True).start()

    def close(self):
        os.close(self._end)

    def _status(self):
        action, _, _, wanted, speed, _ = self.request
        active, going, now = action & 1, action & 9 == 9 and not self.fault, time.monotonic()
        goal = min(max(wanted, OPEN_AT), self.obstacle or SHUT_AT) if going else self.position
        reach = (now - self._moved_at) * (20 + 130 * speed / 255) * (SHUT_AT - OPEN_AT) / 85
        self.position, self._moved_at = min(max(goal, self.position - reach), self.position + reach), now
        outcome = 0 if self.position != goal or not going else 2 if goal == self.obstacle else 3
        return bytes(
            [outcome << 6 | active * 0x31 | action & 8, 0, self.fault, wanted, round(self.position), 0]
        )

    def _read(self, count):
        data = b""
        while len(data) < count:
            data += os.read(self._bus, count - len(data))
        return data

    def _serve(self):
        with contextlib.suppress(OSError):
            while True:
                frame = self._read(8)
                device, function, address, count = struct.unpack(">BBHH", frame[:6])
                frame += self._read(2 * count + 1) if function == 16 else b""
                assert device == 9 and frame == _with_crc(frame[:-2])
                status = self._status()
                if function == 16:
                    was_active, first = self.request[0] & 1, 2 * (address - 1000)
                    self.request[first : first + 2 * count] = frame[7:-2]
                    if self.request[0] & 1 and not was_active:
                        self.activations, self.fault = self.activations + 1, 0
                    os.write(self._bus, _with_crc(frame[:6]))
                else:
                    assert function in (3, 4) and (address, count) == (2000, 3)
                    os.write(self._bus, _with_crc(bytes([9, function, 6]) + status))
        os.close(self._bus)
