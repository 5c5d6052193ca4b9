// A hooded figure or a column passes close to the lens, out of focus. The old shot is ahead of it and the new one behind.
#include "transition.glsl"

uniform vec3 shadow_colour, edge_colour, glow_colour; // linear
uniform float is_column;

const float REACH = 2.1;     // from the body's axis to beyond its widest outline and blur, in halves of the frame's height
const float PARALLAX = 0.07; // frame widths that the shots slide, as they would if the camera were tracking

// The half widths of the body ahead of and behind its axis, at a height from -1 at the frame's foot to 1 at its top.
vec2 outline(float height) {
    float skull = sqrt(max(1.0 - square((height - 0.72) / 0.62), 0.0)), hang = saturate(0.5 - 0.5 * height);
    // The hood's brow juts over the face, and its point falls behind.
    float brow = 0.16 * smoothstep(0.72, 0.84, height) - 0.1 * exp(-square((height - 0.6) / 0.16));
    vec2 hood = skull * vec2(0.48 + brow, 0.52 + 0.26 * exp(-square((height - 0.52) / 0.17)));
    float shoulders = pow(1.0 - smoothstep(-0.35, 0.42, height), 0.7);
    float billow = hang * (0.15 * sin(5.0 * height + 13.0 * progress) + 0.04 * sin(13.0 * height + 21.0 * progress));
    vec2 figure = max(hood, shoulders * vec2(0.72 + 0.2 * hang, 0.95 + 0.7 * hang + billow));
    float capital = 0.17 * smoothstep(0.55, 0.8, height) + 0.12 * smoothstep(0.8, 0.86, height);
    return mix(figure, vec2(0.85 - 0.03 * height + capital), is_column);
}

vec4 shade(ivec2 pixel, vec2 uv) {
    // The body is a little narrower in a tall frame, which it would otherwise black out.
    float unit = sqrt(extent.y), stride = (1.0 - is_column) * 0.06 * sin(TAU * progress);
    // Its axis, which parts the shots, follows a cubic: at the frame's edges when `both_show`, and clear of it at the ends.
    float edge = extent.x / unit + 0.12, along = 1.0 - 2.0 * progress, at_edge = 1.0 - 2.0 * both_show.x;
    float axis = along * mix(edge / at_edge, edge + REACH, (square(along) - square(at_edge)) / (1.0 - square(at_edge)));
    float height = 1.0 - 2.0 * uv.y + stride;
    float behind = way * (2.0 * uv.x - 1.0) * extent.x / unit - axis + (1.0 - is_column) * 0.1 * height;

    // Distances are taken square to the outline, so that the shoulders are as soft as the sides.
    int side = int(behind > 0.0);
    float half_width = outline(height)[side], slope = (outline(height + 0.06)[side] - outline(height - 0.06)[side]) / 0.12;
    float inside = (half_width - abs(behind)) * inversesqrt(1.0 + min(slope * slope, 6.0));
    float soft = mix(0.12, 0.012, flatness), cover = smoothstep(-soft, soft, inside);

    float slide = way * PARALLAX * (side == 0 ? square(progress) : -square(1.0 - progress));
    vec2 seen = uv + vec2(slide, 0.0);
    vec3 beyond = side == 0 ? light_at(outgoing, seen) : light_at(incoming, seen);

    float round_it = behind / max(half_width, 0.1), rim = min(pow4(round_it) * square(round_it), 1.0);
    float folds = 0.5 + 0.5 * sin(mix(8.0, 16.0, is_column) * round_it + (1.0 - is_column) * 1.6 * sin(2.0 * height + 3.0 * round_it));
    float sheen = 0.08 * rim + 0.04 * folds * square(round_it);
    // In inks, the folds are lines that taper toward the shoulders.
    float lines = smoothstep(0.0, 0.01, folds - 1.0 + 0.03 * (0.15 - height)) * step(0.05, inside);
    vec3 body = shadow_colour + mix(sheen * edge_colour, lines * (glow_colour - shadow_colour), flatness);
    // Mixed as levels, since in linear light a blurred dark edge looks hard.
    return vec4(mix(sqrt(beyond), sqrt(body), cover), 1.0);
}
