// A corner of a mesh, placed by its instance.

layout(location = 0) in vec3 corner_position;
layout(location = 1) in vec3 corner_normal;
layout(location = 2) in vec3 corner_to_edge;
layout(location = 3) in vec3 corner_crease;
layout(location = 4) in float corner_material;
layout(location = 5) in vec4 instance_x; // rows of its transform
layout(location = 6) in vec4 instance_y;
layout(location = 7) in vec4 instance_z;
layout(location = 8) in vec4 instance_lamp;
layout(location = 9) in float instance_glow;

vec3 placed(vec4 local) { return vec3(dot(instance_x, local), dot(instance_y, local), dot(instance_z, local)); }
