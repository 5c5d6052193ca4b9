// Antialiased boxes and grids. `sharp` is the number of pixels in a unit, so that these need no division.
#include "common.glsl"

// The fraction of a pixel that is within `half_size` of the origin, on each axis.
vec2 bands(vec2 point, vec2 half_size, vec2 sharp) {
    return clamp(0.5 + (half_size - abs(point)) * sharp, vec2(0.0), min(2.0 * half_size * sharp, 1.0));
}

float band(float across, float half_width, float sharp) { return bands(vec2(across), vec2(half_width), vec2(sharp)).x; }

float inside(vec2 point, vec2 half_size, vec2 sharp) {
    vec2 cover = bands(point, half_size, sharp);
    return cover.x * cover.y;
}

// The same, from the distances to a box's edges, which are positive inside it. The box must be wider than a pixel.
float within(vec2 margin, vec2 sharp) { return saturate(0.5 + min(margin.x * sharp.x, margin.y * sharp.y)); }

// Lines one unit apart on each axis. When they are too dense to resolve, they fade to their mean.
vec2 stripes(vec2 point, vec2 width, vec2 sharp) {
    return mix(width, bands(fract(point + 0.5) - 0.5, 0.5 * width, sharp), clamp(0.5 * sharp - 0.7, 0.0, 1.0));
}

float grid(vec2 point, vec2 width, vec2 sharp) {
    vec2 cover = stripes(point, width, sharp);
    return cover.x + cover.y - cover.x * cover.y;
}
