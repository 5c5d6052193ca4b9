// The sky on one face of the probe.
#include "clouds.glsl"

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 view = normalize(ray_at((vec2(pixel - region.xy) + 0.5) / vec2(region.zw)));
    vec3 skyward = vec3(view.xy, abs(view.z)), air = air_colour(skyward);
    return vec4(with_ridges(clouded(air, skyward).rgb, air, bearing_of(view), view.z, 0.01), 1.0);
}
