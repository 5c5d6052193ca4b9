/* card
family = "organic"
about = "A river of inks, wound round one bright drop and veined with the accent."
consumes = ["low", "mid", "high", "beat", "tension", "parts"]
suits = { angular = 0.2, solid = 0.35, harshness = 0.25 }
tags = ["ink", "psychedelic", "abstract"]
tension = 0.4
repertoire = 0

[params]
stir = { range = [0.5, 5], default = 2.8, about = "How tightly the inks are wound.", drive = "tension", swing = 0.4 }
bands = { range = [4, 14], default = 8, about = "How finely they are layered.", drive = "intricate" }
flow = { range = [0, 0.3], default = 0.12, about = "Bands that well up a step.", rate = true, clock = "steps" }
*/
#include "lib/pigment.glsl"

const int EDDIES = 4;
const float DROP = 0.2; // its radius

vec2 stirred(vec2 p, vec2 centre, float reach, float angle) {
    vec2 offset = p - centre;
    return centre + turned_by(offset, heading(angle / square(1.0 + dot(offset, offset) / square(reach))));
}

// The distance from midstream, found by undoing each swirl in turn, back to a straight stream around a drop.
float stream_at(vec2 p) {
    float handedness = song_seed.x < 0.5 ? -1.0 : 1.0;
    p = stirred(p, vec2(0.0), 1.35, handedness * (param.stir + 0.06 * strokes.x));
    for (int eddy = 0; eddy < EDDIES; eddy++) {
        float side = eddy % 2 == 0 ? 1.0 : -1.0, random = fract(place_seed[eddy] + 0.4 * shot_seed[eddy]);
        vec2 centre = vec2(side * (1.5 + 0.75 * float(eddy)), 1.3 * random - 0.65);
        p = stirred(p, centre, 0.65 + 0.35 * random, handedness * (eddy < 2 ? -1.0 : 1.0) * param.stir * (0.9 + 0.2 * wave(steps / 32.0 + random)));
    }
    p.y += 0.22 * wave(0.17 * p.x + place_seed.y - steps / 64.0) + 0.035 * wave(0.8 * p.x + steps / 16.0);
    return length(vec2(p.y, 0.5 * falloff(0.9 * length(p)) * p.x)) / (0.55 + 0.6 * falloff(0.6 * p.x));
}

vec4 ink_of(float band, float from_middle) {
    vec3 random = cell_noise(ivec2(int(band) & 1023, 997.0 * song_seed.y));
    float tone = (pale() ? mix(0.15, 0.7, saturate(from_middle)) : mix(0.95, 0.35, saturate(from_middle))) + 0.24 * (random.x - 0.5) + 0.24 * (mod(band, 2.0) - 0.5);
    return paint(tone, 0.0, float(mod(band, 8.0) == 3.0), 0.0);
}

vec4 scene(Point at) {
    vec2 slant = heading(subject_side() * (0.2 + 0.3 * place_seed.z + float(upright_frame())));
    vec2 p = turned_by(at.p, slant);
    float stream = stream_at(p);
    vec2 slope = vec2(stream_at(p + vec2(0.004, 0.0)), stream_at(p + vec2(0.0, 0.004))) - stream;
    slope = turned_by(slope, slant * vec2(1.0, -1.0)) / 0.004;

    float bank = mix(0.6, 1.35, tension), from_middle = stream / bank;
    float layers = param.bands * stream - phase.flow, uneven = layers + 0.14 * wave(layers / 2.0) + 0.3 * wave(layers / 4.0 + 0.2);
    float pixel = 1.2 * param.bands * length(slope) * at.pixel + 1e-5, nearest = floor(uneven + 0.5), within = fract(uneven);
    vec4 canvas = mix(ink_of(nearest - 1.0, from_middle), ink_of(nearest, from_middle), cover(nearest - uneven, pixel));
    // Each band is shaded as a step below the previous one.
    float toward_key = dot(normalize(slope + 1e-6), key_side()), crisp = saturate(1.5 - 2.0 * pixel);
    canvas.y = crisp * (0.38 - 0.2 * toward_key) * square(1.0 - within) * saturate(within / pixel);
    canvas.x += graded(0.0, 0.07 * toward_key) + 0.08 * ruling(4.0 * uneven, 0.16, 4.0 * pixel);
    canvas.w = canvas.z * accent.y;

    float beyond = smoothstep(0.75, 1.15, from_middle);
    vec4 still = paint(ground_tone(graded(0.15, 0.2 * falloff(0.5 * from_middle) - 0.12 + 0.03 * toward_key)));
    canvas = mix(canvas, still, printed ? cover(1.0 - from_middle, pixel / (param.bands * bank)) : beyond);
    float vein = ruling(0.5 * uneven, min(0.5 * pixel * line_weight / frame_pixel, 0.2), 0.5 * pixel);
    float spark = swell(steps / 4.0 - 0.12 * length(p));
    canvas = mix(canvas, paint(pale() ? 0.3 : 0.85, 0.0, 0.7 * (1.0 - beyond), spark * (1.0 + 2.0 * strokes.z)), vein * square(falloff(0.55 * from_middle)));

    // The drop lies in a dark well, with a pale ring round it.
    float radius = length(at.p), facing = dot(at.p, key_side()) / DROP, edge = DROP * (1.0 + 0.1 * strokes.x + 0.08 * bass.held);
    canvas.y += (1.0 - canvas.y) * 0.45 * square(smoothstep(-2.2, -1.0, -radius / DROP));
    canvas = mix(canvas, paint(0.06), cover(radius - 1.3 * DROP, at.pixel));
    canvas = mix(canvas, paint(0.95), stroke(radius - 1.3 * DROP, 0.014, at.pixel));
    canvas = mix(canvas, paint(1.0, 0.3 * saturate(-facing), 1.0, 0.5 + 0.4 * facing), cover(radius - edge, at.pixel));
    return vec4(developed(canvas, at.uv), 1.0);
}
