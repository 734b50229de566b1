"""The browser client's files. A request's path is only ever a key here, so it cannot lead outside their folder.

The page names them under a hash of them all, where a browser may keep them for ever: a second visit is one request.
"""

import gzip
import re
import time
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from pathlib import Path

import msgspec

from domain.cards.formats import DeckFormat
from server.net.joining import joined_modules
from server.work.loop import in_thread

WEB = Path(__file__).parent.parent / "web"
RESCAN_SECONDS = 1

# Not the `mimetypes` module, whose answers depend on the machine.
_CONTENT_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webmanifest": "application/manifest+json",
    ".woff2": "font/woff2",
}
_PAGE = "index.html"
_FORMAT_DATA = "js/format_data.js"
_ALL_MODULES, _ALL_STYLES = "js/all.js", "css/all.css"
_VERSIONED = re.compile(r"/(?:v/(?P<version>[0-9a-f]+)/)?(?P<name>.*)")
_REFERENCE = re.compile(r'\b(href|src)="([^"]+)"')
_STYLE_SHEET = re.compile(r'<link rel="stylesheet" href="([^"]+)" />\s*')
_SCRIPT = re.compile(r'<script type="module" src="([^"]+)"></script>')


@dataclass
class File:
    body: bytes
    content_type: str
    _gzipped: bytes | None = None

    async def gzipped(self) -> bytes:
        if self._gzipped is None:
            self._gzipped = await in_thread(lambda: gzip.compress(self.body, mtime=0))
        return self._gzipped

    @cached_property
    def etag(self) -> str:
        """Weak, because it stands for both encodings."""
        return f'W/"{sha256(self.body).hexdigest()[:16]}"'


class StaticFiles:
    def __init__(self, folder: Path = WEB) -> None:
        self._folder = folder
        self._files: dict[str, File] = {}
        self._version = ""
        self._changed_at: dict[Path, int] = {}
        self._next_scan = 0.0

    def find(self, path: str) -> tuple[File, bool] | None:
        """The file, and whether that path will always give these bytes."""
        if not (parts := _VERSIONED.fullmatch(path)):
            return None
        if time.monotonic() >= self._next_scan:
            self._scan()
        file = self._files.get(parts["name"] or _PAGE)
        return (file, parts["version"] == self._version) if file else None

    def _scan(self) -> None:
        """Whoever works on the client sees an edit without restarting the server."""
        self._next_scan = time.monotonic() + RESCAN_SECONDS
        paths = sorted(path for path in self._folder.rglob("*") if path.suffix in _CONTENT_TYPES)
        changed_at = {path: path.stat().st_mtime_ns for path in paths}
        if changed_at == self._changed_at:
            return
        self._files = {
            path.relative_to(self._folder).as_posix(): File(path.read_bytes(), _CONTENT_TYPES[path.suffix])
            for path in paths
        }
        definitions = msgspec.json.encode({format: format.definition for format in DeckFormat})
        self._files[_FORMAT_DATA] = File(b"export const DEFINITIONS = %s;\n" % definitions, _CONTENT_TYPES[".js"])
        listing = "".join(name + file.etag for name, file in self._files.items())
        self._version = sha256(listing.encode()).hexdigest()[:12]
        self._files[_PAGE] = File(self._page().encode(), _CONTENT_TYPES[".html"])
        self._changed_at = changed_at

    def _page(self) -> str:
        """It names one script and one style sheet, which are made of all those that its file leads to."""
        page = self._text(_PAGE)
        sheets = "".join(map(self._text, _STYLE_SHEET.findall(page)))
        script = joined_modules(_SCRIPT.findall(page)[0], self._text)
        self._files[_ALL_STYLES] = File(sheets.encode(), _CONTENT_TYPES[".css"])
        self._files[_ALL_MODULES] = File(script.encode(), _CONTENT_TYPES[".js"])
        both = f'<link rel="stylesheet" href="{_ALL_STYLES}" /><script type="module" src="{_ALL_MODULES}"></script>'
        return _REFERENCE.sub(
            lambda found: f'{found[1]}="v/{self._version}/{found[2]}"' if found[2] in self._files else found[0],
            _SCRIPT.sub(both, _STYLE_SHEET.sub("", page)),
        )

    def _text(self, name: str) -> str:
        return self._files[name].body.decode()
