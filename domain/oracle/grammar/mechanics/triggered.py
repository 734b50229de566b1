"""Keywords that are triggered abilities, or change how a permanent enters."""

from domain.abilities.amounts import Number, Product, ThatMuch
from domain.abilities.conditions import Fits
from domain.abilities.filters import Called, Is, Not
from domain.abilities.kinds import Named, Standing, Static
from domain.abilities.mechanics import actions as a
from domain.abilities.mechanics import replacing as r
from domain.abilities.mechanics.progress import ArrivedSinceLastUpkeep
from domain.abilities.selectors import Attached, Source, You
from domain.events.terms import Zone
from domain.oracle.grammar.conditions import CONDITION
from domain.oracle.grammar.instructions import INSTRUCTIONS
from domain.oracle.grammar.keywords import KEYWORD, Meaning, of_itself, stands_for
from domain.oracle.grammar.lines import LINE
from domain.oracle.grammar.mechanics.defining import said
from domain.oracle.grammar.numbers import COUNTED
from domain.oracle.grammar.verbs.forms import verb
from domain.oracle.pronouns import Pronoun, Refers
from domain.oracle.syntax import Category, require, series

WARD = "Whenever ~ becomes the target of a spell or ability an opponent controls,"
WARD += " counter that spell or ability unless that player"
stands_for("ward <mana>", f"{WARD} pays $1.")
stands_for("ward — <one action> .", f"{WARD} $1.")
stands_for("prowess", "Whenever you cast a noncreature spell, ~ gets +1/+1 until end of turn.")
stands_for("afflict <integer>", "Whenever ~ becomes blocked, defending player loses $1 life.")
stands_for("annihilator <integer>", "Whenever ~ attacks, defending player sacrifices $1 permanents.")
stands_for("battle cry", "Whenever ~ attacks, each other attacking creature gets +1/+0 until end of turn.")
stands_for("bushido <integer>", "Whenever ~ blocks or becomes blocked, it gets +$1/+$1 until end of turn.")
stands_for("exalted", "Whenever a creature you control attacks alone, that creature gets +1/+1 until end of turn.")
stands_for(
    "flanking", "Whenever ~ becomes blocked by a creature without flanking, that creature gets -1/-1 until end of turn."
)
stands_for(
    "mentor", "Whenever ~ attacks, put a +1/+1 counter on target attacking creature with power less than ~'s power."
)
stands_for("afterlife <integer>", "When ~ dies, create $1 1/1 white and black Spirit creature tokens with flying.")
stands_for(
    "undying",
    "When ~ dies, if it had no +1/+1 counters on it,"
    " return it to the battlefield under its owner's control with a +1/+1 counter on it.",
)
stands_for(
    "persist",
    "When ~ dies, if it had no -1/-1 counters on it,"
    " return it to the battlefield under its owner's control with a -1/-1 counter on it.",
)
stands_for("living weapon", "When ~ enters, create a 0/0 black Phyrexian Germ creature token, then attach ~ to it.")
stands_for("bloodthirst <integer>", "If an opponent was dealt damage this turn, ~ enters with $1 +1/+1 counters on it.")
stands_for("affinity for <bare description>", "~ costs {1} less to cast for each $1 you control.")


stands_for("undaunted", "~ costs {1} less to cast for each opponent.")

