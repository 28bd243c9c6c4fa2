"""A sheet to draw on, in the units of the finished picture."""

import unicodedata
from functools import cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

Point = tuple[float, float]
Box = tuple[float, float, float, float]

# Pillow draws shapes with jagged edges, so it draws them larger and the sheet is then shrunk.
_SCALE = 2
_SMALLEST_TEXT = 17


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _SCALE)


def drawable(text: str) -> str:
    """Pillow's own font has only plain Latin letters. Any other name is left to the legend."""
    bare = unicodedata.normalize("NFKD", text.replace("’", "'").replace("–", "-"))
    bare = "".join(letter for letter in bare if not unicodedata.combining(letter))
    return bare if bare.isascii() else ""


class Canvas:
    def __init__(self, width: int, height: int, background: str) -> None:
        self._image = Image.new("RGB", (width * _SCALE, height * _SCALE), background)
        self._draw = ImageDraw.Draw(self._image)

    def line(self, start: Point, end: Point, colour: str, width: int) -> None:
        self._draw.line(_scaled((*start, *end)), colour, width * _SCALE)

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._draw.ellipse(_around(centre, radius), colour)

    def ring(self, centre: Point, radius: float, share: float, colour: str, width: int) -> None:
        """That share of a circle, clockwise from the top."""
        if share > 0:
            self._draw.arc(_around(centre, radius), -90, 360 * share - 90, colour, width * _SCALE)

    def box(self, box: Box, fill: str | None, outline: str | None = None) -> None:
        self._draw.rounded_rectangle(_scaled(box), 8 * _SCALE, fill, outline, 3 * _SCALE)

    def text(
        self,
        at: Point,
        text: str,
        size: int,
        colour: str,
        room: float,
        *,
        anchor: str = "mm",
        halo: str | None = None,
    ) -> None:
        """Made smaller to fit its `room`, and then cut short in the middle, to keep its number."""
        while size > _SMALLEST_TEXT and self.width(text, size) > room:
            size -= 1
        head, space, tail = text.rpartition(" ")
        head, tail = (head, space + tail) if tail.isdecimal() and head else (text, "")
        while len(head) > 1 and self.width(text, size) > room:
            head = head[:-1]
            text = f"{head.rstrip()}.{tail}"
        edge = 4 * _SCALE if halo else 0
        x, y = at[0] * _SCALE, at[1] * _SCALE
        self._draw.text(
            (x, y), text, colour, _font(size), anchor, stroke_width=edge, stroke_fill=halo
        )

    def width(self, text: str, size: int) -> float:
        return self._draw.textlength(text, _font(size)) / _SCALE

    def png(self) -> bytes:
        file = BytesIO()
        self._image.reduce(_SCALE).save(file, "PNG")
        return file.getvalue()


def _scaled(box: Box) -> Box:
    return box[0] * _SCALE, box[1] * _SCALE, box[2] * _SCALE, box[3] * _SCALE


def _around(centre: Point, radius: float) -> Box:
    x, y = centre
    return _scaled((x - radius, y - radius, x + radius, y + radius))
