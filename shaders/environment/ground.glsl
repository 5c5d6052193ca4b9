uniform vec2 ground_offset; // the camera's position, wrapped to a whole number of every tile
uniform vec3 hover_shade;   // the scene's centre from the camera, and the radius of the dark beneath it
