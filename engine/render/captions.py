"""Draws captions over the finished picture. Each is rasterised once, and only its own pixels are redrawn."""

from typing import NamedTuple

import moderngl
import numpy as np

from songstage.engine.look.lighting import Lighting
from songstage.engine.render.device import Device
from songstage.engine.render.passes import Passes
from songstage.engine.render.programs import Region
from songstage.engine.scenes.take import Take
from songstage.engine.text.caption import Caption
from songstage.engine.text.inks import Inks, inks_over
from songstage.engine.text.raster import rasterise

DISPLAY_GAMMA = 2.2


class Sprite(NamedTuple):
    region: Region
    logo: moderngl.Texture
    cues: moderngl.Texture


class Captioner:
    """Allocates GL resources only when it first draws a caption."""

    def __init__(self, device: Device, picture: moderngl.Texture) -> None:
        self._device, self._picture = device, picture
        self._passes = Passes(device)
        self._sprites: dict[Caption, Sprite] = {}

    def draw(self, take: Take, t: float, lighting: Lighting | None = None) -> None:
        """Draws the captions that show at `t` seconds. `lighting`, if given, replaces the shot's."""
        showing = [caption for caption in take.captions if caption.shows(t, t)]
        self._keep_only(showing)
        # Faintest first, so that the next line's veil does not dim the current line.
        for caption in sorted(showing, key=lambda caption: caption.opacity(t)):
            if caption not in self._sprites:
                self._sprites[caption] = self._upload(caption)
            inks = inks_over(caption.backdrop, lighting or take.shot.lighting, take.identity.palette)
            self._draw_caption(caption, self._sprites[caption], inks, t, take.shot.exposure(t))

    def release(self) -> None:
        self._keep_only([])
        self._passes.release()

    def _draw_caption(self, caption: Caption, sprite: Sprite, inks: Inks, t: float, exposure: float) -> None:
        behind = self._passes.cached("behind", lambda: self._device.context.texture(self._picture.size, 4))
        veil = caption.veil
        weakest = inks.accent if any(mark.accented for mark in caption.marks) else inks.words
        self._passes.values = {
            "finished": self._picture,
            "behind": behind,
            "logo": sprite.logo,
            "cues": sprite.cues,
            "corner": sprite.region[:2],
            "words_colour": inks.words,
            "accent_colour": inks.accent,
            "veil_colour": inks.veil,
            "veil_limit": veil.contrast and inks.limit(weakest, veil.contrast),
            "veil_opacity": caption.opacity(t, veil.overhang),
            "opacity": caption.opacity(t),
            "unlit": caption.unlit,
            "lighting_up": caption.lighting_up,
            "age": t - caption.start,
            "dimming": exposure ** (1 / DISPLAY_GAMMA),  # words fade to black with the picture
        }
        # A pass cannot read the texture that it writes, so copy the region first (shrinking by 1 is a copy).
        self._passes.run("shrink", behind, sprite.region, FACTOR=1)
        self._passes.run("caption", self._picture, sprite.region, SOLID=veil.contrast is None)

    def _upload(self, caption: Caption) -> Sprite:
        raster, context = rasterise(caption, self._picture.size), self._device.context
        size = raster.region[2:]
        logo = context.texture(size, 4, np.rint(255 * raster.logo).astype(np.uint8).tobytes())
        cues = context.texture(size, 4, raster.cues.astype(np.float16).tobytes(), dtype="f2")
        return Sprite(raster.region, logo, cues)

    def _keep_only(self, captions: list[Caption]) -> None:
        for caption in [caption for caption in self._sprites if caption not in captions]:
            _, logo, cues = self._sprites.pop(caption)
            logo.release()
            cues.release()
