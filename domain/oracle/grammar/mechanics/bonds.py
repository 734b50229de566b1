"""Soulbond, the Ring, exchanges, encore and Roles."""

from domain.abilities import changes as ch
from domain.abilities import restrictions as r
from domain.abilities.amounts import Number
from domain.abilities.effects.lasting import Lasting
from domain.abilities.filters import Is, Not
from domain.abilities.kinds import Standing
from domain.abilities.mechanics import bonds as b
from domain.abilities.node import Effect, Selector
from domain.abilities.patterns import Performs
from domain.abilities.selectors import Linked, Target, Union, You
from domain.events.terms import CardType
from domain.events.values import Characteristics, Expiry
from domain.oracle.grammar.descriptions import ADJECTIVE
from domain.oracle.grammar.happenings import HAPPENING, Trigger
from domain.oracle.grammar.keywords import AS_SORCERY, Meaning, priced, stands_for
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.nouns import PARTICULAR
from domain.oracle.grammar.predicates import PREDICATE, Qualities
from domain.oracle.grammar.qualifiers import ATTRIBUTE
from domain.oracle.grammar.statics import static
from domain.oracle.grammar.verbs.forms import ACTION, CLAUSE, DEED, verb, verbs
from domain.oracle.pronouns import SUBJECT
from domain.oracle.syntax import Category, require

stands_for(
    "soulbond",
    "When ~ enters, if ~ is unpaired and you control another unpaired creature,"
    " you may pair ~ with another unpaired creature you control.",
    "Whenever another creature you control enters, if ~ is unpaired and that creature is unpaired,"
    " you may pair that creature with ~.",
)
ADJECTIVE.words({"unpaired": Not(b.Paired())})
ACTION.add("pair <particular> with <objects>", b.Pair)


@LINE("as long as ~ is paired with another creature , (both creatures|each of those creatures) <predicates> .")
def _while_paired(qualities: Qualities) -> Meaning:
    return (static(Standing(b.BothOfPair(), qualities)),)


CLAUSE.words({"the Ring tempts you": b.RingTempts()})
HAPPENING.words({"the Ring tempts you": Trigger((Performs(You(), "be tempted by the Ring"),))})
PARTICULAR.words({"your Ring-bearer": b.RingBearer()})
ATTRIBUTE.words({"your Ring-bearer": Is(b.RingBearer())})
PREDICATE.words({"is legendary": (ch.SetTypes(supertypes=("Legendary",)),)})


@verbs("exchange control of <objects>")
def _exchange(what: Selector) -> Effect:
    two = isinstance(what, Union) and len(what.parts) == 2 and what.specific
    require(two or (isinstance(what, Target) and what.most == Number(2) and not what.optional))
    return b.ExchangeControl(what)


priced(
    "encore",
    "$1, Exile ~ from your graveyard: Call an encore. Those tokens gain haste."
    f" Sacrifice those tokens at the beginning of the next end step. {AS_SORCERY}",
)
ACTION.words({"call an encore": b.Encore()})
_ATTACKS_THEM = Lasting(Standing(SUBJECT, (r.MustAttack(Linked("player")),)), Expiry.END_OF_TURN)
DEED.words({"attacks the chosen player this turn if able": _ATTACKS_THEM})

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
verb("create a <role> Role token attached to <objects>", b.CreateRole)
