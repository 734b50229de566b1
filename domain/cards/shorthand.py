"""Cards typed in the project, in the rules language, a paragraph each:

    Serra Angel {3}{W}{W}
    Creature — Angel [4/4]
    Flying, vigilance

A planeswalker's loyalty or a battle's defense goes in the brackets too. A color indicator, such as `{B}`, goes before
the type line. A line that starts with a space continues the one before it.
A line `//` starts another face, and `// LAYOUT` also names the layout.
"""

import re

from domain.abilities.subtypes import BASIC_LAND_TYPES
from domain.cards.facts import CardFacts, FaceFacts
from domain.events.terms import COLORS


def read_cards(text: str) -> dict[str, CardFacts]:
    cards = map(_card, re.split(r"\n\n+", re.sub(r"\n +", " ", text.strip())))
    return {card.name: card for card in cards}


def _card(paragraph: str) -> CardFacts:
    layout = re.search(r"^// (\w+)$", paragraph, re.MULTILINE)
    faces = tuple(map(_face, re.split(r"\n//.*\n", paragraph)))
    lands = [color for word, color in BASIC_LAND_TYPES.items() if any(word in face.type_line for face in faces)]
    identity = _colors(paragraph + "".join(f"{{{color}}}" for color in lands))
    return CardFacts(" // ".join(face.name for face in faces), faces, layout[1] if layout else "normal", identity)


def _face(text: str) -> FaceFacts:
    title, kind, *lines = text.split("\n")
    name, brace, cost = title.partition(" {")
    indicator = kind[: kind.rfind("}") + 1]
    type_line, _, numbers = kind.removeprefix(indicator).strip().rstrip("]").partition(" [")
    power, slash, toughness = numbers.partition("/")
    return FaceFacts(
        name,
        type_line,
        brace.strip() + cost,
        "\n".join(lines),
        "" if "Devoid" in lines else _colors(title + indicator),
        power if slash else None,
        toughness if slash else None,
        numbers if "Planeswalker" in type_line else None,
        numbers if "Battle" in type_line else None,
    )


def _colors(text: str) -> str:
    symbols = "".join(re.findall(r"\{([^}]*)\}", text))
    return "".join(color for color in COLORS if color in symbols)
