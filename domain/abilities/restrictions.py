"""Effects that change the rules (CR 613.11). Each is looked up, by its type, in the procedure that it bears on."""

from domain.abilities.needs import Needs
from domain.abilities.node import Amount, Quality, Selector, Watched


class CantUntap(Quality, frozen=True):
    """In any way, and not only in the untap step."""


class DoesntUntap(Quality, frozen=True):
    pass


class CantBeTargeted(Quality, frozen=True):
    hexproof: bool
    """Only by the opponents of whoever controls what is protected, and not if hexproof is ignored."""
    by: Selector | None = None
    controlled_by: Selector | None = None
    """Only by these players' spells and abilities."""
    only_abilities: bool = False
    spares_triggers: bool = False


class Protection(Quality, frozen=True):
    """CR 702.16."""

    against: Selector


class CantBeRegenerated(Quality, frozen=True):
    pass


class CantGainLife(Quality, frozen=True):
    pass


class Skips(Quality, frozen=True):
    """Of a player: a step, `combat` or `turn` (CR 614.10)."""

    what: str
    once: bool = False

    @property
    def is_shield(self) -> bool:
        return self.once


class NoMaximumHandSize(Quality, frozen=True):
    pass


class KeepsMana(Quality, frozen=True):
    types: str


class CantLose(Quality, frozen=True):
    pass


class CantWin(Quality, frozen=True):
    pass


class Unpreventable(Quality, frozen=True):
    """Of a source: its damage can't be prevented (CR 615.12)."""

    only_combat: bool = False


class CantEnter(Quality, frozen=True):
    """Of cards, as they are in the zone that they would come from."""


class DrawsAtMost(Quality, frozen=True):
    """Each turn."""

    count: int


class MaximumHandSize(Quality, frozen=True):
    """Sets it, or if `relative` changes it by so much."""

    size: Amount
    relative: bool = False


class IgnoresLegendRule(Quality, frozen=True):
    pass


class CantGetCounters(Quality, frozen=True):
    kind: str | None = None


class CantLoseLife(Quality, frozen=True):
    pass


class LifeFloor(Quality, frozen=True):
    """Of a player: damage can't take their life total below this."""

    life: int


class CantSearch(Quality, frozen=True):
    """Of a player: any library, or only their own and because of their own spells and abilities."""

    only_own: bool = False


class SearchesOnlyTop(Quality, frozen=True):
    """Of a player: so many cards, whenever they would search a library."""

    count: int


class CantBeSacrificed(Quality, frozen=True):
    as_cost: bool = False
    """Only not to cast a spell or activate an ability."""


class SparedByOwnTriggers(Quality, frozen=True):
    """Its controller's triggered abilities can't cause that player to sacrifice or exile it."""


class SurveilsMore(Quality, frozen=True):
    """Of a player: they may look at so many more cards."""

    count: int


class MoreDevoted(Quality, frozen=True):
    """Of a player: to each color and combination of colors (CR 700.5a)."""

    count: int


class StationsByToughness(Quality, frozen=True):
    """CR 702.184c."""


class BoastsTwice(Quality, frozen=True):
    """In each of its controller's turns."""


class CantTurn(Quality, frozen=True):
    """It can't be turned face up, or can't transform."""

    face_up: bool


class AsItTurns(Quality, frozen=True):
    """Something is done as it is turned face up, or else as it transforms into this face."""

    face_up: bool
    instructions: str
    keeps: Needs = ()
    """What the instructions note for the card's other abilities."""

    @property
    def links(self) -> Needs:
        return self.keeps


class UntapsWithOthers(Quality, frozen=True):
    """During each other player's untap step."""


class TriggersAgain(Quality, frozen=True):
    """Of the source of a triggered ability (CR 603.2d)."""

    causes: Watched = ()
    """None at all is any."""


class TriggersNothing(Quality, frozen=True):
    """Of the source of a triggered ability: these happenings don't cause it to trigger."""

    causes: Watched
    keyword: str = ""
    """Only the abilities with this one, such as `Ward`."""


class IgnoresHexproof(Quality, frozen=True):
    """It can be targeted as though it didn't have hexproof, by anyone or by these players."""

    by: Selector | None = None
    shroud: bool = False
    """It is shroud that is ignored instead."""


class UntapsAtMost(Quality, frozen=True):
    """Of a player: so many of these in their untap step."""

    count: int
    what: Selector


class StaysAttached(Quality, frozen=True):
    """Of an Aura: the protection that it gives does not remove it (CR 702.16n)."""

    line: str


class LethalByPower(Quality, frozen=True):
    """Its power rather than its toughness says what damage is lethal to it."""


class CantBeMadeToSacrifice(Quality, frozen=True):
    """Of a player, by their opponents' spells and abilities."""


class SurvivesNoLife(Quality, frozen=True):
    """Of a player: they don't lose the game for having 0 or less life."""


class DamageIsCertain(Quality, frozen=True):
    """Of a recipient: damage to it can be neither prevented nor redirected."""

    by: Selector | None = None


class DealtAsThough(Quality, frozen=True):
    """Of a recipient: damage is dealt to it as though its source had this keyword."""

    keyword: str


class KeepsLifeFromDamage(Quality, frozen=True):
    """Of a player: they are dealt damage, but lose no life for it."""


class CantBeMadeToDiscard(Quality, frozen=True):
    """Of a player, by their opponents' spells and abilities."""


class DrawsFromBottom(Quality, frozen=True):
    """Of a player."""


class ReturnsAsYouUntap(Quality, frozen=True):
    """To its owner's hand, at the moment when the active player untaps their permanents (CR 502.3)."""


class OnlyOneSourceKills(Quality, frozen=True):
    """Lethal damage destroys it only if one source dealt that much of what is marked on it."""


class KeepsDamage(Quality, frozen=True):
    """It isn't removed during cleanup steps."""
