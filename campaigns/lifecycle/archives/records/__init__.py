"""The campaign file's lines: a class for each kind. These define the format, independently of the models.

A file of any earlier version must still open. So for any change here, other than a new section or a new field with a
default, increase `reader.VERSION` and add a step to `upgrades.UPGRADES`.
"""

from campaigns.lifecycle.archives.records import access, base, journal, maps, parties, play

__all__ = ["access", "base", "journal", "maps", "parties", "play"]
