uniform vec4 lead_oval; // the middle of a location's lead in uv, and the inverse of its radii

float radii_from_lead(vec2 uv) { return length((uv - lead_oval.xy) * lead_oval.zw); }
