from cogs.kit.controls import Control
from cogs.kit.layout import lay_out
from cogs.kit.screen import Button, Line


async def test_too_much_text_costs_the_longest_blocks_their_ends():
    line = Line("b" * 3000, Button("Go", Control(1, "go")))
    short, long, section = (await lay_out(["short", "a" * 5000, line])).view.to_components()
    beside = section["components"][0]["content"]
    assert short["content"] == "short"
    assert long["content"][-1] == beside[-1] == "…"
    assert 3990 < len("short") + len(long["content"]) + len(beside) <= 4000


def test_a_control_survives_its_id_whatever_it_carries():
    for control in (
        Control(1, "open"),
        Control(12, "do", "use.a.b", 0),
        Control(3, "replace", "012:a:b\n雷", 45),
    ):
        assert Control.parse(control.custom_id) == control
