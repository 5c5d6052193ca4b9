/* card
family = "organic"
about = "The cast's form in liquid metal, dripping into a still pool."
consumes = ["field", "low", "mid", "high", "beat", "tension", "parts"]
suits = { angular = 0.25, radiant = 0.55, electronic = 0.65 }
tags = ["chrome", "abstract"]
tension = 0.55
repertoire = 0.1
size = 0.5
detail = true

[params]
melt = { range = [0, 1], default = 0.45, about = "How far the form has run.", drive = "angular", swing = -0.5 }
ripple = { range = [0.2, 2], default = 1, about = "The height of the rings on the pool." }
orbit = { range = [0, 0.08], default = 0.03, about = "Turns of the drops a step.", rate = true, clock = "steps" }
*/
#include "lib/march.glsl"

const int DROPS = 5;
const vec2 BOUND = vec2(1.55, 1.7);
vec4 drops[DROPS]; // centre and radius
vec2 heading_now;

// The polynomial smooth minimum (Quilez).
float smooth_min(float a, float b, float width) { return min(a, b) - 0.25 * width * square(saturate(1.0 - abs(a - b) / width)); }

vec3 solid(vec3 p) {
    vec3 run = vec3(turned_by(p.xy, heading_now) / 1.15, p.z);
    run.xy += param.melt * 0.1 * vec2(wave(0.6 * p.z - steps / 8.0), wave(0.45 * p.z + 0.3 - steps / 16.0));
    vec3 found = form_at(run);
    float swollen = found.x - 0.005 - param.melt * 0.02 * (1.0 + wave(1.3 * p.z - steps / 4.0)) - 0.02 * strokes.x;
    float distance = swollen;
    for (int drop = 0; drop < DROPS; drop++) distance = smooth_min(distance, length(p - drops[drop].xyz) - drops[drop].w, 0.22);
    return vec3(max(distance, floor_height - p.z), found.y, found.z * step(swollen, distance + 0.03));
}

vec3 dress(Hit found, Point at) {
    vec3 mirrored = reflect(found.ray, found.normal);
    if (printed) {
        float streak = mirrored.z + 0.4 * dot(mirrored, fill_direction), crisp = 6.0 * at.pixel;
        float tone = 0.25 + 0.5 * cover(-streak, crisp) + 0.25 * cover(0.45 - streak, crisp);
        return coat(paint(tone, 0.7 * saturate(0.6 + streak) * cover(streak, crisp), found.cut, 0.0), found.edge);
    }
    vec3 metal = surroundings(mirrored) * mix(0.5, 1.0, found.open);
    metal += tint_colour() * smoothstep(0.7, 1.0, -mirrored.z) * (0.5 + accent.z); // the glow in the pool
    // Creases and rims are dulled, because their reflections would alias.
    float facing = -dot(found.normal, found.ray), dulled = max(0.8 * found.edge, smoothstep(-0.45, -0.1, -facing));
    vec3 glowing = tint_colour() * (0.15 + 1.2 * square(facing)) * (1.0 + 1.5 * accent.y);
    return mix(mix(coat(metal), coat(glowing), found.cut), coat(paint(0.4), 0.0), dulled);
}

// `rough` is 1 for the sky's reflection in the pool, which is blurred.
vec4 sky(vec3 ray, float pixel, float rough) {
    float blur = pixel + 0.04 * rough;
    vec3 to_sun = normalize(vec3(-normalize(eye.xy) + 0.75 * subject_side() * -camera_right.xy / length(eye), 0.6 / length(eye)));
    float from_sun = length(ray - to_sun) * length(eye) / 1.5, up = ray.z * length(eye);
    float strata = wave(0.9 * up + 0.2 * wave(0.13 * dot(ray, camera_right) * length(eye) + 0.01 * time + place_seed.x));
    float air = mix(0.3, 0.4, tension) * falloff(0.7 * up) + 0.26 * falloff(0.7 * from_sun) + 0.02 * strata;
    vec4 canvas = paint(pale() ? graded(1.0, 0.7 * air - 0.5) : graded(0.4, air - 0.34));
    canvas.y = printed ? 0.4 * smoothstep(1.0, 4.0, up) : 0.0;
    // Bars of cloud lie across the sun.
    float across = dot(ray, camera_right) * length(eye), bars = 2.3 * up + 0.05 * wave(0.2 * across + place_seed.y);
    float thickness = 0.26 * wave(0.11 * across + 0.37 * floor(bars + 0.5) + place_seed.z + 0.008 * time) * smoothstep(-1.6, -0.2, -up);
    float sun = cover(from_sun - mix(0.5, 0.8, tension), blur), cloud = cover(0.5 * zigzag(bars) - thickness + 0.08, 3.0 * blur + 0.2 * rough);
    vec4 sunlit = mix(canvas, paint(graded(0.75, 0.1 + 0.08 * up), 0.0, float(pale()), 0.2 * tension), sun);
    return mix(sunlit, canvas + paint(graded(-0.12, 0.05)), cloud * smoothstep(0.15, 0.3, up));
}

