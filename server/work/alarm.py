"""A signal that comes again and again until it is turned off, on any system."""

import signal
import sys

if sys.platform == "win32":
    import time
    from _thread import interrupt_main
    from threading import Thread

    ALARM = signal.SIGBREAK
    _interval = 0.0

    def set_alarm(seconds: float) -> None:
        global _interval
        _interval = seconds

    def _ring() -> None:
        """Windows has no timer that sends a signal."""
        while True:
            time.sleep(_interval or 0.01)
            if _interval:
                interrupt_main(ALARM)

    Thread(target=_ring, daemon=True).start()

else:
    ALARM = signal.SIGALRM

    def set_alarm(seconds: float) -> None:
        """0 turns it off."""
        signal.setitimer(signal.ITIMER_REAL, seconds, seconds)
