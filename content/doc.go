// Package content finds the files of openBVE add-ons as Windows would, reads
// each once, and turns them into meshes, textures, sounds, animated objects and
// diagnostics.
//
// A [Library] is a tree of add-ons, and a [File] something found in it. A
// [Loader] reads files for one add-on. Bad content is no error: a loader returns
// what it understood, and keeps a [Diagnostic] for the rest. Images and sounds
// are only found by loading; [Loader.Verify] decodes them too. After files have
// changed, [Library.Forget] makes the next load read just those again.
//
// Whatever can be placed in the world is an [Object], which is shared and never
// changes. An [Animation] is one running copy of it. Its parts are moved by
// formulas, which read the world through [Variables].
//
// A [Scene] and a list of [Voice] are the plain values that the simulation hands
// to the renderer and the mixer.
//
// For those who read other formats there are the rules that all share: [Lines],
// [Number], [Loader.Sections], [Loader.XML] and [DidYouMean].
//
// Units are SI. Coordinates are openBVE's: x right, y up, z forward. Structs may
// gain fields and enumerations members, so write literals with keys.
package content
