"""What happened, as a line for each card played, each enemy's move and each floor."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from renderers.abyss.names import card_name, choice_name, enemy_letter, name, term
from renderers.abyss.rules_text import upgrade_summary
from renderers.i18n import Words
from thunderstone.engine.abyss import events as ev
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.enums import BUFFS, EnemyId, Fate, Kind, Node, Status
from thunderstone.engine.game import Event


class _Who(NamedTuple):
    enemy: EnemyId | None  # None is the hero
    number: int = 0  # 0 in events stored before enemies were numbered


_YOU = _Who(None)
_NAMED_CAUSES = {
    ev.CauseKind.RELIC: "relic",
    ev.CauseKind.TALENT: "talent",
    ev.CauseKind.DEPTH: "depth",
    ev.CauseKind.ENEMY: "enemy",
}


class _Result(NamedTuple):
    text: str
    subject: _Who | None = None  # neighbours with one subject name it once
    gain: str = ""  # what was gained, without the verb, for when it follows another gain


@dataclass
class _Line:
    title: str
    shown_alone: bool = False
    actor: _Who | None = None
    opens_turn: bool = False
    events: list[Event] = field(default_factory=list)


def log_lines(words: Words, book: Book, events: Sequence[Event], *, lettered: bool = False) -> list[str]:
    """Enemies get their letters if `lettered`, and in any fight whose events show that it had several."""
    fights: list[list[Event]] = [[]]
    for event in events:
        fights += [[]] if isinstance(event, ev.Entered) else []
        fights[-1].append(event)
    return [
        line
        for fight in fights
        for line in _Writer(
            words, book, lettered or any(getattr(event, "number", 0) > 1 for event in fight)
        ).lines(fight)
    ]


def gists(words: Words, book: Book, events: Sequence[Event], *, lettered: bool = False) -> list[str]:
    """One line for a recap that is too long, and then ever shorter ones, each without the least news."""
    writer = _Writer(words, book, lettered, brief=True)
    by_card = any(isinstance(event, ev.Played) and not event.forced for event in events)
    ranks = [_rank(event, by_card) for event in events]
    drafts = (
        "".join(
            writer.lines(event for event, rank in zip(events, ranks, strict=True) if rank and rank <= last)
        )
        for last in sorted(set(filter(None, ranks)), reverse=True)
    )
    return list(filter(None, drafts))


def _rank(event: Event, by_card: bool) -> int | None:
    """1 for the greatest news, and None for what a gist leaves out."""
    match event:
        case ev.Removed() | ev.Upgraded():  # which no picture shows
            return 1
        case ev.GotRelic() | ev.GotCard():
            return 2
        case ev.Hurt(who=who) if who is None or by_card:
            return 3
        case ev.Created() | ev.BrokeDown():
            return 4
        case ev.Applied(who=None, status=status, amount=amount) if (status in BUFFS) == (amount < 0):
            return 5
        case ev.Spawned() | ev.Slew() | ev.MinionDied():
            return 6
        case ev.Hurt():  # by what acts for the hero
            return 7
    return None


def hp_lost_by(words: Words, book: Book, wounds: Iterable[ev.Hurt], enemy: int) -> tuple[int, str]:
    """The HP that the enemy with this number loses, and to what."""
    own = [each for each in wounds if each.number == enemy]
    sources = dict.fromkeys(map(_Writer(words, book, lettered=False).source, own))
    return sum(each.lost for each in own), words.listing(filter(None, sources))


def _worded(results: Iterable[_Result]) -> Iterator[str]:
    """Repeats are counted, and gains in a row share their verb."""
    follows_gain = False
    for result, count in Counter(results).items():
        text = result.gain if follows_gain and result.gain else result.text
        yield text if count == 1 else f"{text} ×{count}"
        follows_gain = bool(result.gain)


@dataclass(frozen=True, slots=True)
class _Writer:
    words: Words
    book: Book
    lettered: bool
    brief: bool = False  # without what was blocked, or how an upgrade changed a card

    def lines(self, events: Iterable[Event]) -> Iterator[str]:
        lines = [_Line("")]
        for event in events:
            if line := self._begun_by(event):
                lines.append(line)
            lines[-1].events.append(event)
        return filter(None, map(self._text, lines))

    def _say(self, key: str, **facts: object) -> str:
        return self.words(f"abyss.log.{key}", **facts)

    def _name(self, who: _Who) -> str:
        called = name(self.words, "enemy", who.enemy or "")
        if self.lettered and who.number:
            return self._say("lettered", enemy=called, letter=enemy_letter(who.number))
        return called

    def _begun_by(self, event: Event) -> _Line | None:
        match event:
            case ev.Entered(act=act, floor=1) if act > 1:
                called = name(self.words, "act", self.book.acts[act - 1])
                return _Line(self._say("act", act=act, name=called), shown_alone=True)
            case ev.Entered(floor=floor, node=node):
                title = self._say("entered", floor=floor, node=name(self.words, "node", node))
                return _Line(title, shown_alone=node is Node.CAMP)  # which is entered with no choice of way
            case ev.Played(card=card, forced=forced):
                played = card_name(self.words, card)
                return _Line(self._say("forced", card=played) if forced else played, shown_alone=True)
            case ev.TurnEnded():
                return _Line(self._say("turn_ended"))
            case ev.TurnBegan():
                return _Line(self._say("new_turn"), opens_turn=True)
            case ev.Acted(enemy=enemy, number=number):
                return _Line(self._name(_Who(enemy, number)), actor=_Who(enemy, number))
            case ev.FightEnded(fate=Fate.WON):
                return _Line(self._say("won"), shown_alone=True)
            case ev.Decided(event=event_id, choice=choice):
                return _Line(choice_name(self.words, event_id, choice), shown_alone=True)
            case ev.Retried():
                return _Line(self._say("retried"), shown_alone=True)
        return None

    def _text(self, line: _Line) -> str:
        parts = []
        for who, alike in groupby(self._results(line), key=lambda result: result.subject):
            text = self._say("comma").join(_worded(alike))
            if who is None:
                parts.append(text)
            else:
                form = "you" if who == _YOU else "it" if who == line.actor else "enemy"
                parts.append(self._say(f"subject.{form}", enemy=self._name(who), text=text))
        results = self._say("semicolon").join(parts)
        if not results:
            return f"**{line.title}**" if line.shown_alone else ""
        if line.title:
            return self._say("line", cause=line.title, results=results)
        return results[0].upper() + results[1:]

    def _results(self, line: _Line) -> Iterator[_Result]:
        """Draws are added up, and so are the blows to each fighter who can be told from the others."""
        events = line.events
        blows: dict[_Who, list[ev.Hurt]] = {}
        for event in events:
            if isinstance(event, ev.Hurt) and (event.who is None or event.number):
                blows.setdefault(_Who(event.who, event.number), []).append(event)
        draws = [event for event in events if isinstance(event, ev.Drew) and event.count]
        just_got = [name(self.words, "relic", each.relic) for each in events if isinstance(each, ev.GotRelic)]
        for event in events:
            if draws and event is draws[0]:
                key, count = "drew_extra" if line.opens_turn else "drew", sum(each.count for each in draws)
                causes = dict.fromkeys(self._cause(each.cause) for each in draws if line.opens_turn)
                yield _Result(self._noted(self._say(key, count=count), causes), _YOU)
            elif isinstance(event, ev.Hurt):
                together = blows.get(_Who(event.who, event.number), [event])
                yield from [self._hurt(together)] if together[0] is event else []
            elif result := self._result(event):
                cause = self._cause(getattr(event, "cause", None))
                if line.opens_turn and isinstance(event, ev.Applied) and event.status is Status.ARMOR:
                    cause = cause or self._say("cause.spare_block", count=self.book.mechanics.armor_block)
                notes = [] if cause in just_got else [cause]
                gain = result.gain and self._noted(result.gain, notes)
                yield _Result(self._noted(result.text, notes), result.subject, gain)

    def _hurt(self, blows: Sequence[ev.Hurt]) -> _Result:
        who = _Who(blows[0].who, blows[0].number)
        by_source: Counter[str] = Counter()
        for blow in blows:
            by_source[self.source(blow)] += blow.lost + blow.excess
        taken, by_minion = by_source.total(), sum(blow.by_minion for blow in blows)
        blocked = sum(blow.absorbed for blow in blows) - by_minion
        notes = [
            source if count == taken else self._say("share", count=count, source=source)
            for source, count in by_source.items()
            if source and (count or not taken)
        ]
        only_blocks = blocked and not taken
        if blocked and taken and not self.brief:
            # What was blocked whole is named, or its share would seem to be another source's.
            stopped = list(dict.fromkeys(self.source(blow) for blow in blows if blow.absorbed))
            is_whole = all(source and not by_source[source] for source in stopped)
            key = "absorbed_from" if is_whole else "absorbed"
            notes.append(self._say(key, count=blocked, source=self.words.listing(stopped)))
        notes.append(self._say("by_minion", count=by_minion) if by_minion else "")
        key = f"{'blocks' if only_blocks else 'hurt'}.{'enemy' if who.enemy else 'you'}"
        return _Result(self._noted(self._say(key, count=taken or blocked), notes), who)

    def source(self, blow: ev.Hurt) -> str:
        kind = f"abyss.log.harm.{blow.harm}"
        return self.words(kind) if kind in self.words else self._cause(blow.cause)

    def _cause(self, cause: ev.Cause | None) -> str:
        if cause is None:
            return ""
        if cause.kind in _NAMED_CAUSES:
            return name(self.words, _NAMED_CAUSES[cause.kind], cause.id)
        if cause.id:
            return card_name(self.words, cause.id)
        unnamed = f"abyss.log.cause.{cause.kind}"
        return self.words(unnamed) if unnamed in self.words else ""

    def _noted(self, text: str, notes: Iterable[str]) -> str:
        listed = self.words.listing(filter(None, notes))
        return self._say("noted", text=text, notes=listed) if listed else text

    def _of(self, who: _Who, key: str, **facts: object) -> _Result:
        return _Result(self._say(f"{key}.{'enemy' if who.enemy else 'you'}", **facts), who)

    def _change(self, who: _Who, thing: str, amount: int) -> _Result | None:
        if amount <= 0:
            return self._of(who, "loses", count=-amount, thing=thing) if amount else None
        gained = self._of(who, "gains", count=amount, thing=thing)
        return gained._replace(gain=self._say("more", count=amount, thing=thing))

    def _result(self, event: Event) -> _Result | None:
        words, say = self.words, self._say
        match event:
            case ev.Healed(who=who, number=number, amount=amount) if amount:
                return self._of(_Who(who, number), "healed", count=amount)
            case ev.Blocked(who=who, number=number, amount=amount):
                return self._change(_Who(who, number), term(words, "block"), amount)
            case ev.Applied(who=who, number=number, status=status, amount=amount):
                return self._change(_Who(who, number), term(words, status), amount)
            case ev.TurnBegan(faded_armor=armor) if armor:
                return _Result(say("armor_faded", before=armor, left=armor - 1))
            case ev.Gained(resource=resource, amount=amount):
                return self._change(_YOU, term(words, resource), amount)
            case ev.MaxHpChanged(amount=amount):
                return self._change(_YOU, term(words, "max_hp"), amount)
            case ev.GoldChanged(amount=amount) if amount:
                return _Result(say("gold.gained" if amount > 0 else "gold.paid", count=abs(amount)), _YOU)
            case ev.Shed(card=card, exhausted=exhausted):
                key = "exhausted" if exhausted else "discarded"
                return _Result(say(key, card=card_name(words, card)), _YOU)
            case ev.Upgraded(card=card):
                change = "" if self.brief else upgrade_summary(words, self.book, card)
                return _Result(self._noted(say("Upgraded", card=card_name(words, card)), [change]), _YOU)
            case ev.GotCard(card=card) if self.book.cards[card].kind is Kind.POWER:
                return _Result(say("got_power", card=card_name(words, card)), _YOU)
            case ev.GotCard(card=card) if self.book.cards[card].kind is Kind.CURSE:
                return _Result(say("got_curse", card=card_name(words, card)), _YOU)
            case ev.Created(card=card) | ev.GotCard(card=card) | ev.Removed(card=card):
                return _Result(say(type(event).__name__, card=card_name(words, card)), _YOU)
            case ev.GotRelic(relic=relic):
                return _Result(say("GotRelic", relic=name(words, "relic", relic)), _YOU)
            case ev.Summoned() | ev.BrokeDown():
                return _Result(say(type(event).__name__), _YOU)
            case ev.MinionDied(card=card, replaced=replaced):
                text = say("minion_replaced" if replaced else "MinionDied")
                return _Result(self._noted(text, [card_name(words, card) if card else ""]))
            case ev.Spawned(enemy=enemy, number=number) | ev.Slew(enemy=enemy, number=number):
                return _Result(say(type(event).__name__), _Who(enemy, number))
        return None
