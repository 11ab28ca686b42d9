"""A player's own settings, which hold in every game."""

from cogs.kit.controls import NO_GAME, Control, Verb
from cogs.kit.screen import Choice, Menu, Screen, lines
from cogs.shared.call import Call
from cogs.shared.lobby_screen import language_choices
from renderers.kit.words import LANGUAGES

_AUTOMATIC = "auto"
_ON, _OFF = "on", "off"


async def show(call: Call) -> None:
    await call.reply.privately(_screen(call))


async def change(call: Call, setting: str, value: str) -> None:
    people, user_id = call.services.people, call.person.user_id
    if setting == "language":
        await people.choose_language(user_id, value if value in LANGUAGES else None)
    else:
        await people.choose_pictures(user_id, value == _ON)
    call.follow(await people.preferences(user_id))
    await show(call)


def _screen(call: Call) -> Screen:
    words, wanted = call.words, call.preferences
    automatic = Choice(words("settings.language.auto"), _AUTOMATIC, selected=wanted.chosen_language is None)
    pictures = [
        Choice(words(f"settings.pictures.{value}"), value, selected=wanted.pictures == (value == _ON))
        for value in (_ON, _OFF)
    ]
    return [
        lines(words("settings.heading"), words("settings.about")),
        Menu(
            words("language.menu"),
            Control(NO_GAME, Verb.SETTING, "language"),
            [automatic, *language_choices(wanted.chosen_language)],
        ),
        Menu(words("settings.pictures.menu"), Control(NO_GAME, Verb.SETTING, "pictures"), pictures),
    ]
