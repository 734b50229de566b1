"""Machines as Linux network namespaces on one bridge, which is in a namespace too. The real network is not touched."""

import ctypes
import os
import secrets
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import permutations
from pathlib import Path

ADDRESSES = "198.18.0.0/24"
"""From the range that is reserved for benchmarks."""
_NOBODY = "02:00:00:00:00:ff"
_SWITCH = "switch"


class Network:
    def __init__(self, machines: Sequence[str]) -> None:
        self._machines, self._prefix = machines, f"tapedeck-{secrets.token_hex(3)}-"

    def address(self, machine: str) -> str:
        return ADDRESSES.replace("0/24", str(self._number(machine)))

    @contextmanager
    def built(self) -> Iterator[None]:
        with ExitStack() as stack:
            for name in _SWITCH, *self._machines:
                subprocess.run(["ip", "netns", "add", self._prefix + name], check=True)
                stack.callback(subprocess.run, ["ip", "netns", "delete", self._prefix + name], check=True)
            self._ip(_SWITCH, "link add bridge0 up type bridge")
            for machine in self._machines:
                port, namespace = f"port{self._number(machine)}", self._prefix + machine
                self._ip(_SWITCH, f"link add {port} up master bridge0 type veth peer eth0 netns {namespace}")
                self._ip(machine, f"link set eth0 address {self._hardware_address(machine)} up")
                self._ip(machine, f"address add {self.address(machine)}/24 dev eth0")
                self._ip(machine, "link set lo up")
            yield

    @contextmanager
    def inside(self, machine: str) -> Iterator[None]:
        """For the sockets that this thread opens meanwhile, and the processes that it starts."""
        own, other = Path("/proc/thread-self/ns/net"), Path("/run/netns", self._prefix + machine)
        with own.open() as before, other.open() as wanted:
            _enter(wanted.fileno())
            try:
                yield
            finally:
                _enter(before.fileno())

    def cut(self, machine: str, others: Iterable[str]) -> None:
        """Their packets go to a hardware address that nobody has, so neither side gets an error or a reset."""
        for other in others:
            for one, two in permutations((machine, other)):
                self._send(one, two, _NOBODY)

    def heal(self, machine: str, others: Iterable[str]) -> None:
        for other in others:
            for one, two in permutations((machine, other)):
                self._send(one, two, self._hardware_address(two))

    def _send(self, sender: str, receiver: str, to: str) -> None:
        self._ip(sender, f"neighbour replace {self.address(receiver)} lladdr {to} dev eth0 nud permanent")

    def _number(self, machine: str) -> int:
        return self._machines.index(machine) + 1

    def _hardware_address(self, machine: str) -> str:
        return f"02:00:00:00:00:{self._number(machine):02x}"

    def _ip(self, namespace: str, command: str) -> None:
        subprocess.run(["ip", "-netns", self._prefix + namespace, *command.split()], check=True)


def _enter(namespace: int) -> None:
    """Python has `os.setns` only from 3.12."""
    if ctypes.CDLL(None, use_errno=True).setns(namespace, 0):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
