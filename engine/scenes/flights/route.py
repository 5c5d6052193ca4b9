"""What a kind of place is given to lay itself out along a course, and what it returns."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from songstage.engine.actors.body import Piece
from songstage.engine.actors.spec import Paint
from songstage.engine.direction.course import Points, Zigzag
from songstage.engine.direction.flight import Flight
from songstage.engine.easing import lerp, ramp
from songstage.engine.look.lighting import Lighting
from songstage.engine.rng import Rng
from songstage.engine.scenes.flights.lofts import Model, pieces_of
from songstage.engine.scenes.frame import NO_MARKINGS, Batch, Frame, FrameAt, Shadowed
from songstage.engine.scenes.groups.formation import Formation
from songstage.engine.scenes.sets.avenue import Avenue
from songstage.engine.scenes.sets.land import PointGrid
from songstage.engine.scenes.take import Take
from songstage.engine.spec import Triple
from songstage.engine.transforms import Matrices, normalised, rotation, translation, vectors

Paints = tuple[Paint | Triple, ...]
SceneryAt = Callable[[Points, Points, float], list[Batch]]  # from the eye, the direction ahead and the time

CORRIDOR_RADIUS = 11.0  # metres kept clear round the course, which covers the leader's widest offset
SIGHT = 520.0  # metres at which land has sunk out of view
CONTOUR = 8.0  # metres of height between a printed land's lines
DARKEST_PRINT = 0.03  # a printed world draws any darker paint as a glow

_pieces = lru_cache(32)(pieces_of)  # a film's shots share them


@dataclass(frozen=True)
class Surroundings:
    scenery: Sequence[SceneryAt]  # roughly from near to far, so that hidden pixels are not shaded
    lighting: Lighting
    key_bearing: float  # radians from straight ahead
    relief: PointGrid | None = None  # land under the course, which the flight must climb over


@dataclass(frozen=True)
class Colossus:
    """Where the climax shows the protagonist, and from where it is first seen."""

    centre: Points
    radius: float
    facing: float
    seen_from: Points


@dataclass(frozen=True)
class Route:
    take: Take
    way: Zigzag
    flight: Flight
    role: str  # the song's actor that belongs to the scene, with which the scenery glows
    colossus: Colossus | None = None

    @cached_property
    def song(self) -> Rng:
        """Draws for what holds throughout the film. `way.rng` is for the layout of one section."""
        version = round(100 * self.take.shot.params.get("kind", 0)) % 100
        return Rng(self.take.identity.seed + version).fork(self.take.shot.scene)

    @property
    def at_climax(self) -> bool:
        return self.take.shot.act == "climax"

    def pieces(self, model: Model, count: int = 1, **style: float) -> tuple[Piece, ...]:
        """Return the song's own variants of a model."""
        return _pieces(model, self.song, count, **style)

    def own_pieces(self, *names: str) -> tuple[Piece, ...]:
        """Return these pieces of the scene's actor."""
        return tuple(self.take.bodies[self.role].pieces[name] for name in names)

    def pylons(self, half_width: float) -> SceneryAt:
        """Return two rows of the song's structures on level ground."""
        avenue = Avenue(self.take, self.way, self.flight, half_width, SIGHT)
        return lambda eye, ahead, t: avenue.seen_from(eye, t)

    def dice(self, name: str, cells: NDArray[Any], count: int) -> NDArray[np.float64]:
        """Return random numbers (count, n) from 0 to 1 for `cells` (n, d)."""
        return self.way.rng.field(name, *cells.T, np.arange(count)[:, None])

    def paint(self, natural: Triple) -> Triple:
        """Return a material's albedo in this world: tinted by its ridges, or a mix of its inks."""
        lighting, colour = self.take.shot.lighting, np.array(natural)
        ridge = np.maximum(lighting.ridge_colour, 1e-4)
        if lighting.printed:
            return _printed(colour, lighting)
        # Partly grey, since a pure hue would be black under a fill light of another hue.
        tint = lerp(ridge / ridge.mean(), 1.0, 0.4) * colour.mean()
        return tuple(np.minimum(lerp(colour, tint, 0.9 if self.take.identity.theme.colours else 0.12), 0.95))

    def paints(self, *natural: Triple) -> Paints:
        """Return two or three albedos in this world. With two, the third material glows."""
        painted: Paints = tuple(map(self.paint, natural))
        return painted if len(painted) == 3 else (*painted, "glow")

    def is_clear(self, points: Points, radius: ArrayLike) -> NDArray[np.bool_]:
        """Return which spheres leave the corridor free."""
        return self.way.clearance(points) > CORRIDOR_RADIUS + np.asarray(radius)

    def is_aside(self, points: Points, radius: ArrayLike) -> NDArray[np.bool_]:
        """Return which upright cylinders leave the corridor free."""
        return self.is_clear(vectors(points[..., 0], points[..., 1], self.way.altitude), radius)

    def shows_colossus(self, points: Points, radius: NDArray[Any]) -> NDArray[np.bool_]:
        """Return which upright cylinders do not stand before the colossus."""
        if not self.colossus or not self.at_climax:
            return np.ones(points.shape[:-1], bool)
        sight = (self.colossus.centre - self.colossus.seen_from)[:2]
        offset = (points - self.colossus.seen_from)[..., :2]
        along = np.clip(offset @ sight / (sight @ sight), 0, 1)
        return (
            np.linalg.norm(offset - along[..., None] * sight, axis=-1) > radius + 0.6 * self.colossus.radius
        )

    def on_course(self, x: ArrayLike, *, grounded: bool = False) -> Matrices:
        """Return frames on the course at `x`, or on the ground beneath it, with their own x along it."""
        legs = self.way.legs_at(x)
        along, across, up = np.moveaxis(self.way.course.velocity(legs), -1, 0)
        heading, pitch = np.arctan2(across, along), np.arctan2(up, np.hypot(along, across))
        centres = self.way.course.position(legs) * (1, 1, not grounded)
        return translation(centres) @ rotation((0, 0, 1), heading) @ rotation((0, 1, 0), -pitch)


