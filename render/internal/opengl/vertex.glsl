uniform mat4 projection, modelView;
uniform vec3 ambient, diffuse, tint, toSun;

attribute vec3 position;
attribute vec2 uv;
attribute vec4 normal, colour;
attribute vec4 emissive;   // w: how much the night dims the vertex
attribute vec4 dayPatch;   // two shrinks and a layer; w: the solid core
attribute vec4 nightPatch;

// A face drawn by two programs must land on the same depths.
invariant gl_Position;

Spot spot(vec4 part) {
	return Spot(vec3((uv + place.xy) * exp2(-part.xy), part.z));
}

void main() {
	vec4 inView = modelView * vec4(position, 1.0);
	gl_Position = projection * inView;
	daySpot = spot(dayPatch);
#ifdef NIGHT
	nightSpot = spot(nightPatch);
#endif
#if defined(NIGHT) || defined(UNLIT)
	vec3 lit = colour.rgb;
#else
	vec3 light = ambient + diffuse * max(dot(normal.xyz, toSun), 0.0);
	vec3 lit = min(emissive.rgb + colour.rgb * light, 1.0) * (1.0 - 0.7 * place.z * emissive.w);
#endif
	shade = vec4(lit * tint, colour.a * place.w);
#ifdef CUTOUT
	shade.a = min(shade.a, 1.0 - 0.498 * dayPatch.w);
#endif
#if defined(FOG) || defined(BEAM)
	fromEye = inView.xyz;
#endif
#ifdef BEAM
	paint = colour.rgb;
#endif
}