struct Pool {
    vec3 position, bounced;
    float wet, ring; // the fractions of the pixel covered by the pool, and by a bright ring on it
};

Pool pool_at(Point at) {
    float depth = (floor_height - eye.z) / min(at.ray.z, -1e-4), wet = cover(at.ray.z, pixel_angle);
    vec3 position = eye + depth * at.ray;
    float radius = length(position.xy), grazing = abs(dot(position.xy / radius, at.ray.xy) / min(at.ray.z, -1e-3));
    float rings = 2.4 * sqrt(radius + 0.3) - steps / 2.0, blur = at.pixel * depth / length(eye) * (1.0 + grazing);
    float slope = param.ripple * mix(0.012, 0.04, tension) * wave(2.0 * rings) * falloff(0.1 * radius) * saturate(1.0 - 5.0 * blur);
    vec3 bounced = reflect(at.ray, normalize(vec3(slope * position.xy / radius, 1.0)));
    float ring = ruling(rings, 0.035 * param.ripple, 1.2 * blur / sqrt(radius + 0.3)) * pow4(falloff(0.12 * radius));
    return Pool(position, vec3(bounced.xy, abs(bounced.z)), wet, wet * ring);
}

vec4 scene(Point at) {
    load_form();
    heading_now = heading(TAU * fract(0.5 * phase.orbit + shot_seed.x));
    for (int drop = 1; drop < DROPS; drop++) {
        float fraction = float(drop) / float(DROPS), turn = phase.orbit * (drop % 2 == 0 ? 1.0 : -0.5) + 2.0 * fraction + place_seed.y;
        float reach = mix(0.8, 1.1, tension) + 0.2 * wave(steps / 16.0 + 3.0 * fraction);
        drops[drop] = vec4(reach * wave(turn), reach * wave(turn - 0.25), 1.8 * fraction - 0.85 + 0.15 * wave(steps / 32.0 + fraction), 0.07 + 0.1 * fract(3.0 * fraction + 0.3));
    }
    // One drop grows at the tip, and falls in time with the pool's rings.
    float fallen = fract(steps / 2.0);
    drops[0] = vec4(0.0, 0.0, mix(-0.7, floor_height - 0.1, fallen), 0.075 * saturate(3.0 * fallen));

    // March the form, then its reflection, skipping either if the ray misses its bound.
    Pool pool = pool_at(at);
    vec2 direct = span_within(BOUND, eye, at.ray), mirrored = span_within(BOUND, pool.position, pool.bounced);
    int last = int(pool.wet > 0.0 && mirrored.x < mirrored.y);
    vec4 sum = vec4(0.0);
    for (int bounce = int(direct.x > direct.y); bounce <= last && sum.a < 0.99; bounce++) {
        vec4 found = march(bounce == 0 ? eye : pool.position, bounce == 0 ? at.ray : pool.bounced, BOUND, at);
        if (bounce == 1) found.rgb = mix(found.rgb, found.a * coat(paint(0.3), 0.0), 0.5);
        sum += (1.0 - sum.a) * found;
    }
    return sum;
}

vec4 detail(Point at, vec4 marched) {
    Pool pool = pool_at(at);
    vec4 canvas = sky(pool.wet > 0.5 ? pool.bounced : at.ray, at.pixel, pool.wet);
    canvas.y += pool.wet * (0.2 + 0.5 * saturate(-3.0 * at.ray.z)) * (printed ? 0.6 : 1.0);
    return laid_on(mix(canvas, paint(0.8, 0.0, 1.0, 1.0 + 2.0 * accent.x), pool.ring), marched, at);
}
