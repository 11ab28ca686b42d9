"""Alt text: what each picture shows, for those who cannot see it."""

from collections.abc import Mapping, Sequence

from renderers.classic.names import LETTERS, NUMERALS, card_list, hero_name, name
from renderers.classic.pictures.facts import Pile, all_in, piles_of, spending_gold, traits_of
from renderers.kit.alt import alt_text
from renderers.kit.picture import Nameplate
from renderers.kit.words import Words, one_line, signed
from thunderstone.engine.classic.scenario import rank_of
from thunderstone.engine.classic.view import OwnView, View


def describe_hall(view: View, players: Sequence[Nameplate], words: Words) -> str:
    names = [
        one_line(player.display) or one_line(player.username) or words("picture.seat", number=number)
        for number, player in enumerate(players, 1)
    ]
    opening = [
        words("picture.alt.hall", round=view.round, deck=view.deck_size),
        words("picture.alt.notice", notice=words(f"picture.ending.{view.ending}"))
        if view.ending
        else words("picture.alt.turn", name=names[view.active]),
    ]
    stakes = [
        _next_escape(view, words),
        words("picture.alt.casualties", count=len(view.casualties), points=signed(-view.casualty_points)),
    ]

    def draft(length: str) -> list[str]:
        monsters = [_monster(view, position, words, length) for position in range(len(view.hall))]
        seats = [
            words(
                f"picture.alt.player{length}",
                name=player,
                heroes=words.listing(hero_name(words, hero) for hero in seat.heroes),
                net=signed(seat.net),
            )
            for player, seat in zip(names, view.seats, strict=True)
        ]
        return [*opening, *monsters, *stakes, *seats]

    return alt_text(words, draft(""), draft("_brief"))


def _monster(view: View, position: int, words: Words, length: str) -> str:
    monster = view.scenario.monsters[view.hall[position]]
    facts = [
        words("picture.alt.bearer") if position == view.bearer_position else "",
        *_stats(words, {"level": monster.level} if monster.level else {}),
        "" if monster.level else words("classic.tier.roamer"),
        *_stats(words, {"hp": monster.hp, "vp": monster.vp}),
        *_stats(words, {"light": monster.light} if monster.light else {}),
        *(trait.text(words) for trait in traits_of(view.scenario, monster)),
    ]
    return words(
        f"picture.alt.monster{length}",
        letter=LETTERS[position],
        rank=NUMERALS[rank_of(position)],
        name=name(words, view.hall[position]),
        facts=words.listing(filter(None, facts)),
    )


def _next_escape(view: View, words: Words) -> str:
    if view.ending or not view.hall:
        return ""
    key = "picture.alt.escapes_with_stone" if view.bearer_position == 0 else "picture.alt.escapes"
    return words(key, letter=LETTERS[0], points=signed(-view.escape_cost(view.hall[0])))


def describe_hand(view: View, own: OwnView, words: Words) -> str:
    seat = view.seats[own.seat]
    leader, totals = all_in(view.scenario, own)
    heroes = [*(hero_name(words, hero) for hero in seat.heroes), *_stats(words, {"xp": seat.xp})]
    sentences = [
        words("picture.alt.hand", cards=card_list(words, own.hand)),
        words("picture.alt.gold", gold=own.gold),
        words("picture.alt.heroes", heroes=words.listing(heroes)),
        words(
            "picture.alt.totals", hero=hero_name(words, leader), stats=words.listing(_stats(words, totals))
        ),
    ]
    return alt_text(words, sentences)


def describe_village(view: View, words: Words) -> str:
    gold = spending_gold(view)
    opening = [words("picture.alt.village"), "" if gold is None else words("picture.alt.gold", gold=gold)]
    piles = piles_of(view)

    def sentence(pile: Pile, form: str) -> str:
        key = f"picture.alt.{form if pile.stock else 'pile_sold_out'}"
        return words(key, name=name(words, pile.card), price=pile.price, stock=pile.stock)

    full = [sentence(pile, "pile_too_dear" if pile.too_dear else "pile") for pile in piles]
    brief = [sentence(pile, "pile_brief") for pile in piles]
    return alt_text(words, opening + full, opening + brief)


def _stats(words: Words, amounts: Mapping[str, int]) -> list[str]:
    return [
        words("picture.alt.stat", stat=words(f"picture.stat.{stat}"), amount=amount)
        for stat, amount in amounts.items()
    ]
