"""Reports as one HTML page, which needs no other file and runs no script."""

from collections.abc import Sequence
from importlib.resources import files

from jinja2 import Environment, StrictUndefined

from projections.history.table import clock_face
from server.audit import wording
from server.audit.findings import Report


def html_page(reports: Sequence[Report]) -> str:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string((files(__package__) / "page.html").read_text(encoding="utf-8"))
    return template.render(reports=reports, words=wording, clock_face=clock_face)
