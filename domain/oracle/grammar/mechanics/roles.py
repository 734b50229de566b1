"""Role tokens (CR 111.10j-r)."""

from domain.events.terms import CardType
from domain.events.values import Characteristics
from domain.mechanics.tokens import CreateRole
from domain.oracle.grammar.forms import verb
from domain.oracle.syntax import Category

_ROLES = {
    "Cursed": ("Enchanted creature has base power and toughness 1/1.",),
    "Monster": ("Enchanted creature gets +1/+1 and has trample.",),
    "Royal": ("Enchanted creature gets +1/+1 and has ward {1}.",),
    "Sorcerer": ('Enchanted creature gets +1/+1 and has "Whenever ~ attacks, scry 1."',),
    "Virtuous": ("Enchanted creature gets +1/+1 for each enchantment you control.",),
    "Wicked": (
        "Enchanted creature gets +1/+1.",
        "When ~ is put into a graveyard from the battlefield, each opponent loses 1 life.",
    ),
    "Young Hero": (
        'Enchanted creature has "Whenever ~ attacks, if its toughness is 3 or less, put a +1/+1 counter on it."',
    ),
}
Category[Characteristics]("role").words(
    {
        name: Characteristics(
            name, types=(CardType.ENCHANTMENT,), subtypes=("Aura", "Role"), abilities=("Enchant creature", *lines)
        )
        for name, lines in _ROLES.items()
    }
)
verb("create a <role> Role token attached to <objects>", CreateRole)
