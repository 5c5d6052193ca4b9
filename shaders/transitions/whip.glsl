// A whip pan: the two pictures side by side, sliding past under a long blur.
// SQUEEZE draws the slide into a narrow texture, STREAK blurs that, and the last pass brings back the detail where it is slow.
#include "transition.glsl"

uniform sampler2D squeezed, streaked;

const float TRAVEL = 1.3;   // frame widths: the gap between the pictures is filled by their mirror images
const float LONGEST = 0.42; // of the blur, in frame widths
const int SQUEEZE_TAPS = 6, STREAK_TAPS = 40;

float slid() {
    float early = progress * progress * progress, late = pow(1.0 - progress, 3.0);
    return early / (early + late);
}

float blur() { return LONGEST * pow(4.0 * slid() * (1.0 - slid()), 0.75); }

vec3 sliding(vec2 uv) {
    float moved = way * TRAVEL * slid();
    float across = way * (uv.x - 0.5) + TRAVEL * (slid() - 0.5);
    // The join is soft, and fades in as it enters the frame and out as it leaves.
    float arriving = smoothstep(0.0, 0.12, progress - both_show.x), leaving = smoothstep(-0.12, 0.0, progress - both_show.y);
    float share = mix(arriving * smoothstep(-0.2, 0.2, across), 1.0, leaving);
    return mix(light_at(outgoing, uv + vec2(moved, 0.0)), light_at(incoming, uv + vec2(moved - way * TRAVEL, 0.0)), share);
}

vec4 shade(ivec2 pixel, vec2 uv) {
    vec3 sum = vec3(0.0);
#if defined(SQUEEZE)
    for (int tap = 0; tap < SQUEEZE_TAPS; tap++) {
        vec3 light = sliding(uv + vec2(((float(tap) + 0.5) / float(SQUEEZE_TAPS) - 0.5) * target_texel.x, 0.0));
        // The tone map cut the lamps down. Undoing some of that lets them draw streaks.
        sum += light / (1.0 - 0.8 * (1.0 - flatness) * peak(light));
    }
    return vec4(sum / float(SQUEEZE_TAPS), 1.0);
#elif defined(STREAK)
    float total = 0.0, span = blur();
    for (int tap = 0; tap < STREAK_TAPS; tap++) {
        float along = (float(tap) + 0.5) / float(STREAK_TAPS) - 0.5, weight = 0.25 - along * along;
        sum += weight * read(squeezed, uv + vec2(along * span, 0.0)).rgb;
        total += weight;
    }
    sum /= total;
    return vec4(sum / (1.0 + 0.8 * (1.0 - flatness) * peak(sum)), 1.0);
#else
    return shown(mix(sliding(uv), read(streaked, uv).rgb, smoothstep(0.0, 0.03, blur())));
#endif
}
