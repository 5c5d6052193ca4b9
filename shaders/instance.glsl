// A corner of a mesh, placed by its instance.

in vec3 corner_position, corner_normal, corner_to_edge, corner_crease;
in vec3 corner_beyond_a, corner_beyond_b, corner_beyond_c;
in float corner_material;
in vec4 instance_x, instance_y, instance_z; // rows of its transform
in vec4 instance_lamp;
in float instance_glow;

vec3 placed(vec4 local) { return vec3(dot(instance_x, local), dot(instance_y, local), dot(instance_z, local)); }