def _printed(natural: NDArray[Any], lighting: Lighting) -> Triple:
    """Return a tone from the ridges' ink to a pale one. On pale paper, a warm colour takes the warm inks."""
    ridge, paper = np.array(lighting.ridge_colour), np.array(lighting.ground_colour)
    if paper.mean() < 0.4:
        colour = lerp(ridge, lighting.body_colour, ramp(0.03, 0.9, natural.mean()))
    elif natural[0] > 2 * natural[2]:
        warm = lerp(np.array(lighting.disc_colour), lighting.trim_colour, ramp(0.15, 0.4, natural.mean()))
        colour = lerp(0.6 * ridge, warm, ramp(0.06, 0.24, natural.mean()))
    else:
        colour = lerp(0.6 * ridge, paper, ramp(0, 0.85, natural.mean()) ** 2)
    return tuple(colour * max(1, DARKEST_PRINT / max(colour.max(), 1e-4)))


def colossus_of(formation: Formation, beyond: float, height: float, radius: float) -> Colossus:
    """Return a colossus `beyond` the flight's end, with its centre `height` above the course."""
    flight = formation.flight
    centre = formation.landmark(beyond) + np.array([0, 0, height])
    centre[2] = max(centre[2], 1.1 * radius)
    facing = flight.heading(flight.planned(0.5)) + np.pi
    return Colossus(centre, radius, facing, flight.course.position(flight.planned(0.5)))


def flight_through(place: Surroundings, route: Route, formation: Formation) -> FrameAt:
    """Lay out the formation's flight through a place."""
    take, flight, giant = route.take, formation.flight, route.colossus
    onward = flight.heading(flight.planned(np.linspace(0, 1, 5))).mean()
    key_azimuth = onward + np.sign(take.shot.framing.key_bearing) * place.key_bearing

    def frame(t: float) -> Frame:
        camera = flight.camera(t)
        eye, ahead = camera.position, normalised(camera.subject.centre - camera.position)
        batches = [batch for scenery in place.scenery for batch in scenery(eye, ahead, t)]
        if giant:
            batches += formation.colossus(t, giant.centre, giant.radius, giant.facing)
        if place.lighting.boundless:
            options: dict[str, Any] = {"shadowed": Shadowed(eye + 70 * ahead, 120, 100)}
            return formation.frame(t, camera, key_azimuth, batches, NO_MARKINGS, place.lighting, **options)
        options = {"sight": SIGHT, "shadowed": Shadowed(eye + 130 * ahead, 190, 70)}
        markings = take.markings("none", CONTOUR, t)
        return formation.frame(t, camera, key_azimuth, batches, markings, place.lighting, **options)

    return frame
