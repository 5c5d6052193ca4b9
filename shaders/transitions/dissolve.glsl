// A double exposure, as on film: at each pixel, the brighter picture arrives sooner or stays longer.
#include "transition.glsl"

const float LEAD = 2.2; // the logarithm of the odds by which white wins over black

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 before = light_at(outgoing, uv), after = light_at(incoming, uv);
    float share = smoothstep(0.0, 1.0, progress);
    float favoured = share * exp(LEAD * (sqrt(dot(after, LUMA)) - sqrt(dot(before, LUMA))));
    return shown(mix(before, after, favoured / (favoured + 1.0 - share)));
}
