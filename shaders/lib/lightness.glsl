// An sRGB colour as a lightness and a chroma.
#include "common.glsl"

// Red and blue lamps count for more than their luma, and the root spreads the tones of a dark picture.
float lightness_of(vec3 colour) { return sqrt(mix(dot(colour, LUMA), peak(colour), 0.3)); }

// Two opponent axes: red against green, and yellow against blue.
vec2 chroma_of(vec3 colour) { return vec2(0.866 * (colour.r - colour.g), 0.5 * (colour.r + colour.g) - colour.b); }
