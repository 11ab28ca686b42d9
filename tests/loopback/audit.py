"""Sets what the players tapped, saw and were told against what the bot stored."""

from itertools import groupby

from bot.demo.shown import Shown
from tests.loopback.players import controls

_PEOPLES_MOVES = """
    SELECT version, turn, user_id FROM moves JOIN seats USING (game_id, seat)
    WHERE game_id = ? AND user_id IS NOT NULL ORDER BY version
"""
_GAMES = """
    SELECT id, status, version, turn, (SELECT user_id FROM seats WHERE game_id = id AND seat = to_act)
    FROM games WHERE channel_id = ? AND status IN ('running', 'finished')
"""


class Audit:
    """For tables at rest, whose posts are all out."""

    def __init__(self, bot, tables):
        self.problems = []
        self.moves = self.notices = self.repeats = self.finished = 0
        if (verdict := bot.sql("PRAGMA integrity_check")) != [("ok",)]:
            self.problems.append(f"The database is damaged: {verdict}")
        for table in tables:
            self.problems += table.ledger.setbacks
            for game, status, version, turn, to_act in bot.sql(_GAMES, table.channel.id):
                moves = bot.sql(_PEOPLES_MOVES, game)
                self.finished += status == "finished"
                self._check_moves(table.ledger, game, version, moves)
                if len(table.phones) > 1:
                    turns = {turn: user for _, turn, user in moves} | ({turn: to_act} if to_act else {})
                    self._check_posts(table.channel, game, list(turns.values()), status == "finished")

    def _check_moves(self, ledger, game, version, moves):
        self.moves += len(moves)
        if version < ledger.shown.get(game, 0):
            self.problems.append(
                f"Game {game} lost a move: it showed {ledger.shown[game]}, but holds {version}."
            )
        # A move made twice has no tap of its own: nobody was offered the position between the two.
        self.problems += [
            f"Game {game} made move {made}, which nobody tapped for."
            for made, _, user in moves
            if (game, user, made - 1) not in ledger.tapped
        ]

    def _check_posts(self, channel, game, owed, finished):
        posts = [post for post in map(Shown, channel.posts) if controls(post)[0].game_id == game]
        told = [
            "result" if post.button("Rematch") else post.stored.pinged
            for post in posts
            if post.button("Play") or post.button("Rematch")
        ]
        expected = [(user,) for user in owed] + ["result"] * finished
        once_each = [each for each, _ in groupby(told)]
        self.notices += len(once_each)
        self.repeats += len(told) - len(once_each)
        if once_each != expected:
            self.problems.append(
                f"Game {game} owed {len(expected)} notices, and {len(once_each)} came in turn."
            )
        if told != once_each and channel.history:
            self.problems.append(f"Game {game} repeated a notice, though its history can be read.")
