uniform Sampler day, night;
uniform sampler2DShadow sunMap, cabMap;
uniform sampler2D colourMap; // the lamp map
uniform vec3 fogColour;
uniform vec3 fog; // offset, slope, density

uniform vec4 beamFrom[4]; // w: one over the square of the reach
uniform vec4 beamWay[4];
uniform vec4 beamColour[4];

// slope returns the normal of the face itself, on the eye's side. Many objects have poor normals.
vec3 slope() {
	vec3 n = cross(dFdx(at), dFdy(at));
	return n * -sign(dot(n, at)) * inversesqrt(dot(n, n) + 1e-30);
}

float lookUp(sampler2DShadow map, vec3 spot) {
#ifdef FINE
	vec3 a = vec3(0.7, 0.35, 0.0) * mapTexel.x, b = vec3(-a.y, a.x, 0.0);
	return 0.25 * (shadow2D(map, spot + a).r + shadow2D(map, spot - a).r + shadow2D(map, spot + b).r + shadow2D(map, spot - b).r);
#else
	return shadow2D(map, spot).r;
#endif
}

#ifdef SHADOWED
#ifdef CAB
// sunlight returns the share of the sun that reaches the pixel.
float sunlight() {
	vec2 off = abs(cabSpot.xy - 0.5);
	return shadow2D(sunMap, sunSpot.xyz).r * lookUp(cabMap, cabSpot) * step(max(off.x, off.y), 0.5);
}
#else
// inCascade looks a place up, lifted off its face by some texels so that the face does not shade itself.
float inCascade(vec4 map, vec3 lift) {
	vec3 p = sunSpot.xyz + lift * (mapTexel.x / map.w);
	return lookUp(sunMap, vec3(p.xy * map.w, p.z) + map.xyz);
}

float sunlight() {
	vec4 map = depth < cascadeEnds.x ? cascade[0] : depth < cascadeEnds.y ? cascade[1] : cascade[2];
#ifdef FINE
	vec3 lift = mat3(toSunMap) * slope() * vec3(1.5, 1.5, 1.5 * mapDepth);
	float lit = inCascade(map, lift);
	// One cascade fades into the next, so that no line moves along the ground.
	float onward = 4.0 * depth / (depth < cascadeEnds.x ? cascadeEnds.x : cascadeEnds.y) - 3.0;
	if (onward > 0.0 && depth < cascadeEnds.y) {
		lit = mix(lit, inCascade(depth < cascadeEnds.x ? cascade[1] : cascade[2], lift), onward);
	}
#else
	float lit = lookUp(sunMap, vec3(sunSpot.xy * map.w, sunSpot.z) + map.xyz);
#endif
	return mix(1.0, lit, sunSpot.w * saturated(4.0 - depth * (4.0 / cascadeEnds.z)));
}
#endif
#endif

#ifdef LAMPLIT
vec3 lamplight() {
	vec4 lamps = texture2D(colourMap, lampSpot);
	float below = lampArea.w + lampHeights * lamps.a - at.y;
	float reaches = saturated(0.9 + 0.37 * below - 0.8 * max(facing.y, 0.0)) * (0.8 + 0.25 * facing.y);
	// Many lamps together are not much brighter than one.
	return lamps.rgb * (2.0 * ground.z * reaches / ((1.0 + 1.3 * lamps.g) * (1.0 + below * below * 0.008)));
}
#endif

#ifdef CAB
// beam is the glow of an instrument.
vec3 beam(vec4 from, vec3 way, vec3 colour) {
	vec3 ray = at - from.xyz;
	return colour / (1.0 + dot(ray, ray) * from.w);
}
#else
// beam is a narrow beam with a dim, wide spill. It may outshine the day, because tunnels are
// made dark with dark textures.
vec3 beam(vec4 from, vec3 way, vec3 colour) {
	vec3 ray = at - from.xyz;
	float square = dot(ray, ray), scale = inversesqrt(square + 1e-6), cosine = dot(ray, way) * scale;
	float spill = saturated(cosine * 2.7 - 1.62), spot = saturated(cosine * 22.0 - 21.0);
	return colour * ((0.42 * spill * spill + 1.05 * spot * spot) * saturated(0.8 - 1.5 * scale * dot(facing, ray)) / (1.0 + square * from.w));
}
#endif

