/* card
family = "organic"
about = "One great flower that opens with the song, among dark leaves."
consumes = ["low", "mid", "high", "beat", "tension", "parts"]
traits = ["angular"]
suits = { angular = 0.3, intricate = 0.55, radiant = 0.65, harshness = 0.15, mood = 0.7 }
tags = ["flower", "garden"]
tension = 0.45
hosts = 0.2
repertoire = 0

[params]
petals = { range = [5, 16], default = 10, about = "In each whorl.", drive = "intricate", swing = 0.8 }
curl = { range = [-1, 1], default = 0, about = "How far the petals sweep round.", drive = "seed", swing = 0.7 }
open = { range = [0.6, 1.4], default = 1.05, about = "How wide it stands.", drive = "tension", swing = 0.6 }
turn = { range = [0, 0.02], default = 0.005, about = "Turns a step.", rate = true, clock = "steps" }
*/
#include "lib/pigment.glsl"

const int LEAVES = 2, WHORLS = 10; // the outermost whorls are leaves
const float INNERMOST = 0.33;      // the radius of the innermost whorl

vec4 scene(Point at) {
    // The flower tilts toward the middle of the frame, so inner whorls are offset that way.
    vec2 nod = normalize(vec2(-0.6 * subject_side(), 0.55)), p = at.p + 0.2 * nod * dot(at.p, nod);
    float count = floor(param.petals + 0.5), outermost = 1.45 * param.open * (1.0 - 0.15 * wind_up), clear = 1.0, shadow = 0.0;
    // From the innermost whorl that could reach this pixel, outward until one fills it.
    float reached = length(p - 0.05 * nod) - 0.42, share = (outermost - reached) / (outermost - INNERMOST);
    int first = clamp(LEAVES + int(floor(share * float(WHORLS - LEAVES - 1))), LEAVES - 1, WHORLS - 1);
    vec4 canvas = vec4(0.0);
    for (int whorl = first; whorl >= 0 && clear > 0.01; whorl--) {
        bool leaf = whorl < LEAVES;
        float inward = max(float(whorl - LEAVES), 0.0) / float(WHORLS - LEAVES - 1);
        float breath = 0.02 * wave(steps / 4.0 + 0.7 * inward) + 0.018 * strokes.x;
        float size = leaf ? 3.2 - 0.95 * float(whorl) : mix(outermost, INNERMOST, inward * (1.3 - 0.3 * inward)) * (1.0 + breath);
        vec2 q = (p - nod * (leaf ? -0.15 : 0.3 * inward - 0.1)) / size;
        float radius = length(q), per_whorl = leaf ? sides + 2.0 : count;
        float petal_coordinate = (turns_of(q) + phase.turn * (leaf ? -0.25 : 1.0) + place_seed.x + 0.07 * param.curl * radius * radius) * per_whorl + (leaf ? 0.382 : 0.5) * float(whorl);
        vec3 random = cell_noise(ivec2(mod(floor(petal_coordinate) + 0.5, per_whorl), whorl));
        float across = 2.0 * fract(petal_coordinate) - 1.0, span = 0.5 * TAU / per_whorl, along = radius / (0.9 + 0.14 * random.x);
        // The tip is a blend of a round and a pointed one, and the flanks meet their neighbours about halfway out.
        float tip = mix(0.55 * across * across + 0.12 * abs(across), 0.42 * abs(across) + 0.25 * across * across, leaf ? 1.0 : trait.angular);
        float steep = (0.3 + 0.7 * abs(across)) / (span * max(radius, 0.2));
        float outside = (along - 1.0 + tip * (leaf ? 1.1 : 0.72)) * inversesqrt(1.0 + 0.6 * steep * steep) * size;

        float toward_key = dot(q, key_side()), fold = clamp(across * span * radius * size / at.pixel, -1.0, 1.0);
        float tone = pale() ? (leaf ? 0.9 - 0.12 * float(whorl) : 0.36 + 0.55 * inward) : leaf ? 0.17 + 0.09 * float(whorl) : 0.62 + 0.36 * sqrt(inward);
        float rounded = (leaf ? 0.5 : 1.0) * (0.34 * (along - 0.8) + 0.09 * toward_key + 0.04 * fold - 0.05 * across + 0.05 * random.y);
        vec4 petal = paint(graded(tone, rounded), shadow + (printed ? 0.1 * saturate(fold) : 0.0), 0.0, 0.0);
        petal.x -= 0.05 * ruling(leaf ? 9.0 * along - 3.0 * abs(across) : 4.0 * across, 0.14, (leaf ? 12.0 : 4.0 / (span * radius)) * at.pixel / size);
        petal.z = leaf ? 0.0 : printed ? step(0.8, inward) : saturate(1.7 * inward - 0.55) * saturate(2.6 - 2.3 * along);
        petal.w = petal.z * (0.3 + 0.9 * accent.y);
        petal = mix(petal, paint(printed && !leaf ? 0.0 : tone + 0.22), (printed ? 1.0 : 0.7) * cover(-outside - 1.5 * line_weight, at.pixel));
        float covered = cover(outside, at.pixel);
        canvas += clear * covered * petal;
        clear *= 1.0 - covered;
        shadow += (1.0 - shadow) * (pale() ? 0.4 : 0.6) * square(saturate(1.0 - outside / min(0.07 + 0.09 * size, 0.18)));
    }
    canvas += clear * paint(ground_tone(graded(0.1, 0.25 * falloff(0.4 * length(p)) - 0.07)), shadow, 0.0, 0.0);

    // The centre: seeds on 13 and 21 opposed logarithmic spirals, as in a sunflower.
    vec2 heart = p - 0.22 * nod;
    float radius = length(heart), turn = turns_of(heart) + phase.turn, log_radius = log(radius + 1e-4);
    vec2 seeds = vec2(13.0 * turn + 2.6 * log_radius, 21.0 * turn - 2.1 * log_radius);
    float seed = cover(length(fract(seeds) - 0.5) - 0.36, 4.0 * at.pixel / radius);
    canvas = mix(canvas, mix(paint(0.12), paint(1.0, 0.0, 0.6, 1.0 + 2.5 * strokes.z), seed * smoothstep(0.02, 0.1, radius)), cover(radius - 0.16, at.pixel));
    return vec4(developed(canvas, at.uv), 1.0);
}
