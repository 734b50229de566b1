"""Soulbond (CR 702.95)."""

from domain.abilities.described_objects import Objects
from domain.abilities.filters import HasKeyword, Not
from domain.abilities.kinds import Standing
from domain.mechanics.soulbond import BothOfPair, Pair, PairedWithOne
from domain.oracle.grammar.descriptions import ADJECTIVE
from domain.oracle.grammar.forms import ACTION
from domain.oracle.grammar.keywords import Meaning
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.defining import stands_for
from domain.oracle.grammar.predicates import Qualities
from domain.oracle.grammar.qualifiers import ATTRIBUTE
from domain.oracle.grammar.statics import static

stands_for(
    "soulbond",
    "When ~ enters, if ~ is unpaired and you control another unpaired creature,"
    " you may pair ~ with another unpaired creature you control.",
    "Whenever another creature you control enters, if ~ is unpaired and that creature is unpaired,"
    " you may pair that creature with ~.",
)
ADJECTIVE.words({"unpaired": Not(PairedWithOne(Objects()))})
ATTRIBUTE.add("paired with a creature with soulbond", lambda: PairedWithOne(Objects((HasKeyword("Soulbond"),))))
ACTION.add("pair <particular> with <objects>", Pair)


@LINE("as long as ~ is paired with another creature , (both creatures|each of those creatures) <predicates> .")
def _while_paired(qualities: Qualities) -> Meaning:
    return (static(Standing(BothOfPair(), qualities)),)
