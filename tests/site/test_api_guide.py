import os
import re
import subprocess
from pathlib import Path

import httpx
from PIL import Image

GUIDE = Path(__file__).parents[2] / "docs" / "api.md"


def test_the_guides_own_commands_play_a_day(server, tmp_path):
    demo = server.demo()
    script = "".join(re.findall(r"^```sh\n(.*?)^```", GUIDE.read_text(encoding="utf-8"), re.MULTILINE | re.DOTALL))
    environment = os.environ | {"SERVER": server.url, "TOKEN": demo["referee_token"]}
    command = ["bash", "-euo", "pipefail", "-c", script]
    ran = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True, encoding="utf-8", timeout=120)

    assert (ran.returncode, ran.stderr) == (0, "")
    party = httpx.get(
        f"{server.url}/api/v1/campaigns/{demo['campaign']}/parties/{demo['party']}/",
        headers={"Authorization": f"Bearer {demo['player_token']}"},
    ).json()
    assert (party["day"], party["phase"], len(party["trail"])) == (1, "camp", 2)
    assert "done\ndone\ndone\n" in ran.stdout
    assert f"The party makes camp in {party['hex']}." in ran.stdout
    with Image.open(tmp_path / "chart.png") as chart:
        assert chart.format == "PNG"
