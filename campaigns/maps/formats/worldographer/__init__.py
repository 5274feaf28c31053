"""Worldographer's .wxx maps: XML, usually UTF-16 and gzipped."""

from campaigns.maps.formats.worldographer.document import recognises, unpacked
from campaigns.maps.formats.worldographer.reader import read

__all__ = ["read", "recognises", "unpacked"]
