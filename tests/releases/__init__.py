from pathlib import Path

RELEASES = sorted(Path(__file__).parent.glob("version-*"), key=lambda folder: int(folder.name.partition("-")[2]))
