"""Button and menu ids. They hold all that a tap means, so they outlive any restart."""

import re
from dataclasses import dataclass
from enum import StrEnum

_ID = re.compile(r"ts:(?P<game>[0-9]{1,15}):(?P<version>[0-9]{0,9}):(?P<verb>[a-z-]+):(?P<arg>.*)", re.DOTALL)


NO_GAME = 0  # in place of the id, for a control that belongs to no table


class Verb(StrEnum):
    """What the shell answers for any game. Other verbs go to the game's own screens."""

    OPEN = "open"
    CHOOSE_GAME = "choose-game"
    JOIN = "join"
    LEAVE = "leave"
    CONFIGURE = "configure"
    COMPUTER = "computer"
    LANGUAGE = "language"
    START = "start"
    PICK = "pick"
    BEGIN = "begin"
    UNDO = "undo"
    LOG = "log"
    ABANDON = "abandon"
    REPLACE = "replace"
    REMATCH = "rematch"
    GUIDE = "guide"
    SKIP_GUIDE = "skip-guide"
    SETTING = "setting"
    HELP = "help"


@dataclass(frozen=True, slots=True)
class Control:
    game_id: int
    verb: str
    arg: str = ""
    version: int | None = None  # set on whatever is good for one position only

    @property
    def custom_id(self) -> str:
        return f"ts:{self.game_id}:{'' if self.version is None else self.version}:{self.verb}:{self.arg}"

    @classmethod
    def parse(cls, custom_id: str) -> "Control | None":
        found = _ID.fullmatch(custom_id)
        if found is None:
            return None
        version = int(found["version"]) if found["version"] else None
        return cls(int(found["game"]), found["verb"], found["arg"], version)
