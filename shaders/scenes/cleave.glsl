/* card
family = "geometric"
about = "The cast's form, cut into plates that part and turn before a great dial."
consumes = ["field", "low", "mid", "high", "beat", "tension", "parts"]
suits = { angular = 0.75, solid = 0.6, harshness = 0.7 }
tags = ["machine", "clockwork", "abstract"]
tension = 0.75
repertoire = 0.1
size = 0.5
detail = true

[params]
plates = { range = [7, 18], default = 12, about = "How many plates the form is cut into.", drive = "intricate" }
twist = { range = [0, 1.2], default = 0.55, about = "How far the plates turn against each other.", drive = "seed" }
dial = { range = [0.9, 1.8], default = 1.25, about = "The radius of the dial.", drive = "seed", swing = 0.3 }
turn = { range = [0, 0.06], default = 0.025, about = "Turns a step.", rate = true, clock = "steps" }
*/
#include "lib/march.glsl"

const float TALLER = 1.04;

float parting() { return mix(0.14, 0.4, tension) * (1.0 - 0.7 * wind_up) + 0.08 * strokes.x + 0.06 * impact; }

vec3 solid(vec3 p) {
    float gap = parting(), pitch = 2.6 / param.plates;
    float plate = floor(p.z / pitch + 0.5), within = p.z / pitch - plate, half_thick = 0.5 * (1.0 - gap);
    // Per-plate values change only inside the gaps, so the field stays continuous.
    float eased = pitch * (plate + sign(within) * max(abs(within) - half_thick, 0.0) / gap);
    float angle = TAU * fract(phase.turn) + param.twist * mix(0.3, 1.0, tension) * wave(0.3 * eased - steps / 8.0);
    float girth = 1.15 + 0.12 * tension * wave(0.55 * eased - steps / 4.0);
    vec3 found = form_at(vec3(turned_by(p.xy, heading(angle)) / girth, p.z / TALLER));
    float face = (abs(within) - half_thick) * pitch;
    // The collar is not cut, because a grazing cut would leave a sliver.
    if (found.y > 0.0 && abs(p.z / TALLER - form.collar.centre.y) < 2.0 * form.collar.size.z) return found;
    // A cut face glows in its middle, and has a dark rim.
    return face > found.x ? vec3(face, found.y, smoothstep(0.02, 0.05, -found.x)) : found;
}

vec3 dress(Hit found, Point at) {
    return as_cast(found, mix(0.6, 0.9, tension) + 2.5 * swell(steps / 2.0 - 0.3 * found.position.z));
}

vec4 backdrop(Point at) {
    vec2 p = at.p - vec2(-0.22 * subject_side(), 0.05);
    float radius = length(p), turn = turns_of(p), dial_radii = radius / param.dial, line_width = line_weight / framing_scale;
    float rays = wave(turn * 4.0 * sides + steps / 16.0) * wave(turn * sides - steps / 32.0);
    vec4 canvas = paint(ground_tone(graded(0.25, (0.42 + 0.07 * rays * tension) * falloff(0.75 * dial_radii) - 0.22)));
    // The dial's rings of arcs and ticks, each turning at its own speed.
    float ring_coordinate = 5.0 * log(dial_radii + 1e-6), ring = floor(ring_coordinate), across = (ring_coordinate - ring) * radius / 5.0;
    vec3 random = cell_noise(ivec2(ring, 997.0 * place_seed.x));
    float ring_turn = turn + random.x + (random.y < 0.5 ? -steps : steps) / (ring < 2.0 ? 64.0 : 128.0), per_turn = at.pixel / (TAU * radius);
    float arc = cover(zigzag(ring_turn * (1.0 + floor(3.0 * random.z))) - 0.35 - 0.4 * random.y, 6.0 * per_turn);
    float shown = step(0.0, ring) * smoothstep(0.0, 1.5, 1.5 + 6.0 * tension - ring), middle = across - 0.1 * radius;
    float ticks = ruling(ring_turn * 120.0, 0.22, 120.0 * per_turn) * cover(abs(middle + 0.025 * radius) - 0.025 * radius, at.pixel);
    float band = cover(abs(middle + 0.03 * radius) - 0.016 * sqrt(radius), at.pixel) * arc;
    canvas = mix(canvas, paint(pale() ? 0.25 : 0.72), 0.55 * shown * max(stroke(middle, line_width, at.pixel), random.z < 0.55 ? ticks * arc : 0.0));
    canvas = mix(canvas, paint(pale() ? 0.35 : 0.7, 0.0, float(random.z > 0.75), 1.5 * strokes.z), shown * band * step(0.55, random.z) * (0.6 + 0.4 * presence.y));
    float toward = dot(p, key_side()) / param.dial;
    vec4 face = paint(graded(0.75, 0.05 + 0.14 * toward - 0.12 * (1.0 - tension) + 0.1 * pow4(min(dial_radii, 1.0))), 0.3 * saturate(-toward), float(pale()), 0.0);
    face.y += 0.15 * ruling(14.0 * dial_radii - steps / 4.0, 0.1, 14.0 * at.pixel / param.dial);
    return mix(canvas, face, cover(radius - param.dial, at.pixel));
}

vec4 scene(Point at) {
    load_form();
    return march(eye, at.ray, vec2(1.3, 1.5), at);
}

vec4 detail(Point at, vec4 marched) { return laid_on(backdrop(at), marched, at); }
