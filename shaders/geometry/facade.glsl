// The faces of buildings, in four variants: WALLS, SHOPS, SIGNS, and FITTINGS for the rest. Lengths are in metres, in
// the building's own frame. engine/scenes/sets/facades.py sorts the faces, and buildings/styles.py sets the uniforms.
#include "paint.glsl"
#include "surface.glsl"

const float HALF_LOT = 9.0, SHOP_WIDTH = 6.0, SHOP_HEIGHT = 5.0, LETTER = 1.5;

#if defined(VERTEX_STAGE)
uniform bool angled_windows;

out vec2 on_wall, on_plan; // along the wall and up it; and on the lot, just behind the wall
out float head_on;         // 1 where it faces the camera, and 0 at its outline
out vec3 wall_ray;         // from the camera: along the wall, up it and into it
flat out vec3 face;        // its material, 1 if it may have windows, and how far it faces up
flat out ivec2 seeds;      // of its building and of its wall

void write_wall_varyings() {
    vec2 outward = abs(corner_normal.xy);
    bool windowed = angled_windows || max(outward.x, outward.y) > 0.9999;
    face = vec3(corner_material, windowed, corner_normal.z);
    // Patterns on other faces run along the nearest axis.
    vec2 axis = outward.x > outward.y ? vec2(sign(corner_normal.x), 0.0) : vec2(0.0, sign(corner_normal.y));
    vec2 facing = angled_windows ? corner_normal.xy / max(length(outward), 1e-3) : axis, along = vec2(-facing.y, facing.x);
    on_wall = vec2(dot(corner_position.xy, along), corner_position.z);
    on_plan = corner_position.xy - 0.8 * facing;
    vec3 ray = placed(vec4(corner_position, 1.0)) * transpose(mat3(instance_x.xyz, instance_y.xyz, instance_z.xyz));
    wall_ray = vec3(dot(ray.xy, along), ray.z, -dot(ray.xy, facing));
    head_on = -dot(corner_normal, normalize(ray));
    int building = floatBitsToInt(instance_dye.r) & 0xFFFFF; // every building's dye differs
    seeds = ivec2(building, building + 4099 * int(3.0 * axis.x + 7.0 * axis.y));
}
#else
#include "interior.glsl"
#include "signs.glsl"

in vec2 on_wall, on_plan;
in float head_on;
in vec3 wall_ray;
flat in vec3 face;
flat in ivec2 seeds;

uniform vec4 window_form;   // the bay's width and the storey's height, and half a window's width and height
uniform vec4 window_detail; // a pane's width and height, how arched it is, and the width of its surround
uniform vec4 masonry;       // a block's length and height, and the shares of those that are joint
uniform vec3 jointing;      // the shift of each course, the darkness of joints, and 1 if they are beams
uniform vec4 roofing;       // its albedo, and the depth of its ribs
uniform vec3 room_colours[2], sky_in_glass;
uniform float occupied, terraced, floodlight, glass_darkness;
uniform bool printed;

struct Finish {
    vec3 albedo, light; // the light is what it emits, or reflects from the street's lamps
};

struct Facade {
    vec3 albedo;
    float glow, line;
};

// How far the head of an opening is below its crown, as a share of the rise. `across` is 1 at its sides.
float arch_drop(float across) { return window_detail.z * (1.0 - sqrt(saturate(1.0 - across * across))); }

// The light on a wall: a pool over each shop, which fades upward, and floodlights, which favour the tops of towers.
vec3 street_light() {
    float aside = fract(on_wall.x / SHOP_WIDTH + 0.5) - 0.5, above = on_wall.y - 4.0;
    return room_colours[0] * (0.75 / (1.0 + 0.16 * above * above + 9.0 * aside * aside) + floodlight * clamp(0.016 * above - 0.2, 0.06, 1.0));
}

#if defined(WALLS)
// A lot is three plots by three, and in a terrace each has its own colour.
vec3 plot_colour(vec3 dye) {
    vec2 plot = floor(clamp(on_plan, -8.0, 8.0) / SHOP_WIDTH + 0.5);
    vec2 tint = fract(dot(plot, vec2(0.62, 0.41)) * vec2(1.0, 2.3) + 997.0 * dye.rg) - 0.5;
    return dye * (1.0 + terraced * (0.9 * tint.x + tint.y * vec3(-0.7, 0.1, 1.0)));
}

