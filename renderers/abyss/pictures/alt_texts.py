"""Alt text: what each picture shows, for those who cannot see it."""

from collections.abc import Iterable, Iterator, Sequence

from renderers.abyss.hand_text import outcome_text
from renderers.abyss.names import card_name, enemy_letter, flavour, name, resource_name, term
from renderers.abyss.pictures.act_map import NodeState, node_state
from renderers.abyss.pictures.card_tiles import grouped_hand, is_unavailable
from renderers.abyss.pictures.codex import enemy_rules
from renderers.abyss.pictures.ending import ending_text, totals_of
from renderers.abyss.pictures.fight import choice_text
from renderers.abyss.pictures.item_tiles import Item, kind_text
from renderers.abyss.pictures.stops import choice_texts, gold_won_text, offers_of, services_of, stop_title
from renderers.abyss.rules_text import card_text, effects_text, move_text
from renderers.abyss.status_text import forecast_text, passives_texts
from renderers.i18n import Words, signed
from renderers.kit.alt_text import alt_text
from thunderstone.engine.abyss.catalogue.compiled import Book
from thunderstone.engine.abyss.enums import EnemyId, Status
from thunderstone.engine.abyss.view.types import Ending, FightView, StopView, View


def describe_fight(view: View, fight: FightView, words: Words) -> str:
    state = [
        _stat(words, term(words, "energy"), fight.energy),
        *_block_and_statuses(words, fight.block, fight.statuses),
    ]
    outlook = forecast_text(words, fight.end_turn) if fight.end_turn else choice_text(words, fight)
    opening = [
        words("abyss.picture.alt.fight", turn=fight.round),
        *_enemies(view, fight, words),
        _hero(view, words, state),
        *(words("abyss.picture.alt.minion", attack=each.attack, hp=each.hp) for each in fight.minions),
        *(
            words("abyss.picture.alt.device", text=effects_text(words, view.book, each.effects))
            for each in fight.devices
        ),
        words("abyss.phrase.sentence", text=outlook),
        words("abyss.picture.alt.hand" if fight.hand else "abyss.picture.alt.no_hand"),
    ]
    full, brief = [], []
    for held, copies in grouped_hand(fight):
        title = card_name(words, held.card, copies)
        facts = (
            words("abyss.picture.alt.barred")
            if is_unavailable(fight, held)
            else words("abyss.picture.alt.cost", cost=held.cost)
        )
        brief.append(words("abyss.picture.alt.thing", name=title, facts=facts))
        full += [brief[-1], outcome_text(words, view, fight, held) or card_text(words, view.book, held.card)]
    return alt_text(words, opening + full, opening + brief)


def _enemies(view: View, fight: FightView, words: Words) -> Iterator[str]:
    for enemy in fight.enemies:
        called = name(words, "enemy", enemy.enemy)
        if len(fight.enemies) > 1:
            called = words(
                f"abyss.picture.alt.{'target' if enemy.targeted else 'lettered'}",
                letter=enemy_letter(enemy.number),
                name=called,
            )
        facts = [
            words("abyss.picture.alt.hp", hp=enemy.hp, most=enemy.max_hp),
            *_block_and_statuses(words, enemy.block, enemy.statuses),
        ]
        yield words("abyss.picture.alt.thing", name=called, facts=words.listing(facts))
        if enemy.intent.effects:
            yield words(
                "abyss.picture.alt.intent" if enemy.acts else "abyss.picture.alt.never_acts",
                text=move_text(words, view.book, enemy.intent.effects),
            )


def _block_and_statuses(words: Words, block: int, statuses: Iterable[tuple[Status, int]]) -> list[str]:
    amounts = [("block", block), *statuses]
    return [_stat(words, name(words, "keyword", keyword), amount) for keyword, amount in amounts if amount]


def _stat(words: Words, stat: str, amount: int) -> str:
    return words("abyss.picture.alt.stat", stat=stat, amount=signed(amount))


def _hero(view: View, words: Words, more: Sequence[str]) -> str:
    facts = [words("abyss.picture.alt.hp", hp=view.hp, most=view.max_hp), *more]
    if view.resource is not None:
        facts.append(_stat(words, resource_name(words, view.mechanic), view.resource))
    facts += filter(None, [min(passives_texts(words, view), key=len)])
    return words("abyss.picture.alt.thing", name=name(words, "hero", view.hero), facts=words.listing(facts))


