"""Files that people bring and take away. Nothing here needs Django or stores anything."""

from campaigns.characters.files import cells, character, columns, monsters, stat_blocks
from campaigns.characters.files.reading import FileError, Reading


def read_file(data: bytes, *, scores: bool | None = None) -> Reading:
    """The kind of file is told by what is in it. `scores` overrules the guess at its abilities."""
    if len(data) > cells.MOST_BYTES:
        raise cells.too_large()
    if data.startswith(b"PK"):
        return columns.read_party(cells.workbook_grids(data), scores)
    text = cells.decoded(data)
    if not text.strip():
        raise FileError("This file is empty.")
    if text.lstrip().startswith(("{", "[")):
        found = character.parsed(text)
        ours = isinstance(found, dict) and found.get("format") == character.FORMAT
        return character.read_character(found) if ours else monsters.read_monsters(found)
    if stat_blocks.is_like_one(text):
        return stat_blocks.read_stat_blocks(text)
    return columns.read_party(cells.text_grids(text), scores)
