"""What lamps and a cheap camera do to a scene. `harshness` multiplies the odds of bad light."""

from random import choice, randint, uniform

import cv2
import numpy as np

from dealer_assist.camera.drawing import WHITE, tint
from dealer_assist.camera.images import Image
from tools.camera.chance import chance, clouds, colour_between, log_uniform

# What is left of blue, green and red under warm, red, magenta, blue and green lamps.
_LAMPS = [(0.4, 0.72, 1), (0.3, 0.35, 1), (0.9, 0.4, 1), (1, 0.6, 0.4), (0.55, 1, 0.55)]
_COARSE = 32


def light(image: Image, harshness: float) -> Image:
    side = len(image)
    level = uniform(0.7, 1.2) if chance(0.7) else uniform(0.2, 0.7)
    gain = level * np.exp(clouds(_COARSE, randint(2, 4)) * uniform(0, 0.25))
    if chance(0.25):
        shadow = 0.5 + 0.5 * np.tanh(clouds(_COARSE, 3) * uniform(1.5, 10))
        gain *= 1 - uniform(0.2, 0.7) * shadow
    lamp = np.exp(np.random.randn(3) * uniform(0, 0.11))
    if chance(0.2 * harshness):
        lamp *= np.power(choice(_LAMPS), uniform(0.3, 1.1))
    if chance(0.3):
        # Haze and sheen take the lamp's colour, so that black ink looks red under a red lamp.
        image = cv2.convertScaleAbs(image, alpha=uniform(0.65, 1), beta=uniform(0, 70))
    gains = cv2.resize((gain * lamp).astype(np.float32), (side, side))
    lit = cv2.multiply(image, gains, dtype=cv2.CV_8U)
    if chance(0.3 * harshness):
        _glare(lit)
    return lit


def _glare(image: Image) -> None:
    patches = clouds(len(image), randint(2, 9), randint(2, 9))[..., 0] * 0.45 + uniform(-0.1, 0.3)
    cover = np.clip(patches, 0, uniform(0.3, 0.8))
    colour = choice([WHITE, colour_between((110, 170, 255), (210, 225, 255)), (255, 225, 200)])
    if chance(0.5):
        tint(image, colour, cover)
    else:
        cv2.add(image, cover[..., None] * np.float32(colour), image, dtype=cv2.CV_8U)


def photograph(image: Image, card_width: float) -> Image:
    if chance(0.45):
        saturation = uniform(0.5, 1.4) if chance(0.9) else 0
        grey = cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
        image = cv2.addWeighted(image, saturation, grey, 1 - saturation, 0)
    if chance(0.4):
        gamma = 255 * np.linspace(0, 1, 256) ** log_uniform(0.65, 1.5)
        image = cv2.LUT(image, gamma.astype(np.uint8))
    if chance(0.75):
        image = cv2.GaussianBlur(image, (0, 0), uniform(0.3, 0.45 + card_width / 130))
    if chance(0.15):
        image = _shaken(image, randint(1, 1 + int(card_width / 55)))
    if chance(0.8):
        grain = clouds(len(image), len(image) // choice([1, 2, 2]), channels=choice([1, 3]))
        grain = np.broadcast_to(grain, image.shape).copy()
        image = cv2.addWeighted(image, 1, grain, log_uniform(1, 9), 0, dtype=cv2.CV_8U)
    if chance(0.35):
        sharpening, soft = uniform(0.3, 1.3), cv2.GaussianBlur(image, (0, 0), uniform(0.8, 2))
        image = cv2.addWeighted(image, 1 + sharpening, soft, -sharpening, 0)
    if chance(0.8):
        jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, randint(35, 95)])[1]
        image = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
    return image


def _shaken(image: Image, reach: int) -> Image:
    angle = uniform(0, np.pi)
    x, y = round(reach * np.cos(angle)), round(reach * np.sin(angle))
    streak = np.zeros((2 * reach + 1,) * 2, np.float32)
    cv2.line(streak, (reach - x, reach - y), (reach + x, reach + y), 1)
    return cv2.filter2D(image, -1, streak / streak.sum())
