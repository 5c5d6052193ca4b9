// Screen-space ambient occlusion, from the depth buffer. 1 is unoccluded.
#include "common.glsl"
#include "camera.glsl"

uniform sampler2D depths, normals;
uniform float occlusion_power;

const int TAPS = 6;
const float RADIUS = 0.045; // in halves of the frame's short side
const float BIAS = 0.2;     // a cosine: taps nearer than this to the tangent plane do not occlude

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 ray = ray_at(uv);
    float body = read(depths, uv).x; // 0 where there is none
    vec3 normal = body > 0.0 ? read(normals, uv).xyz : vec3(0.0, 0.0, 1.0);
    float depth = body > 0.0 ? body : depth_of_ground(ray);
    vec2 spread = RADIUS * min(lens.x, lens.y) / lens;
    // Each pixel of a 2x2 block mirrors the pattern differently, and bilinear sampling averages the four.
    spread *= vec2(pixel & 1) * 2.0 - 1.0;
    float reach2 = square(2.5 * RADIUS * min(lens.x, lens.y) * depth);
    float hidden = 0.0;
    for (int tap = 0; tap < TAPS; tap++) {
        vec2 there = uv + spread * disc_point(tap, TAPS);
        vec3 toward = ray_at(there) * read(depths, there).x - ray * depth;
        float distance2 = dot(toward, toward);
        hidden += saturate(dot(normal, toward) * inversesqrt(distance2 + 1e-4) - BIAS) * saturate(1.0 - distance2 / reach2);
    }
    return vec4(saturate(1.0 - occlusion_power * hidden / float(TAPS)));
}
