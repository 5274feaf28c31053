"""Text Mapper's plain-text maps, and their Obsidian dialect."""

from campaigns.maps.formats.text_mapper.reader import read
from campaigns.maps.formats.text_mapper.statements import has_block, is_statement, recognises
from campaigns.maps.formats.text_mapper.writer import write

__all__ = ["has_block", "is_statement", "read", "recognises", "write"]
