uniform Sheet day, night;
uniform vec3 fogColour;
uniform vec3 fog; // offset, slope, density

void main() {
	vec4 c = texel(day, daySpot);
#ifdef CROSSFADE
	c.a *= 1.0 - place.z;
#endif
#ifdef NIGHT
	// The night texture lies over the day one.
	vec4 over = texel(night, nightSpot);
	float cover = over.a * place.z;
	c.a = mix(c.a, 1.0, cover);
	c.rgb = mix(c.rgb, over.rgb, cover / max(c.a, 0.001));
#endif
	c *= shade;
#ifdef CUTOUT
	if (c.a < 0.5) discard;
#endif
#ifdef EXPONENTIAL
	c.rgb = mix(fogColour, c.rgb, exp(-fog.z * fog.z * dot(fromEye, fromEye)));
#elif defined(FOG)
	c.rgb = mix(fogColour, c.rgb, clamp(fog.x + fog.y * length(fromEye), 0.0, 1.0));
#endif
	gl_FragColor = c;
}
