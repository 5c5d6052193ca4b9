"""A round disco with a lit floor, mirror balls, and neon stripes over a wall of tinsel."""

from functools import cache

import numpy as np

from songstage.engine.direction.vantage import Vantage
from songstage.engine.easing import GOLDEN_ANGLE, TAU, lerp, smoothstep
from songstage.engine.locations.parts.cue import Cue
from songstage.engine.locations.parts.lines import SIDES, rods
from songstage.engine.locations.parts.venues import pyrotechnics, stage_lights
from songstage.engine.locations.parts.venues.audience import audience, clear_of, standing_room
from songstage.engine.locations.parts.venues.club_views import (
    MARKS,
    club_vantages,
    wet_floor,
)
from songstage.engine.locations.parts.venues.hardware import BRASS, CHROME, EMITTER, disc, lit, shadowless
from songstage.engine.locations.parts.venues.show import (
    WHITE,
    Fitting,
    Gels,
    coloured_rims,
    dark_hall,
    follow_spot,
    venue,
)
from songstage.engine.locations.place import Part, Place
from songstage.engine.locations.site import Site
from songstage.engine.modelling import shapes
from songstage.engine.modelling.lights import lamps, spots
from songstage.engine.modelling.material import Material, Texture
from songstage.engine.modelling.materials import U, V, noise
from songstage.engine.modelling.mesh import Mesh
from songstage.engine.modelling.prop import Prop
from songstage.engine.rng import Rng
from songstage.engine.transforms import aimed, placed, vectors

WALL, CEILING = 9.0, 7.0
OVERHEAD = Vantage("wide", (2.2, -2.2, 4.0), (3.0, -1.0, 4.0), 0.66)
BALL = np.array([-2.6, 0, 4.0])


def lit_floor(site: Site, gels: Gels) -> Fitting:
    """Rings of colour spread from the lead in time, each as bright as its band of the spectrum."""
    size = site.rng.uniform("tile", 0.7, 1.4)
    x, y = np.indices((17, 17)).reshape(2, -1) - 8
    x, y = (it[np.hypot(x, y) * size < 6.4] for it in (x, y))
    ring = site.rng.pick(
        "floor",
        (abs(x) + abs(y), np.maximum(abs(x), abs(y)), abs(y) - x + 8, abs(y), np.rint(np.hypot(x, y))),
    )
    tiles = placed(vectors(size * x, size * y, 0.006), scale=size)
    tile, checks = shapes.plane(1, 1), np.where((x + y) % 2, 0.12, 1.25)
    material = Material((1, 1, 1), roughness=0.3, glow=1, texture=_light_box())

    def moving(cue: Cue) -> list[Part]:
        wave = 0.5 + 0.5 * np.cos(TAU * (ring - cue.step) / 6)
        level = checks * (0.3 + 0.6 * cue.loudness(ring / ring.max())) * lerp(0.5, 1, cue.playing)
        return [
            lit(
                tile,
                tiles,
                gels.blend((smoothstep(0.2, 0.35, wave) + smoothstep(0.65, 0.8, wave)) / 2),
                level,
                material,
                reflected=False,
            )
        ]

    return moving


