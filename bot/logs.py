"""The log. It goes to standard error, and holds no secret at any level."""

import logging
import re
import sys
from types import TracebackType

_OURS = ("bot", "cogs", "renderers", "thunderstone")
_NOISE = ("voice will NOT", "logging in using static token")
_HIDDEN = "[hidden]"
# Whoever has an interaction's token can post as the bot for 15 minutes.
_INTERACTION_TOKEN = re.compile(
    r"""(/(?:webhooks|interactions)/\d+/ | token['"]?[:=]\ ?['"]) [^/?\s'"]+""", re.VERBOSE
)

log = logging.getLogger(__name__)


class _Redacting(logging.Formatter):
    """Works on the finished text, so that arguments and tracebacks are covered too."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%dT%H:%M:%S%z")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record).replace(self._token, _HIDDEN)
        return _INTERACTION_TOKEN.sub(rf"\1{_HIDDEN}", text)


def set_up_logging(level: str, token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_Redacting(token))
    handler.addFilter(_is_wanted)
    number = logging.getLevelNamesMapping()[level.upper()]
    logging.basicConfig(level=max(number, logging.INFO), handlers=[handler], force=True)
    for package in _OURS:
        logging.getLogger(package).setLevel(number)
    logging.captureWarnings(True)
    sys.excepthook = _log_crash


def _is_wanted(record: logging.LogRecord) -> bool:
    if record.name.partition(".")[0] in _OURS:
        return True
    # Libraries' debug lines quote whole messages and rows: hands and keys.
    return record.levelno > logging.DEBUG and not any(each in str(record.msg) for each in _NOISE)


def _log_crash(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    log.critical("The bot stopped on an error", exc_info=(kind, error, traceback))