#ifdef WEATHER
// openness returns how much of the rain or snow reaches the pixel.
float openness(vec3 n) {
	vec4 roof = roofSpot(at + n * 0.3 + vec3(0.0, 0.45 + 0.8 * length(n.xz) + finish.z, 0.0));
	float open = lookUp(sunMap, roof.xyz);
#ifdef SNOWY
	// Snow drifts in under what is narrow, such as a gantry.
	vec3 drift = vec3(0.55, 0.7, 0.0) * cascade[3].w;
	open = max(open, min(shadow2D(sunMap, roof.xyz + drift).r, shadow2D(sunMap, roof.xyz - drift).r));
#endif
	// Only what is wholly open counts, or weather would creep in at the foot of a tunnel's walls.
	return finish.x * mix(ground.w, saturated(3.0 * open - 2.0), roof.w);
}

float blotch() { return mix(blotches((at.xz + origin.xz) * 0.5), 0.5, saturated(depth * 0.012)); }
#endif

#ifdef SNOWY
// laySnow covers a colour with snow, which settles first on what is light in a texture, as that stands out.
void laySnow(inout vec3 colour, inout vec3 albedo) {
	vec3 n = slope();
	float open = openness(n), plant = step(0.01, finish.z), grey = dot(albedo, luminance), drifts = blotch();
	float water = saturated(8.0 * (albedo.b - 1.25 * albedo.r)) * step(0.999, n.y);
	float level = saturated(n.y * 3.3 - 0.75) * step(finish.y, 0.95) * (1.0 - water);
	float lying = smoothstep(0.0, 0.45, level * (0.3 + 0.72 * ground.y + 0.3 * drifts + 1.1 * grey) - 0.84);
	float snow = open * mix(lying, min(2.1 * (grey - 0.1), 0.5 + 0.5 * grey) * step(0.1, grey) * ground.y, plant);
	// A slope sees less of the sky, and is darker and bluer.
	float upward = max(facing.y * facing.y, plant);
	vec3 white = mix(vec3(0.72, 0.78, 0.87), vec3(0.965, 0.98, 1.0), upward) * (0.78 + 0.36 * min(grey, 0.5) + 0.07 * drifts);
	colour = mix(colour, vec3(0.8 * dot(colour, luminance)), 0.75 * ground.y * open * max(plant, level));
	colour = mix(colour, white * min(skyLight.rgb * 0.4 + skyLight.g * 0.95, 0.97) * finish.w, snow);
	albedo = mix(albedo, white, snow);
}
#endif

#ifdef WET
// wet darkens a colour, and mirrors the sky and the lamps in what is smooth and level.
vec3 wet(vec3 colour, vec3 albedo, out float mirror) {
	vec3 n = slope();
	float soaked = ground.x * openness(n), grey = dot(albedo, luminance);
	float grass = saturated(12.0 * (albedo.g - max(albedo.r, albedo.b)) + 3.0 * (albedo.g - albedo.b) - 0.3);
	float level = saturated(n.y * 8.0 - 6.8) * (1.0 - 0.9 * grass) * step(finish.z, 0.01);
	float puddle = saturated(5.0 * blotch() - 2.5 * grey - 1.6) * saturated(finish.y * 3.0 - 0.9);
	float shine = soaked * level * min(finish.y * (0.35 + 0.9 * grey) + 0.45 * puddle + step(0.95, finish.y), 1.0);
	float glancing = 1.0 + dot(n, at) * inversesqrt(dot(at, at));
	glancing *= glancing;
	mirror = shine * (0.1 + 0.85 * glancing * glancing);
	colour = mix(colour * (1.0 - soaked * (0.14 + 0.28 * level) * (1.2 - albedo)), haze.rgb * 1.15, mirror);
#if defined(LAMPLIT) && !defined(FINE)
	// The mirrored ray is followed to about the height of a lamp.
	vec3 beyond = texture2D(colourMap, at.xz * (1.0 + 3.5 / max(-at.y, 0.5)) * lampArea.z + lampArea.xy).rgb;
	colour += beyond * (mirror * beyond.g * 1.1 * ground.z);
#endif
	return colour;
}
#endif

