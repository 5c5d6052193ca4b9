// What a particle scene returns for each index. Lengths are metres, relative to the camera.

uniform vec2 target_size;

struct Particle {
    vec3 position;
    vec3 tail; // the offset from `position` to the far end of its streak
    float radius;
    vec3 light;
    float coverage;
};
