const float TAU = 6.2831853;
const vec3 LUMA = vec3(0.2126, 0.7152, 0.0722); // BT.709 luminance weights

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float pow4(float x) { return square(square(x)); }
float peak(vec3 colour) { return max(colour.r, max(colour.g, colour.b)); }

// Samples level 0 explicitly, because a compute shader has no derivatives to choose a level from.
vec4 read(sampler2D image, vec2 uv) { return textureLod(image, uv, 0.0); }

// Reversible Reinhard (Karis 2013). Light is stored squeezed into 0..1, so that averaging across an edge
// antialiases it however bright one side is. The floor of 0.02 limits unsqueezed light to about 50.
vec3 squeeze(vec3 light) { return light / (1.0 + peak(light)); }
vec3 unsqueeze(vec3 squeezed) { return squeezed / max(1.0 - peak(squeezed), 0.02); }

// Point `index` of `count` on Vogel's spiral, which covers the unit disc evenly. 2.39996 is the golden angle.
vec2 disc_point(int index, int count) {
    float angle = 2.3999632 * float(index);
    return sqrt((float(index) + 0.5) / float(count)) * vec2(cos(angle), sin(angle));
}

// Hashes a cell to three values in 0..1. Integer arithmetic gives the same result on every driver.
vec3 cell_noise(ivec2 cell) {
    uint state = uint(cell.x) * 0x9E3779B1u ^ uint(cell.y) * 0x85EBCA77u;
    state = (state ^ (state >> 15)) * 0x2C1B3C6Du;
    state = (state ^ (state >> 13)) * 0x297A2D39u;
    return vec3(ivec3(state >> 22, state >> 12, state >> 2) & 1023) / 1024.0;
}
