"""What happened, as a line for each card played, each enemy's move and each floor."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec import structs

from renderers.abyss.names import card_name, name, term
from renderers.kit.words import Words, grouped
from thunderstone.engine.abyss import events as ev
from thunderstone.engine.abyss.terms import EnemyId, Fate
from thunderstone.engine.game import Event


@dataclass
class _Passage:
    cause: str
    results: list[str] = field(default_factory=list)
    worth_telling_alone: bool = True


def tell(words: Words, events: Iterable[Event]) -> list[str]:
    passages = [_Passage("", worth_telling_alone=False)]
    turn = None
    fighting = False
    for event in _with_blows_added(events):
        if passage := _begun_by(words, event):
            passages.append(passage)
            fighting = isinstance(event, ev.Played | ev.TurnEnded | ev.Acted)
        elif result := _result(words, event):
            if fighting and turn != event.turn:
                passages.append(_Passage(words("abyss.story.new_turn"), worth_telling_alone=False))
            passages[-1].results.append(result)
        turn = event.turn
    return [_line(words, each) for each in passages if each.results or each.worth_telling_alone]


def _line(words: Words, passage: _Passage) -> str:
    results = words("abyss.story.comma").join(grouped(passage.results, str))
    if passage.cause and results:
        return words("abyss.story.line", cause=passage.cause, results=results)
    return f"**{passage.cause}**" if passage.cause else results[0].upper() + results[1:]


def _with_blows_added(events: Iterable[Event]) -> Iterator[Event]:
    """Blows on the hero, one after another, are told as one."""
    held: Event | None = None
    for event in events:
        if (
            isinstance(held, ev.Hurt)
            and isinstance(event, ev.Hurt)
            and (held.who, held.harm) == (event.who, event.harm) == (None, ev.Harm.HIT)
        ):
            held = structs.replace(held, lost=held.lost + event.lost, absorbed=held.absorbed + event.absorbed)
            continue
        if held:
            yield held
        held = event
    if held:
        yield held


def _begun_by(words: Words, event: Event) -> _Passage | None:
    match event:
        case ev.Entered(floor=floor, node=node):
            place = words("abyss.story.entered", floor=floor, node=name(words, "node", node))
            return _Passage(place, worth_telling_alone=False)
        case ev.Played(card=card, forced=forced):
            played = card_name(words, card)
            return _Passage(words("abyss.story.forced", card=played) if forced else played)
        case ev.TurnEnded():
            return _Passage(words("abyss.story.turn_ended"))
        case ev.Acted(enemy=enemy):
            return _Passage(name(words, "enemy", enemy), worth_telling_alone=False)
        case ev.FightEnded(fate=Fate.WON):
            return _Passage(words("abyss.story.won"))
        case ev.Decided(event=incident, choice=choice):
            return _Passage(words(f"abyss.choice.{incident}.{choice}"))
        case ev.Retried():
            return _Passage(words("abyss.story.retried"))
    return None


def _result(words: Words, event: Event) -> str:
    def say(key: str, **facts: object) -> str:
        return words(f"abyss.story.{key}", **facts)

    def of(who: EnemyId | None, key: str, **facts: object) -> str:
        return (
            say(f"{key}.enemy", enemy=name(words, "enemy", who), **facts)
            if who
            else say(f"{key}.you", **facts)
        )

    def change(who: EnemyId | None, thing: str, amount: int) -> str:
        return of(who, "gains" if amount > 0 else "loses", count=abs(amount), thing=thing) if amount else ""

    match event:
        case ev.Hurt(who=who, harm=harm, lost=lost, absorbed=absorbed):
            source = say(f"harm.{harm}") if f"abyss.story.harm.{harm}" in words else ""
            notes = words.listing(filter(None, [source, say("absorbed", count=absorbed) if absorbed else ""]))
            text = of(who, "hurt", count=lost)
            return say("noted", text=text, notes=notes) if notes else text
        case ev.Healed(who=who, amount=amount):
            return of(who, "healed", count=amount) if amount else ""
        case ev.Blocked(who=who, amount=amount):
            return change(who, term(words, "block"), amount)
        case ev.Applied(who=who, status=thing, amount=amount):
            return change(who, term(words, thing), amount)
        case ev.Gained(resource=resource, amount=amount):
            return change(None, term(words, resource), amount)
        case ev.GoldChanged(amount=amount):
            return say("gold.gained" if amount > 0 else "gold.paid", count=abs(amount)) if amount else ""
        case ev.MaxHpChanged(amount=amount):
            return change(None, words("abyss.term.max_hp"), amount)
        case ev.Drew(count=count):
            return say("drew", count=count) if count else ""
        case ev.Shed(card=card, exhausted=exhausted):
            return say("exhausted" if exhausted else "discarded", card=card_name(words, card))
        case ev.Created(card=card) | ev.GotCard(card=card) | ev.Upgraded(card=card) | ev.Removed(card=card):
            return say(type(event).__name__, card=card_name(words, card))
        case ev.Spawned(enemy=enemy) | ev.Slew(enemy=enemy):
            return say(type(event).__name__, enemy=name(words, "enemy", enemy))
        case ev.Summoned() | ev.MinionDied() | ev.BrokeDown():
            return say(type(event).__name__)
        case ev.GotRelic(relic=relic):
            return say("GotRelic", relic=name(words, "relic", relic))
    return ""
