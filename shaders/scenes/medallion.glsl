/* card
family = "tiling"
about = "An inlaid disc whose tiles shrink without end toward its rim, set in a wall that echoes them."
consumes = ["low", "mid", "high", "beat", "tension", "parts"]
suits = { intricate = 0.8, angular = 0.5, harshness = 0.4 }
tags = ["mandala", "temple", "psychedelic", "geometric", "abstract"]
tension = 0.65
repertoire = 0

[params]
wander = { range = [0, 0.6], default = 0.32, about = "How far the middle tile strays.", drive = "seed" }
strap = { range = [0.01, 0.06], default = 0.028, about = "The width of the bands between tiles.", drive = "solid" }
flow = { range = [0, 0.03], default = 0.01, about = "Rounds of the middle tile a step.", rate = true, clock = "steps" }
*/
#include "lib/pigment.glsl"

const float RADIUS = 1.4;
const int MOST_FOLDS = 28;

// A lens along x from the origin. `plump` is half its width against its length.
float petal_distance(vec2 p, float reach, float plump) {
    float radius = reach * (0.125 / plump + 0.5 * plump);
    return length(vec2(p.x - 0.5 * reach, abs(p.y) + radius - plump * reach)) - radius;
}

vec4 scene(Point at) {
    float radius = length(at.p) / RADIUS, toward_key = dot(at.p, key_side()) / RADIUS;
    bool within = radius < 1.0;
    // A Poincare disc; the wall is its inversion. `pixel` is scaled by every map, so edges stay one pixel wide.
    vec2 z = at.p / RADIUS;
    float pixel = at.pixel / RADIUS;
    if (!within) z *= 1.12 / square(radius), pixel *= 1.12 / square(radius);
    vec2 offset = param.wander * heading(TAU * fract(phase.flow + place_seed.x)), denominator = vec2(1.0, 0.0) - turned_by(z, offset * vec2(1.0, -1.0));
    z = turned_by(z - offset, denominator * vec2(1.0, -1.0)) / dot(denominator, denominator);
    pixel *= (1.0 - dot(offset, offset)) / dot(denominator, denominator);
    z = turned_by(z, heading(TAU * fract(place_seed.y - 0.5 * phase.flow)));

    // A hyperbolic tiling by the song's polygon, four or six to a vertex. Three mirrors fold the plane into one wedge.
    float corners = max(sides, 4.0), meeting = corners < 5.0 || (corners < 7.0 && song_seed.x < 0.35) ? 6.0 : 4.0;
    vec2 wedge = heading(0.5 * TAU / corners), mirror = vec2(-wedge.y, wedge.x);
    float cosine = cos(0.5 * TAU / meeting), arc = wedge.y * inversesqrt(square(cosine) - square(wedge.y)), centre = arc * cosine / wedge.y;
    float generation = 0.0, handed = 1.0;
    for (int fold = 0; fold < MOST_FOLDS; fold++) {
        if (z.y < 0.0) z.y = -z.y, handed = -handed;
        float over = dot(z, mirror);
        if (over > 0.0) z -= 2.0 * over * mirror, handed = -handed;
        vec2 from_centre = z - vec2(centre, 0.0);
        float stretch = square(arc) / dot(from_centre, from_centre);
        if (stretch > 1.0) z = vec2(centre, 0.0) + stretch * from_centre, pixel *= stretch, generation++, handed = -handed;
        if ((over <= 0.0 && stretch <= 1.0) || pixel > 0.5) break;
    }
    float apothem = centre - arc, to_edge = length(z - vec2(centre, 0.0)) - arc, odd = mod(generation, 2.0);
    float pulse = swell(steps / 4.0 - 0.17 * generation), facet = handed * saturate(min(z.y, -dot(z, mirror)) / pixel * 2.0);
    vec4 canvas = paint(graded(mix(0.42, 0.22, odd), 0.5 * to_edge + 0.03 * facet), 0.55 * square(saturate(1.0 - 9.0 * to_edge)), 0.0, 0.0);
    // A flower in each tile, with a long petal to each corner and a short one to each side. It opens on the kick,
    // and its petals narrow under a minor chord.
    float reach = apothem * (mix(0.72, 0.95, tension) + 0.1 * pulse + 0.05 * strokes.x), plump = mix(0.26, 0.36, roundness) * wedge.y * (1.0 - 0.25 * liveliness * music.minor);
    float short_petal = petal_distance(z, 0.9 * reach, plump), long_petal = petal_distance(vec2(dot(z, wedge), -dot(z, mirror)), 1.3 * reach, plump);
    canvas = mix(canvas, paint(mix(0.66, 0.48, odd) + 0.04 * facet), cover(short_petal, pixel));
    canvas.y += (1.0 - canvas.y) * 0.55 * square(saturate(1.0 - 22.0 * long_petal));
    vec4 flower = paint(graded(mix(0.9, 0.72, odd), 0.07 * facet), 0.0, float(generation == 0.0), 0.0);
    flower.y = 0.5 * saturate(1.0 - 1.6 * length(z) / reach) + max(flower.z, float(printed)) * (0.13 - 0.13 * facet);
    flower.w = 0.6 * flower.z * accent.y;
    canvas = mix(canvas, flower, cover(long_petal, pixel));
    canvas = mix(canvas, paint(1.0, 0.0, 1.0 - flower.z, 2.0 * pulse + 1.5 * strokes.z * odd), cover(length(z) - 0.14 * apothem, pixel));
    canvas = mix(canvas, paint(0.84 - 0.3 * stroke(to_edge, 0.25 * param.strap, pixel)), stroke(to_edge, param.strap, pixel));
    canvas = mix(canvas, paint(0.52, 0.15, 0.0, 0.0), smoothstep(0.05, 0.22, pixel));

    // The disc is shaded as a dome. The wall shows the pattern faintly, and the disc's shadow.
    vec4 wall = paint(ground_tone(graded(0.14, 0.22 * falloff(0.5 * radius) - 0.1 + 0.03 * toward_key)) + mix(0.1, 0.24, tension) * (canvas.x - (pale() ? 0.85 : 0.4)) * smoothstep(1.1, 1.5, radius));
    wall.y = (pale() ? 0.5 : 0.8) * smoothstep(-1.45, -0.95, -length(at.p / RADIUS + 0.14 * key_side()));
    canvas.x += graded(0.0, 0.1 * toward_key);
    canvas.y += (1.0 - canvas.y) * 0.7 * square(radius) * saturate(0.45 - 0.6 * toward_key);
    canvas = mix(wall, canvas, cover(radius - 0.99, at.pixel / RADIUS));
    vec4 rim = paint(graded(0.75, 0.2 * toward_key), 0.0, 0.0, 0.6 * pow4(saturate(toward_key)));
    canvas = mix(canvas, rim, max(stroke(radius - 0.995, 0.03, at.pixel / RADIUS), stroke(radius - 1.05, 0.006, at.pixel / RADIUS)));
    return vec4(developed(canvas, at.uv), 1.0);
}
