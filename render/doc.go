// Package render turns a grid of scenery and a scene into pixels, and a list of
// voices into sound.
//
// A [Renderer] draws six layers: the opaque, transparent and alpha faces of the
// scenery, then the same three of the cab. Scenery is baked by workers as it
// comes into range, and freed some way after. A frame is
//
//	r.Clear(window, colour)
//	r.Draw(grid, scene, viewport)
//	r.DrawQuads(hud)
//
// and, when nothing streams in, allocates nothing.
package render
