"""`tapedeck cards`."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from domain.cards.facts import FaceFacts
from domain.cards.formats import DeckFormat, Legality
from server.cards.records import CardData, CardDataError, CardRecord
from server.cards.sources import Source
from server.cli.terminal import JsonOption, Status, progress, say, say_json
from server.system.home import home, writable_home

if TYPE_CHECKING:
    from rich.progress import Progress

    from server.cards.search.index import CardIndex

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Fetch, import and look at card data.")

_MOST_NAMED = 10
_COMPILED_TOGETHER = 250

ReplaceOption = Annotated[bool, typer.Option("--replace", help="Forget the cards imported before.")]


@app.command("import")
def import_files(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...")],
    replace: ReplaceOption = False,
    json: JsonOption = False,
) -> None:
    """Import MTGJSON's AtomicCards, or Scryfall's cards and rulings: JSON or JSON Lines, plain or gzipped.

    An MTGJSON set file adds that set's boosters, and leaves the cards as they are.
    """
    from server.cards.files import read_card_file

    read = []
    for path in files:
        with path.open("rb") as file, _bars() as bars:
            bars.add_task("Reading", total=None)
            try:
                read.append(read_card_file(file))
            except CardDataError as error:
                raise CardDataError(f"{path}: {error}. Nothing was imported.") from error
    _save(read, replace, json)


@app.command()
def update(
    source: Annotated[Source, typer.Option(help="Only Scryfall has links to images.")] = Source.SCRYFALL,
    url: Annotated[
        str | None, typer.Option(help="A mirror of Scryfall's list of bulk files, or of MTGJSON's AtomicCards.")
    ] = None,
    replace: ReplaceOption = False,
    json: JsonOption = False,
) -> None:
    """Download and import every card, with rulings and legalities."""
    from server.cards.download import download

    with _bars() as bars:
        task = bars.add_task("Downloading", total=None)
        read = download(
            source, url or source.url, lambda _, done, total: bars.update(task, completed=done, total=total)
        )
    _save(read, replace, json)


def _bars() -> "Progress":
    from rich.console import Console
    from rich.progress import Progress

    return Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())


def _save(files: list[CardData], replace: bool, json: bool) -> None:
    from server.cards.sets import Sets
    from server.cards.store import CardStore

    store, sets = CardStore(writable_home()), [data.card_set for data in files if data.card_set]
    if files := [data for data in files if not data.card_set]:
        with _bars() as bars:
            bars.add_task("Storing", total=None)
            store.save(files, replace_all=replace)
            _current_index(store.path.parent)
    for card_set in sets:
        Sets(store.path.parent).save(card_set)
        if not json:
            say(f"Imported the {'boosters' if card_set.booster else 'printings'} of {card_set.code}.")
    cards = [card for data in files for card in data.cards]
    rulings = sum(len(card.rulings) for card in cards) + sum(len(r) for data in files for r in data.rulings.values())
    malformed = [cause for data in files for cause in data.malformed]
    skipped, total = sum(data.skipped for data in files) + len(malformed), store.count()
    for cause in malformed[:_MOST_NAMED]:
        say(f"warning: skipped {cause}", err=True)
    if len(malformed) > _MOST_NAMED:
        say(f"warning: skipped {len(malformed) - _MOST_NAMED:,} more malformed records", err=True)
    if json:
        say_json(
            {
                "imported": len(cards),
                "rulings": rulings,
                "skipped": skipped,
                "malformed": len(malformed),
                "total": total,
            }
            | ({"sets": [card_set.code for card_set in sets]} if sets else {})
        )
    elif files:
        left_out = f" (tokens and other entries left out: {skipped:,})" if skipped else ""
        say(f"Imported {len(cards):,} cards and {rulings:,} rulings{left_out}. {store.path} holds {total:,} cards.")


def _current_index(folder: Path) -> "CardIndex":
    from server.cards.search.index import CardIndex
    from server.trust.rules_version import RULES_VERSION
    from server.work.slices import at_once

    index = CardIndex(folder, RULES_VERSION)
    if not index.is_current():
        at_once(index.building())
    return index


@app.command(context_settings={"ignore_unknown_options": True})
def search(
    words: Annotated[list[str], typer.Argument(metavar="QUERY", help="Such as 't:creature mv<=2 -c:g'.")],
    format: Annotated[
        DeckFormat, typer.Option(case_sensitive=False, help="Only the cards that are legal in this format.")
    ] = DeckFormat.CASUAL,
    supported: Annotated[bool, typer.Option("--supported", help="Only supported cards.")] = False,
    limit: Annotated[int, typer.Option(min=1, help="How many cards to list.")] = 30,
    json: JsonOption = False,
) -> None:
    """Find cards, with the common parts of Scryfall's syntax. The exit status is 1 if there are none."""
    from server.cards.catalogue import STARTER_POOL_ONLY, Catalogue
    from server.cards.search import Query
    from server.work.slices import at_once

    # So that a negation can begin a word, the parser of options lets all unknown ones through.
    if unknown := [word for word in words if word.startswith("--")]:
        raise typer.BadParameter(f"there is no option {unknown[0]}")
    index, query = _current_index(writable_home()), Query(" ".join(words), format, supported=supported)
    if due := (page := index.search(query, size=limit)).unchecked:
        for first in progress(range(0, len(due), _COMPILED_TOGETHER), "Compiling"):
            at_once(index.checking(due[first : first + _COMPILED_TOGETHER]))
        page = index.search(query, size=limit)
    if not Catalogue(home()).has_imported_cards:
        say(f"note: {STARTER_POOL_ONLY}", err=True)
    if json:
        say_json({"matches": page.matches, "cards": page.cards})
    else:
        for card in page.cards:
            front, mark = card.faces[0], "" if card.not_understood is None else "  (not supported)"
            say(f"{card.name} {front.mana_cost}".strip() + f"  {front.type_line}{mark}")
        say(f"Cards that match: {page.matches:,}." + (f" These are the first {limit}." if page.next else ""))
    if not page.matches:
        raise typer.Exit(Status.NEGATIVE)