UPKEEP, HITS = "At the beginning of your upkeep", "Whenever ~ deals combat damage to a player"
ECHO = f"{UPKEEP}, if ~ came under your control since the beginning of your last upkeep, sacrifice ~ unless you"
CONDITION.words({"~ came under your control since the beginning of your last upkeep": ArrivedSinceLastUpkeep()})
stands_for("echo <mana>", f"{ECHO} pay $1.")
stands_for("echo — <one action> .", f"{ECHO} $1.")
AGE = f"{UPKEEP}, if ~ is on the battlefield, put an age counter on ~. Then sacrifice it unless you pay"
stands_for("cumulative upkeep <mana>", f"{AGE} $1 for each age counter on ~.")
stands_for("cumulative upkeep — pay <integer> life .", f"{AGE} $1 life for each age counter on ~.")
stands_for(
    "fading <integer>",
    "~ enters with $1 fade counters on it.",
    f"{UPKEEP}, remove a fade counter from ~. If you can't, sacrifice ~.",
)
stands_for(
    "vanishing <integer>",
    "~ enters with $1 time counters on it.",
    f"{UPKEEP}, if ~ has a time counter on it, remove a time counter from it.",
    "When the last time counter is removed from ~, sacrifice it.",
)
stands_for(
    "modular <integer>",
    "~ enters with $1 +1/+1 counters on it.",
    "When ~ is put into a graveyard from the battlefield,"
    " you may put a +1/+1 counter on target artifact creature for each +1/+1 counter on ~.",
)
stands_for(
    "graft <integer>",
    "~ enters with $1 +1/+1 counters on it.",
    "Whenever another creature enters, if ~ has a +1/+1 counter on it,"
    " you may move a +1/+1 counter from ~ onto that creature.",
)
stands_for(
    "soulshift <integer>",
    "When ~ is put into a graveyard from the battlefield,"
    " you may return target Spirit card with mana value $1 or less from your graveyard to your hand.",
)
stands_for(
    "evolve",
    "Whenever a creature you control enters, if that creature's power is greater than ~'s power"
    " or that creature's toughness is greater than ~'s toughness, put a +1/+1 counter on ~.",
)
stands_for("renown <integer>", f"{HITS}, if it isn't renowned, put $1 +1/+1 counters on it and it becomes renowned.")
stands_for("ingest", f"{HITS}, that player exiles the top card of their library.")
stands_for("poisonous <integer>", f"{HITS}, that player gets $1 poison counters.")
stands_for(
    "fabricate <integer>",
    "When ~ enters, you may put $1 +1/+1 counters on it."
    " If you don't, create $1 1/1 colorless Servo artifact creature tokens.",
)
stands_for(
    "extort",
    "Whenever you cast a spell, you may pay {W/B}. If you do, each opponent loses 1 life"
    " and you gain life equal to the life lost this way.",
)
stands_for("exploit", "When ~ enters, you may exploit a creature.")
stands_for(
    "training",
    "Whenever ~ attacks while you control an attacking creature with power greater than ~'s power,"
    " put a +1/+1 counter on ~.",
)
stands_for(
    "mobilize <integer>",
    "Whenever ~ attacks, create $1 tapped and attacking 1/1 red Warrior creature tokens."
    " Sacrifice those tokens at the beginning of the next end step.",
)
stands_for("myriad", "Whenever ~ attacks, send a myriad of copies. Exile those tokens at end of combat.")
stands_for("melee", "Whenever ~ attacks, it gets +1/+1 until end of turn for each opponent you attacked this combat.")
COUNTED.words({"opponent you attacked [with a creature] this combat": a.OpponentsAttacked()})
stands_for(
    "dethrone", "Whenever ~ attacks while it is attacking a player with the most life, put a +1/+1 counter on it."
)
CONDITION.words({"it is attacking a player with the most life": a.AttacksTheLeader()})
stands_for(
    "rampage <integer>",
    "Whenever ~ becomes blocked, it gets +$1/+$1 until end of turn for each creature blocking it beyond the first.",
)
stands_for(
    "provoke",
    "Whenever ~ attacks, you may have target creature defending player controls block ~ this combat if able."
    " If you do, untap that creature.",
)
stands_for("frenzy <integer>", "Whenever ~ attacks and isn't blocked, it gets +$1/+0 until end of turn.")
stands_for("decayed", "~ can't block.", "When ~ attacks, sacrifice it at end of combat.")
stands_for("firebending <integer>", "Whenever ~ attacks, firebend $1.")
verb("firebend <number>", a.AddLastingMana)
stands_for("for mirrodin <bang>", "When ~ enters, create a 2/2 red Rebel creature token, then attach ~ to it.")
stands_for("job select", "When ~ enters, create a 1/1 colorless Hero creature token, then attach ~ to it.")
stands_for("ravenous", "~ enters with X +1/+1 counters on it.", "When ~ enters, if X is 5 or more, draw a card.")
stands_for(
    "sunburst",
    "If ~ is a creature, it enters with a +1/+1 counter on it for each color of mana spent to cast it.",
    "If ~ isn't a creature, it enters with a charge counter on it for each color of mana spent to cast it.",
)
stands_for(
    "increment",
    "Whenever you cast a spell, if the amount of mana spent to cast that spell is greater than ~'s power"
    " or the amount of mana spent to cast that spell is greater than ~'s toughness, put a +1/+1 counter on ~.",
)

KEYWORD.words({"riot": (*of_itself(r.MayEnterWithCounters(1)), "~ has haste as long as it is counterless.")})
KEYWORD.words(
    {"unleash": (*of_itself(r.MayEnterWithCounters(1)), "~ can't block as long as it has a +1/+1 counter on it.")}
)
KEYWORD.add("tribute <integer>", lambda count: of_itself(r.MayEnterWithCounters(count, opponent_chooses=True)))
KEYWORD.add(
    "devour <integer>",
    lambda count: of_itself(
        r.AsItEnters(said(INSTRUCTIONS, "Sacrifice any number of creatures."), Product(Number(count), ThatMuch()))
    ),
)
KEYWORD.add("dredge <integer>", lambda count: (Static((Standing(You(), (r.Dredge(count),)),), (Zone.GRAVEYARD,)),))
KEYWORD.words({"(umbra|totem) armor": (Static((Standing(Attached(), (r.UmbraArmor(),)),)),)})

stands_for(
    "champion (a|an) <bare description>",
    "When ~ enters, sacrifice it unless you exile another $1 you control.",
    "When ~ leaves the battlefield, return the exiled card to the battlefield under its owner's control.",
)
stands_for(
    "recover <mana>",
    "When a creature is put into your graveyard from the battlefield, you may pay $1."
    " If you do, return ~ from your graveyard to your hand. If you don't, exile ~ from your graveyard.",
)
CONDITION.add("that creature is another creature", lambda: Fits(Pronoun(Refers.THAT, "creature"), (Not(Is(Source())),)))

Category[str]("word").token(lambda token: token)
series("name", "word", " ")


@KEYWORD('partner with <"name>')
def _partner_with(_: object, name: str) -> Meaning:
    """CR 702.124j."""
    require("~" not in name)
    text = (
        "When ~ enters, target player may search their library for a card named ~, reveal it, put it into their hand,"
    )
    (ability,) = said(LINE, f"{text} then shuffle.")
    return (ability,) if isinstance(ability, str) else (ability.substituted(Called("~"), Called(name)),)


# These bear only on who may lead a Commander deck (CR 702.124).
for name in ("Partner", "Friends forever", "Choose a Background", "Doctor's companion"):
    KEYWORD.words({name.lower(): (Named(name),)})
KEYWORD.add(
    "partner — <:survivors|father & son|character select|friends forever>", lambda group: (Named(f"Partner—{group}"),)
)
