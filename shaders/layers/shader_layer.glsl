// Runs a shader scene: alone at its reduced size (SOFT), or at full size as the ground or as a layer.
// A full-size pass reads the reduced one, if there was one (ENLARGED).
#include "blends.glsl"

uniform sampler2D soft;

Point point_at(vec2 uv) {
    vec2 frame = (2.0 * (uv + jitter) - 1.0) * frame_extent * vec2(1.0, -1.0);
    mat2 unrolled = mat2(cos(framing_roll), sin(framing_roll), -sin(framing_roll), cos(framing_roll));
    float pixel = 2.0 * frame_extent.y * target_texel.y / framing_scale;
    return Point(unrolled * (frame - framing_shift) / framing_scale, pixel, frame, uv + jitter, normalize(ray_at(uv)));
}

// Removes NaN and infinity, which would spread through the bloom and persist in trails. 6e4 fits a half float.
vec4 finite(vec4 value) { return clamp(mix(value, vec4(0.0), isnan(value)), -6e4, 6e4); }

vec4 light_and_coverage(vec2 uv) {
#if defined(ENLARGED) && defined(DETAIL)
    return detail(point_at(uv), read(soft, uv));
#elif defined(ENLARGED)
    return read(soft, uv);
#else
    return scene(point_at(uv));
#endif
}

vec4 shade(ivec2 pixel, vec2 uv) {
    vec4 layer = finite(light_and_coverage(uv));
#if defined(SOFT)
    return layer;
#else
    layer = vec4(max(layer.rgb, 0.0), opacity * saturate(layer.a));
#if defined(ALONE)
    return layer;
#elif defined(BOTTOM)
    return vec4(squeeze(mix(sky_colour, layer.rgb, layer.a)), 0.0);
#else
    return laid_over(pixel, layer);
#endif
#endif
}
