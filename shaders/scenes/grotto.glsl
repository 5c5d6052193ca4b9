/* card
family = "tunnel"
about = "Arch behind arch of cut paper, over still water that leads to a low sun."
consumes = ["low", "mid", "high", "beat", "tension", "parts"]
traits = ["angular"]
suits = { solid = 0.6, radiant = 0.35, mood = 0.35 }
tags = ["cave", "tunnel", "pool"]
tension = 0.5
hosts = 0.75
repertoire = 0
dark = true

[params]
ragged = { range = [0, 1], default = 0.6, about = "From built arches to a cave.", drive = "seed", swing = 0.8 }
winding = { range = [0, 0.25], default = 0.15, about = "How far the passage bends." }
speed = { range = [0, 0.5], default = 0.22, about = "Arches passed a step.", rate = true, clock = "steps" }
*/
#include "lib/pigment.glsl"

const int ARCHES = 12;
const float FARTHEST = 0.66, GROWTH = 1.28; // the farthest arch's radius, and the ratio of each arch to the one behind
const float WATER = 0.3;                    // how far the water lies below the eye, in radii
const float NARROWEST = 0.36;               // the least distance of any rock or shadow from the view axis, in radii

// Positive inside the rock. The arch stands on y = 0, and is about 1 high.
float rock(vec2 q, vec3 random) {
    float pointed = length(vec2(abs(q.x) + 0.5, 0.95 * q.y)) - 1.4, vault = length(q * vec2(1.0, 0.85)) - 1.0;
    float gable = max(abs(q.x) - 0.95 + 0.1 * q.y, (0.45 + 0.05 * sides) * abs(q.x) + 0.72 * q.y - 1.0);
    float built = mix(gable, song_seed.x < 0.5 ? pointed : vault, smoothstep(0.25, 0.45, roundness));
    float along = 1.1 * q.x + 0.5 * q.y * (random.z - 0.5) + random.x, teeth = zigzag(3.7 * along + 0.4 * wave(1.3 * along));
    float hanging = mix(teeth * teeth * teeth, teeth, trait.angular) * square(0.5 + 0.5 * wave(0.9 * along + random.y)) * saturate(1.5 * q.y - 0.5);
    return built + param.ragged * (0.07 * wave(0.9 * q.y + 0.6 * q.x + random.y) + 0.025 * wave(2.7 * q.y - q.x + random.z) + 0.24 * hanging);
}

vec4 scene(Point at) {
    vec2 p = at.p + vec2(0.0, 0.3);
    float below = max(-p.y, 0.0), rows = 9.0 * log(below + 0.12) - steps / 4.0;
    float ripple = wave(rows + 0.3 * wave(0.5 * p.x / (below + 0.3) + 0.125 * rows)) + 0.5 * wave(2.0 * rows + 0.4 * p.x);
    float sway = 0.022 * ripple * below * (0.6 + 0.6 * presence.x);

    // From the nearest arch that could reach this pixel, back until one fills it.
    float passed = fract(phase.speed), clear = 1.0, shadow = 0.0;
    int nearest = clamp(int(log(length(p * vec2(1.0, 0.9)) / (NARROWEST * FARTHEST)) / log(GROWTH) + 1.0 - passed), 0, ARCHES - 1);
    float radius = FARTHEST * pow(GROWTH, float(nearest) + passed - 1.0);
    vec4 canvas = vec4(0.0);
    for (int arch = nearest; arch >= 0 && clear > 0.01; arch--, radius /= GROWTH) {
        int index = (int(phase.speed) - arch) & 1023;
        vec3 random = cell_noise(ivec2(index, 997.0 * place_seed.x));
        float near = (float(arch) + passed) / float(ARCHES), pixel = 1.3 * at.pixel / radius;
        vec2 q = p / radius + vec2(param.winding * wave(float(index) / 8.0 + place_seed.y), WATER * saturate(5.0 * near));
        float wet = cover(q.y, pixel), present = smoothstep(0.0, 1.0, float(arch) + passed);
        float into = rock(vec2(q.x + wet * sway / radius, abs(q.y)), random) - 6.0 * max(near - 0.9, 0.0);
        float tone = mix(0.74, 0.9, tension) * pow(1.0 - near, 1.7), rim = square(saturate(1.0 - 6.0 * into));
        float pulse = swell(steps / 4.0 - 0.8 * near) * tension;
        vec4 face = paint(graded(tone, 0.13 * rim - 0.03) + (printed ? 0.1 + 0.14 * (float(index & 1) - 0.5) : 0.1 * (random.x - 0.5)), shadow + 0.35 * wet, 0.0, 0.0);
        vec4 lip = paint(tone + 0.22, 0.4 * wet, smoothstep(0.1, 0.4, pulse), pulse * (1.0 + 2.0 * accent.y));
        face = mix(face, lip, stroke(into - 0.003, (0.006 + 0.012 * pulse) * inversesqrt(radius), pixel));
        float covered = present * cover(-into, pixel);
        canvas += clear * covered * face;
        clear *= 1.0 - covered;
        shadow = max(shadow, 0.55 * present * square(saturate(1.0 + 7.0 * into)) * saturate(4.0 * near));
    }
    // The sun, and its reflection broken into bars.
    float sun = cover(length(vec2(p.x + 3.0 * sway * step(p.y, 0.0), abs(p.y) - 0.27)) - mix(0.13, 0.2, tension) - 0.02 * strokes.x, at.pixel);
    sun *= p.y > 0.0 ? 1.0 : 0.7 * cover(-wave(2.0 * rows), 30.0 * at.pixel / (below + 0.12));
    vec4 beyond = mix(paint(graded(1.0, -0.15 * length(p))), paint(1.0, 0.0, 1.0, 0.3), sun);
    canvas += clear * (beyond + paint(0.0, 0.25 * cover(p.y, at.pixel), 0.0, 0.0));
    // The sun's path on the water.
    float path = falloff(p.x / (0.08 + 0.22 * below)) * smoothstep(0.1, 0.5, below) * falloff(0.6 * below);
    canvas = mix(canvas, paint(0.9, 0.0, 0.5, strokes.z), 0.6 * path * smoothstep(0.7, 1.1, ripple + 0.3 * path));
    return vec4(developed(canvas, at.uv), 1.0);
}
