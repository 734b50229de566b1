"""A stored move's JSON Schema. `python -m server.tools.event_schema > docs/events.schema.json` renews the copy."""

import json
from typing import Any

from domain.events.move import MOVE_VERSION, Move
from server.protocol.schema import document


def schema() -> dict[str, Any]:
    return document(f"A move as Tapedeck stores it, version {MOVE_VERSION}", {"Move": Move}, "Move")


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