// Masonry, with a window in each bay. Rooms are lit in horizontal runs, as vertical bars of light would flash in a pan.
Finish finish_of(vec3 dye, vec2 sharp, const bool detailed) {
    const float RECESS = 0.14, SUITE = 6.0, GLAZING_BAR = 0.07;
    vec2 point = on_wall + vec2(HALF_LOT, -SHOP_HEIGHT), bay = window_form.xy, size = window_form.zw;
    vec2 cell = floor(point / bay), at = point - (cell + 0.5) * bay, pixels = sharp * bay;
    float resolved = saturate(0.5 * min(pixels.x, pixels.y) - 0.7), windowed = face.y * step(0.0, point.y);

    // The distance to the window's edge on each axis, in metres, and positive inside it.
    vec2 margin = size - abs(at) - vec2(0.0, step(0.0, at.y) * size.x * arch_drop(at.x / (size.x + window_detail.w)));
    float hole = windowed * mix(4.0 * size.x * size.y / (bay.x * bay.y), within(margin, sharp), resolved);
    float glass = 0.8 * hole, up = at.y;
    vec3 wall = dye;
    if (detailed) {
        vec2 block = point / masonry.xy;
        block.x += jointing.x * floor(block.y);
        wall = plot_colour(dye);
        vec3 joint = mix(wall * (1.0 - jointing.y), paints[1].rgb, jointing.z);
        wall = mix(wall, joint, grid(block, masonry.zw, sharp * masonry.xy));
        wall = mix(wall, 0.5 * wall + 0.11, within(margin + window_detail.w, sharp) * resolved * windowed);

        vec2 on_glass = at + wall_ray.xy * (RECESS / max(wall_ray.z, 0.5 * abs(wall_ray.x))), pane = window_detail.xy;
        vec2 from_bar = (0.5 - abs(fract((on_glass + size) / pane) - 0.5)) * pane - 0.5 * GLAZING_BAR;
        glass = hole * mix(0.8, within(from_bar, sharp), saturate(0.12 * min(sharp.x, sharp.y) - 0.4));
        up = on_glass.y;
    }

    vec3 suite = cell_noise(ivec2(seeds.y + 977 * int(cell.y), floor(point.x / SUITE)));
    vec2 room = fract(suite.yz * (17.0 + 5.3 * cell.x));
    float lit = mix(occupied, step(0.75 * suite.x + 0.25 * room.x, 0.12 + 0.78 * occupied), saturate(0.5 * min(SUITE * sharp.x, pixels.y) - 0.7));
    // A room is brightest under its ceiling, and dimmer behind a blind.
    float blind = saturate(0.5 + (up - size.y * (1.2 - 1.8 * room.y * room.y)) * sharp.y);
    float lamp = mix(0.5, (1.15 - 0.8 * room.x) * mix(0.85 + 0.5 * up, 0.4, blind), resolved);
    vec3 indoors = lit * lamp * (suite.y < 0.75 ? room_colours[0] : room_colours[1]);
    vec3 albedo = wall * (1.0 - 0.5 * glass_darkness * (hole + glass));
    return Finish(albedo, albedo * street_light() + glass * (indoors + sky_in_glass));
}
#elif defined(SHOPS)
// A window and a door between piers, under a lettered fascia.
Finish finish_of(vec3 dye, vec2 sharp, const bool detailed) {
    const vec2 OPENING = vec2(2.55, 1.75);
    float unit = floor(on_wall.x / SHOP_WIDTH + 0.5), words = 0.16;
    vec2 at = vec2(on_wall.x - SHOP_WIDTH * unit, on_wall.y), drop = vec2(0.0, 0.7 * arch_drop(at.x / OPENING.x));
    int seed = seeds.y + 131 * int(unit);
    vec3 random = cell_noise(ivec2(seed, 3)), room = vec3(0.5, 0.38, 0.26) * (0.08 + 1.2 * smoothstep(0.9, 2.4, at.y));

    float hole = inside(at - vec2(0.0, 2.05) + drop, OPENING - drop, sharp);
    vec2 bars = bands(at - vec2(1.35 * sign(random.x - 0.5), 3.25), vec2(0.05, 0.04), sharp);
    if (detailed) {
        vec3 ray = normalize(wall_ray) + 1e-5;
        ray.z = max(ray.z, 0.02);
        float sharpness = 0.8 * min(sharp.x * 2.0 / (0.6 + ray.z), sharp.y);
        room = mix(room, interior(at, ray, sharpness, seed, random), saturate(0.6 * sharpness - 0.7));
        words = lettering((at - vec2(0.0, 4.07)) / 0.7, 0.7 * sharp, seed);
    }
    vec3 bulb = (random.y < 0.75 ? room_colours[0] : room_colours[1]) * mix(0.55, 1.35, fract(9.0 * random.z));
    float fascia = inside(at - vec2(0.0, 4.42), vec2(2.7, 0.42), sharp);
    vec3 letters = fascia * words * step(abs(at.x), random.x < 0.5 ? 1.4 : 2.1) * mix(lantern_colour, sign_colour, step(0.7, random.z));
    vec3 albedo = mix(0.6 * mix(dye, paints[1].rgb, jointing.z), 0.012 + 0.03 * random, max(fascia, hole));
    return Finish(albedo, 0.4 * albedo * room_colours[0] + hole * (1.0 - max(bars.x, bars.y)) * bulb * room + 1.4 * letters);
}
#elif defined(SIGNS)
// A sign that juts beyond the lot is lettered. One that lies on a wall is a screen.
Finish finish_of(vec3 dye, vec2 sharp, const bool detailed) {
    vec3 random = cell_noise(ivec2(seeds.y, floor(on_wall.x / SHOP_WIDTH))), hue = sign_hue(random.x);
    vec3 lettered = 0.07 * hue + 1.6 * (detailed ? lettering(on_wall / LETTER, sharp * LETTER, seeds.y) : 0.16) * (hue + 0.1);
    return Finish(dye, abs(on_wall.x) < HALF_LOT - 0.01 ? advertisement(on_wall, min(sharp.x, sharp.y), random) : lettered);
}
#else
// Trim, lamps, tiled roofs, and striped awnings, which the light of their shops shines through.
Finish finish_of(vec3 dye, vec2 sharp, const bool detailed) {
    const vec2 TILE = vec2(0.6, 0.45);
    vec2 ribs = stripes(on_wall / TILE, vec2(0.5, 0.15), sharp * TILE);
    float choice = fract(0.618 * floor(on_wall.x / SHOP_WIDTH + 0.5) + float(seeds.y & 255) / 256.0);
    vec3 cloth = choice < 0.5 ? vec3(0.3, 0.025, 0.02) : choice < 0.75 ? vec3(0.015, 0.1, 0.07) : 0.25 * sign_colour;
    cloth = mix(cloth, vec3(0.4), ribs.x * step(0.25, choice));
    vec3 tiles = roofing.rgb * (1.25 - 0.6 * roofing.w * ribs.x - 0.35 * ribs.y);
    vec3 albedo = face.x > 0.5 ? dye : on_wall.y < 4.1 ? cloth : tiles;
    return Finish(albedo, face.x > 1.5 ? (0.35 + 1.7 * head_on * head_on) * lantern_colour : albedo * street_light() * (1.0 - 0.5 * face.z));
}
#endif

// Without `detailed`, it leaves out what a blurred reflection would not show.
Finish finish_at(vec4 paint, const bool detailed) { return finish_of(paint.rgb, 1.0 / (fwidth(on_wall) + 1e-5), detailed); }

Facade facade_at(vec4 paint) {
    Finish finish = finish_at(paint, true);
    float brightness = dot(finish.light, LUMA), tone = dot(finish.albedo, LUMA);
    if (printed) {
        vec3 ink = max(paint.rgb * min(0.3 + tone / dot(paint.rgb, LUMA), 1.2), 0.025);
        return Facade(mix(ink, min(glow_colour, 1.0), saturate(3.0 * brightness - 0.3)), 1.0, 0.0);
    }
    // The G-buffer holds one colour, so the albedo takes the hue of all the light, and the glow emits it.
    const float AMBIENT = 0.2, DARKEST = 0.035;
    vec3 hue = finish.light + AMBIENT * finish.albedo + 1e-5;
    tone = max(tone, DARKEST);
    return Facade(hue * (tone / dot(hue, LUMA)), brightness / tone, 0.0);
}
#endif
