"""Keywords that have to do with attacking, blocking and combat damage."""

from domain.abilities import changes as ch
from domain.abilities.amounts import ZERO, Count, Statistic, Total, beyond_the_first
from domain.abilities.combat_restrictions import Enlists, MustAttack
from domain.abilities.conditions import IsFirstInstance
from domain.abilities.described_objects import Objects
from domain.abilities.effects.flow import Sequence
from domain.abilities.effects.mana import AddMana, Spelled
from domain.abilities.effects.zones import Exile, Sacrifice
from domain.abilities.filters import Blocking
from domain.abilities.keywords import Keyword
from domain.abilities.kinds import Activated
from domain.abilities.node import Amount
from domain.abilities.scripts import Script
from domain.abilities.selectors import Recalled, Source
from domain.events.facts import Relation
from domain.events.slots import Slot
from domain.events.terms import Step, Zone
from domain.events.values import Expiry
from domain.mechanics import attacking as a
from domain.mechanics.totals import Helps
from domain.oracle.grammar.costs import COST
from domain.oracle.grammar.happenings import DOES, HOLE
from domain.oracle.grammar.keywords import KEYWORD, NAME, Meaning
from domain.oracle.grammar.mechanics.defining import at_next, given, of_itself, stands_for, triggered
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.syntax import said

ATTACKS, HITS = "Whenever ~ attacks", "Whenever ~ deals combat damage to a player"
MADE = Recalled(Slot.MADE)

stands_for("afflict <integer>", "Whenever ~ becomes blocked, defending player loses $1 life.")
stands_for("annihilator <integer>", f"{ATTACKS}, defending player sacrifices $1 permanent$s.")
stands_for("battle cry", f"{ATTACKS}, each other attacking creature gets +1/+0 until end of turn.")
stands_for("bushido <integer>", "Whenever ~ blocks or becomes blocked, it gets +$1/+$1 until end of turn.")
stands_for(
    "bushido X , where X is <amount>",
    "Whenever ~ blocks or becomes blocked, it gets +X/+X until end of turn, where X is $1.",
)
NAME.words({"rampage": "Rampage"})
stands_for("decayed", "~ can't block.", "When ~ attacks, sacrifice it at end of combat.")
stands_for("exalted", "Whenever a creature you control attacks alone, that creature gets +1/+1 until end of turn.")
stands_for(
    "flanking", "Whenever ~ becomes blocked by a creature without flanking, that creature gets -1/-1 until end of turn."
)
stands_for("frenzy <integer>", "Whenever ~ attacks and isn't blocked, it gets +$1/+0 until end of turn.")
stands_for("ingest", f"{HITS}, that player exiles the top card of their library.")
stands_for("mentor", f"{ATTACKS}, put a +1/+1 counter on target attacking creature with power less than ~'s power.")
stands_for("poisonous <integer>", f"{HITS}, that player gets $1 poison counter$s.")
stands_for("renown <integer>", f"{HITS}, if it isn't renowned, put $1 +1/+1 counter$s on it and it becomes renowned.")
stands_for(
    "provoke",
    f"{ATTACKS}, you may have target creature defending player controls block ~ this combat if able."
    " If you do, untap that creature.",
)

stands_for(
    "melee", f"{ATTACKS}, it gets +1/+1 until end of turn for each opponent you attacked with a creature this combat."
)

COUNTED.add(
    "creature blocking <particular> beyond the first", lambda it: beyond_the_first(Count(Objects((Blocking(it),))))
)

stands_for(
    "rampage <integer>",
    "Whenever ~ becomes blocked, it gets +$1/+$1 until end of turn for each creature blocking it beyond the first.",
)

stands_for("dethrone", f"{ATTACKS} the player with the most life or tied for most life, put a +1/+1 counter on ~.")


_TRAINS = "Whenever ~ and at least one other creature with power greater than ~'s power attack"
stands_for("training", f"{_TRAINS}, put a +1/+1 counter on ~.")

_WARRIOR, _AT_END = "tapped and attacking 1/1 red Warrior creature token", "at the beginning of the next end step."
stands_for("mobilize 1", f"{ATTACKS}, create a {_WARRIOR}. Sacrifice it {_AT_END}")
stands_for("mobilize !(1) <integer>", f"{ATTACKS}, create $1 {_WARRIOR}s. Sacrifice them {_AT_END}")
stands_for(
    "mobilize X , where X is <amount>", f"{ATTACKS}, create X {_WARRIOR}s, where X is $1. Sacrifice them {_AT_END}"
)


@KEYWORD("firebending !(X) <number>")
@KEYWORD("firebending X , where X is <amount>")
def _firebending(amount: Amount) -> Meaning:
    """CR 702.189a."""
    return (triggered(ATTACKS, AddMana(Spelled(("R",)), amount, lasts=Expiry.END_OF_COMBAT)),)


KEYWORD.add("myriad", lambda: (triggered(ATTACKS, a.Myriad(at_next(Step.END_COMBAT, Exile(MADE)))),))


@KEYWORD("[<:commander>] ninjutsu <mana>")
def _ninjutsu(commander: str | None, mana: str) -> Meaning:
    """CR 702.49a. Announcing it shows the card."""
    cost = said(COST, f"{mana}, Return an unblocked creature you control to its owner's hand")
    zones = (Zone.HAND, Zone.COMMAND) if commander else (Zone.HAND,)  # CR 702.49d
    return (Activated(cost, zones, keyword=f"Ninjutsu {mana}", script=Script(a.EnterAsNinja())),)


@KEYWORD("encore <mana>")
def _encore(mana: str) -> Meaning:
    """CR 702.141a."""
    steps = (
        a.Encore(given(a.ENCORE_TOKEN, Expiry.END_OF_TURN, MustAttack(a.ENCORE_FOE))),
        given(MADE, Expiry.NEVER, ch.GainAbilities((Keyword.HASTE.value,))),
        at_next(Step.END, Sacrifice(MADE)),
    )
    cost, script = said(COST, f"{mana}, Exile ~ from your graveyard"), Script(Sequence(steps))
    return (Activated(cost, (Zone.GRAVEYARD,), as_sorcery=True, keyword=f"Encore {mana}", script=script),)


KEYWORD.add(
    "enlist",
    lambda: (
        *of_itself(Enlists()),
        triggered(
            "When ~ enlists a creature",
            given(Source(), Expiry.END_OF_TURN, ch.ModifySize(Total(Statistic.POWER, Recalled(Slot.OTHER)), ZERO)),
            IsFirstInstance(),  # CR 702.154d
        ),
    ),
)


DOES.words({"enlists a creature": Helps(HOLE, Objects(), (Relation.ENLIST,), helper_first=False)})
