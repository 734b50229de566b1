"""Strategies that get past a parser's first check. `FUZZ=100 pytest tests/fuzz` tries 100 times as many, at random."""

import copy
import os
from functools import cache

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from msgspec import inspect

EFFORT = int(os.environ.get("FUZZ", "1"))
NUMBERS = st.integers(0, 3) | st.integers(0, 60) | st.sampled_from([-1, 1000, 10**6, 2**31 - 1, 2**63, 10**30])
SCALARS = st.none() | st.booleans() | NUMBERS | st.floats(allow_nan=False) | st.text(max_size=8)
JSON = st.recursive(
    SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=2)
)


def tries(count):
    return settings(
        max_examples=count * EFFORT,
        derandomize=EFFORT == 1,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def shaped_like(kind, words):
    """JSON for a msgspec type, with strings that are mostly among the words."""
    strings = st.one_of(*[st.sampled_from(words)] * 3, st.text(max_size=8), st.just("\0"))
    structs = {}

    def of(info):
        match info:
            case inspect.Metadata():
                return of(info.type)
            case inspect.UnionType():
                return st.one_of([of(member) for member in info.types])
            case inspect.StructType():
                if info.cls not in structs:
                    structs[info.cls] = st.deferred(lambda: struct(info))
                return structs[info.cls]
            case inspect.TupleType():
                return st.tuples(*map(of, info.item_types))
            case inspect.CollectionType():
                return st.lists(of(info.item_type), min_size=info.min_length or 0, max_size=4)
            case inspect.DictType():
                return st.dictionaries(of(info.key_type), of(info.value_type), min_size=info.min_length or 0)
            case inspect.EnumType():
                return st.sampled_from([member.value for member in info.cls])
            case inspect.LiteralType():
                return st.sampled_from(info.values)
            case inspect.StrType():
                return st.from_regex(info.pattern) if info.pattern else strings
            case inspect.IntType():
                return NUMBERS.map(lambda n: min(max(n, info.ge or 0), info.le or (info.lt or 2**64) - 1))
        return {inspect.BoolType: st.booleans(), inspect.NoneType: st.none()}.get(type(info), JSON)

    def struct(info):
        tag = {info.tag_field: st.just(info.tag)} if info.tag else {}
        required = {field.encode_name: of(field.type) for field in info.fields if field.required}
        optional = {field.encode_name: of(field.type) for field in info.fields if not field.required}
        return st.fixed_dictionaries(tag | required, optional=optional)

    return of(inspect.type_info(kind))


@st.composite
def damaged(draw, document):
    """A copy with one value, at any depth, replaced, removed or doubled."""
    root = [copy.deepcopy(document)]
    holder, key = root, 0
    while isinstance(inner := holder[key], dict | list) and inner and (holder is root or draw(st.integers(0, 7))):
        holder, key = inner, draw(st.sampled_from(list(inner) if isinstance(inner, dict) else range(len(inner))))
    harm = draw(st.sampled_from(["replace", "replace", "remove", "double"]))
    if harm == "remove" and holder is not root:
        del holder[key]
    elif harm == "double" and isinstance(holder, list):
        holder.insert(key, holder[key])
    else:
        holder[key] = draw(_same_type(type(holder[key])))
    return root[0]


@cache
def _same_type(kind):
    return {int: NUMBERS, str: st.text(max_size=8), bool: st.booleans()}.get(kind, JSON)


@st.composite
def spliced(draw, texts, joints):
    """One of the texts, with pieces of others and stray joints put in place of some of it."""
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        other = draw(st.sampled_from(texts))
        start, end = sorted(draw(st.sampled_from(_breaks(text))) for _ in range(2))
        first, last = sorted(draw(st.sampled_from(_breaks(other))) for _ in range(2))
        piece = draw(st.just(other[first:last]) | st.sampled_from(joints) | st.text(max_size=3))
        text = (
            text[:start]
            + piece * draw(st.sampled_from([1, 1, 1, 1, 2, 40]))
            + text[draw(st.sampled_from([start, end])) :]
        )
    return text


def _breaks(text):
    return [0, len(text), *(place for place, character in enumerate(text) if not character.isalnum())]
