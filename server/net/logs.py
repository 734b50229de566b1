"""The server's log: a JSON object a line on standard error, or plain text if that is a terminal."""

import logging
import sys

from pythonjsonlogger.msgspec import MsgspecFormatter
from websockets.exceptions import WebSocketException


def configure_logs() -> None:
    """What a call passes as `extra` becomes fields of its line."""
    handler = logging.StreamHandler()
    if sys.stderr.isatty():
        handler.setFormatter(logging.Formatter("%(asctime)s %(levelname)s %(message)s"))
    else:
        names = {"levelname": "level", "name": "logger", "exc_info": "traceback"}
        fields = "%(levelname)s %(name)s %(process)d %(message)s"
        handler.setFormatter(MsgspecFormatter(fields, rename_fields=names, timestamp="time"))
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    logging.getLogger("server").setLevel(logging.INFO)
    logging.getLogger("websockets.server").addFilter(_is_our_fault)


def _is_our_fault(record: logging.LogRecord) -> bool:
    """Anybody could fill the log with broken handshakes, and their errors quote headers, which may hold a token."""
    return not (record.exc_info and isinstance(record.exc_info[1], WebSocketException))
