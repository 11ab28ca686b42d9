"""What a player has apart from any run: a new one, the codex, talents and records."""

from collections.abc import Callable, Sequence
from functools import partial

from cogs.abyss.codex import Codex
from cogs.abyss.links import BESIDE, Link
from cogs.abyss.talents import talents_screen
from cogs.kit.screen import Screen, with_note
from cogs.services import Services
from cogs.shared import lobby
from cogs.shared.call import Call
from cogs.shared.help import help_screen
from renderers.abyss import records
from renderers.kit.refusals import word_refusal
from renderers.kit.words import Words
from thunderstone.engine.abyss.book import Book
from thunderstone.engine.abyss.game import Abyss, AbyssRules
from thunderstone.engine.abyss.profile import Profile, activate, dump_profile, load_profile, unlock
from thunderstone.engine.game import Refusal
from thunderstone.tables.denials import Denied
from thunderstone.tables.lobbies import Request


async def on_tap(call: Call, arg: str, values: Sequence[str]) -> None:
    """Answers the controls that `links` makes."""
    to, *details = arg.split(":")
    if to == Link.NEW:
        await new_run(call)
        return
    show = call.reply.aside if details == [BESIDE] else call.reply.privately
    await show(await _screen(call, to, [*values, *details]))


async def new_run(call: Call) -> None:
    await lobby.new(call, Request(Abyss.id, {}, ""))


async def _screen(call: Call, to: str, details: Sequence[str]) -> Screen:
    services, words, user_id = call.services, call.words, call.person.user_id
    catalogue = _book(services).catalogue
    match to:
        case Link.HELP:
            return help_screen(words, Abyss.id)
        case Link.CODEX:
            return (await codex_for(services, user_id, words)).front()
        case Link.SHELF:
            return (await codex_for(services, user_id, words)).shelf(*details)
        case Link.ENTRY:
            return (await codex_for(services, user_id, words)).look_up(details[0])
        case Link.RECORDS:
            return [records.summary(words, await _profile(services, user_id)) or words("abyss.records.none")]
        case Link.TALENTS:
            return await talents(call)
        case Link.UNLOCK:
            return await _change_talents(call, partial(unlock, catalogue, talent=details[0]))
        case Link.ACTIVATE:
            return await _change_talents(call, partial(activate, catalogue, talents=tuple(details)))
    raise Refusal(Denied.STALE)


async def codex_for(services: Services, user_id: int, words: Words) -> Codex:
    return Codex(_book(services), await _profile(services, user_id), words)


async def talents(call: Call) -> Screen:
    return talents_screen(
        call.words, _book(call.services), await _profile(call.services, call.person.user_id)
    )


async def _change_talents(call: Call, change: Callable[[Profile], Profile]) -> Screen:
    """A refusal redraws the tree too, or its menu would go on showing what was refused."""
    try:
        await call.services.people.change_profile(
            Abyss.id, call.person.user_id, lambda stored: dump_profile(change(load_profile(stored)))
        )
    except Refusal as refusal:
        return with_note(await talents(call), word_refusal(call.words, refusal, None))
    return await talents(call)


async def _profile(services: Services, user_id: int) -> Profile:
    return load_profile(await services.people.profile(Abyss.id, user_id))


def _book(services: Services) -> Book:
    rules = services.editions[Abyss.id].rules
    assert isinstance(rules, AbyssRules)
    return rules.book
