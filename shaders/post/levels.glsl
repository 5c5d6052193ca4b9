// The moments, averaged partly over the frame and partly over what is near, with a deviation for the second.
#include "common.glsl"

uniform sampler2D moments;

const float LEAST_DEVIATION = 0.055; // so that an even picture stays even

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int y = 0; y < int(target_size.y); y++)
        for (int x = 0; x < int(target_size.x); x++) {
            vec2 away = vec2(ivec2(x, y) - pixel);
            float weight = 0.1 + exp(-0.12 * dot(away, away));
            sum += weight * texelFetch(moments, ivec2(x, y), 0);
            total += weight;
        }
    vec4 mean = sum / total;
    return vec4(mean.x, sqrt(max(mean.y - square(mean.x), 0.0) + square(LEAST_DEVIATION)), mean.zw);
}
