"""What those at a table are called."""

from renderers.kit.picture import Nameplate
from renderers.kit.words import Words, literal
from thunderstone.storage.records import Table


def nameplates(words: Words, table: Table) -> list[Nameplate]:
    """One for each seat. Computers of one level are numbered."""
    levels = [each.computer for each in table.sitters]
    plates = []
    for seat, sitter in enumerate(table.sitters):
        if sitter.person:
            plates.append(Nameplate(sitter.person.name, sitter.person.username))
            continue
        if sitter.computer is None:
            plates.append(Nameplate(words("table.forgotten"), words("table.forgotten")))
            continue
        level, number = words(f"computer.{sitter.computer}.name"), levels[: seat + 1].count(sitter.computer)
        key = "computer.numbered" if levels.count(sitter.computer) > 1 else "computer.named"
        plates.append(Nameplate(words(key, level=level, number=number), level))
    return plates


def player_names(words: Words, table: Table) -> list[str]:
    """Ready for a message."""
    return [literal(plate.display) for plate in nameplates(words, table)]
