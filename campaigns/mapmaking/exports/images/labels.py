"""Text on the page. All users' text goes through `Words`, which escapes it."""

import html
import re
import textwrap
import unicodedata
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import fontpkg_noto_serif
from PIL import ImageFont

from campaigns.mapmaking.exports.images.pen import INK

FONTS: Path = fontpkg_noto_serif.ROOT / "files"
# The fallback fonts are no wider than the first, so measured text still fits.
FAMILIES = "'Noto Serif', Georgia, 'Times New Roman', serif"
LINE_HEIGHT = 1.15
_MEASURED_AT = 100
_NOT_IN_XML = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


@cache
def _font(italic: bool, bold: bool) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(FONTS / f"NotoSerif{'-Italic' if italic else ''}[wdth,wght].ttf", _MEASURED_AT)
    if bold:
        font.set_variation_by_name("Bold Italic" if italic else "Bold")
    return font


def _length(font: ImageFont.FreeTypeFont, line: str) -> float:
    """The font lacks the square letters of Chinese, Japanese and Korean, and would measure them as narrower."""
    rest = "".join(letter for letter in line if unicodedata.east_asian_width(letter) not in ("W", "F"))
    return font.getlength(rest) + (len(line) - len(rest)) * _MEASURED_AT


def lines_of(text: str, letters: int, most: int = 1) -> tuple[str, ...]:
    plain = " ".join(_NOT_IN_XML.sub(" ", unicodedata.normalize("NFC", text)).split())
    if most == 1:
        return (plain if len(plain) <= letters else plain[: letters - 1] + "…",)
    return tuple(textwrap.wrap(plain, letters, max_lines=most, placeholder="…"))


@dataclass(frozen=True)
class Words:
    lines: tuple[str, ...]
    size: float
    italic: bool = False
    bold: bool = False
    colour: str = INK

    @property
    def width(self) -> float:
        font = _font(self.italic, self.bold)
        return max((_length(font, line) for line in self.lines), default=0) * self.size / _MEASURED_AT

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LINE_HEIGHT

    def fitted(self, width: float) -> "Words":
        return replace(self, size=self.size * width / self.width) if self.width > width else self

    def written(self, at: complex, *, centred: bool = True, halo: str = "") -> str:
        """`at` is halfway down the words, and at their middle or their left."""
        style = f'font-size="{self.size:.3g}"' + ' text-anchor="middle"' * centred
        style += ' font-style="italic"' * self.italic + ' font-weight="bold"' * self.bold
        paints = [f'stroke="{halo}" stroke-width="{self.size * 0.3:.1f}" aria-hidden="true"'] if halo else []
        first = at.imag - self.height / 2 + self.size * 0.9
        return "".join(
            f'<text x="{at.real:.1f}" y="{first + index * self.size * LINE_HEIGHT:.1f}" {style} {paint}>'
            f"{html.escape(line)}</text>"
            for paint in (*paints, f'fill="{self.colour}"')
            for index, line in enumerate(self.lines)
        )
