"""Redraws a lit picture in a medium, such as ink wash. shaders/lib/medium.glsl describes the stages."""

from functools import cached_property

import moderngl

from songstage.engine.colour import encoded
from songstage.engine.render.passes import Passes
from songstage.engine.render.targets import Targets
from songstage.engine.scenes.take import Take

# Sizes in pixels along the frame's short side.
LEAST_SKETCH, SOFT, CLUTTER, LEVELS = 330, 120, 14, 10
GRIDS = {"pixel_art": 180}  # the media that prepare on a fixed grid, and not at the sketch's size


class MediumPainter:
    """Draws a lit picture of `source_size` into `targets`. Allocates its textures when it first draws."""

    def __init__(self, source_size: tuple[int, int], targets: Targets, passes: Passes) -> None:
        self._source_size, self._targets, self._passes = source_size, targets, passes
        self._side = min(targets.named["finished"].size)
        self._textures: dict[tuple[str, int], moderngl.Texture] = {}

    @cached_property
    def source(self) -> moderngl.Texture:
        """Where the lit picture goes, as sRGB and without its fade."""
        return self._targets.colour(self._source_size, "f1")

    def draw(self, take: Take, t: float, *, on_plane: bool) -> None:
        """Draws `source` into the finished frame. `on_plane` is whether there is a ground plane."""
        lighting, fill = take.shot.lighting, take.identity.ink.fill
        assert lighting.medium
        passes, medium = self._passes, lighting.medium
        sketch_side = max(min(self._source_size) * 3 // 4, LEAST_SKETCH)
        accent, *inks = map(tuple, encoded(lighting.inks).tolist())
        blank = ("paper", self._side) not in self._textures
        passes.values |= {
            "source": self.source,
            "paper": self._texture("paper", self._side, "f1"),
            "sketch": self._texture("sketch", sketch_side),
            "moments": self._texture("moments", LEVELS),
            "levels": self._texture("levels", LEVELS),
            "clutter": self._texture("clutter", CLUTTER),
            "prepared": self._texture("prepared", GRIDS.get(medium, sketch_side)),
            "softened": self._texture("softened", SOFT),
            "accent_ink": accent,
            "inks": inks,
            "on_plane": float(on_plane),
            "exposure": take.shot.exposure(t),
        }
        for name in ("paper",) * blank + ("sketch", "moments", "levels", "clutter"):
            passes.run(name)
        defines = {"INKS": len(inks), f"FILL_{fill.upper()}": medium == "print"}
        passes.run(medium, passes.values["prepared"], None, None, PREPARE=True, **defines)
        passes.run("softened")
        passes.run(medium, self._targets.named["finished"], None, None, **defines)

    def _texture(self, name: str, side: int, dtype: str = "f2") -> moderngl.Texture:
        """A texture of the frame's shape, with `side` pixels along its short side."""
        if (name, side) not in self._textures:
            width, height = (round(it * side / self._side) for it in self._targets.named["finished"].size)
            self._textures[name, side] = self._targets.colour((width, height), dtype)
        return self._textures[name, side]
