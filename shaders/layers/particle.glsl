// What a particle scene makes of each index. Lengths are metres, relative to the camera.

uniform vec2 target_size;

struct Particle {
    vec3 position;
    vec3 tail; // from there to the far end of its streak
    float radius;
    vec3 light;
    float coverage;
};
