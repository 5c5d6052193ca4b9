/* card
family = "minimal"
about = "The cast's form in glass, spreading one thin beam into a fan."
consumes = ["field", "low", "mid", "high", "beat", "tension", "parts", "spectrum"]
suits = { angular = 0.6, solid = 0.3, radiant = 0.6, electronic = 0.65 }
tags = ["prism", "crystal", "rainbow", "abstract"]
tension = 0.35
repertoire = 0.1
size = 0.5
detail = true
dark = true

[params]
spread = { range = [0.15, 0.8], default = 0.42, about = "How wide the fan opens.", drive = "tension", swing = 0.6 }
blades = { range = [4, 14], default = 8, about = "How many blades it has.", drive = "intricate" }
turn = { range = [0, 0.05], default = 0.02, about = "Turns of the glass a step.", rate = true, clock = "steps" }
*/
#include "lib/march.glsl"

vec2 facing;

vec3 solid(vec3 p) { return form_at(vec3(turned_by(p.xy, facing), p.z)); }

// The fan opens into the empty side of the frame.
vec2 along_fan(vec2 p) {
    float lean = (shot_seed.y < 0.5 ? -1.0 : 1.0) * (0.08 + 0.25 * place_seed.x);
    return turned_by(p * vec2(-subject_side(), 1.0), heading(upright_frame() ? -1.1 : lean));
}

vec4 beams(vec2 p, float pixel) {
    vec2 q = along_fan(p);
    float reach = max(q.x + 0.25, 1e-3), spread = param.spread * (1.0 - 0.6 * wind_up) * (1.0 + 0.06 * strokes.x), across = q.y / (reach * spread);
    vec4 canvas = paint(graded(0.1, 0.2 * falloff(0.55 * length(p)) + 0.2 * falloff(0.6 * across) * smoothstep(0.0, 1.0, reach) - 0.08));
    // Dust, visible only in and near the fan.
    vec2 drifted = 5.0 * q - vec2(steps / 8.0, 0.0);
    vec3 mote = cell_noise(ivec2(floor(drifted)) & 127);
    float spark = stroke(length(fract(drifted) - 0.15 - 0.7 * mote.xy), 0.07 * mote.z, 5.0 * pixel) * step(0.55, mote.z) * falloff(0.5 * across);

    // Each blade is as wide as its part of the spectrum is loud.
    float count = floor(param.blades + 0.5), place = (0.5 + 0.5 * across) * count, blade = floor(place), share = (blade + 0.5) / count;
    vec3 random = cell_noise(ivec2(blade, 997.0 * song_seed.x));
    float loud = spectrum(share), pulse = swell(steps / 4.0 - 0.16 * reach + 0.3 * random.x);
    float width = 0.24 + 0.22 * loud + 0.05 * wave(steps / 4.0 - 0.2 * reach + share);
    float within = cover(abs(place - blade - 0.5) - width, 0.5 * count * pixel / (reach * spread)) * step(abs(across), 1.0) * step(0.01, reach);
    float tone = graded(0.45 + 0.55 * share, 0.1 * (place - blade) + 0.14 * pulse - 0.03 * reach);
    vec4 light = paint(tone, printed ? 0.5 * (1.0 - pulse) * smoothstep(1.0, 6.0, reach) : 0.0, float(blade == count - 2.0), 1.2 * falloff(reach) + 0.4 * pulse);
    canvas = mix(canvas, light, within * (printed ? 1.0 : 0.35 + 0.65 * falloff(0.25 * reach)));

    float off_beam = dot(q, vec2(-0.37, 0.93)), before = cover(q.x, pixel);
    canvas.x += graded(0.0, 0.3 * falloff(9.0 * off_beam) * smoothstep(-0.3, 0.5, -q.x));
    canvas = mix(canvas, paint(1.0, 0.0, 0.0, 2.5), before * stroke(off_beam, 0.016 + 0.014 * accent.y, pixel));
    return mix(canvas, paint(1.0, 0.0, 0.0, 3.0 * strokes.z), spark * (0.3 + 0.5 * tension));
}

vec3 dress(Hit found, Point at) {
    // Fake refraction: a pattern of inner edges, offset by each facet's normal.
    vec2 bent = vec2(dot(found.normal, camera_right), dot(found.normal, camera_up)), through = at.p + 0.45 * bent;
    vec3 edges = vec3(dot(through, vec2(1.9, 0.8)), dot(through, vec2(-1.9, 0.8)), 1.3 * through.x + 0.3 * through.y) + song_seed.xyz;
    vec3 shards = clamp((abs(fract(0.8 * edges) - 0.5) - 0.25) / (1.5 * at.pixel) + 0.5, 0.0, 1.0);
    float heart = falloff(2.6 * length(at.p + 0.2 * bent)), fire = shards.x * shards.y * (1.0 - shards.z);
    float tone = graded(0.22, 0.36 * heart - 0.04) + dot(shards, vec3(0.2, 0.13, 0.08)) + 0.2 * saturate(dot(bent, key_side())) + 0.1 * found.trim;
    vec4 glass = paint(tone, 0.5 * (1.0 - found.open), max(0.8 * found.cut, fire * (printed ? 1.0 : heart)), (0.5 + accent.y) * heart * heart);
    glass.x += graded(0.0, 0.25 * fresnel(-dot(found.normal, found.ray), 0.0));
    return coat(mix(glass, paint(1.0), (printed ? 1.0 : 0.45) * found.edge), 0.0);
}

vec4 scene(Point at) {
    load_form();
    facing = heading(TAU * fract(phase.turn + shot_seed.x));
    return march(eye, at.ray, vec2(1.1, 1.45), at);
}

vec4 detail(Point at, vec4 marched) { return laid_on(beams(at.p, at.pixel), marched, at); }
