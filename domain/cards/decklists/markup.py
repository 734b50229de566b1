"""The XML deck files of Magic Online (.dek) and Cockatrice (.cod)."""

from xml.parsers import expat

from domain.cards.decklists.entries import DeckError, DeckList, Section, section_named

_ROOTS = ("deck", "cockatrice_deck")


def read_xml(text: str) -> DeckList:
    return _Reader(text).deck


class _Reader:
    """Uses expat itself because ElementTree keeps no line numbers."""

    def __init__(self, text: str) -> None:
        self.deck = DeckList()
        self._root = ""
        self._in_title = False
        self._zone = Section.MAIN
        # XML allows nothing before its declaration, but pasted text often starts with a blank line.
        document = text.lstrip()
        self._lines_above = text[: len(text) - len(document)].count("\n")
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler = self._element
        self._parser.EndElementHandler = self._end
        self._parser.CharacterDataHandler = self._characters
        self._parser.EntityDeclHandler = self._entity
        try:
            self._parser.Parse(document, True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            raise DeckError(f"line {error.lineno + self._lines_above}: this is not well-formed XML: {cause}") from error

    def _entity(self, *_: object) -> None:
        raise DeckError("a deck file may not declare XML entities")

    def _end(self, _: str) -> None:
        self._in_title = False

    def _characters(self, text: str) -> None:
        if self._in_title:
            self.deck.title += text

    def _element(self, tag: str, attributes: dict[str, str]) -> None:
        line = self._parser.CurrentLineNumber + self._lines_above
        tag = tag.lower().rpartition(":")[2]
        values = {name.lower(): value for name, value in attributes.items()}
        name, role = values.get("name", ""), values.get("role", "")
        self._root = self._root or tag
        if self._root not in _ROOTS:
            raise DeckError("this XML is neither a Magic Online nor a Cockatrice deck")
        self._in_title = tag == "deckname"
        if tag == "zone":
            self._zone = section_named(name) or Section.ASIDE
        elif tag == "card":
            self._add(line, values.get("number", ""), name, self._zone, role)
        elif tag == "cards":
            sideboard = values.get("sideboard", "").strip().lower() in ("true", "1")
            self._add(line, values.get("quantity", ""), name, Section.SIDEBOARD if sideboard else Section.MAIN, role)

    def _add(self, line: int, count: str, name: str, section: Section, role: str) -> None:
        """These programs keep commanders and companions in the sideboard. Tapedeck's export gives them a `role`."""
        if role == Section.COMPANION:
            self.deck.add(line, "1", name, Section.COMPANION)
        self.deck.add(line, count, name, Section.COMMANDER if role == Section.COMMANDER else section)
