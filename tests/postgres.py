"""A PostgreSQL cluster of the tests' own, on a loopback port. Import `postgres` and `postgres_url` into a conftest."""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import psycopg
import pytest

PASSWORD = "correct-horse"


def programs():
    """The folder of PostgreSQL's server programs, which Debian keeps off the path."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    return found and Path(found).resolve().parent


class Cluster:
    def __init__(self, folder, durable, host):
        self._host = host
        self._data = folder / "data"
        self._log = folder / "log"
        self._durable = durable
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        (folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(folder, self._user)
            shutil.chown(folder / "password", self._user)
        options = ["-U", "tapedeck", "-A", "password", "--pwfile", folder / "password", "-E", "UTF8", "--no-locale"]
        if self._run("initdb", "--no-sync", *options).wait():
            raise RuntimeError(self._log.read_text())
        (self._data / "pg_hba.conf").write_text("host all all samenet password\n")
        with socket.create_server((host, 0)) as spare:
            self.port = spare.getsockname()[1]

    def _run(self, program, *arguments):
        with self._log.open("a") as log:
            command = [programs() / program, "-D", self._data, *arguments]
            return subprocess.Popen(command, user=self._user, cwd=self._data.parent, stdout=log, stderr=log)

    def url(self, database):
        return f"postgresql://tapedeck:{PASSWORD}@{self._host}:{self.port}/{database}"

    def start(self):
        options = ["-h", self._host, "-p", str(self.port), "-k", "", *([] if self._durable else ["-F"])]
        self.process = self._run("postgres", *options)
        while self.process.poll() is None:
            with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
                return
            time.sleep(0.05)
        raise RuntimeError(self._log.read_text())

    def stop(self):
        """With no checkpoint, as in a crash."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    @contextmanager
    def stopped(self):
        self.stop()
        try:
            yield
        finally:
            self.start()

    @contextmanager
    def frozen(self):
        """Connections stay open and nothing answers, as when the network is cut."""
        leader = psutil.Process(self.process.pid)
        leader.suspend()
        family = [*leader.children(), leader]
        try:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    def new_database(self):
        """The URL of an empty one."""
        name = f"test_{secrets.token_hex(4)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)


@contextmanager
def running_cluster(durable=False, host="127.0.0.1"):
    """Unless it is `durable` it skips fsync, which only a power cut would show."""
    # Not under pytest's own folder, which another user cannot enter.
    with tempfile.TemporaryDirectory(prefix="tapedeck-postgres-") as folder:
        cluster = Cluster(Path(folder), durable, host)
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        pytest.skip("PostgreSQL's server is not installed")
    with running_cluster() as cluster:
        yield cluster


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()
