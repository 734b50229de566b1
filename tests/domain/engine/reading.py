"""What these tests ask of a table."""

from domain.engine.engine import Engine
from projections.viewer import Viewer
from tests.story import KEY


def history(table, viewpoint=0):
    return [line.text for line in Viewer.after(viewpoint, table.moves).history]


def assert_resumes(table):
    resumed = Engine.resume(KEY, table.moves)
    assert (resumed.diverged, resumed.prompt, resumed.state) == (False, table.prompt, table.state)
