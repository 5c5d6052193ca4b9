// Downsamples by FACTOR with a box filter.

uniform sampler2D finished;

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 sum = vec4(0.0);
    for (int y = 0; y < FACTOR; y++)
        for (int x = 0; x < FACTOR; x++) sum += texelFetch(finished, FACTOR * pixel + ivec2(x, y), 0);
    return sum / float(FACTOR * FACTOR);
}
