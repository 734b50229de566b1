"""The sets whose boosters can be opened here. Each is a file of its own, downloaded when it is first wanted."""

import os
import tempfile
from pathlib import Path

import msgspec
from msgspec import Struct

from domain.limited.packs import WEIGHT_BITS, Booster, Layout, Sheet, SheetCard, sheet_cards
from server.cards.records import CardDataError, color_letters
from server.cards.set_files import CODE, MOST_IN_A_BOOSTER, CardSet, PackKind, Printing, SetTitle
from server.cards.sources import Source
from server.system.errors import Unusable

FOLDER = "sets"
SETS_URL = "https://mtgjson.com/api/v5"
_FOR_DRAFTING = ("play", "draft", "default", "arena", "play-arena")
"""The kinds of pack that a set is drafted with, the likeliest first."""
_RESERVED_ON_WINDOWS = ("CON", "PRN", "AUX", "NUL")


class NoBoosters(Unusable):
    """A set's boosters cannot be had. The message names the cause, and no path."""


class NotDownloaded(NoBoosters):
    pass


class _Summary(Struct):
    code: str
    name: str = ""
    booster: dict[str, msgspec.Raw] | None = None


class Sets:
    def __init__(self, home: Path, *, downloads: bool = True) -> None:
        self._folder, self._downloads = home / FOLDER, downloads

    def save(self, card_set: CardSet) -> None:
        self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self._folder.mkdir(exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=self._folder, delete=False) as file:
            file.write(msgspec.json.encode(card_set))
        Path(file.name).replace(self._folder / _file_name(card_set.code))

    def titles(self) -> list[SetTitle]:
        """Of those that are here already and have boosters, the last to arrive first."""
        titles = []
        for path in sorted(self._folder.glob("*.json"), key=lambda path: -path.stat().st_mtime_ns):
            try:
                summary = msgspec.json.decode(path.read_bytes(), type=_Summary)
            except msgspec.DecodeError:
                continue
            if summary.booster:
                titles.append(SetTitle(summary.code, summary.name or summary.code))
        return titles

    def booster(self, code: str, kind: str | None = None) -> Booster:
        if not CODE.fullmatch(code := code.strip().upper()):
            raise NoBoosters(f"{code[:20]!r} is not a set's code, which is a few letters and digits such as FDN")
        own = self._stored(code) or self._downloaded(code)
        pack = _pack_kind(own, kind)
        used = {sheet for layout in pack.boosters for sheet in layout.contents}
        missing = {uuid for name, sheet in pack.sheets.items() if name in used for uuid in sheet.cards}
        printings: dict[str, Printing] = {}

        def add(source: CardSet | None) -> None:
            printings.update((card.uuid, card) for card in (source.cards if source else ()))
            missing.difference_update(printings)

        add(own)
        others = {other: self._stored(other) for other in map(str.upper, pack.source_set_codes) if other != code}
        for source in others.values():
            add(source)
        # A bonus sheet's set grows with each release, so a stored copy may be too old.
        for other in sorted(others, key=lambda other: others[other] is not None):
            if missing:
                add(self._downloaded(other, f", which {code}'s boosters draw on,"))
        if missing:
            raise NoBoosters(f"{code}'s boosters have {len(missing)} cards that none of its sets' files list")
        return _booster(own, pack, used, printings)

    def _stored(self, code: str) -> CardSet | None:
        try:
            return msgspec.json.decode((self._folder / _file_name(code)).read_bytes(), type=CardSet)
        except (FileNotFoundError, msgspec.DecodeError):
            return None

    def _downloaded(self, code: str, role: str = "") -> CardSet:
        if not self._downloads:
            raise NotDownloaded(f"the set {code}{role} has not been downloaded")
        # Imported here, since the HTTP library is slow to load and seldom needed.
        from server.cards.download import download

        url = f"{os.environ.get('TAPEDECK_SETS_URL', SETS_URL).rstrip('/')}/{_file_name(code)}.gz"
        try:
            (data,) = download(Source.MTGJSON, url, lambda *_: None)
            if not data.card_set or data.card_set.code != code:
                raise CardDataError("the file is not that set's")
        except CardDataError as error:
            cause = str(error).removeprefix(f"{url}: ")
            raise NoBoosters(
                f"the set {code}{role} could not be downloaded: {cause}. "
                f"Check its code, or give MTGJSON's {_file_name(code)} to `tapedeck cards import`"
            ) from error
        self.save(data.card_set)
        return data.card_set


def _file_name(code: str) -> str:
    return f"{code}_.json" if code in _RESERVED_ON_WINDOWS else f"{code}.json"


def _pack_kind(card_set: CardSet, kind: str | None) -> PackKind:
    if not (kinds := card_set.booster):
        raise NoBoosters(f"{card_set.code} has no boosters of its own")
    if found := next((kinds[each] for each in ([kind] if kind else _FOR_DRAFTING) if each in kinds), None):
        return found
    if len(kinds) == 1 and not kind:
        return next(iter(kinds.values()))
    raise NoBoosters(f"{card_set.code} has no {kind or 'draft'} booster; its kinds are {', '.join(kinds)}")


def _booster(card_set: CardSet, pack: PackKind, used: set[str], printings: dict[str, Printing]) -> Booster:
    def entry(uuid: str, weight: int) -> SheetCard:
        colors = color_letters(printings[uuid].colors)
        return SheetCard(printings[uuid].name, weight, colors if len(colors) == 1 else "")

    sheets = {
        name: Sheet(
            sheet_cards(entry(*each) for each in sheet.cards.items()),
            sheet.balance_colors,
            sheet.allow_duplicates,
            sheet.fixed,
        )
        for name, sheet in sorted(pack.sheets.items())
        if name in used
    }
    layouts = tuple(Layout(each.weight, tuple(each.contents.items())) for each in pack.boosters if each.weight)
    if empty := sorted(name for name in used if name not in sheets or not sheets[name].cards):
        raise NoBoosters(f"{card_set.code}'s boosters take cards from a sheet that has none: {empty[0]}")
    booster = Booster(card_set.name or card_set.code, layouts, sheets)
    if not booster.can_be_opened(MOST_IN_A_BOOSTER):
        raise NoBoosters(
            f"{card_set.code}'s boosters must each have from 1 to {MOST_IN_A_BOOSTER} cards, from no more sheets than "
            f"that, and weights of at most {WEIGHT_BITS} bits"
        )
    return booster
