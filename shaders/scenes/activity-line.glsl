/* card
family = "overlay"
about = "The song's waveform: live while there is sound, flat in silence, and dotted beyond its ends."
consumes = ["low", "mid", "high", "waveform", "depth"]
tags = ["waveform"]
tension = 0.3
repertoire = 0.2
often = 0.3

[params]
height = { range = [-1, 1], default = 0.45, about = "Where it runs, in the subject's radii above its middle." }
swell = { range = [0.1, 0.8], default = 0.32, about = "How far the loudest sound moves it." }
span = { range = [0.5, 1.9], default = 1.5, about = "Seconds from the middle of the frame to its edge." }
weight = { range = [0.5, 3], default = 1, about = "How thick it is." }
*/

const vec3 WAVES = vec3(4.0, 9.0, 17.0); // cycles of each band's strand, from the middle of the frame to its edge
const vec3 HEIGHTS = vec3(1.0, 0.7, 0.42);
const float DOTS = 40.0;

// The bands' levels, smoothed over two taps.
vec4 levels_at(float across) {
    float seconds = across * param.span;
    return 0.5 * (waveform(seconds - 0.012) + waveform(seconds + 0.012));
}

// The strands' heights. The envelope scrolls in from the right, with the current time in the middle. The waves only drift,
// since a pattern that scrolled at the song's speed would strobe.
vec3 strands(float across, vec3 levels) {
    float window = square(1.0 - across * across) * (0.45 + 0.55 / (1.0 + 14.0 * across * across));
    return param.swell * HEIGHTS * levels * sqrt(levels) * window * sin(TAU * (WAVES * across + song_time * vec3(0.25, 0.5, 0.75) * haste));
}

vec4 over(vec4 under, vec3 light, float coverage) { return mix(under, vec4(light, 1.0), coverage); }

vec4 scene(Point at) {
    float across = at.frame.x / frame_extent.x, up = at.p.y - param.height;
    if (abs(up) > param.swell + 0.2) return vec4(0.0);

    const float STEP = 0.003;
    float half_width = frame_extent.x / framing_scale, weight = param.weight * 0.0032 / framing_scale;
    vec4 left = levels_at(across - STEP), right = levels_at(across + STEP);
    vec3 before = strands(across - STEP, left.xyz), after = strands(across + STEP, right.xyz);
    vec3 height = 0.5 * (before + after), slope = (after - before) / (2.0 * STEP * half_width);
    vec3 apart = abs(up - height) * inversesqrt(1.0 + slope * slope);

    // A line thinner than a pixel is drawn a pixel wide, and fainter.
    vec3 thickness = weight * vec3(1.5, 1.0, 0.7), drawn = max(thickness, 0.7 * at.pixel);
    vec3 line = clamp(0.5 - (apart - drawn) / at.pixel, 0.0, 1.0) * thickness / drawn;
    vec3 wash = 0.3 * step(0.0, up * height) * clamp((abs(height) - abs(up)) / at.pixel, 0.0, 1.0) * abs(up) / (abs(height) + 1e-3);
    float dot_distance = length(vec2((fract(DOTS * across) - 0.5) * half_width / DOTS, up));

    bool pale = ground_luminance > 0.3;
    vec3 plain = pale ? ramp(0.08) : printed ? ramp(1.0) : 1.5 * ramp(1.0);
    vec3 vivid = printed || pale ? accent_colour : 2.2 * accent_colour, quiet = ramp(pale ? 0.4 : 0.8);
    float within = smoothstep(0.3, 0.7, 0.5 * (left.w + right.w));
    vec4 layer = over(vec4(0.0), quiet, within * max(line.z, wash.z));
    layer = over(layer, vivid, within * max(line.x, wash.x));
    layer = over(layer, plain, mix(cover(dot_distance - 2.0 * weight, at.pixel), line.y, within));

    // Hidden by the subject, and by anything nearer.
    float hidden = smoothstep(-1.2, -0.8, -(scene_depth(at.uv) - focus_distance) / subject_radius);
    return vec4(layer.rgb / max(layer.a, 1e-4), layer.a * smoothstep(-1.0, -0.85, -abs(across)) * (1.0 - hidden));
}