def mirror_balls(site: Site, gels: Gels) -> list[Fitting]:
    """They turn, and the largest throws rays through the air and spots round the wall."""
    x, y, z = site.rng.field("balls", *np.indices((3, 4)))
    at = np.concatenate(
        [[BALL], vectors(-5 + 5 * x, np.array([-1, 1, 1, -1]) * (2 + 2.5 * y), 3.7 + 1.3 * z)]
    )
    radii = np.array([site.rng.uniform("ball", 0.6, 1.35), 0.5, 0.55, 0.32, 0.38])
    ball = _mirror_ball()
    facet = np.arange(len(ball.vertices)) // 4
    glint = 0.12 + 0.9 * site.rng.field("facet", facet) ** 4 + 6 * (site.rng.field("glint", facet) > 0.975)
    ball = ball.tinted(glint[:, None] * lerp(gels.blend(site.rng.field("facet hue", facet)), 1.0, 0.25))
    ray, speck = np.arange(14), np.arange(220)
    dot = disc(0.05, segments=8).placed(stretch=(1, 1.4, 1))

    def moving(cue: Cue) -> list[Part]:
        turn = 0.16 * cue.clock
        round_ray, round_speck = GOLDEN_ANGLE * ray + turn, GOLDEN_ANGLE * speck + turn
        rays = vectors(np.cos(round_ray), np.sin(round_ray), np.linspace(-0.9, 0.55, len(ray)))
        on_wall = vectors(
            (WALL - 0.35) * np.cos(round_speck),
            (WALL - 0.35) * np.sin(round_speck),
            CEILING * speck / len(speck),
        )
        colours = lerp(gels.blend(ray % 3 / 2), 1.0, 0.4) * cue.playing * (0.8 + 0.3 * cue.snare)
        return [
            Prop(
                ball,
                Material((0.5, 0.5, 0.5), roughness=0.2, metal=1, glow=2.2),
                placed(at, heading=turn, scale=radii),
                casts_shadow=False,
            ),
            spots(BALL, BALL + 2.6 * rays, colours, 0.03, scatter=70, on_surfaces=False),
            lit(
                dot,
                aimed(on_wall, on_wall * (0, 0, 1)),
                lerp(gels.beam, WHITE, 0.6),
                0.5 + 1.2 * cue.chase(speck),
                reflected=False,
            ),
        ]

    return [shadowless(rods(at, at * (1, 1, 0) + vectors(0, 0, CEILING), 0.012), CHROME, placed()), moving]


def walls(site: Site, gels: Gels) -> list[Fitting]:
    """Tinsel, and stripes of neon that run round the room and rise over a glowing alcove behind the lead."""
    tinsel = shapes.surface(
        shapes.arc(WALL, TAU, 0, 48) + vectors(0, 0, CEILING * np.array([[0], [0.6], [1]]))
    )
    tinsel = tinsel.tinted(smoothstep(1.1 * CEILING, 0.5 * CEILING, tinsel.points[:, 2:]))
    out = np.array([0.8, 3.5, WALL + 3])[:, None, None]
    ray = shapes.surface(out * shapes.arc(1, 0, TAU / 64, 1) + vectors(0, 0, CEILING)).tinted(
        np.repeat([1, 0.2, 0], 2)[:, None]
    )
    rays = placed((BALL[0], 0, 0), heading=TAU * np.arange(32) / 32)
    stripe, turn = np.arange(5)[:, None], np.linspace(0, np.pi, 25)
    radius, corner = 2.0 + 0.24 * stripe, np.linspace(0, np.pi / 2, 7)
    rise = site.rng.pick(
        "arch shape", (np.sin(turn), 1.3 * (1 - abs(np.cos(turn)) ** 1.2), 0.7 * abs(np.sin(turn)) ** 0.4)
    )
    peak = site.rng.uniform("arch", 1.9, 2.3)
    arch = vectors(0, radius * np.cos(turn[:13]), peak + radius * rise[:13])[:, ::-1]
    bend = vectors(0, 3.3 - (3.3 - radius) * np.cos(corner), 1.85 - (3.3 - radius) * np.sin(corner))
    half = np.concatenate([arch, bend, bend[:, -1:] + vectors(0, np.linspace(0.5, 18, 28), 0)], axis=1)

    wide = site.rng.pick("arch width", (3.3, 4.6, 6.4))  # half of it, in metres along the wall

    def wrapped(flat: np.ndarray, inset: float) -> np.ndarray:
        angle = np.sign(flat[..., 1]) * np.interp(abs(flat[..., 1]), (0, 3.3, 21.3), (0, wide, 28.2)) / WALL
        return vectors((inset - WALL) * np.cos(angle), (WALL - inset) * np.sin(angle), flat[..., 2])

    neons = [shapes.tube(wrapped(path, 0.5), 0.045, 4).placed(stretch=vectors(1, SIDES, 1)) for path in half]
    outline = np.concatenate(
        [[(0, 1.9, 0)], vectors(0, 1.9 * np.cos(turn), peak + 1.9 * rise), [(0, -1.9, 0)]]
    )
    alcove = shapes.surface(wrapped(np.linspace(0.001, 1, 5)[:, None, None] * outline[::-1], 0.4))
    alcove = alcove.tinted(
        gels.blend(smoothstep(1, 9, alcove.points[:, 2])) * lerp(1.0, 0.3, alcove.points[:, 2:] / 4.5)
    )
    alcove, panels = alcove.mapped(alcove.points[:, 1:]), EMITTER.but(texture=_light_box(), size=0.63)
    hoops = np.stack(
        [
            shapes.arc(size, 0, TAU, 64) + vectors(BALL[0], 0, z)
            for size, z in ((1.9, 5.5), (3.2, 5.7), (4.6, 5.9))
        ]
    )

    def moving(cue: Cue) -> list[Part]:
        levels = 1.2 + 2.5 * cue.chase(stripe[:, 0])
        stripes = [lit(neon, np.eye(4), gels.blend(n / 4), levels[n]) for n, neon in enumerate(neons)]
        ceiling = lit(ray, rays, gels.wash, 0.25 + 0.3 * cue.chase(np.arange(len(rays))))
        return [*stripes, ceiling, lit(alcove, np.eye(4), 1.0, 1.3 + 0.15 * cue.chord, panels)]

    return [
        shadowless(
            tinsel,
            Material((0.35, 0.3, 0.28), roughness=0.62, metal=0.9, texture=_tinsel(), size=(3.5, CEILING)),
            placed(),
        ),
        shadowless(shapes.tube(hoops + vectors(0, 0, 0.08), 0.05, 4), BRASS, placed()),
        stage_lights.bulbs(hoops[:, 1:]),
        moving,
    ]


