"""One player's Discord client: it reads messages, and taps and types what a person could."""

from collections.abc import Callable, Sequence
from copy import deepcopy
from typing import Any

import simcord

from bot.demo import internals
from bot.demo.shown import Component, Shown

Watcher = Callable[["Phone", str, Shown], None]


class NotOnScreen(LookupError):
    pass


class Phone:
    def __init__(
        self, env: simcord.Env, actor: internals.Actor, channel: simcord.ChannelHandle, name: str
    ) -> None:
        self.actor = actor
        self.channel = channel
        self.name = name
        self.watcher: Watcher | None = None  # told of each interaction and its answer
        self._env = env

    def messages(self) -> list[Shown]:
        return [
            Shown(deepcopy(each)) for each in internals.messages(self._env, self.channel.id, self.actor.id)
        ]

    def latest(self, *, public: bool = False) -> Shown:
        viewer = None if public else self.actor.id
        return Shown(deepcopy(internals.messages(self._env, self.channel.id, viewer)[-1]))

    async def command(self, subcommand: str, /, **options: Any) -> Shown:
        """Of `/thunderstone`, unless it is given in full, as "abyss play" is."""
        name = subcommand if " " in subcommand else f"thunderstone {subcommand}"
        if isinstance(self.actor, simcord.MemberActor):
            result = await self.actor.slash(self.channel, name, **options)
        else:
            result = await self.actor.slash(name, **options)
        return self._answer(
            " ".join([f"types /{name}", *(f"{key}:{value}" for key, value in options.items())]), result
        )

    async def tap(self, shown: Shown, label: str) -> Shown:
        button = shown.button(label)
        if button is None:
            raise NotOnScreen(f"no {label!r} among {shown.labels} under:\n{shown.text}")
        return await self.operate(shown, button)

    async def choose(self, shown: Shown, placeholder: str, *labels: str) -> Shown:
        """Pick, for each label, the first option not yet picked that starts so."""
        menu = shown.menu(placeholder)
        if menu is None or not menu.get("min_values", 1) <= len(labels) <= menu.get("max_values", 1):
            raise NotOnScreen(f"no menu {placeholder!r} that takes {labels} under:\n{shown.text}")
        picked: list[str] = []
        for label in labels:
            fitting = [
                each
                for each in menu["options"]
                if each["label"].startswith(label) and each["value"] not in picked
            ]
            if not fitting:
                raise NotOnScreen(f"no {label!r} among {[each['label'] for each in menu['options']]}")
            picked.append(fitting[0]["value"])
        return await self.operate(shown, menu, picked)

    async def operate(self, shown: Shown, control: Component, values: Sequence[str] | None = None) -> Shown:
        """Tap this button, or pick these values from this menu."""
        labels = {option["value"]: option["label"] for option in control.get("options", [])}
        did = (
            f"taps {control['label']}"
            if values is None
            else f"picks {', '.join(labels[each] for each in values)}"
        )
        return self._answer(did, await internals.operate(self.actor, shown.stored, control, values))

    def _answer(self, did: str, result: simcord.InteractionResult) -> Shown:
        """The newest message of the answer, but for the question of the time, which can be left unanswered.

        Until the bot has run, the channel's last one stands in.
        """
        messages = filter(None, [result.response, *result.followups])
        answers = [Shown(internals.copy_of(self._env, each)) for each in messages]
        answers = [each for each in answers if not each.asks_the_time]
        shown = answers[-1] if answers else self.latest()
        if self.watcher:
            self.watcher(self, did, shown)
        return shown
