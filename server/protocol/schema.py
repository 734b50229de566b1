"""The protocol's JSON Schema. `python -m server.protocol.schema > docs/protocol.schema.json` renews the copy."""

import inspect
import json
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from server.protocol.frames import PROTOCOL_VERSION
from server.protocol.messages import AnyReply, AnyRequest
from server.trust.statements import Commitment, Receipt


def _structs(node: object) -> Iterator[type[msgspec.Struct]]:
    """Every struct that a result of `type_info` mentions."""
    if isinstance(node, msgspec.inspect.StructType):
        yield node.cls
    parts = msgspec.structs.astuple(node) if isinstance(node, msgspec.Struct) else node
    if isinstance(parts, tuple):
        for part in parts:
            yield from _structs(part)


def document(title: str, kinds: Mapping[str, Any], *roots: str) -> dict[str, Any]:
    """A JSON Schema that defines these types under their names, and accepts any of the `roots`."""
    unions, definitions = msgspec.json.schema_components(kinds.values())
    for definition in definitions.values():
        # Python 3.13 and later strip a docstring's indentation, and earlier ones do not.
        if "description" in definition:
            definition["description"] = inspect.cleandoc(definition["description"])
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": title,
        "anyOf": [{"$ref": f"#/$defs/{root}"} for root in roots],
        "$defs": dict(zip(kinds, unions, strict=True)) | definitions,
    }


def schema() -> dict[str, Any]:
    kinds = {"Request": AnyRequest, "Reply": AnyReply, "Statement": Commitment | Receipt}
    whole = document(f"A frame of the Tapedeck protocol, version {PROTOCOL_VERSION}", kinds, "Request", "Reply")
    for struct in _structs(msgspec.inspect.type_info(AnyReply)):
        definition = whole["$defs"][struct.__name__]
        if not struct.__struct_config__.omit_defaults and len(definition["required"]) < len(struct.__struct_fields__):
            definition["writtenInFull"] = True
            for field in msgspec.structs.fields(struct):
                if field.default is msgspec.UNSET:
                    definition.setdefault("onlyIfSet", []).append(field.encode_name)
    return whole


if __name__ == "__main__":
    print(json.dumps(schema(), indent=1))
