"""Brings a run to a position, and plays it through its real controls."""

from contextlib import contextmanager

import msgspec
from discord import ComponentType

from cogs.abyss import action_ids
from tests.e2e.staging import game, sql
from thunderstone import paths
from thunderstone.content import load_catalogue
from thunderstone.engine.abyss.actions import Decide, EndTurn, PlayCard, RemoveCard, Switch, UpgradeCard
from thunderstone.engine.abyss.enums import Node, Phase
from thunderstone.engine.abyss.game import Abyss
from thunderstone.engine.abyss.profile import Profile, dump_profile, load_profile
from thunderstone.engine.abyss.state import Fighter, Stop

RULES = Abyss().rules(load_catalogue(Abyss(), paths.DATA / Abyss.id))
HAND = ("strike", "strike", "defend", "heavy_blow", "defend")


def state(world, game_id=1):
    return Abyss().load_state(game(world, game_id)["snapshot"], Abyss.snapshot_format)


def view(world, game_id=1):
    return RULES.view(state(world, game_id), 0)


def replace_state(world, new, game_id=1):
    sql(world, "UPDATE games SET snapshot = ? WHERE id = ?", Abyss().dump_state(new), game_id)


@contextmanager
def editing(world, game_id=1):
    edited = state(world, game_id)
    yield edited
    replace_state(world, edited, game_id)


def profile(world):
    [row] = sql(world, "SELECT body FROM profiles")
    return load_profile(row["body"])


def give_profile(world, phone, **fields):
    body = dump_profile(msgspec.convert(fields, Profile))
    sql(world, "INSERT OR REPLACE INTO profiles VALUES (?, ?, ?)", phone.actor.id, Abyss.id, body)


async def text_only(phone):
    await phone.choose(await phone.command("settings"), "Pictures", "Pictures: off")
    return phone


async def begin(world, hero="soldier", *, dm=True, pictures=False):
    me = world.in_dm("Diver") if dm else world.member("Diver")
    if not pictures:
        await text_only(me)
    return me, await use(me, await me.command("abyss new"), hero)


async def in_fight(world, *, hand=HAND, enemies=(("dock_cultist", 32),), hp=50, **how):
    """A first fight, in which each enemy is about to make its first move."""
    me, _ = await begin(world, **how)
    with editing(world) as staged:
        fight = staged.fight
        fight.hand, fight.draw = list(hand), ["defend"] * 10
        fight.enemies = [
            Fighter(hp, hp, enemy=enemy, number=at + 1) for at, (enemy, hp) in enumerate(enemies)
        ]
        fight.numbered, staged.body.hp = len(enemies), hp
    return me, await me.command("abyss play")


async def at_stop(world, phase, *, gold=100, hp=50, deck=None, talents=(), pictures=False, **offers):
    """On floor 4, or at the Camp for the shop."""
    me, _ = await begin(world, pictures=pictures)
    with editing(world) as staged:
        staged.fight, staged.phase, staged.stop, staged.recent = None, phase, Stop(**offers), ()
        staged.path = (0, 1, 1, 1, 1, 0) if phase is Phase.SHOP else (0, 1, 1, 1)
        staged.floors = (*staged.floors[:3], (Node.TREASURE, Node.REST, Node.EVENT), *staged.floors[4:])
        staged.gold, staged.body.hp, staged.deck = gold, hp, tuple(deck or staged.deck)
        staged.talents = tuple(talents)
    return me, await me.command("abyss play")


def alt_text(shown):
    [gallery] = shown.all(ComponentType.media_gallery)
    return gallery["items"][0]["description"]


async def pages_of(phone, shown):
    """This page and those after it."""
    pages = [shown]
    while pages[-1].button("→"):
        pages.append(await phone.tap(pages[-1], "→"))
    return pages


async def read_all(phone, shown):
    return "\n".join(page.text for page in await pages_of(phone, shown))


async def use(phone, shown, value):
    """Tap the button, or pick the option, that holds this value, in whatever language."""
    for button in shown.all(ComponentType.button):
        if button["custom_id"].endswith(f":{value}") and not button.get("disabled"):
            return await phone.operate(shown, button)
    for menu in shown.all(ComponentType.select):
        if value in [option["value"] for option in menu["options"]]:
            return await phone.operate(shown, menu, [value])
    raise AssertionError(f"no control for {value} among {shown.labels} under:\n{shown.text}")


async def act(phone, shown, action):
    """Make a move of the engine's with the taps that a player would."""
    ids = [button["custom_id"] for button in shown.all(ComponentType.button)]
    if isinstance(action, Switch):
        shown = await use(phone, shown, "menu:")
    elif isinstance(action, EndTurn) and any(each.endswith(":ask-end:") for each in ids):
        shown = await use(phone, shown, "ask-end:")
    elif isinstance(action, UpgradeCard | RemoveCard) and any(each.endswith(":do:Leave") for each in ids[:1]):
        shown = await use(phone, shown, "upgrade" if isinstance(action, UpgradeCard) else "remove")
    elif isinstance(action, Decide) and action.card:
        shown = await use(phone, shown, f"pick.{action.choice}")
    elif isinstance(action, PlayCard):
        token = next(each.rpartition(":")[2] for each in ids if f":PlayCard.{action.card}." in each)
        return await use(phone, shown, token)
    return await use(phone, shown, action_ids.write(action))
