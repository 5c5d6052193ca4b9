from collections import Counter
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from staging import baked, climax_take, identity_of, takes_of

from songstage.engine.actors.naming import recast_by_name
from songstage.engine.direction.course import Zigzag
from songstage.engine.direction.flight import Flight
from songstage.engine.look.about import read_about
from songstage.engine.look.vocabulary import entries
from songstage.engine.render.device import open_device
from songstage.engine.render.renderer import Renderer
from songstage.engine.rng import Rng
from songstage.engine.scenes.catalog import stage
from songstage.engine.scenes.flights import lofts
from songstage.engine.scenes.flights.kinds import kind_of
from songstage.engine.scenes.flights.route import CORRIDOR_RADIUS, Route
from songstage.engine.scenes.flights.scatter import Scatter, adrift
from songstage.engine.scenes.groups.contrails import LINKS
from songstage.engine.scenes.groups.formation import Formation
from songstage.engine.scenes.groups.lead import points_of
from songstage.engine.scenes.library import rift, terrain, void, wreckage
from songstage.engine.scenes.sets import layout
from songstage.engine.transforms import apply, normalised

SEEDS = range(24)
FLIGHTS = ("rift", "terrain", "void", "wreckage", "city")
SCENES = {module.CARD.name: module for module in (rift, terrain, void, wreckage)}
KINDS = [(scene, kind) for scene, module in SCENES.items() for kind in module.KINDS]


def of_kind(take, kind):
    number = [*SCENES[take.shot.scene].KINDS].index(kind) + 1
    return replace(take, shot=take.shot.model_copy(update={"params": {"kind": number}}))


def led_by(take, name):
    actor = recast_by_name(take.actors["protagonist"], name, take.identity)
    return replace(
        take, actors=take.actors | {"protagonist": actor}, bodies=take.bodies | {"protagonist": baked(actor)}
    )