// addLamps adds the light of lamps and beams to a colour.
vec3 addLamps(vec3 colour, vec3 albedo) {
	vec3 lamps = vec3(0.0);
#ifdef LAMPLIT
	// Light that the author has painted is not added twice.
	lamps = lamplight() * saturated(1.1 - colour.g / (albedo.g + 0.01));
#endif
#ifdef BEAMS
	lamps += beam(beamFrom[0], beamWay[0].xyz, beamColour[0].rgb);
#endif
#ifdef ALL_BEAMS
	lamps += beam(beamFrom[1], beamWay[1].xyz, beamColour[1].rgb);
#ifdef FINE
	lamps += beam(beamFrom[2], beamWay[2].xyz, beamColour[2].rgb) + beam(beamFrom[3], beamWay[3].xyz, beamColour[3].rgb);
#endif
#endif
	lamps *= albedo;
	return colour + lamps / (1.0 + 0.35 * lamps.g);
}

vec3 throughAir(vec3 colour) {
#ifndef CAB
	float thickness = haze.w * depth;
	colour = mix(haze.rgb, colour, 1.0 / (1.0 + thickness * (1.0 + 0.7 * thickness)));
#endif
#ifdef EXPONENTIAL
	colour = mix(fogColour, colour, exp(-fog.z * fog.z * dot(at, at)));
#endif
#if defined(FOG) != defined(EXPONENTIAL)
	// EXPONENTIAL without FOG has both kinds.
	colour = mix(fogColour, colour, saturated(fog.x + fog.y * length(at)));
#endif
	return colour;
}

void main() {
	vec4 c = texel(day, daySpot);
#ifdef CROSSFADE
	c.a *= 1.0 - nightShare;
#endif
	vec3 albedo = c.rgb * paint, colour = c.rgb * shade.rgb;
#ifdef NIGHT
	// The night texture lies over the day one, and has its light painted in.
	vec4 over = texel(night, nightSpot);
	float cover = over.a * nightShare;
	c.a = mix(c.a, 1.0, cover);
	vec3 painted = over.rgb * paint;
#ifdef CAB
	painted += albedo * cabLamps.rgb;
#endif
	colour = mix(colour, painted, cover / max(c.a, 0.001));
#endif
#ifdef SHADOWED
#if defined(NIGHT) && !defined(CAB)
	c.rgb *= 1.0 - cover;
#endif
	colour += c.rgb * inSun * sunlight();
#endif
#ifdef SNOWY
	laySnow(colour, albedo);
#endif
#if defined(LAMPLIT) || defined(BEAMS)
	colour = addLamps(colour, albedo);
#endif
	float mirror = 0.0;
#ifdef WET
	colour = wet(colour, albedo, mirror);
#endif

	c.a *= shade.a;
#if defined(CUTOUT) && defined(FINE) && !defined(CAB)
	// The edge of a hole is made one pixel wide, and covers a share of the samples.
	c.a = mix(saturated((c.a - 0.5) / max(fwidth(c.a), 0.001) + 0.5), step(0.5, c.a), step(0.5, wire.y));
	if (c.a < 0.05 || depth > wire.x) discard;
#elif defined(CUTOUT)
	if (c.a < 0.5 || depth > wire.x) discard;
#endif
#ifdef RIBBON
	// The share of the pixel that the wire covers. Near the eye, its own faces are drawn.
	float pixel = 1.4 * depth / air.y;
	c.a = saturated((0.5 * wire.x - wire.y) / pixel + 0.5) - saturated((-0.5 * wire.x - wire.y) / pixel + 0.5);
	c.a *= step(wire.x * air.y / air.z, depth);
#endif
	// What is solid leaves a note in the alpha for the last pass. Below a half it mirrors. Above a
	// half it is a cut-out, whose crossed pictures make corners that are not really there.
#if defined(BLENDED) || (defined(CUTOUT) && defined(FINE) && !defined(CAB))
	gl_FragColor = vec4(throughAir(colour), c.a);
#elif defined(CUTOUT) && !defined(CAB)
	gl_FragColor = vec4(throughAir(colour), 1.0);
#else
	gl_FragColor = vec4(throughAir(colour), 0.5 - 0.5 * mirror);
#endif
}
