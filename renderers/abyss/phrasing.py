"""Effects, triggers and modifiers as sentences."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple, assert_never

from msgspec import structs

from renderers.abyss.conditions import condition, for_each, nth_card, occasion
from renderers.abyss.names import card_name, name, term
from renderers.i18n import Words, signed_change
from thunderstone.engine.abyss import limits
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.enums import BUFFS, Counter, Kind, Resource, Target


class _Clause(NamedTuple):
    """Neighbours with one verb share it: "gain 4 Block and 2 Armor"."""

    verb: str | None
    text: str


@dataclass(frozen=True, slots=True)
class Phrasing:
    words: Words
    book: Book
    by_enemy: bool = False
    of_spell: bool = False  # which costs Sanity besides any that its effects take

    def sentences(self, clauses: Iterable[str]) -> str:
        return self.words.sentences(
            self.words("abyss.phrase.sentence", text=each[0].upper() + each[1:]) for each in clauses if each
        )

    def effects(self, effects: Sequence[fx.Effect]) -> Iterator[str]:
        for when, alike in groupby(effects, key=lambda effect: effect.when):
            clauses = list(self._merged(map(self._clause, alike)))
            yield from [self._if(when, self.together(clauses))] if when else clauses

    def together(self, clauses: Iterable[str], joint: str = "and") -> str:
        *earlier, last = list(clauses) or [""]
        first = self.words(f"abyss.phrase.{joint}.comma").join(earlier)
        return self.words(f"abyss.phrase.{joint}.last", first=first, last=last) if earlier else last

    def trigger(self, trigger: fx.Trigger, manner: str = "every") -> str:
        does = self.together(self.effects(trigger.effects))
        does = self.words("abyss.phrase.it", text=does) if self.by_enemy else does
        if nth := nth_card(self.words, trigger):
            return self.words("abyss.phrase.then", first=nth, then=does)
        text = self.words("abyss.phrase.then", first=occasion(self.words, trigger, manner), then=does)
        if trigger.limit is None:
            return text
        return self.words(f"abyss.phrase.limit.{trigger.each}", text=text, count=trigger.limit)

    def modifier(self, modifier: fx.Modifier) -> str:
        if modifier.double and modifier.amount:
            parts = structs.replace(modifier, double=False), structs.replace(modifier, amount=0)
            return self.together(map(self.modifier, parts))
        key = "double" if modifier.double else modifier.stat
        cards = self.words(f"abyss.cards_of.{modifier.tag or ('any' if key == 'block' else 'attack')}")
        amount, lowered = modifier.amount, f"abyss.modifier.lowered.{key}"
        if amount < 0 and lowered in self.words:
            text = self.words(lowered, count=-amount, left=max(0, 100 + amount))
        else:
            text = self.words(
                f"abyss.modifier.{key}", cards=cards, count=amount, change=signed_change(amount)
            )
        return self._if(modifier.when, text) if modifier.when else text

    def _if(self, when: fx.Condition, text: str) -> str:
        return self.words("abyss.phrase.then", first=condition(self.words, when, self.by_enemy), then=text)

    def _say(self, key: str, **facts: object) -> str:
        """What an enemy has no words of its own for, it makes the hero do."""
        if self.by_enemy and f"abyss.move.{key}" in self.words:
            return self.words(f"abyss.move.{key}", **facts)
        text = self.words(f"abyss.effect.{key}", **facts)
        return self.words("abyss.phrase.you", text=text) if self.by_enemy else text

    def _merged(self, clauses: Iterable[_Clause]) -> Iterator[str]:
        for verb, alike in groupby(clauses, key=lambda clause: clause.verb):
            texts = [clause.text for clause in alike]
            if verb:
                yield self._say(verb, things=self.together(texts, "also"))
                continue
            for text, same in groupby(texts):
                count = len(list(same))
                yield (
                    text
                    if count == 1
                    else self.words("abyss.phrase.repeated", text=text, times=self._times(count))
                )

    def _times(self, count: int) -> str:
        return self.words("abyss.phrase.twice" if count == 2 else "abyss.phrase.times", count=count)

    def _clause(self, effect: fx.Effect) -> _Clause:
        if (
            isinstance(effect, fx.GainCard)
            and effect.card
            and self.book.cards[effect.card].kind is Kind.CURSE
        ):
            return _Clause(
                "gain_curse", self.words("abyss.phrase.quoted", card=card_name(self.words, effect.card))
            )
        if not isinstance(effect, fx.Measured):
            return _Clause(None, self._unmeasured(effect))
        per = effect.per
        if per is None:
            return self._measured(effect, abs(effect.amount), effect.amount < 0)
        if per.counter is Counter.X and per.every == 1:
            times = "X" if abs(per.amount) == 1 else f"X×{abs(per.amount)}"
            return self._measured(
                effect, f"{effect.amount}+{times}" if effect.amount else times, per.amount < 0
            )
        base = effect.amount or per.amount
        [text] = self._merged([self._measured(effect, abs(base), base < 0)])
        plus = "plus_each_hit" if isinstance(effect, fx.Hit) and effect.times > 1 else "plus"
        key = f"abyss.phrase.{plus if effect.amount else 'per'}"
        each = for_each(self.words, per, self.by_enemy)
        return _Clause(None, self.words(key, text=text, each=each, change=signed_change(per.amount)))

    def _measured(self, effect: fx.Effect, count: int | str, negative: bool) -> _Clause:
        def of(verb: str, thing: str, unit: str = "points") -> _Clause:
            return _Clause(
                verb, self.words(f"abyss.amount.{unit}", count=count, thing=term(self.words, thing))
            )

        def said(key: str, **facts: object) -> _Clause:
            return _Clause(None, self._say(key, count=count, **facts))

        match effect:
            case fx.Hit(times=times, to=to):
                return said(f"{'hit' if times == 1 else 'hits'}.{to}", times=self._times(times))
            case fx.Damage(to=to):
                return said(f"damage.{to}")
            case fx.LoseHp(to=to):
                return said(f"lose_hp.{to}")
            case fx.Block():
                return of("give.self", "block")
            case fx.Apply(status=status, to=Target.ALL) if status in BUFFS and not (
                negative or self.by_enemy
            ):
                return of("strengthen_all", status)
            case fx.Apply(status=status, to=to):
                unit = "points" if status in BUFFS else "stacks"
                return of(f"{'take' if negative else 'give'}.{to}", status, unit)
            case fx.Gain(amount=amount, resource=resource) if -amount >= self._most(resource):
                return said("lose_all", thing=term(self.words, resource))
            case fx.Gain(resource=Resource.SANITY) if negative and self.of_spell:
                return said("lose_more", thing=term(self.words, Resource.SANITY))
            case fx.Gain(resource=resource):
                gain = "restore" if resource is Resource.SANITY else "gain" if self.by_enemy else "give.self"
                return of("lose" if negative else gain, resource)
            case fx.Discard(amount=amount, pick=pick):
                return said(f"discard.{'all' if amount >= limits.HAND else pick}")
            case fx.Exhaust(pick=pick):
                return said(f"exhaust.{pick}")
            case fx.AddCard(card=card, pile=pile):
                pile_name = self.words(f"abyss.pile.{pile}")
                return said("add_card", card=card_name(self.words, card), pile=pile_name)
            case fx.Summon(hp=hp):
                return said("summon", hp=hp)
            case fx.Gold():
                return said("gold.lose" if negative else "gold.gain")
            case fx.MaxHp():
                return said("max_hp.lose" if negative else "max_hp.gain")
        return said("heal" if isinstance(effect, fx.Heal) else "draw")

    def _unmeasured(
        self,
        effect: fx.Deploy
        | fx.Activate
        | fx.Spawn
        | fx.Attach
        | fx.GainCard
        | fx.GainRelic
        | fx.Upgrade
        | fx.Remove,
    ) -> str:
        words = self.words
        match effect:
            case fx.Deploy(effects=effects):
                return self._say("deploy", does=self.together(self.effects(effects)))
            case fx.Activate(what=what):
                return self._say(f"activate.{what}")
            case fx.Spawn(enemy=enemy):
                return words("abyss.move.spawn", enemy=name(words, "enemy", enemy))
            case fx.Attach(trigger=trigger, once=once):
                return self.trigger(trigger, "once" if once else "lasting")
            case fx.GainCard(card=str(card)):
                return self._say("gain_card", card=card_name(words, card))
            case fx.GainCard(rarity=rarity):
                return self._say("random_card", rarity=name(words, "rarity", rarity))
            case fx.GainRelic(rarity=rarity):
                return self._say("random_relic", rarity=name(words, "rarity", rarity))
            case fx.Upgrade(pick=pick, count=count):
                return self._say(f"upgrade.{pick}", count=count)
            case fx.Remove(pick=pick, among=among, otherwise=otherwise):
                text = self._say(f"remove.{pick}.{among}")
                if otherwise is None:
                    return text
                return words("abyss.phrase.or_else", text=text, other=self._say(f"remove.{pick}.{otherwise}"))
            case _:
                assert_never(effect)

    def _most(self, resource: Resource) -> int:
        return int(getattr(self.book.mechanics, f"{resource}_most", limits.ENERGY))
