"""Text Mapper's plain-text maps, and their Obsidian dialect."""

from campaigns.maps.formats.text_mapper.reader import read
from campaigns.maps.formats.text_mapper.statements import recognises

__all__ = ["read", "recognises"]
