// The attributes of a mesh's vertex and of its instance, and the vertex's position and material.
#include "camera.glsl"
#include "paint.glsl"

in vec3 corner_position, corner_normal, corner_to_edge, corner_crease;
in vec3 corner_beyond_a, corner_beyond_b, corner_beyond_c;
in float corner_material;
in vec4 instance_x, instance_y, instance_z; // rows of its transform
in vec4 instance_lamp;
in vec3 instance_dye;
in float instance_glow, instance_sinks;

uniform float sight;

const float SUNK = 170.0; // metres that a body has sunk at the distance `sight`: more than any body's height

vec3 placed(vec4 local) { return vec3(dot(instance_x, local), dot(instance_y, local), dot(instance_z, local)); }

// Each instance has its own albedo for the first material.
vec4 corner_paint() { return corner_material < 0.5 ? vec4(instance_dye, paints[0].a) : paint_of(corner_material); }

// The vertex's position. Beyond half of `sight` it sinks, as over a horizon, so that nothing pops into view.
vec3 corner_in_sight() {
    vec3 position = placed(vec4(corner_position, 1.0));
    float far = max(length(position.xy) / sight - 0.5, 0.0) / 0.5;
    return position - vec3(0.0, 0.0, instance_sinks * SUNK * far * far * far);
}
