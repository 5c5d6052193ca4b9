"""Wrecks: torn parts of a space station in the song's profile, which scenes scatter one by one."""

from dataclasses import replace

from manifold3d import Manifold

from songstage.engine.actors.body import BODY, GLOW, TRIM
from songstage.engine.actors.body_plan import BodyPlan, Pieces, laid_out
from songstage.engine.actors.kit.massing import massing
from songstage.engine.actors.mesh.solids import gathered, painted, raised, union
from songstage.engine.actors.shapes import Shapes, polygon
from songstage.engine.spec import Triple

FORWARD = (0, 90, 0)


def _box(size: Triple, at: Triple = (0, 0, 0), material: int = BODY) -> Manifold:
    return painted(Manifold.cube(size, True).translate(at), material)


def _tear(shop: Shapes, name: str) -> Manifold:
    """A solid to subtract: everything on the +x side of a ragged edge that runs along y."""
    teeth = (
        _box((1.6, 0.7, 3), (0.8, 0, 0), TRIM)
        .rotate((0, 0, shop.rng.uniform(f"{name} slant {tooth}", 20, 50) * (-1) ** tooth))
        .translate((shop.rng.uniform(f"{name} depth {tooth}", -0.1, 0.15), 0.37 * tooth, 0))
        for tooth in (-1, 0, 1)
    )
    return union([*teeth, _box((3, 4, 3.1), (1.8, 0, 0), TRIM)])


def _panel(shop: Shapes) -> Manifold:
    count = shop.by_intricacy(2, 4)
    ribs = union(
        _box((0.05, 0.93, 0.11), (1.3 * rib / count - 0.75, 0, 0), TRIM)
        for rib in range(count if shop.level < 2 else 0)
    )
    plate = _box((2, 1, 0.05)) + ribs + _box((1.9, 0.05, 0.08), (0, 0.31, 0), GLOW)
    return plate - _tear(shop, "panel").translate((0.55, 0, 0))


def _strut(shop: Shapes) -> Manifold:
    def bar(length: float, girth: float, material: int) -> Manifold:
        return shop.lathe([(0, girth, material), (length, girth, material)], polygon(3))

    chords = [
        bar(length, 0.035, BODY).translate((0.15, 0, -1)).rotate((0, 0, 120 * index))
        for index, length in enumerate((2.0, 1.62, 1.8))
    ]
    braces = [
        bar(0.44, 0.018, TRIM)
        .rotate((36 * (-1) ** bay, 0, 0))
        .translate((-0.075, 0.13 * (-1) ** bay, 0.355 * bay - 0.95))
        .rotate((0, 0, 120 * face))
        for bay in range(4)
        for face in range((3, 2, 0)[shop.level])
    ]
    joint = shop.lathe(
        [(-1.12, 0.1, GLOW), (-1.04, 0.21, BODY), (-0.9, 0.21, BODY)], polygon(min(shop.profile.sides, 6))
    )
    return gathered([*chords, *braces, joint])


def _module(shop: Shapes) -> Manifold:
    stations = [(-1, 0.17, BODY), (-0.3, 0.17, GLOW), (-0.27, 0.17, TRIM), (-0.25, 0.21, BODY)]
    stations += [(-0.1, 0.21, BODY), (-0.08, 0.15, BODY), (0.45, 0.15, TRIM), (0.55, 0.06, TRIM)]
    coarse = replace(shop, level=max(shop.level, 1))
    hull = coarse.lathe(stations) - coarse.lathe([(-1.2, 0.14, TRIM), (-0.5, 0.14, GLOW), (-0.45, 0, GLOW)])
    torn = hull - _tear(shop, "module").scale((0.6, 0.35, 1)).rotate(FORWARD).translate((0, 0, -0.72))
    return gathered([torn, raised(massing(coarse, 0.5), 0.75)])


def _shard(shop: Shapes) -> Manifold:
    return replace(shop, level=2).blade(
        1.6, 0.4, lean=(70, 115), girth=(0.5, 1, 0), thickness=0.12, inside=BODY
    )


def station(shop: Shapes) -> Pieces:
    return laid_out(
        panel=_panel(shop),
        strut=_strut(shop),
        module=_module(shop),
        shard=_shard(shop).translate((-0.8, 0, 0)),
    )


PLANS = {"station": BodyPlan(station, (), {}, has_front=True)}
