"""Puts a run's main screen together: what just happened, the picture, small print, and the controls."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from cogs.abyss.screen_context import ScreenContext
from cogs.kit.phone_fit import SpareRoom, first_that_fits, room_beside, text_height
from cogs.kit.screen import Screen, lines, small
from renderers.abyss import entry_text, keyword_text, log_text
from renderers.abyss.pictures import run_picture
from thunderstone.engine.abyss import events
from thunderstone.engine.abyss.enums import CardId, Kind


def compose(
    run: ScreenContext,
    controls: Screen,
    *,
    in_words: Iterable[str],
    must_say: Iterable[str] = (),
    warnings: Sequence[str] = (),
    explanations: Iterable[str] = (),
    extras: Iterable[str] = (),
    hand_order: Sequence[CardId] = (),
) -> Screen:
    """Fit a screen to a phone.

    Texts get room in the order of these parameters, with the recap's gist before `explanations` and the rest
    of it before `extras`. Warnings that do not fit become a pointer to Inspect. Without the picture,
    `in_words` stands in its place, with all the recap.
    """
    picture, height = run_picture(run.view, run.words, hand_order)
    said, recap = lines(*must_say), _recap(run)
    room = SpareRoom(room_beside([said, run.note, *controls], height))
    if text_height(lines(*warnings)) <= room.pixels:
        notes = room.take(warnings)
    else:
        notes = [run.words("abyss.warning.see_inspect")]
        room.pixels -= text_height(notes[0])
        notes[:0] = room.take(warnings)
    gists = [[gist] for gist in _gists(run)]
    kept = text_height(lines(*first_that_fits(room.pixels, *gists)))
    room.pixels -= kept
    gifts = room.take(_gifts(run))
    notes += room.take(explanations)
    left_out = [*room.left_out]
    room.pixels += kept
    shown = room.take(first_that_fits(room.pixels, recap, *gists, recap[:1]))
    notes += room.take(extras)
    text = lines(*(line for line in recap if line not in shown), *in_words, *left_out)
    return [lines(*shown, *gifts), replace(picture, text=text), lines(said, *notes), *controls]


def _is_lettered(run: ScreenContext) -> bool:
    return run.view.fight is not None and len(run.view.fight.enemies) > 1


def _gists(run: ScreenContext) -> list[str]:
    told = log_text.gists(run.words, run.book, run.view.recent, lettered=_is_lettered(run))
    return list(map(small, told))


def _recap(run: ScreenContext) -> list[str]:
    told = log_text.log_lines(run.words, run.book, run.view.recent, lettered=_is_lettered(run))
    return list(map(small, told))


def _gifts(run: ScreenContext) -> list[str]:
    """What the relic or card that an event has just given does. The event itself explained any Curse."""
    words, book, recent = run.words, run.book, run.view.recent
    if not any(isinstance(event, events.Decided) for event in recent):
        return []
    cards = (event.card for event in recent if isinstance(event, events.GotCard))
    notes = [
        *(
            entry_text.relic_note(words, book, each.relic)
            for each in recent
            if isinstance(each, events.GotRelic)
        ),
        *(
            entry_text.card_note(words, book, card)
            for card in cards
            if book.cards[card].kind is not Kind.CURSE
        ),
    ]
    return [*(f"-# {note}" for note in notes), *keyword_text.short_notes(words, book, notes)]
