import ast
import re
from pathlib import Path

from server.client import BOT_STOPS, CardType, SeatPlan, Zone, table

DOCS = Path(__file__).parents[3] / "docs"
(SHORT_BOT,) = re.findall(r"```python\n(.*?)```", (DOCS / "bots.md").read_text(encoding="utf-8"), re.DOTALL)


def test_the_manuals_bots_import_only_from_the_client():
    source = SHORT_BOT + (DOCS / "example_bot.py").read_text(encoding="utf-8")
    assert {node.module for node in ast.walk(ast.parse(source)) if isinstance(node, ast.ImportFrom)} == {
        "server.client"
    }


async def test_the_manuals_short_bot_plays_lands_and_nothing_else(site):
    defined = {}
    exec(SHORT_BOT, defined)
    client = await site.visitor()
    await client.take_seat(await client.create_table(SeatPlan(), SeatPlan(bot=True)), "Ann", "neheb", BOT_STOPS)
    await client.expect(table.Snapshot)
    await client.play(defined["LandsOnly"](), last_turn=6)
    view = client.view
    own = [view.faces[it.face] for it in view.objects.values() if it.zone is Zone.BATTLEFIELD and it.owner == 0]
    assert own
    assert all(CardType.LAND in face.types for face in own)