def way_of(seed):
    rng = Rng(seed)
    return Zigzag(
        rng, rng.uniform("leg", 30, 300), rng.uniform("across", 0.2, 1.2), rng.uniform("up", 0, 0.5)
    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_course_is_smooth_however_far_along_and_really_turns(seed):
    course, step = way_of(seed).course, 1e-3
    legs = 10 ** (seed % 7) + np.arange(0, 6, step)
    velocity = course.velocity(legs)
    np.testing.assert_allclose(
        np.gradient(course.position(legs), step, axis=0)[1:-1], velocity[1:-1], atol=0.01
    )
    heading = np.arctan2(velocity[:, 1], velocity[:, 0])
    np.testing.assert_allclose(np.gradient(heading, step)[1:-1], course.rate_of_turn(legs)[1:-1], atol=0.01)
    assert np.all(np.abs(np.diff(heading[::1000])) > 0.4 * np.arctan(way_of(seed).sideways))


@pytest.mark.parametrize("seed", SEEDS)
def test_clearance_is_never_overstated(seed):
    way = way_of(seed)
    path = way.course.position(np.linspace(-3, 4, 3000))
    points = way.course.position(0.5) + np.random.default_rng(seed).normal(0, 0.3 * way.leg, (100, 3))
    assert np.all(way.clearance(points) <= np.linalg.norm(points[:, None] - path, axis=2).min(axis=1))


@pytest.mark.parametrize("bpm", [70, 120, 190])
def test_turns_begin_on_phrases_and_the_camera_banks_into_them(bpm):
    take = max(takes_of(identity_of(1), bpm), key=lambda take: take.shot.end - take.shot.start)
    shot, flight = take.shot, Flight(take.rhythm, way_of(3).course)
    assert shot.phrase_seconds / (240 / bpm) == pytest.approx(
        2 ** round(np.log2(shot.phrase_seconds * bpm / 240)), 1e-3
    )
    for t in (shot.start, shot.start + shot.phrase_seconds):
        assert abs((flight.legs(t) + 0.5) % 1 - 0.5) * flight.leg_seconds < 0.2
    times = np.arange(shot.start, shot.end, 1 / 30)
    assert np.all(np.diff([flight.legs(t) for t in times]) > 0)
    cameras = [flight.camera(t) for t in times]
    x, y, _ = np.diff([camera.position for camera in cameras], axis=0).T
    assert np.corrcoef(np.diff(np.arctan2(y, x)), [camera.roll for camera in cameras[1:-1]])[0, 1] > 0.7


def nearest_surface(frame, point, batches):
    """Metres to the nearest of many points on each triangle."""
    weights = np.array([(a, b, 6 - a - b) for a in range(7) for b in range(7 - a)]) / 6
    nearest = np.inf
    for batch in batches:
        reach = batch.piece.radius * np.linalg.norm(batch.matrices[:, :3, :3], axis=1).max(axis=1)
        near = np.linalg.norm(batch.matrices[:, :3, 3] - point, axis=1) < reach + 10
        corners = (
            apply(batch.matrices[near, None], batch.piece.meshes[0]["position"]).reshape(-1, 3, 3) - point
        )
        corners = corners[np.abs(corners[:, 0]).max(axis=1) < 60]
        nearest = min(nearest, np.linalg.norm(weights @ corners, axis=2).min(initial=np.inf))
    return nearest


@pytest.mark.parametrize(
    ("scene", "kind", "seed", "lead"),
    [
        *((*each, seed % 13, "lotus") for seed, each in enumerate(KINDS)),
        *((*each, (seed + 8) % 13, ("figure", "stag")[seed % 2]) for seed, each in enumerate(KINDS)),
        *(("city", None, seed, ("lotus", "figure", "stag")[seed % 3]) for seed in range(11)),
    ],
)
def test_the_camera_and_the_formation_keep_clear(scene, kind, seed, lead):
    identity = identity_of(seed % 2)
    for take in islice(takes_of(identity, scene=scene), seed, None, 13):
        take = led_by(replace(take, shot=take.shot.model_copy(update={"place": seed})), lead)
        take = of_kind(take, kind) if kind else take
        frame_at, fleet = stage(take), take.bodies["vehicle"].pieces.values()
        dust = take.bodies["swarm"].pieces.values() if "swarm" in take.bodies else ()
        for t in np.linspace(take.shot.start, take.shot.end, 4):
            frame = frame_at(t)
            subject, leads = frame.camera.subject, int(lead != "lotus")
            craft = [batch for batch in frame.batches if batch.piece in fleet]
            flyers = leads + len(craft) + bool(craft)  # the contrails come last
            others = [batch for batch in frame.batches[flyers:] if batch.piece not in dust]
            assert nearest_surface(frame, frame.camera.position, others) > 4
            reach = subject.radius
            if leads:
                reach = np.linalg.norm(worn_by(frame.batches[0]) - subject.centre, axis=1).max()
            assert min(nearest_surface(frame, subject.centre, others), subject.centre[2]) > reach
            for wingman in craft[0].matrices[1 - leads :, :3, 3] if craft else ():
                assert nearest_surface(frame, wingman, others) > frame.lamp.reach / 1.5  # a craft's radius


def worn_by(batch):
    return np.concatenate([points_of(prop) for prop in batch.props])


@pytest.mark.parametrize("scene", FLIGHTS)
@pytest.mark.parametrize("lead", ["gown", "stag", "owl", "dragon"])
def test_a_figure_or_a_creature_leads_and_is_whole_in_every_shape(scene, lead):
    for take in islice(takes_of(identity_of(1), scene=scene), len(lead), None, 11):
        take = led_by(take, lead)
        frame = stage(take)(take.shot.start + 1)
        camera, first = frame.camera, frame.batches[0]
        assert first.piece in take.bodies["protagonist"].pieces.values()
        for aspect in (16 / 9, 9 / 16, 1):
            axes, lens = camera.view(aspect)
            seen = (worn_by(first) - camera.position) @ axes.T
            on_screen = seen[:, :2] / seen[:, 2:]
            assert np.all(np.abs(on_screen) < lens)
            assert np.ptp(on_screen, axis=0).max() > 0.2 * lens.min()
        if lead == "gown":  # the camera is above the plane of its knees, and so of any hem
            [gown, *_] = first.props
            feet, up = gown.copies[0, :3, 3], normalised(gown.copies[0, :3, 2])
            assert (camera.position - feet) @ up > 0.45 * np.ptp((worn_by(first) - feet) @ up)


@pytest.mark.parametrize(("scene", "kind"), [("rift", "crevasse"), ("terrain", "alps"), ("terrain", "dunes")])
def test_cells_of_land_meet_without_a_seam(scene, kind):
    take = of_kind(climax_take(identity_of(2), scene=scene), kind)
    frame = stage(take)(take.shot.start)
    tiles = [batch for batch in frame.batches if batch.is_land and len(batch.piece.meshes) == 1]
    points = np.concatenate([apply(tile.matrices, tile.piece.meshes[0]["position"]) for tile in tiles])
    _, start = np.unique(np.round(points, 2), axis=0, return_inverse=True)
    end = np.roll(start.reshape(-1, 3), -1, axis=1).ravel()
    unpaired = ~np.isin(start * len(points) + end, end * len(points) + start)
    offset = points - frame.camera.position
    ahead = offset @ (frame.camera.subject.centre - frame.camera.position) / frame.camera.distance
    in_view = (ahead > 0.6 * np.linalg.norm(offset, axis=1)) & (ahead < 250) & (points[:, 2] > 0.01)
    assert in_view.sum() > 1000
    assert (unpaired & in_view).sum() <= 0.002 * in_view.sum()  # rounding parts a few equal points


def route_of(seed):
    take, way = climax_take(identity_of(2), scene="void"), replace(way_of(seed), altitude=5000)
    return Route(take, way, Flight(take.rhythm, way.course), "rock")


@pytest.mark.parametrize(("cell", "size"), [(13, (0.2, 1.1)), (48, (3, 20)), (190, (45, 130))])
def test_a_field_is_as_dense_in_any_direction_at_any_distance_and_leaves_the_way_clear(cell, size):
    for seed in range(6):
        route = route_of(seed)
        here = route.way.course.position(10.0**seed)
        things = adrift(route, cell, size, (0.3, 0.3)).place(layout.cells_around(here, 17 * cell, cell))
        centres, radii = things[:, :3, 3], np.linalg.norm(things[:, :3, 0], axis=1)
        offset = (centres - here)[np.linalg.norm(centres - here, axis=1) < 17 * cell]
        np.testing.assert_allclose(
            np.bincount((offset > 0) @ [1, 2, 4]) / (np.pi / 6 * 17**3), 0.3, rtol=0.22
        )
        path = route.way.abreast(here[0] + np.linspace(-200, 200, 200))
        assert np.all(np.linalg.norm(centres[:, None] - path, axis=2).min(axis=1) > radii + CORRIDOR_RADIUS)


def test_scenery_is_the_same_from_anywhere():
    route = route_of(1)
    pieces, dyes = route.own_pieces("slab", "geode"), [(0.1, 0.1, 0.1), (0.5, 0.5, 0.5)]
    scatter = Scatter(route, adrift(route, 48, (3, 9), (1, 1)), pieces, ("body",) * 3, tumble=1, dyes=dyes)
    middle = route.way.abreast(1e5)

    def seen_from(back):
        batches = scatter(middle - (back, 0, 0), np.array([1, 0, 0]), 5.0)
        return sorted(
            (pieces.index(batch.piece), dye[0], *matrix.ravel())
            for batch in batches
            for matrix, dye in zip(batch.matrices, batch.dye, strict=True)
            if np.linalg.norm(matrix[:3, 3] - middle - (30, 0, 0)) < 50
        )

    assert seen_from(35) and seen_from(35) == seen_from(85)


@pytest.mark.parametrize("order", [1, -1])
def test_a_loft_is_closed_faces_outward_and_is_smooth_except_at_creases(order):
    can = lofts.loft(lofts.rings_of([(1, 0), (1, 1), (1, 2)], 64)[::order])
    corners = can.points[can.faces]
    assert np.linalg.det(corners).sum() / 6 == pytest.approx(2 * np.pi, rel=0.01)
    edges = {(a, b) for face in can.faces.tolist() for a, b in zip(face, face[1:] + face[:1], strict=True)}
    assert edges == {(b, a) for a, b in edges}
    wall = np.ptp(corners[..., 2], axis=1) > 0
    np.testing.assert_allclose(can.normals[wall], corners[wall] * (1, 1, 0), atol=1e-9)
    np.testing.assert_allclose(can.normals[~wall], (corners[~wall] - 1) * (0, 0, 1), atol=1e-9)


def kinds_for(scene, identities):
    module, take = SCENES[scene], climax_take(identity_of(2), scene=scene)
    names = {kind.build: name for name, kind in module.KINDS.items()}
    return [names[kind_of(replace(take, identity=it), module.CARD, module.KINDS).build] for it in identities]


@pytest.mark.parametrize("scene", SCENES)
def test_every_kind_is_some_songs_and_none_is_most_songs(scene):
    counts = Counter(kinds_for(scene, map(identity_of, range(80))))
    assert {*counts} == {*SCENES[scene].KINDS} and max(counts.values()) < 0.4 * 80
    assert {tag for kind in SCENES[scene].KINDS.values() for tag in kind.tags} <= {*entries()}


@pytest.mark.parametrize(
    ("about", "scene", "kinds"),
    [
        ("a volcano", "terrain", {"volcanoes"}),
        ("a lake", "terrain", {"alps", "karst", "terraces"}),
        ("a glacier", "rift", {"crevasse"}),
        ("a cathedral", "wreckage", {"cathedral"}),
        ("in space", "void", {"asteroids", "ice", "monoliths"}),
        ("no water", "terrain", {"dunes", "mesas", "volcanoes"}),
    ],
)
def test_about_chooses_the_kind(about, scene, kinds):
    theme = read_about(about).theme
    assert {*kinds_for(scene, (identity_of(seed, theme=theme) for seed in range(8)))} <= kinds


@pytest.mark.parametrize("scene", FLIGHTS)
def test_a_long_flight_holds_only_what_is_near(scene):
    take = climax_take(identity_of(3), scene=scene)
    take = replace(take, shot=take.shot.model_copy(update={"end": take.shot.start + 3600, "act": "journey"}))
    device = open_device()
    renderer = Renderer(device, (64, 36), "draft")
    meshes = []
    for minute in range(0, 60, 4):
        renderer.draw(take, take.shot.start + 60 * minute, 1 / 30)
        meshes.append(len(renderer._models.meshes._corners))
    device.context.release()
    assert max(meshes[7:]) < 1.5 * max(meshes[:3])


@pytest.mark.parametrize("seed", range(4))
def test_contrails_leave_the_wing_tips_and_stream_behind(seed):
    take = led_by(climax_take(identity_of(seed), scene="terrain"), "lotus")
    flight, t = Flight(take.rhythm, way_of(seed).course), take.shot.start + 1
    *craft, trails = Formation(take, flight).at(t)
    leader, links = flight.flyers(t, 0, 0, 0), trails.matrices[:, :3, 3].reshape(2, LINKS, 3)
    corners = np.concatenate([apply(it.matrices, it.piece.meshes[0]["position"]) for it in craft])
    assert np.linalg.norm(links[:, :1] - corners, axis=2).min(axis=1).max() < 1e-6
    along, across, _ = np.moveaxis(apply(np.linalg.inv(leader.matrices), links), -1, 0)
    assert across[0, 0] > 0.8 * flight.leader_radius and across[1, 0] < -0.8 * flight.leader_radius
    assert np.all(np.diff(along) < 0)


def test_a_vehicle_with_no_wake_can_lead():
    take = led_by(climax_take(identity_of(2), scene="rift"), "lotus")
    stand_in = {"vehicle": take.actors["pylon"].model_copy(update={"role": "vehicle"})}
    take = replace(
        take, actors=take.actors | stand_in, bodies=take.bodies | {"vehicle": take.bodies["pylon"]}
    )
    leader = stage(take)(take.shot.start).batches[0]
    assert leader.piece in take.bodies["pylon"].pieces.values()
