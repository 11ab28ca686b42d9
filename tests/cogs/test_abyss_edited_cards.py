"""The Abyss's screens hold for card files that differ from the shipped ones."""

from msgspec import structs

from cogs.abyss.codex import Codex
from cogs.abyss.screen_context import ScreenContext
from cogs.abyss.stops import event_card_page
from cogs.abyss.talents import talents_screen
from cogs.kit import limits
from cogs.kit.screen import Menu
from renderers.abyss import rules_text
from renderers.i18n import words_for
from tests.engine.abyss.printed import PRINTED, SHIPPED, hit, on
from tests.engine.abyss.story import Story, rules_with
from thunderstone.engine.abyss.catalogue import effects as fx
from thunderstone.engine.abyss.enums import Counter, Stat, Target
from thunderstone.engine.abyss.profile import Profile
from thunderstone.model.people import Person, Place
from thunderstone.model.table import Occupant, Status, Table
from thunderstone.tables.views import GameView

WORDS = words_for()


def context_of(story):
    seats = (Occupant(Person(1, "a", "a")),)
    table = Table(
        1, "abyss", Place(1, 2), 0, "en", {}, None, "", seats, 0, 0, status=Status.RUNNING, version=1
    )
    return ScreenContext(GameView(table, 0, story.view, range(9), (), can_undo=False), WORDS)


def choices(screen):
    return next(block for block in screen if isinstance(block, Menu)).choices


def test_an_event_that_removes_a_chosen_card_and_upgrades_a_random_one_previews_no_upgrade():
    pool = SHIPPED.catalogue.events["dreaming_pool"]
    pool = structs.replace(pool, choices={"trade": (fx.Remove(), fx.Upgrade()), "other": (fx.Upgrade(),)})
    story = Story(rules=rules_with(events={"dreaming_pool": pool}), cards=["strike+"]).at_event(
        "dreaming_pool"
    )
    offered = choices(event_card_page(context_of(story), story.view.stop, "trade"))
    assert {"Deal 6 damage.", "Deal 9 damage."} <= {each.description for each in offered}


def test_a_talent_added_at_the_end_of_the_file_joins_its_branch():
    book = rules_with(talents={"tough": PRINTED.talents["hardy"]}).book
    text = "\n".join(block for block in talents_screen(WORDS, book, Profile()) if isinstance(block, str))
    assert ("Hardy" in text, "Tough" in text) == (True, True)


def test_the_codex_menu_fits_with_the_most_heroes_and_keeps_its_other_sections():
    def sections(rules):
        listed = [each.value for each in choices(Codex(rules.book, Profile(), WORDS).front())]
        assert len(listed) <= limits.OPTIONS
        return [each for each in listed if each not in rules.catalogue.heroes]

    more = {f"hero_{number}": PRINTED.heroes["rogue"] for number in range(25 - len(PRINTED.heroes))}
    assert sections(rules_with(heroes=more)) == sections(rules_with())


def test_an_enemys_condition_says_whose_figure_it_reads():
    own = hit(9, when=fx.Below(Counter.HP, 20))
    heros = hit(9, when=fx.AtLeast(Counter.POISON, 1, on_target=True))
    assert [rules_text.move_text(WORDS, rules_with().book, [each]) for each in (own, heros)] == [
        "If its HP is below 20, attacks for 9.",
        "If you have any Poison, attacks for 9.",
    ]


def test_a_cards_text_has_all_that_it_does_and_no_more():
    sting = on("card_played", fx.LoseHp(Target.SELF, amount=2))
    both = fx.Modifier(Stat.HIT, amount=3, double=True)
    cards = {
        "mad_whisper": structs.replace(PRINTED.cards["mad_whisper"], triggers=(sting,)),
        "sanity_collapse": structs.replace(PRINTED.cards["sanity_collapse"], modifiers=(both,)),
    }
    curse, power = (rules_text.card_text(WORDS, rules_with(cards=cards).book, each) for each in cards)
    assert (curse, "+3 damage" in power, "double damage" in power) == ("Unplayable.", True, True)


def test_a_treasure_of_fewer_than_no_relics_offers_none():
    blind = structs.replace(
        PRINTED.talents["hardy"], modifiers=(fx.Modifier(Stat.TREASURE_RELICS, amount=-2),)
    )
    story = Story(rules=rules_with(talents={"hardy": blind}), perks=("hardy",)).at("treasure")
    assert story.state.stop.relics == ()
