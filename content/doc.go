// Package content finds the files of openBVE add-ons as Windows would, reads
// each once, and turns them into meshes, textures, sounds, animated objects and
// diagnostics.
//
// A [Library] is a tree of add-ons, and a [File] something found in it. A
// [Loader] reads files for one add-on: it returns what it understood, and keeps
// the findings and the list of files that it took. A [Scene] is the plain value
// that the simulation hands to the renderer.
//
// Coordinates are openBVE's: x right, y up, z forward, in metres.
package content
