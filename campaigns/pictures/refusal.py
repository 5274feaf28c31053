class PictureRefused(Exception):
    """What was asked is well formed, but the map or its picture is not in a state for it."""

    def __init__(self, code: str, sentence: str) -> None:
        super().__init__(sentence)
        self.code = code
