"""Reversible cards: printings with the same card on both sides, which the services list as two-faced."""

from domain.cards.facts import CardFacts
from domain.cards.names import FACE_SEPARATOR

REVERSIBLE = "reversible_card"


def as_one_card(facts: CardFacts) -> CardFacts:
    """The card as its ordinary printing has it."""
    if facts.layout != REVERSIBLE:
        return facts
    faces = tuple({face.name: face for face in facts.faces}.values())
    if len(faces) == 1:
        layout = "normal"
    else:
        layout = "adventure" if faces[1].type_line.endswith(("Adventure", "Omen")) else "transform"
    return CardFacts(FACE_SEPARATOR.join(face.name for face in faces), faces, layout, facts.color_identity)
