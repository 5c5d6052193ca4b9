// Abstract lettering and advertisements.
#include "coverage.glsl"

uniform vec3 sign_colour, lantern_colour;

// Few signs have the song's accent, which belongs to the subject.
vec3 sign_hue(float choice) { return choice < 0.25 ? sign_colour : choice < 0.55 ? vec3(1.0, 0.4, 0.12) : lantern_colour; }

// The ink of characters on a grid of unit cells. Each is a stem, a bar and an arc, in no real alphabet.
float lettering(vec2 point, vec2 sharp, int seed) {
    vec3 random = cell_noise(ivec2(floor(point)) + ivec2(seed, 0));
    vec2 at = fract(point) - 0.5;
    float sharpness = min(sharp.x, sharp.y);
    vec2 strokes = bands(at - vec2(0.22, 0.27) * sign(random.xy - 0.5), vec2(0.05), sharp) * step(vec2(0.25, random.z), vec2(random.z, 0.7));
    float arc = band(length(at - 0.7 * (random.zx - 0.5)) - 0.14 - 0.2 * random.y, 0.05, sharpness);
    float ink = max(max(strokes.x, strokes.y), arc) * inside(at, vec2(0.27, 0.32), sharp);
    return mix(0.16, ink, saturate(0.4 * sharpness - 0.6));
}

// The light of a screen: a disc or a diamond with its echoes, over a gradient. `point` is in metres.
vec3 advertisement(vec2 point, float sharp, vec3 random) {
    const vec2 PANEL = vec2(6.0, 6.0);
    vec2 at = (fract((point + vec2(0.0, 1.0)) / PANEL) - 0.5) * PANEL, from_middle = abs(at - 2.0 * (random.yz - 0.5));
    float radius = random.z < 0.4 ? length(from_middle) : random.z < 0.7 ? 0.8 * (from_middle.x + from_middle.y) : abs(at.y + 0.7 * from_middle.x);
    float figure = max(band(radius, 0.4 + random.x, sharp), stripes(vec2(radius), vec2(0.3), vec2(sharp)).x * saturate(1.1 - 0.3 * radius));
    return 0.16 * sign_hue(random.x) * (1.1 - at.y / 3.0) + 0.6 * figure * (sign_hue(random.y) + 0.1);
}
