"""A subprocess: SVG in, PNG out. resvg holds the GIL, so inside the server it would block every request."""

import sys
import unicodedata

import resvg_py

_IN_OUR_FONT = ("LATIN", "GREEK", "CYRILLIC")

if __name__ == "__main__":
    fonts, width = sys.argv[1:]
    svg = sys.stdin.buffer.read().decode()
    # Loading the computer's own fonts is slow, so it is done only for other scripts.
    ours = all(unicodedata.name(letter, "").startswith(_IN_OUR_FONT) for letter in set(svg) if letter.isalpha())
    png = resvg_py.svg_to_bytes(svg_string=svg, width=int(width), font_dirs=[fonts], skip_system_fonts=ours)
    sys.stdout.buffer.write(png)
