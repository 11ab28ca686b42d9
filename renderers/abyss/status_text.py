"""Where a run stands, as lines of text. They hold every number that the pictures do."""

from collections.abc import Iterable, Iterator, Sequence

from renderers.abyss.log_text import hp_lost_by
from renderers.abyss.names import card_list, card_name, enemy_letter, name, resource_name, term
from renderers.abyss.rules_text import effects_text, move_text, passive_text
from renderers.i18n import Words, grouped, signed
from thunderstone.engine.abyss.enums import Fate, Node, Status
from thunderstone.engine.abyss.view.types import Ending, EnemyView, FightView, Forecast, View

NODE_ICONS = {
    Node.EASY: "⚔️",
    Node.FIGHT: "⚔️",
    Node.ELITE: "👹",
    Node.EVENT: "❓",
    Node.TREASURE: "💎",
    Node.REST: "🔥",
    Node.CAMP: "⛺",
    Node.BOSS: "💀",
}


def node_name(words: Words, node: Node) -> str:
    return f"{NODE_ICONS[node]} {name(words, 'node', node)}"


def place(words: Words, view: View) -> str:
    where = words(
        "abyss.fact.place",
        act=view.act,
        name=name(words, "act", view.act_id),
        floor=view.floor,
        floors=len(view.map.floors),
    )
    return words.facts([_depth(words, view), where])


def short_place(words: Words, view: View) -> str:
    if view.depth:
        return words("abyss.picture.deep_place", depth=view.depth, act=view.act, floor=view.floor)
    return words("abyss.picture.place", act=view.act, floor=view.floor, floors=len(view.map.floors))


def _depth(words: Words, view: View) -> str:
    return words("abyss.depth.name", depth=view.depth) if view.depth else ""


def is_fatal(forecast: Forecast) -> bool:
    return forecast.fate not in (None, Fate.WON)


def forecast_text(words: Words, forecast: Forecast, where: str = "long") -> str:
    """What ending the turn would bring. `where` is "long", or "button" for a wording that fits one."""
    outcome = "fatal" if is_fatal(forecast) else "wins" if forecast.fate else "costs"
    text = words(f"abyss.forecast.{where}.{outcome}", count=forecast.hp_lost)
    return (
        text
        if forecast.uncertain.isdisjoint(("hp_lost", "fate"))
        else words("abyss.forecast.unsure", text=text)
    )


def how_it_ended(words: Words, view: View, ending: Ending) -> str:
    foes = [view.map.boss] if ending.fate is Fate.WON else ending.foes
    return words(
        f"abyss.picture.how.{ending.fate}",
        hero=name(words, "hero", view.hero),
        foes=words.listing(grouped(foes, lambda foe: name(words, "enemy", foe))),
        act=name(words, "act", view.act_id),
        floor=view.floor,
    )


def hero_line(words: Words, view: View) -> str:
    fight = view.fight
    resource = ""
    if view.resource is not None:
        most = f"/{view.resource_most}" if view.resource_most else ""
        resource = f"{resource_name(words, view.mechanic)} {view.resource}{most}"
    facts = (
        [_block(words, fight.block), words("abyss.fact.energy", count=fight.energy), resource]
        if fight
        else [
            words("abyss.fact.gold", count=view.gold),
            words("abyss.fact.deck", count=len(view.deck)),
            resource,
        ]
    )
    return words.facts(
        [
            f"**{name(words, 'hero', view.hero)}**",
            words("abyss.fact.hp", hp=view.hp, most=view.max_hp),
            *facts,
            *_statuses(words, fight.statuses if fight else ()),
        ]
    )


def enemy_name(words: Words, fight: FightView, enemy: EnemyView) -> str:
    called = name(words, "enemy", enemy.enemy)
    if len(fight.enemies) == 1:
        return called
    return f"{'🎯 ' if enemy.targeted else ''}{enemy_letter(enemy.number)} · {called}"


