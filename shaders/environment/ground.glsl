uniform vec2 ground_offset; // the camera's position, wrapped at a multiple of every ground texture's period
uniform vec3 hover_shade;   // the scene's centre relative to the camera, and the radius of the contact shadow there