def disco(site: Site) -> Place:
    rng, gels, vantages = site.rng, Gels.of(site), club_vantages(site, OVERHEAD)
    places = standing_room(rng, (-6.5, -7), (6, 7), 0.0, 1.2)
    out = np.hypot(*places.T[:2])
    places = places[
        clear_of(vantages, places, 1.0)
        & (abs(places[:, 1]) > 2.0 - 0.2 * np.minimum(places[:, 0], 0))
        & (out > 3)
        & (out < 7)
    ]
    fittings = [
        wet_floor(0.25),
        lit_floor(site, gels),
        *mirror_balls(site, gels),
        *walls(site, gels),
        audience(site, places, vantages, hands=("point", "open"), phones=0.0, eagerness=0.9),
        *stage_lights.light_banks(site, gels),
        coloured_rims(gels),
        follow_spot((5, 3 * rng.sign("key side"), 6)),
        lambda cue: [
            lamps(
                vectors(-6, 4.6 * SIDES, 3),
                (1 + 0.3 * cue.bass) * np.array([gels.accent, gels.wash]),
                3,
                scatter=0,
            )
        ],
        *pyrotechnics.confetti(site, gels, 6),
    ]
    hall = dark_hall(site, 1.2 * lerp(gels.beam, WHITE, 0.4), gels.wash, below=0.3 * gels.accent)
    return venue(
        site,
        fittings,
        **hall,
        key_azimuth=2.4 * rng.sign("key side"),
        vantages=vantages,
        marks=MARKS,
        mirror=0.2,
        shadow_radius=10,
    )


@cache
def _mirror_ball() -> Mesh:
    """Flat mirrors in rows on a sphere of radius 1, each set a little askew."""
    rows = np.linspace(-1.5, 1.5, 31)
    counts = np.rint(62 * np.cos(rows)).astype(int)
    pitch, heading = rows.repeat(counts), np.concatenate([TAU * np.arange(count) / count for count in counts])
    askew = 0.12 * (Rng(0).field("askew", np.arange(len(pitch))) - 0.5)
    mirror = shapes.card(0.1, 0.096).placed((0, 0, -0.048))
    return mirror.transformed(placed(heading=heading, pitch=pitch) @ placed((1, 0, 0), heading=askew))


@cache
def _light_box() -> Texture:
    edge = np.maximum(abs(U - 0.5), abs(V - 0.5))
    bulbs = np.exp(-30 * ((abs(U - 0.5) - 0.19) ** 2 + (abs(V - 0.5) - 0.19) ** 2))
    return Texture.of(
        smoothstep(0.48, 0.465, edge) * (0.3 + 0.95 * bulbs) + 0.003, roughness=1 + 0.2 * noise("mottle")
    )


@cache
def _tinsel() -> Texture:
    strip = np.floor(16 * U)
    twist = np.sin(TAU * (3 * V + Rng(0).field("twist", strip)))
    return Texture.of(
        (0.25 + Rng(0).field("strip", strip)) * (0.7 + 0.3 * twist),
        height=0.004 * (1 + 0.5 * twist) * np.sin(16 * TAU * U),
    )
