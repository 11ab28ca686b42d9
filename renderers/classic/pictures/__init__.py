"""The pictures of Thunderstone: the dungeon hall, a hand and the village market."""

import io
from collections.abc import Sequence

from PIL import Image

from renderers.kit.picture import Nameplate, Picture
from renderers.kit.words import Words
from thunderstone.engine.classic.view import View

__all__ = ["hall_picture", "hand_picture", "village_picture"]


def hall_picture(view: View, players: Sequence[Nameplate], words: Words) -> Picture:
    return Picture("hall.webp", words("picture.hall.title"), _blank)


def hand_picture(view: View, words: Words) -> Picture:
    return Picture("hand.webp", words("picture.hand.title"), _blank)


def village_picture(view: View, words: Words) -> Picture:
    return Picture("village.webp", words("picture.village.title"), _blank)


def _blank() -> bytes:
    file = io.BytesIO()
    Image.new("RGB", (380, 350)).save(file, "WEBP")
    return file.getvalue()
