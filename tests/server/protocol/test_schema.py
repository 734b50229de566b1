import json
from pathlib import Path
from typing import get_args

from server.protocol.messages import AnyReply, AnyRequest
from server.protocol.schema import schema
from server.system.rejections import ErrorCode

DOCS = Path(__file__).parents[3] / "docs"


def test_the_committed_schema_is_the_generated_one():
    committed = json.loads((DOCS / "protocol.schema.json").read_text(encoding="utf-8"))
    assert committed == json.loads(json.dumps(schema())), "python -m server.protocol.schema > docs/protocol.schema.json"


def test_the_manual_names_every_message_and_error():
    manual = (DOCS / "protocol.md").read_text(encoding="utf-8")
    tags = [kind.__struct_config__.tag for kind in get_args(AnyRequest | AnyReply)]
    assert [name for name in [*tags, *ErrorCode] if f"`{name}`" not in manual and f'"{name}"' not in manual] == []