def _hero_with_gold(view: View, words: Words) -> str:
    return _hero(view, words, [words("abyss.picture.alt.gold", gold=view.gold)])


def describe_map(view: View, words: Words) -> str:
    act_map = view.map
    sentences = [words("abyss.picture.alt.map", act=name(words, "act", view.act_id), floor=view.floor)]
    for floor, lanes in list(enumerate(act_map.floors))[len(act_map.path) :]:
        nodes = (
            words(f"abyss.picture.alt.lane.{lane}", node=called) if len(lanes) > 1 else called
            for lane, called in enumerate(name(words, "node", node) for node in lanes)
            if node_state(act_map, floor, lane) is not NodeState.MISSED
        )
        sentences.append(words("abyss.picture.alt.floor", floor=floor + 1, nodes=words.listing(nodes)))
    boss = words("abyss.picture.alt.boss", name=name(words, "enemy", act_map.boss))
    return alt_text(words, [*sentences, boss, _hero_with_gold(view, words)])


def describe_stop(view: View, stop: StopView, words: Words) -> str:
    opening = [
        words("abyss.phrase.sentence", text=stop_title(view, stop, words)),
        _hero_with_gold(view, words),
    ]
    if won := gold_won_text(view, stop, words):
        opening.append(words("abyss.phrase.sentence", text=won))
    if stop.found:
        found = words("abyss.picture.found", name=name(words, "relic", stop.found))
        opening.append(words("abyss.phrase.sentence", text=found))
    if stop.event:
        opening.append(flavour(words, "tale", stop.event))
        for choice in stop.choices:
            title, text = choice_texts(view, stop.event, choice, words)
            opening.append(
                words(
                    f"abyss.picture.alt.{'barred_rule' if choice.illegal else 'rule'}", title=title, text=text
                )
            )
    return describe_items([*offers_of(view, stop, words), *services_of(view, stop, words)], words, opening)


def describe_items(items: Iterable[Item], words: Words, opening: Sequence[str] = ()) -> str:
    full, brief = [*opening], [*opening]
    for each in items:
        facts = [
            kind_text(words, each),
            words("abyss.picture.alt.cost", cost=each.cost) if each.cost else "",
            words("abyss.picture.alt.gold", gold=each.price) if each.price else "",
            words("abyss.picture.alt.barred") if each.unavailable else "",
        ]
        listed = words.listing(filter(None, facts))
        brief.append(
            words("abyss.picture.alt.thing", name=each.title, facts=listed)
            if listed
            else words("abyss.phrase.sentence", text=each.title)
        )
        full += [brief[-1], each.text]
    return alt_text(words, full, brief)


def describe_ending(view: View, ending: Ending, words: Words) -> str:
    title, how = ending_text(view, ending, words)
    totals = words.listing(_stat(words, caption, count) for _, count, caption in totals_of(view, words))
    return alt_text(
        words,
        [
            words("abyss.phrase.sentence", text=title),
            how,
            words("abyss.phrase.sentence", text=totals),
        ],
    )


def describe_heroes(book: Book, words: Words) -> str:
    full, brief = [], []
    for hero_id, hero in book.catalogue.heroes.items():
        facts = [words("abyss.picture.hp", hp=hero.hp), name(words, "keyword", hero.mechanic)]
        brief.append(
            words("abyss.picture.alt.thing", name=name(words, "hero", hero_id), facts=words.listing(facts))
        )
        full += [brief[-1], flavour(words, "style", hero_id)]
    return alt_text(words, full, brief)


def describe_enemy(book: Book, enemy: EnemyId, words: Words) -> str:
    hp = words("abyss.picture.hp", hp=book.catalogue.enemies[enemy].hp)
    rules = (
        words("abyss.picture.alt.rule", title=title, text=text)
        for title, text in enemy_rules(book, enemy, words)
    )
    return alt_text(
        words, [words("abyss.picture.alt.thing", name=name(words, "enemy", enemy), facts=hp), *rules]
    )
