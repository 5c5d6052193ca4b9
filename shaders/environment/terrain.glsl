// The ground's texture, at two scales, and the contact shadow under a hovering body.
#include "ground.glsl"
#include "lights.glsl"

uniform sampler2D ground_texture; // mottling, veins, and a slope in x and y
uniform vec2 ground_scale;

struct Terrain {
    float mottle, patches, vein;
    vec2 slope;
};

Terrain terrain_at(vec3 position) {
    // Each scale fades to its mean before it aliases. `grain` is the metres of ground in a hundredth of a radian.
    float grain = 0.01 * dot(position, position) / camera_height;
    vec2 place = (position.xy + ground_offset) * ground_scale;
    const vec4 MEAN = vec4(0.5, 0.08, 0.0, 0.0);
    vec4 broad = mix(MEAN, read(ground_texture, place / 192.0), 1.0 / (1.0 + square(grain / 40.0)));
    vec4 fine = mix(MEAN, read(ground_texture, place / 32.0), 1.0 / (1.0 + square(grain / 3.5)));
    return Terrain(fine.x, broad.x, fine.y, 0.7 * broad.zw + 0.6 * fine.zw);
}

// The sky's visibility from the ground under a hovering body.
float open_beneath(vec3 position) {
    vec2 beneath = (position.xy - hover_shade.xy) / hover_shade.z;
    return 1.0 - 0.6 / square(1.0 + dot(beneath, beneath));
}
