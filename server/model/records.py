"""What is stored: facts, and the `eventsourcing` library's domain events that carry them."""

import msgspec

FACTS: list[type["Fact"]] = []


class Fact(msgspec.Struct, frozen=True, omit_defaults=True):
    """What happened to an aggregate. Defining a subclass with a `tag` is all that it takes to store it."""

    def __init_subclass__(cls) -> None:
        FACTS.append(cls)

    @classmethod
    def topic(cls) -> str:
        return str(cls.__struct_config__.tag)


class Blank(Fact, frozen=True, tag="blank"):
    """It has been written over a record of an erased player. Every aggregate passes over it."""


class DomainEvent(msgspec.Struct, frozen=True, gc=False):
    """The library's `DomainEventProtocol`. A move is carried as its bytes, which are encoded once and then chained."""

    originator_id: str
    originator_version: int
    fact: Fact | bytes
