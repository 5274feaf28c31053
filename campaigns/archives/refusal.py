from campaigns.access.services import Refused


class ArchiveError(Refused):
    """A campaign file that cannot be imported. Its text is a sentence."""
