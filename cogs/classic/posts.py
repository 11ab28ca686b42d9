"""What a channel is told: whose turn it is, and the result."""

from discord import ButtonStyle

from cogs.classic.scene import Scene
from cogs.kit.controls import Control, Verb
from cogs.kit.screen import Button, Row, Screen, lines
from renderers.classic import standing
from renderers.classic.cards import monster_facts, monster_name
from renderers.classic.names import LETTERS


def turn_post(scene: Scene) -> Screen:
    words, view, actor = scene.words, scene.view, scene.sight.table.actor
    assert actor is not None
    hall = (
        words(
            "classic.post.hall",
            letter=LETTERS[position],
            card=monster_name(words, view.scenario, monster),
            facts=monster_facts(words, view.scenario, monster),
        )
        for position, monster in enumerate(view.hall)
    )
    return [
        lines(
            scene.heading("classic.post.turn", mention=f"<@{actor.user_id}>"), scene.recap_since_last_post()
        ),
        scene.hall_picture(),
        lines(scene.goal(), "-# " + words.listing(hall)),
        Row([scene.open_button("play", ButtonStyle.primary), *scene.page_buttons(), scene.log_button()]),
    ]


def result(scene: Scene) -> Screen:
    words, view = scene.words, scene.view
    rematch = Button(words("shell.button.rematch"), Control(scene.game_id, Verb.REMATCH), ButtonStyle.primary)
    return [
        lines(*standing.verdict(words, view, scene.players, scene.game_id), scene.recap_since_last_post()),
        lines(*standing.ranking(words, view, scene.players)),
        Row([rematch, scene.log_button()]),
    ]
