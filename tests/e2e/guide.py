"""Playing the guided game as its newcomer is told to."""

import re

from discord import ButtonStyle, ComponentType

ADVICE = re.compile(r"👉 \*\*(\w+) ?(.*)\.\*\*")


async def do_as_told(me, panel):
    """Follow the guide's one sentence, with only the controls on the panel."""
    verb, rest = ADVICE.search(panel.text).groups()
    if verb == "Buy":
        return await me.choose(panel, "Buy", f"{rest.removeprefix('another ')} ·")
    if verb == "Destroy":
        counted = (each.partition(" ×") for each in rest.split(", "))
        return await me.choose(
            panel, "Destroy", *(card for card, _, count in counted for _ in range(int(count or 1)))
        )
    label = f"Fight {rest[0]}" if verb == "Fight" else verb
    lit = [each for each in panel.all(ComponentType.button) if each["style"] == ButtonStyle.primary.value]
    assert lit == [panel.button(label)], "the advised button is the blue one"
    return await me.tap(panel, label)
