"""The client's modules as one script, since a phone takes seconds to fetch two hundred files six at a time.

Each module becomes a function that returns its exports. That is the same as importing it, because the client keeps to
named imports, exports nothing that is assigned again, and has no cycle. Any other form stays, and is a syntax error.
"""

import posixpath
import re
from collections.abc import Callable

_IMPORT = re.compile(r'^import (?:(\{[\w\s,$]*\})|\* as (\w+)) from "(\.[^"]+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|function|async function) ([\w$]+))", re.MULTILINE)


def joined_modules(first: str, source: Callable[[str], str]) -> str:
    """They run in the order in which a browser would run them."""
    done: dict[str, str] = {}

    def add(module: str, importers: tuple[str, ...]) -> None:
        if module in importers:
            raise ValueError(f"the client's modules import each other: {' -> '.join((*importers, module))}")

        def imported(found: re.Match[str]) -> str:
            if (name := posixpath.normpath(posixpath.join(posixpath.dirname(module), found[3]))) not in done:
                add(name, (*importers, module))
            return f'const {found[2] or found[1].replace(" as ", ": ")} = $modules["{name}"];'

        text = _IMPORT.sub(imported, source(module))
        body, exports = _EXPORT.sub(r"\1", text), ", ".join(name for _, name in _EXPORT.findall(text))
        done[module] = f'$modules["{module}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'

    add(first, ())
    return "const $modules = {};\n" + "".join(done.values())
