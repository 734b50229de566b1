"""Auras and Equipment: what they can be attached to, and the keywords that move them."""

from msgspec.structs import replace

from domain.abilities.attaching_restrictions import AsItAttaches, AttachesOnlyTo, CantHost, EquipsAnyTime
from domain.abilities.context import OUTSIDE_IDENTITY
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Sequence
from domain.abilities.effects.lasting import Lasting
from domain.abilities.effects.permanents import Attach, CouldHost
from domain.abilities.ending import MayBeEnded
from domain.abilities.filters import AttachedTo, Is, Not, OfSubtype
from domain.abilities.kinds import Activated, Cost, Standing
from domain.abilities.picks import Chosen, Target
from domain.abilities.scripts import Script
from domain.abilities.selectors import Source, You
from domain.mechanics.attaching import (
    AttachAsToCreature,
    AttachesAsItEnters,
    CouldAttachTo,
    CouldEnterUnder,
    EnchantEach,
    EntersAttached,
    FellFrom,
    GainEquip,
    HasChosenName,
    HostOf,
    LoseThisAbility,
    OutsideCommanderColors,
    SwapAura,
)
from domain.oracle.grammar.descriptions import ANYWHERE
from domain.oracle.grammar.forms import CLAUSE, verb
from domain.oracle.grammar.happenings import DOES, HOLE
from domain.oracle.grammar.keywords import KEYWORD
from domain.oracle.grammar.mechanics.defining import AS_SORCERY, stands_for
from domain.oracle.grammar.mechanics.static import QUALITY
from domain.oracle.grammar.nouns import PARTICULAR
from domain.oracle.grammar.predicates import PREDICATE
from domain.oracle.grammar.qualifiers import QUALIFIER
from domain.oracle.grammar.replacements import STANDING
from domain.oracle.grammar.riders import RIDER, Instructions, Rider
from domain.oracle.pronouns import IT, Pronoun, Refers
from domain.oracle.syntax import require

QUALIFIER.add("attached to target <description>", lambda host: AttachedTo(Target(host)))
QUALIFIER.add("attached to <description>", lambda hosts: require(hosts.plural) or AttachedTo(hosts), fallback=True)
QUALIFIER.words({"attached to (him|her)": AttachedTo(Pronoun(Refers.SHE))})
QUALIFIER.add("that could enchant <particular>", CouldAttachTo)
QUALIFIER.add("that <thing> could be attached to", CouldHost)
QUALIFIER.add("that <players> could put onto the battlefield", CouldEnterUnder)
PREDICATE.add("can be attached only to <indefinite>", lambda hosts: (AttachesOnlyTo(hosts),))
PREDICATE.words(
    {
        "can't be equipped": (CantHost(Objects((OfSubtype("Equipment"),), ANYWHERE)),),
        "can't be enchanted": (CantHost(Objects((OfSubtype("Aura"),), ANYWHERE)),),
        "can't be enchanted by other Auras": (CantHost(Objects((OfSubtype("Aura"), Not(Is(Source()))), ANYWHERE)),),
    }
)
QUALIFIER.add("that fell from <particular>", FellFrom)
PARTICULAR.words({"its host": HostOf(IT)})
DOES.add("enters attached to <some>", lambda host: EntersAttached(HOLE, host))
PREDICATE.add("(has|have) equip with a generic cost of <amount>", lambda amount: (GainEquip(amount),))
STANDING.add(
    "~ enters attached to <indefinite> of your choice", lambda hosts: Standing(Source(), (AttachesAsItEnters(hosts),))
)
PREDICATE.words({"has the chosen name": (HasChosenName(),), "loses this ability": (LoseThisAbility(),)})
QUALITY.words({OUTSIDE_IDENTITY.replace("'s", " 's"): OutsideCommanderColors()})
STANDING.add(
    "as ~ becomes attached to a creature , choose <word choice> [and <word choice>]",
    lambda *choices: Standing(Source(), tuple(map(AsItAttaches, filter(None, choices)))),
)
STANDING.words(
    {"you may activate equip abilities any time you could cast an instant": Standing(You(), (EquipsAnyTime(),))}
)
verb(
    "attach <objects> to <other things> of their choice",
    lambda what, to: require(isinstance(to, Chosen)) or Attach(what, to),
)
verb("attach <objects> to (a|an) <player noun>", lambda what, who: Attach(what, Chosen(who)))
verb("attach <objects> to <other things> as though it were a creature", AttachAsToCreature)
stands_for(
    "equip planeswalker <mana>",
    f"$1: Attach ~ to target planeswalker you control as though it were a creature. {AS_SORCERY}",
)
CLAUSE.add(
    "for each of <things> , you may put an <description> onto the battlefield attached to it",
    lambda hosts, cards: (
        require(isinstance(hosts, Pronoun) and OfSubtype("Aura") in cards.filters) or EnchantEach(hosts, cards)
    ),
)
KEYWORD.add(
    "aura swap <mana>", lambda mana: (Activated(Cost(mana), keyword=f"Aura swap {mana}", script=Script(SwapAura())),)
)


@RIDER("you may pay <mana> to end this effect")
def _may_be_ended(mana: str) -> Rider:
    """Of the one continuous effect that the text has made (CR 116.2c)."""

    def rider(effects: Instructions) -> Instructions:
        whole = Sequence(effects)
        made = [node.effect for node in whole.walk() if isinstance(node, Lasting)]
        require(len(made) == 1)
        return whole.substituted(made[0], replace(made[0], qualities=(*made[0].qualities, MayBeEnded(mana)))).effects

    return rider
