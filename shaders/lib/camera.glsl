// Positions are relative to the camera, with z up. Images are stored top row first.

uniform vec3 camera_right, camera_up, camera_forward;
uniform vec2 lens;   // tangents of half the field of view
uniform vec2 jitter; // this sample's offset, in uv
uniform float camera_height;  // metres above the ground
uniform float pixel_angle;    // radians, at the centre of the frame
uniform float focus_distance; // metres along the camera's axis to the subject
uniform float sharp_distance; // the same to what is in focus, which may be something else

const float NEAR = 0.4;

// The view ray, scaled so that position = ray * depth.
vec3 ray_at(vec2 uv) {
    vec2 slope = (2.0 * (uv + jitter) - 1.0) * lens;
    return camera_forward + slope.x * camera_right - slope.y * camera_up;
}

// To clip space, with the far plane at infinity.
vec4 project(vec3 position) {
    float depth = dot(position, camera_forward);
    vec2 across = vec2(dot(position, camera_right), -dot(position, camera_up)) / lens;
    return vec4(across - 2.0 * jitter * depth, depth - 2.0 * NEAR, depth);
}

// The circle of confusion: 0 near the sharp distance, and 1 at the horizon.
float defocus_at(float depth) { return clamp(1.3 * abs(1.0 - sharp_distance / depth) - 0.3, 0.0, 1.0); }

// A ray that misses the ground gets a very large depth.
float depth_of_ground(vec3 ray) { return camera_height / max(-ray.z, 1e-4); }

float altitude(vec3 position) { return position.z + camera_height; }
