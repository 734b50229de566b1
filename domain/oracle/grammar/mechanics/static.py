"""Keywords that are static abilities."""

from msgspec.structs import replace

from domain.abilities import changes as ch
from domain.abilities import filters as f
from domain.abilities import restrictions as r
from domain.abilities.amounts import Number, Statistic
from domain.abilities.casting_restrictions import CantActivate, CantCast
from domain.abilities.combat_restrictions import CantBeBlocked
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Select
from domain.abilities.filters import AnyOf, Is, Not, OfType
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Enchant, Named, Standing, Static
from domain.abilities.node import Filter, Selector
from domain.abilities.picks import Target
from domain.abilities.relations import Aspect, Shares
from domain.abilities.scripts import Script
from domain.abilities.selectors import Attached, Linked, Players, Source, You
from domain.abilities.subtypes import SUBTYPES
from domain.events.facts import Relation, WordKind
from domain.events.terms import CardType, Zone
from domain.mechanics.replacing import Dredge, UmbraArmor
from domain.oracle.grammar.descriptions import ANYWHERE, BATTLEFIELD, STACK
from domain.oracle.grammar.keywords import KEYWORD, Meaning
from domain.oracle.grammar.mechanics.defining import of_itself, stands_for
from domain.oracle.grammar.qualifiers import measures
from domain.oracle.grammar.statics import provided
from domain.oracle.syntax import Category, require, series

Category[bool]("bang").token(lambda token: token == "!" or None)
KEYWORD.words({word.value: (Named(word.value),) for word in Keyword if "!" not in word})
KEYWORD.add("start your engines <bang>", lambda _: (Named(Keyword.START_YOUR_ENGINES.value),))
KEYWORD.add("toxic <integer>", lambda n: (Named(f"Toxic {n}"),))
KEYWORD.words({"hexproof": of_itself(r.CantBeTargeted(True)), "shroud": of_itself(r.CantBeTargeted(False))})
KEYWORD.words({"changeling": of_itself(ch.Changeling()), "devoid": of_itself(ch.DefineColors(""))})

QUALITY = Category[Filter]("protected quality")
QUALITY.add("<adjective>", lambda test: test)
QUALITY.add(
    "<description>",
    lambda objects: (
        require(objects.plural) or f.Is(replace(objects, places=ANYWHERE) if objects.places != STACK else objects)
    ),
)
QUALITY.words({"instants": OfType(CardType.INSTANT)})
QUALITY.add("mana value <bound>", lambda bound: measures(Statistic.MANA_VALUE, bound))
QUALITY.add("mana value <integer>", lambda n: measures(Statistic.MANA_VALUE, (f.Comparison.EXACTLY, Number(n))))
QUALITY.words(
    {"everything": f.AllOf(()), "nothing": f.AnyOf(()), "(the chosen|that) color": f.OfChosen(WordKind.COLOR)}
)
QUALITY.words({"(all colors|each color)": f.ColorCount(f.Comparison.AT_LEAST, 1)})
QUALITY.words(
    {
        "the chosen card name": f.OfChosen(WordKind.NAME),
        "the chosen player": f.ControlledBy(Linked(Relation.CHOSEN_PLAYER)),
    }
)
QUALITY.words({"(each of your opponents|your opponents)": f.ControlledBy(Players(opponents=True))})
QUALITY.words({"each mana value of the chosen quality": f.OfChosen(WordKind.ODD_OR_EVEN)})
series("protected qualities", "protected quality", ", and from|and from|, from")


def _having(qualities: tuple[Filter, ...]) -> Selector:
    return Objects((f.AnyOf(qualities),), ANYWHERE)


KEYWORD.add("protection from <protected qualities>", lambda qualities: of_itself(r.Protection(_having(qualities))))
KEYWORD.add(
    "hexproof from <protected qualities>", lambda qualities: of_itself(r.CantBeTargeted(True, _having(qualities)))
)
_LANDS = {f"{land}walk": land for land in SUBTYPES if SUBTYPES[land] is CardType.LAND}
_LANDS |= {"landwalk of the chosen type": "land of the chosen type"}
_WALKS = {f"{snow}{walk}": f"a {snow}{land}" for walk, land in _LANDS.items() for snow in ("", "snow ")}
_WALKS |= {f"{kind} landwalk": f"a {kind} land" for kind in ("legendary", "nonbasic", "snow")}
for walk, land in (_WALKS | {"artifact landwalk": "an artifact land"}).items():
    stands_for(walk, f"~ can't be blocked as long as defending player controls {land}.")
stands_for("fear", "~ can't be blocked except by artifact or black creatures.")
_UNLIKE = Objects((Not(AnyOf((OfType(CardType.ARTIFACT), Shares(Aspect.COLOR, Source())))),))
KEYWORD.words({"intimidate": of_itself(CantBeBlocked(_UNLIKE))})
stands_for("skulk", "~ can't be blocked by creatures with power greater than ~'s power.")


@KEYWORD("enchant <:player|opponent>")
def _enchant_player(who: str) -> Meaning:
    return _enchant(Players(opponents=who == "opponent"))


@KEYWORD("enchant <description>")
def _enchant(what: Selector) -> Meaning:
    require(what.means_players or what.zones in (BATTLEFIELD, (Zone.GRAVEYARD,)))
    return (Enchant(what, Script(Select(Target(what)))),)


KEYWORD.add("dredge <integer>", lambda count: (Static((Standing(You(), (Dredge(count),)),), (Zone.GRAVEYARD,)),))
KEYWORD.words({"(umbra|totem) armor": (Static((Standing(Attached(), (UmbraArmor(),)),)),)})


stands_for("affinity for <bare description>", "~ costs {1} less to cast for each $1 you control.")
stands_for("undaunted", "~ costs {1} less to cast for each opponent.")

_FROZEN = (
    Standing(Players(), (CantCast(Objects((Not(Is(Source())),), STACK)),)),
    Standing(Objects((), tuple(Zone)), (CantActivate(True),)),
)
KEYWORD.words({"split second": (Static(_FROZEN, STACK),)})
KEYWORD.add("if <condition> , it has split second", lambda so: (Static(provided(_FROZEN, so), STACK),))

stands_for("absorb <integer>", "If a source would deal damage to ~, prevent $1 of that damage.")