def enemy_lines(words: Words, view: View, fight: FightView) -> Iterator[str]:
    for enemy in fight.enemies:
        yield words.facts(
            [
                f"**{enemy_name(words, fight, enemy)}**",
                words("abyss.fact.hp", hp=enemy.hp, most=enemy.max_hp),
                _block(words, enemy.block),
                *_statuses(words, enemy.statuses),
            ]
        )
        move = move_text(words, view.book, enemy.intent.effects) or words("abyss.fight.idle")
        yield words("abyss.fight.intent" if enemy.acts else "abyss.fight.never_acts", move=move)
        lost, sources = hp_lost_by(
            words, view.book, fight.end_turn.wounds if fight.end_turn else (), enemy.number
        )
        if lost:
            yield words("abyss.fight.will_take", count=lost, sources=sources)
        if passive := passive_text(words, view.book, enemy.enemy):
            yield "-# " + words("abyss.entry.passive", text=passive)


def ally_lines(words: Words, view: View, fight: FightView) -> Iterator[str]:
    if fight.minions:
        minions = (words("abyss.fact.minion", attack=each.attack, hp=each.hp) for each in fight.minions)
        yield words("abyss.fight.minions", minions=words.facts(minions))
    if fight.devices:
        devices = (effects_text(words, view.book, each.effects) for each in fight.devices)
        yield words("abyss.fight.devices", devices=words.sentences(devices))


def energy_taken(words: Words, before: Iterable[int], after: Iterable[int]) -> str:
    """What Powers take from a fight's first turns: "1 less ⚡ on turns 1 and 2". Or empty."""
    turns: dict[int, list[str]] = {}
    for turn, (had, left) in enumerate(zip(before, after, strict=True), 1):
        if had > left:
            turns.setdefault(had - left, []).append(str(turn))
    return words("abyss.log.semicolon").join(
        words("abyss.fact.less_energy", less=less, turns=_and(words, each), count=len(each))
        for less, each in turns.items()
    )


def _and(words: Words, parts: Sequence[str]) -> str:
    *earlier, last = parts
    return words("abyss.phrase.also.last", first=words.listing(earlier), last=last) if earlier else last


def powers_line(words: Words, view: View) -> str:
    if not view.powers:
        return ""
    cards = card_list(words, (power.card for power in view.powers if power.on))
    full = [view.book.basics.energy] * len(view.opening_energy)
    return words.facts(
        [words("abyss.fact.powers", cards=cards), energy_taken(words, full, view.opening_energy)]
    )


def passives_texts(words: Words, view: View) -> tuple[str, str]:
    """Relics, Powers that are on, and lasting effects: by name, and by count. Empty if there are none."""
    lasting = view.fight.lasting if view.fight else ()
    kinds = {
        "relics": [name(words, "relic", relic) for relic in view.relics],
        "powers": [card_name(words, power.card) for power in view.powers if power.on],
        "effects": [card_name(words, each.card) for each in lasting if each.card],
    }
    named = grouped((each for names in kinds.values() for each in names), str)
    counted = (
        words(f"abyss.picture.passives.{kind}", count=len(held)) for kind, held in kinds.items() if held
    )
    return words.facts(named), words.facts(counted)


def map_lines(words: Words, view: View) -> Iterator[str]:
    """The floors ahead. What can no longer be reached is struck out."""
    route = view.map
    for index in range(len(route.path), len(route.floors)):
        nodes = [
            node_name(words, node) if lane in route.reachable[index] else f"~~{name(words, 'node', node)}~~"
            for lane, node in enumerate(route.floors[index])
        ]
        boss = name(words, "enemy", route.boss) if Node.BOSS in route.floors[index] else ""
        yield words("abyss.map.floor", floor=index + 1, nodes=words.facts([*nodes, boss]))


def _block(words: Words, block: int) -> str:
    return words("abyss.fact.block", count=block) if block else ""


def _statuses(words: Words, statuses: Iterable[tuple[Status, int]]) -> list[str]:
    return [f"{term(words, status)} {signed(stacks)}" for status, stacks in statuses]
