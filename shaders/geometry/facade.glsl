// Procedural windows. They are lit in horizontal runs, because vertical bars of light would flash in a pan.
#include "lines.glsl"
#include "surface.glsl"

uniform vec4 window_form; // a window's width in metres, and how round, pointed and slanted it is

#if defined(VERTEX_STAGE)
out vec2 on_wall; // metres along it and up it
out float height, remoteness;
flat out vec2 wall_kind; // x is 1 on a wall with windows, and y is 1 on a shop window
flat out int building;

void write_wall_varyings() {
    vec3 offset = placed(vec4(corner_position, 0.0));
    vec2 along = vec2(-corner_normal.y, corner_normal.x) / max(length(corner_normal.xy), 1e-3);
    on_wall = vec2(dot(corner_position.xy, along) * instance_z.z, offset.z);
    vec3 position = placed(vec4(corner_position, 1.0));
    height = altitude(position);
    remoteness = length(position) / window_form.x;
    bool upright = abs(corner_normal.z) < 0.3;
    wall_kind = vec2(upright && corner_material < 0.5, corner_material > 1.5 && offset.z < 5.0);
    building = floatBitsToInt(instance_z.z); // a seed: every building's scale differs
}
#else
in vec2 on_wall;
in float height, remoteness;
flat in vec2 wall_kind;
flat in int building;

uniform bool printed;

const float STOREY = 2.7, PANES_PER_SUITE = 6.0; // metres; and the windows that are lit together

struct Facade {
    vec3 albedo;
    float glow, line;
};

// The fraction of a pixel that is glass. `pane` runs from 0 to 1 across one window's cell of the wall.
float glazing(vec2 pane, vec2 footprint, float half_height) {
    vec2 size = vec2(0.4, half_height), from_middle = pane - 0.5;
    float up = saturate(from_middle.y / size.y);
    size.x *= mix(1.0, mix(1.0 - up, sqrt(1.0 - up * up), window_form.y), window_form.z);
    vec2 cover = clamp(0.5 + (size - abs(from_middle)) / footprint, 0.0, 1.0);
    vec2 mean = vec2(0.8 - 0.25 * window_form.z, 2.0 * half_height);
    cover = mix(cover, mean, clamp(2.5 * footprint - 0.5, 0.0, 1.0));
    return cover.x * cover.y;
}

Facade facade_at(vec4 paint) {
    vec2 blur = fwidth(on_wall) + 1e-5, cell = vec2(window_form.x, STOREY), footprint = blur / cell;
    vec2 pane = on_wall / cell;
    pane.x += window_form.w * (fract(pane.y) - 0.5);
    vec3 random = cell_noise(ivec2(building, 0));
    float glass = wall_kind.x * glazing(fract(pane), footprint, mix(0.13, 0.24, random.x) + 0.08 * window_form.z);

    // A storey is mostly lit or mostly dark. Windows smaller than a pixel fade to the mean.
    int level = building + 977 * int(floor(pane.y));
    float occupancy = 0.65 * cell_noise(ivec2(level, 1 << 20)).x + 0.35 * cell_noise(ivec2(level, floor(pane.x / PANES_PER_SUITE))).x;
    float lamp = mix(0.45, 1.0, cell_noise(ivec2(level, floor(pane.x))).y) * (0.3 + 1.4 * fract(pane.y));
    float lit = mix(smoothstep(0.56, 0.62, occupancy), 0.33, saturate(2.5 * max(footprint.y, footprint.x / PANES_PER_SUITE) - 0.5));
    lamp = mix(lamp, 0.72, saturate(2.0 * max(footprint.x, footprint.y)));

    // Near windows resolve into vertical bars, which could flash, so they are dimmed.
    lit *= mix(0.3, 1.0, smoothstep(14.0, 42.0, remoteness));

    // A shop is brightest under its ceiling, behind a transom and thin bars.
    float frame = wall_kind.y * max(lines(on_wall.x / 2.9, 0.05, blur.x / 2.9), line(on_wall.y - 2.9, 0.12, blur.y));
    float shop = mix(0.5, 1.0, random.y) * (0.02 + 0.007 * on_wall.y * square(on_wall.y)) * (1.0 - frame);

    vec3 albedo = paint.rgb * (1.0 - 0.45 * glass);
    // Walls are paler higher up, and shop light spills onto their lower part.
    if (!printed) albedo *= mix(0.5, 1.1, saturate(height / 50.0));
    float spill = 0.022 * wall_kind.x / (1.0 + square(0.3 * (height - 4.0)));
    if (printed) albedo = mix(albedo, min(glow_colour, 1.0), glass * saturate(1.4 * lit));
    return Facade(albedo, spill + 0.27 * glass * lit * lamp + paint.a * mix(0.8, shop, wall_kind.y), frame);
}
#endif
