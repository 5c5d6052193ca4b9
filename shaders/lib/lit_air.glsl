// The light that the air scatters toward the camera, enlarged from beams.glsl's small picture.
#include "camera.glsl"
#include "common.glsl"
#include "lead_oval.glsl"

uniform vec3 lead_back_glow;

// 1 for a texel at the same depth, and near 0 for one across a silhouette.
float depth_weight(float there, float depth) { return 1.0 / (1.0 + 900.0 * square(there / depth - 1.0)); }

const float FARTHEST_AIR = 120.0; // metres

#if defined(LIT_AIR)
uniform sampler2D beams; // alpha is the depth that each texel's light was gathered to

// Joint bilateral upsampling (Kopf et al. 2007), so that a beam behind a body does not spill over it.
vec3 light_of_beams(vec2 uv, float depth) {
    ivec2 size = textureSize(beams, 0);
    vec2 place = uv * vec2(size) - 0.5, share = fract(place);
    vec4 sum = vec4(0.0);
    for (int corner = 0; corner < 4; corner++) {
        ivec2 offset = ivec2(corner & 1, corner >> 1);
        vec4 there = texelFetch(beams, clamp(ivec2(floor(place)) + offset, ivec2(0), size - 1), 0);
        vec2 nearness = mix(1.0 - share, share, vec2(offset)) + 0.01;
        sum += vec4(there.rgb, 1.0) * nearness.x * nearness.y * depth_weight(there.a, min(depth, FARTHEST_AIR));
    }
    return sum.rgb / sum.a;
}
#else
vec3 light_of_beams(vec2 uv, float depth) { return vec3(0.0); }
#endif

// The beams, and a glow in the air behind a location's lead, against which it stands out.
vec3 scattered_light(vec2 uv, float depth) {
    float behind = saturate(0.35 * (depth - focus_distance) - 0.25), spread = 1.0 + 0.55 * square(radii_from_lead(uv));
    return light_of_beams(uv, depth) + lead_back_glow * (behind / (spread * spread));
}
