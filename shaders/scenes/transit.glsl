/* card
family = "minimal"
about = "A ringed planet in half light, with its moons stepping round it."
consumes = ["low", "mid", "high", "beat", "tension", "parts"]
suits = { intricate = 0.25, radiant = 0.35, electronic = 1, space = 0.5 }
tags = ["planet", "space", "sci-fi"]
tension = 0.2
repertoire = 0
dark = true

[params]
tilt = { range = [0.12, 0.5], default = 0.28, about = "How far the rings are opened to the eye.", drive = "seed" }
rings = { range = [1.6, 3.6], default = 2.6, about = "How far out they reach, in the planet's radii.", drive = "tension" }
orbit = { range = [0, 0.04], default = 0.016, about = "Turns of the nearest moon a step.", rate = true, clock = "steps" }
*/
#include "lib/pigment.glsl"

const float PLANET = 0.85, INNERMOST = 1.3;
const int MOONS = 3;

// The rings' density, from 0 to 1. `blur` is a pixel's width, in the units of `radius`.
float density_at(float radius, float blur) {
    float band = 5.0 * radius + 0.35 * wave(1.3 * radius + song_seed.x), nearest = floor(band + 0.5);
    float inner = cell_noise(ivec2(nearest - 1.0, 997.0 * song_seed.y)).x, outer = cell_noise(ivec2(nearest, 997.0 * song_seed.y)).x;
    float broad = mix(inner, outer, cover(nearest - band, 7.0 * blur));
    float grooves = 1.0 - 0.3 * ruling(3.0 * band - steps / 4.0, 0.25, 18.0 * blur) - 0.3 * square(1.0 - abs(2.0 * (band - nearest)));
    return smoothstep(0.08, 0.7, broad) * grooves * cover(INNERMOST - radius, blur) * cover(radius - param.rings, blur);
}

vec4 globe(vec2 p, vec3 sun, float belts, float shaded) {
    vec3 normal = vec3(p, sqrt(saturate(1.0 - dot(p, p))));
    float day = smoothstep(-0.12, 0.85, dot(normal, sun)) * (1.0 - 0.75 * shaded), limb = pow4(1.0 - normal.z);
    if (printed) return paint(mix(0.3, 0.88 + 0.12 * sign(belts) * saturate(12.0 * abs(belts)), saturate(20.0 * day)), 0.6 * (1.0 - smoothstep(0.0, 0.7, day)), 0.0, 0.0);
    return paint(0.07 + sqrt(day) * (0.78 + 0.09 * belts) + 0.3 * limb, 0.0, 0.0, 1.2 * limb * day);
}

vec4 scene(Point at) {
    vec2 lean = heading(-subject_side() * (0.1 + 0.4 * place_seed.x + 0.6 * float(upright_frame())));
    vec2 p = turned_by(at.p, lean) / PLANET;
    float pixel = at.pixel / PLANET, radius = length(p), upright = sqrt(1.0 - square(param.tilt));
    vec3 sun = normalize(vec3(-subject_side(), 0.55, mix(-0.6, 0.3, tension))), pole = vec3(0.0, upright, param.tilt);

    float sunward = dot(p, sun.xy), air = exp2(-7.0 * max(radius - 1.0, 0.0)) * saturate(0.35 + 0.7 * sunward);
    vec4 canvas = paint(graded(0.12, mix(0.14, 0.24, tension) * falloff(0.4 * length(p - 3.0 * sun.xy)) + 0.08 * falloff(p.y) - 0.11 + air * (0.26 + 0.24 * accent.x)));
    vec2 field = 7.0 * p;
    vec3 star = cell_noise(ivec2(floor(field) + floor(997.0 * place_seed.y)));
    canvas = mix(canvas, paint(1.0), stroke(length(fract(field) - 0.2 - 0.6 * star.xy), 0.07 + 0.035 * strokes.z, 7.0 * pixel) * pow4(pow4(star.z)) * (0.7 + 0.3 * strokes.z));

    vec3 surface = vec3(p, sqrt(saturate(1.0 - dot(p, p))));
    float latitude = dot(surface, pole), weather = latitude + 0.018 * wave(1.5 * p.x + 4.0 * latitude - steps / 16.0) * wave(2.3 * latitude);
    float belts = wave(2.1 * weather + song_seed.z) * 0.6 + 0.4 * wave(5.3 * weather + wave(1.7 * weather));
    float to_rings = -latitude / dot(sun, pole), shaded = density_at(length(surface + to_rings * sun), 0.03) * step(0.0, to_rings);
    float body = cover(radius - 1.0, pixel);
    canvas = mix(canvas, globe(p, sun, belts, shaded), body);

    vec2 flat_on = vec2(p.x, p.y / param.tilt);
    float ring_radius = length(flat_on), blur = pixel * length(vec2(flat_on.x, flat_on.y / param.tilt)) / ring_radius + 1e-5;
    vec3 place = vec3(p, -flat_on.y * upright);
    float night = smoothstep(-1.04, -0.94, -length(cross(place, sun))) * step(dot(place, sun), 0.0), seen = 1.0 - body * step(0.0, p.y);
    float density = density_at(ring_radius, blur), pulse = swell(steps / 4.0 - 0.3 * ring_radius);
    canvas = mix(canvas, paint(graded(0.75, 0.3 * density - 0.13 * ring_radius + 0.04 * place.x * sun.x + 0.12 * pulse), 0.9 * night, 0.0, (0.5 * pulse + 0.6 * strokes.z * pow4(density) * falloff(place.x - sun.x)) * (1.0 - night)), seen * density * 0.92);

    for (int moon = 0; moon < MOONS; moon++) {
        float orbit = param.rings * (moon == 0 ? 1.06 : 1.05 + 0.27 * float(moon)), turn = phase.orbit / exp2(float(moon)) + place_seed[moon];
        float wake = pow4(fract(turns_of(flat_on) - turn));
        canvas = mix(canvas, paint(0.8, 0.0, float(moon == 0), wake * accent.y), seen * stroke(ring_radius - orbit, 0.014, blur) * (0.18 + 0.8 * wake));
        vec2 centre = orbit * heading(TAU * fract(turn)) * vec2(1.0, param.tilt);
        float size = moon == 0 ? 0.13 : 0.05 + 0.04 * place_seed[moon + 1];
        vec4 lit = globe((p - centre) / size, sun, 0.0, 0.0);
        if (moon == 0) lit = paint(1.0, 0.6 * saturate(1.0 - 1.3 * lit.x), 1.0, 0.6 + 1.5 * accent.y);
        canvas = mix(canvas, lit, cover(length(p - centre) - size, pixel) * (1.0 - body * step(0.0, centre.y)));
    }
    return vec4(developed(canvas, at.uv), 1.0);
}
