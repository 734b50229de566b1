"""The `tapedeck` command, which on SIGUSR1 makes the full garbage collection that could take an hour to come."""

import gc
import signal

from server.cli import main

if __name__ == "__main__":
    signal.signal(signal.SIGUSR1, lambda *_: gc.collect())
    main()
