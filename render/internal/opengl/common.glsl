// Precedes both shaders of the classic look. The variant is chosen by the macros
// CUTOUT, BLENDED, NIGHT, CROSSFADE, FOG, EXPONENTIAL, BEAM, PLAIN and UNLIT.
uniform vec4 place; // texture shift, night blend, opacity

varying vec4 shade;
varying Spot daySpot;
#ifdef NIGHT
varying Spot nightSpot;
#endif
#if defined(FOG) || defined(BEAM)
varying vec3 fromEye;
#endif
#ifdef BEAM
varying vec3 paint;
#endif
