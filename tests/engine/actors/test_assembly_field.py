"""The GLSL field, really run, against the mesh."""

import numpy as np
import pytest
from actor_samples import corners_of, overlap, silhouette

from songstage.engine.actors.kit.assembly import assembly_solid
from songstage.engine.actors.kit.assembly_rows import FIELD_DEFINES, field_uniforms
from songstage.engine.actors.kit.massing import massing
from songstage.engine.actors.mesh.validation import random_identity
from songstage.engine.actors.shapes import Shapes
from songstage.engine.look.form import Assembly, Part
from songstage.engine.render.device import open_device
from songstage.engine.render.glsl import source
from songstage.engine.render.programs import Program
from songstage.engine.rng import Rng

SIZE, REACH = 160, 1.5
SYMMETRIES = ("none", "mirror", "radial", "stack")
MARCH = """
uniform float azimuth;
out vec4 hit;
void main() {
    vec2 place = (2.0 * gl_FragCoord.xy / SIZE - 1.0) * REACH;
    vec3 toward = vec3(cos(azimuth), sin(azimuth), 0.0);
    vec3 middle = vec3(place.x * vec2(-toward.y, toward.x), place.y);
    float depth = -REACH, gap = 1.0;
    for (int i = 0; i < 600 && gap > 2e-4 && depth < REACH; i++) {
        gap = assembly_distance(middle - depth * toward);
        depth += gap;
    }
    hit = vec4(depth < REACH, assembly_distance(middle) < 0.0, 0.0, 1.0);
}
"""


@pytest.fixture(scope="module")
def march():
    """The field's silhouette, and its section through the axis."""
    context = open_device().context
    defines = FIELD_DEFINES | {"SIZE": float(SIZE), "REACH": REACH}
    fragment = source(["assembly_field.glsl"], defines).text + MARCH
    program = Program(context.program(source(["full_screen.glsl"], {}).text, fragment))
    target, triangle = context.simple_framebuffer((SIZE, SIZE)), context.vertex_array(program.gl, [])

    def run(form, azimuth):
        target.use()
        program.bind(field_uniforms(form) | {"azimuth": azimuth})
        triangle.render(vertices=3)
        return (
            np.frombuffer(target.read(components=2), np.uint8).reshape(SIZE, SIZE, 2).transpose(2, 0, 1) > 0
        )

    yield run
    context.release()


def assert_one_shape(march, form):
    shape = assembly_solid(Shapes(form, Rng(0), 0))
    for azimuth in (0.0, 0.7, np.pi / 2):
        outline, section = march(form, azimuth)
        assert overlap(outline, silhouette(corners_of(shape), azimuth, SIZE, REACH)) > 0.96
        # A silhouette hides most cuts, so a thin slice is compared too.
        toward = np.array([np.cos(azimuth), np.sin(azimuth), 0])
        thin = shape.trim_by_plane(toward, -1e-3).trim_by_plane(-toward, -1e-3)
        assert overlap(section, silhouette(corners_of(thin), azimuth, SIZE, REACH)) > 0.94


def with_assembly(seed, **changes):
    form = random_identity(seed).protagonist
    return form.model_copy(update={"assembly": Assembly(**dict(form.assembly) | changes)})


@pytest.mark.parametrize("symmetry", SYMMETRIES)
@pytest.mark.parametrize("seed", range(3))
def test_drawn_assemblies(march, seed, symmetry):
    assert_one_shape(march, with_assembly(seed, symmetry=symmetry))


@pytest.mark.parametrize("join", ["union", "blend", "carve"])
@pytest.mark.parametrize(("index", "shape"), list(enumerate(["prism", "box", "capsule", "torus", "sphere"])))
def test_each_shape_and_join_drawn_large(march, index, shape, join):
    core = Part(shape="box", join="union", size=(0.4, 0.4, 0.8), centre=(0, 0, 0))
    size = (0.3, 0.3, 0.15) if shape == "torus" else (0.35, 0.25, 0.6)
    part = Part(shape=shape, join=join, size=size, centre=(0.35 if join == "carve" else 0.75, 0, 0.1))
    form = with_assembly(index, symmetry=SYMMETRIES[(index + len(join)) % 4], order=3, parts=(core, part))
    assert_one_shape(march, form)


@pytest.mark.parametrize("seed", range(3))
def test_no_parts_leave_the_extruded_profile(march, seed):
    form = with_assembly(seed, parts=())
    shop = Shapes(form, Rng(0), 0)
    assert_one_shape(march, form)
    plan = massing(shop, 2).slice(0)
    assert plan.simplify().num_vert() == form.profile.sides
    assert massing(shop, 2).volume() == pytest.approx(2 * plan.area())
    assert massing(shop, 2).volume() == pytest.approx(assembly_solid(shop).volume())