@app.command()
def show(name: Annotated[list[str], typer.Argument(metavar="NAME")], json: JsonOption = False) -> None:
    """Print a card, its rulings, and how its text was understood."""
    from rich.pretty import pretty_repr

    from domain.oracle.cards import Unsupported, explain, restatements_in
    from server.cards.catalogue import Catalogue
    from server.cards.pinning import pinned

    record = Catalogue(home()).get(" ".join(name))
    abilities, gap = [], None
    try:
        abilities = explain(pinned(record.facts))
    except Unsupported as unsupported:
        gap = unsupported
    restated = dict(restatements_in(text for text, _ in abilities))
    if json:
        understood = [{"text": text, "tree": repr(tree)} for text, tree in abilities]
        say_json({"card": record, "abilities": understood, "restated": restated, "not_understood": gap and gap.text})
        return
    _print_card(record)
    if gap:
        why = f"cannot be carried out:\n  {gap.reason}" if gap.reason else f"is not understood:\n  {gap.text}"
        say(f"\nNot supported. In the line\n  {gap.line}\nthis {why}")
    else:
        say("\nSupported." + (" Understood as:" if abilities else ""))
    for text, tree in abilities:
        say(f"  {text}\n    " + pretty_repr(tree, max_width=110, indent_size=2).replace("\n", "\n    "))
    for text, said in restated.items():
        say(f"\nThe text\n  {text}\nis read as its restatement:\n  {said}")


def _print_card(record: CardRecord) -> None:
    say("\n//\n".join(map(_face_text, record.facts.faces)))
    formats = [format for format in DeckFormat if format.definition.legality]
    for legality in (Legality.LEGAL, Legality.RESTRICTED, Legality.BANNED):
        if names := [format.title() for format in formats if record.legality(format) is legality]:
            say(f"\n{legality.title()} in {', '.join(names)}.")
    for link in record.images:
        say(f"Image: {link}")
    if record.rulings:
        say("\nRulings:")
    for ruling in record.rulings:
        say(f"  {ruling.date}  {ruling.text}")


def _face_text(face: FaceFacts) -> str:
    lines = (
        f"{face.name} {face.mana_cost}".strip(),
        face.type_line,
        face.text,
        face.power and f"{face.power}/{face.toughness}",
        face.loyalty and f"Loyalty {face.loyalty}",
        face.defense and f"Defense {face.defense}",
    )
    return "\n".join(filter(None, lines))


@app.command()
def coverage(
    format: Annotated[
        DeckFormat, typer.Option(case_sensitive=False, help="Count only the cards that are legal in this format.")
    ] = DeckFormat.CASUAL,
    top: Annotated[int, typer.Option(min=0, help="How many wordings to list.")] = 30,
    words: Annotated[int, typer.Option(min=1, help="Group texts by this many of their first words.")] = 4,
    examples: Annotated[int, typer.Option(min=0, help="How many cards to show for each wording.")] = 1,
    json: JsonOption = False,
) -> None:
    """Count the supported cards, and rank what is not understood by how many cards it blocks."""
    from server.cards.catalogue import STARTER_POOL_ONLY, Catalogue
    from server.cards.coverage import find_gaps, rank

    catalogue = Catalogue(home())
    playable = (Legality.LEGAL, Legality.RESTRICTED)
    cards = [record.facts for record in catalogue.records() if record.legality(format) in playable]
    gaps = [gap for _, gap in zip(progress(cards, "Compiling"), find_gaps(cards), strict=True) if gap]
    total, supported = len(cards), len(cards) - len(gaps)
    if not catalogue.has_imported_cards:
        say(f"note: {STARTER_POOL_ONLY}", err=True)
    if json:
        say_json({"total": total, "supported": supported, "unsupported": {gap.card: gap.text for gap in gaps}})
        return
    say(f"{supported:,} of {total:,} cards are supported ({supported / max(total, 1):.1%}).")
    for blocker in rank(gaps, words)[:top]:
        say(f"{len(blocker.gaps):>6}  {blocker.wording}")
        for gap in blocker.gaps[:examples]:
            say(f"          {gap.card}: {' '.join(gap.text.split())}")
