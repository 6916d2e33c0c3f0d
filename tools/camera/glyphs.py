"""Ranks, suits and stray words in many styles, as masks cut to their ink."""

import re
from pathlib import Path
from random import choice, randint, random, uniform

import cv2
import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont

from dealer_assist.camera.drawing import Pair, plain_glyphs
from dealer_assist.camera.images import Image
from dealer_assist.game.cards import SUIT_SYMBOLS
from tools.camera.chance import chance
from tools.camera.ranks import stroked_rank

# Only freely licensed families, upright. README.md lists their packages.
_LETTER_FONTS = re.compile(
    r"(?!.*(Italic|Oblique|Quicksand-Light|Math))"
    r"(Quicksand|Charis|Lato-(Regular|Bold|Black)|OpenSans-(Regular|CondBold|Bold|CondLight)\."
    r"|Carlito|Caladea|DejaVu|OldStandard|PT[FNM][57][57]F|Liberation|LinLibertine_(R|RB|M)\."
    r"|LinBiolinum_RB|LeagueSpartan-(Bold|Regular)|RobotoSlab-(Bold|Regular|Light)"
    r"|Cabin-(Regular|Bold)|Symbola)"
)
_SUIT_FONTS = re.compile(r"DejaVu(Sans|Serif|SansMono)\.|Liberation(Sans|Serif)-R|Symbola")
_WORDS = "ANTE BET CASINO POKER Oasis DEALER CARDS PAYS JOKER 100 25 500 1 10 50 TO ACE KING"
_LONE_SIGNS = "AKQJ23456789BERSWXMP"


class Glyphs:
    def __init__(self, font_folder: Path) -> None:
        paths = sorted(font_folder.rglob("*.[ot]tf"), key=lambda path: path.name)
        fonts = {p.name: ImageFont.truetype(p, 90) for p in paths if _LETTER_FONTS.match(p.name)}
        self._letters = [
            {sign: _written(font, sign) for sign in "AKQJ0123456789"} for font in fonts.values()
        ]
        self._suits = [
            {suit: _written(font, symbol) for suit, symbol in SUIT_SYMBOLS.items()}
            for name, font in fonts.items()
            if _SUIT_FONTS.match(name)
        ]
        if not self._suits:
            raise SystemExit(f"{font_folder} lacks the fonts that tools/camera/README.md lists.")
        self._suits += [plain_glyphs()] * 3
        words = [*_WORDS.split(), *_LONE_SIGNS]
        self._words = [_written(font, choice(words)) for font in [*fonts.values()] * 8]

    def rank(self, rank: str) -> Image:
        kind = random()
        if kind < 0.42:
            return _trimmed(stroked_rank(rank))
        if kind < 0.52:
            glyph = plain_glyphs()[rank]
        else:
            letters = choice(self._letters)
            glyph = _ten(letters) if rank == "T" else letters[rank]
        if chance(0.5):
            glyph = cv2.dilate(np.pad(glyph, 4), np.ones((randint(1, 5), randint(1, 5)), np.uint8))
        return _trimmed(glyph)

    def suit(self, suit: str) -> Image:
        return choice(self._suits)[suit] if chance(0.45) else _trimmed(_drawn_suit(suit))

    def word(self) -> Image:
        return choice(self._words)


def _written(font: ImageFont.FreeTypeFont, text: str) -> Image:
    page = PIL.Image.new("L", (round(font.getlength(text)) + 60, 200))
    ImageDraw.Draw(page).text((30, 30), text, font=font, fill=255)
    return _trimmed(np.asarray(page))


def _trimmed(glyph: Image) -> Image:
    x, y, width, height = cv2.boundingRect((glyph > 60).view(np.uint8))
    return glyph[y : y + height, x : x + width].copy()


def _ten(letters: dict[str, Image]) -> Image:
    one = letters["1"] if chance(0.55) else np.full((60, randint(7, 14)), 255, np.uint8)
    height = len(letters["0"])
    one = cv2.resize(one, (max(5, round(one.shape[1] * uniform(0.6, 1))), height))
    return np.hstack([one, np.zeros((height, randint(3, 9)), np.uint8), letters["0"]])


def _drawn_suit(suit: str) -> Image:
    glyph = np.zeros((110, 110), np.uint8)

    def fill(right_half: Image) -> None:
        whole = np.vstack([right_half, right_half[::-1] * (-1, 1)]) * 90 + (55, 10)
        cv2.fillPoly(glyph, [(whole * 8).astype(np.int32)], 255, cv2.LINE_AA, shift=3)

    if suit == "d":
        pinch = uniform(0, 0.07)
        side = _curve(
            (0, 0), (0.17 - pinch, 0.17 + pinch), (0.33 - pinch, 0.33 + pinch), (0.5, 0.5)
        )
        fill(np.vstack([side, side[::-1] * (1, -1) + (0, 1)]))
    elif suit == "c":
        radius, low = uniform(0.2, 0.25), uniform(0.54, 0.62)
        for x, y in ((0, radius), (radius - 0.5, low), (0.5 - radius, low)):
            middle = (round(55 + x * 90), round(10 + y * 90))
            cv2.circle(glyph, middle, round(radius * 90), 255, cv2.FILLED, cv2.LINE_AA)
        cv2.circle(glyph, (55, 55), randint(7, 14), 255, cv2.FILLED, cv2.LINE_AA)
    else:
        widest = (0.5, uniform(0.24, 0.32))
        lobe = _curve((0, uniform(0.16, 0.3)), (0.06, -0.08), (0.5, -0.08), widest)
        taper = (uniform(0.08, 0.25), uniform(0.68, 0.8))
        point = _curve(widest, (0.5, widest[1] + uniform(0.15, 0.25)), taper, (0, 1))
        heart = np.vstack([lobe, point])
        fill(heart if suit == "h" else (heart * (1, -1) + (0, 1)) * (1, uniform(0.76, 0.88)))
    if suit in "cs":
        fill(_curve((0.02, 0.45), (0.02, 0.8), (0.05, 0.9), (uniform(0.08, 0.22), 1)))
    return glyph


def _curve(*points: Pair) -> Image:
    """A cubic Bézier curve."""
    t = np.linspace(0, 1, 14)
    return np.column_stack([(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ points
