// The running mean of a frame's samples.

uniform sampler2D earlier;
uniform float sample_share;

vec4 accumulated(ivec2 pixel, vec4 latest) {
#if defined(ACCUMULATE)
    return mix(texelFetch(earlier, pixel, 0), latest, sample_share);
#else
    return latest;
#endif
}
