// The kinds of surface in the G-buffer. A body glows in `glow_colour`, and the others in their albedo.
const float BODY_SURFACE = 0.0, PROP_SURFACE = 0.6, COSTUME_SURFACE = 1.0;

float glows_in_albedo(float kind) { return step(0.3, kind); }

float is_costume(float kind) { return step(0.8, kind); }

const float COSTUME_LIFT = 0.6; // added to its nearness in a medium's sketch
