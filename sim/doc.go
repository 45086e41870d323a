// Package sim runs trains on a route: signalling, stations, other trains, the computer driver,
// the score, and the cameras that watch it all.
//
// # Running
//
// [New] makes a [World] from a loaded route and train. [World.Step] moves it on by one [Tick], and
// [World.Do] carries out a [Control] between two ticks. [World.Status] says how things stand, and
// [World.Report] how the run has gone. A world reads no clock or window; a [Clock] turns a
// program's frames into ticks.
//
// # Seeing and hearing
//
// A [View] is a camera that fills a [content.Scene] for a renderer, and a [Hearing] lists what can
// be heard from there. Nothing in either is saved, or changes the run.
//
// # Saving and replaying
//
// The same content, [Options] and controls give the same run on the same build. [World.Save] writes
// the state, and [World.Record] a whole run. [ReadSaved] reads either, from this version or an
// earlier one, and says which content to load for it.
//
// Units are SI unless a name says otherwise. Nothing here is safe for concurrent use, but many
// worlds may share one route and train.
package sim
