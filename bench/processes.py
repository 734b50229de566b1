"""The `tapedeck` command as real processes, for the benchmarks and the tests."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import httpx
import psutil
from prometheus_client.parser import text_string_to_metric_families

ROOT = Path(__file__).parent.parent
_AS_INSTALLED = {"PYTHONDONTWRITEBYTECODE": "", "TAPEDECK_DB": ""}
"""An installed package starts from bytecode, and nothing here may touch the user's own database."""


class Tapedeck:
    def __init__(self, home: Path, module: str = "server") -> None:
        self.home = home
        self.module = module
        self.err = ""
        """Standard error of the last command that was run to its end."""

    def start(
        self, *arguments: object, hash_seed: int = 0, stdin: Any = None, stderr: Any = subprocess.PIPE
    ) -> subprocess.Popen[str]:
        return subprocess.Popen(
            [sys.executable, "-m", self.module, *map(str, arguments)],
            cwd=ROOT,
            env=os.environ | _AS_INSTALLED | {"TAPEDECK_HOME": str(self.home), "PYTHONHASHSEED": str(hash_seed)},
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=stderr,
            encoding="utf-8",
        )

    def run(self, *arguments: object, status: int = 0, hash_seed: int = 0) -> str:
        process = self.start(*arguments, hash_seed=hash_seed)
        out, self.err = process.communicate()
        assert process.returncode == status, out + self.err
        assert "Traceback" not in self.err, self.err
        return out

    def json(self, *arguments: object, **options: int) -> list[Any]:
        return [json.loads(line) for line in self.run(*arguments, "--json", **options).splitlines()]

    @contextmanager
    def serving(
        self, *options: object, host: str = "127.0.0.1", kind: Callable[..., "Serving"] | None = None
    ) -> Iterator["Serving"]:
        with tempfile.NamedTemporaryFile("a") as log:
            serving = (kind or Serving)(self, options, log, host)
            try:
                serving.start()
                yield serving
            finally:
                serving.close()


class Serving:
    """`tapedeck serve` on a port that it keeps across restarts."""

    process: subprocess.Popen[str]

    def __init__(self, tapedeck: Tapedeck, options: Sequence[object], log: Any, host: str) -> None:
        self.port = free_port()
        self._tapedeck, self._log = tapedeck, log
        self._command = "serve", "--host", host, "--port", self.port, *options
        self.url = f"ws://{host}:{self.port}/ws"
        self.site = f"http://{host}:{self.port}"

    def start(self) -> None:
        """Returns once it listens."""
        self.process = self._tapedeck.start(*self._command, stderr=self._log)
        assert self.process.stdout.readline(), self.log()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def close(self) -> None:
        self.kill()

    def log(self) -> str:
        return Path(self._log.name).read_text(encoding="utf-8")

    def errors(self) -> list[str]:
        """From its log, where Python itself may also have warned of what a killed process left."""
        entries = (line for line in self.log().splitlines() if line.startswith("{") and line.endswith("}"))
        return [entry for entry in entries if json.loads(entry)["level"] == "ERROR"]

    def metric(self, name: str, **labels: str) -> float:
        families = text_string_to_metric_families(
            httpx.get(f"{self.site}/metrics", trust_env=False, verify=False, timeout=60).text
        )
        samples = (sample for family in families for sample in family.samples if sample.name == name)
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def health(self) -> int:
        return httpx.get(f"{self.site}/healthz", trust_env=False, verify=False, timeout=60).status_code

    def wait_for(self, condition: Callable[[], bool]) -> None:
        deadline = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < deadline, self.log()
            time.sleep(0.02)

    def cpu_seconds(self) -> float:
        return sum(map(_cpu_seconds, self._family()))

    def resident_bytes(self) -> int:
        return sum(process.memory_info().rss for process in self._family())

    def _family(self) -> list[psutil.Process]:
        parent = psutil.Process(self.process.pid)
        return [parent, *parent.children(recursive=True)]


def _cpu_seconds(process: psutil.Process) -> float:
    if sys.platform == "linux":
        # The id that clock_getcpuclockid(3) gives. psutil counts in hundredths of a second, too coarse for a request.
        return time.clock_gettime(~process.pid << 3 | 2)
    return sum(process.cpu_times()[:2])


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
