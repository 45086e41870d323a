uniform Sampler day, night;
uniform vec3 fogColour;
uniform vec3 fog; // offset, slope, density

uniform vec4 lamp; // position, reach
uniform vec3 lampDirection, lampColour;

void main() {
#ifdef PLAIN
	vec4 c = vec4(1.0);
#else
	vec4 c = texel(day, daySpot);
#endif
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
#ifdef BEAM
	// A narrow beam with a dim, wide spill. Normals are ignored: many objects have poor ones.
	// It may outshine the day, because tunnels are made dark with dark textures.
	vec3 ray = fromEye - lamp.xyz;
	float square = dot(ray, ray);
	float cosine = dot(ray, lampDirection) * inversesqrt(square);
	float cone = 0.3 * smoothstep(0.6, 0.95, cosine) + 0.7 * smoothstep(0.96, 0.997, cosine);
	c *= vec4(min(shade.rgb + paint * lampColour * cone / (1.0 + square / (lamp.w * lamp.w)), 2.0), shade.a);
#else
	c *= shade;
#endif
#ifdef CUTOUT
	if (c.a < 0.5) discard;
#endif
#ifdef EXPONENTIAL
	c.rgb = mix(fogColour, c.rgb, exp(-fog.z * fog.z * dot(fromEye, fromEye)));
#elif defined(FOG)
	c.rgb = mix(fogColour, c.rgb, clamp(fog.x + fog.y * length(fromEye), 0.0, 1.0));
#endif
#ifndef BLENDED
	c.a = 1.0; // so that it need not be worked out
#endif
	gl_FragColor = c;
}
