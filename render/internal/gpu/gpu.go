// Package gpu is the interface between deciding what to draw and drawing it: the
// plain values that cross it, and a device that draws nothing.
package gpu

import (
	"image"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"
)

type (
	// Buffer names a vertex or index buffer. 0 is none.
	Buffer uint32
	// Texture names a texture on the device, with one or more equal layers. 0 is none.
	Texture uint32
)

// Role says what a buffer holds and how often it changes.
type Role uint8

const (
	StaticVertices Role = iota
	StaticIndices
	ChangingVertices
	ChangingIndices
)

// Vertex is the one layout that all programs read.
type Vertex struct {
	Position mgl32.Vec3
	UV       mgl32.Vec2
	Normal   [3]int8
	Measure  int8 // only in the full look; Kind says what it is
	Colour   [4]uint8
	Emissive [3]uint8
	Dims     uint8 // 255 if the night dims it, else 0
	Day      Patch
	Core     uint8 // 1 if, in a Cutout pass, only wholly solid texels pass
	Night    Patch
	Kind     Kind // only in the full look
}

// Patch is where an image lies in its texture: in the top left of a layer that
// is 2^Shrink times its size.
type Patch struct{ ShrinkU, ShrinkV, Layer uint8 }

// VertexSize and IndexSize are in bytes.
const (
	VertexSize = int(unsafe.Sizeof(Vertex{}))
	IndexSize  = 4
)

// Bytes returns the memory of vertices or indices.
func Bytes[T Vertex | uint32](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}

// Filter is how texels are sampled.
type Filter uint8

// The filters. Those from Bilinear on use mipmaps.
const (
	Nearest Filter = iota
	Linear
	Bilinear
	Trilinear
	Anisotropic
)

// Format describes a texture.
type Format struct {
	Width, Height, Layers int
	ClampU, ClampV        bool
	Filter                Filter
}

// Levels counts the texture's mipmap levels, the full picture included.
func (f Format) Levels() int {
	levels := 1
	for side := max(f.Width, f.Height); side > 1 && f.Filter >= Bilinear; side /= 2 {
		levels++
	}
	return levels
}

// LevelSize returns the size of a mipmap level.
func (f Format) LevelSize(level int) (width, height int) {
	return max(f.Width>>level, 1), max(f.Height>>level, 1)
}

// Bytes returns the memory that the texture takes.
func (f Format) Bytes() (total int) {
	for level := range f.Levels() {
		width, height := f.LevelSize(level)
		total += 4 * width * height * f.Layers
	}
	return total
}

// Rows are whole rows of one level of one layer of a texture.
type Rows struct {
	Layer, Level, Y, Width int
	Pix                    []byte // RGBA
}

// Coverage is what becomes of a texel's alpha.
type Coverage uint8

// The kinds of coverage. The first two write depth.
const (
	Solid   Coverage = iota // ignored, by a shader that cannot discard
	Cutout                  // the texel is kept if it is at least half there
	Blended                 // the texel is mixed with what is behind it
)

// DepthTest says which fragments are kept.
type DepthTest uint8

const (
	NotBehind DepthTest = iota
	InFront
	Always
)

// Fog lets the share clamp(Offset + Slope·d) of a colour through at distance d
// or, if Density is above 0, exp(−(Density·d)²). The zero value is clear air.
type Fog struct {
	On                     bool
	Offset, Slope, Density float32
	Colour                 mgl32.Vec3
}

// Beam is a headlight, in view space. It is off unless Reach is above 0.
type Beam struct {
	Position, Direction, Colour mgl32.Vec3
	Reach                       float32
}

// Pass is the state that a run of draws shares. View space has x right, y up and z forward.
type Pass struct {
	Projection       mgl32.Mat4
	DepthRange       [2]float64
	DepthTest        DepthTest
	Coverage         Coverage
	Ambient, Diffuse mgl32.Vec3
	Tint             mgl32.Vec3 // multiplies all colours
	Fog              Fog
	Beam             Beam
	Once             bool // a Blended pass writes depth too, so that with InFront no pixel is blended twice
	BothSides        bool
	Wireframe        bool

	Program  Program
	Features Features
	Inputs   *Inputs // for every program but Classic; they must not change during the pass
}

// Place is the state that one block's or model's draws share.
type Place struct {
	ModelView mgl32.Mat4
	ToSun     mgl32.Vec3 // a unit vector in the vertices' own space
	Shift     mgl32.Vec2
	Night     float32 // how far night textures cover day ones, from 0 to 1
	Opacity   float32
	Vehicle   float32 // 1 for a part of a train, else 0
	Mirrored  bool
}

// Draw is one call: some stretches of an index buffer, in order.
type Draw struct {
	Vertices, Indices Buffer
	Day, Night        Texture
	Additive          bool
	Crossfade         bool // the day texture fades out under the night one
	Veil              bool // it is too faint to be worth shadows, lamps or weather
	Plain             bool // its texture is white, and need not be read
	Place             Place

	Counts  []int32   // of indices
	Offsets []uintptr // in bytes
}

// Add appends a stretch of indices, joining it to the last if it follows on.
func (d *Draw) Add(first, count uint32) {
	offset := uintptr(first) * IndexSize
	if last := len(d.Counts) - 1; last >= 0 && d.Offsets[last]+uintptr(d.Counts[last])*IndexSize == offset {
		d.Counts[last] += int32(count)
		return
	}
	d.Counts, d.Offsets = append(d.Counts, int32(count)), append(d.Offsets, offset)
}

// Flush draws the stretches added so far, if any, and forgets them.
func (d *Draw) Flush(device Device) {
	if len(d.Counts) > 0 {
		device.Draw(d)
		d.Counts, d.Offsets = d.Counts[:0], d.Offsets[:0]
	}
}

// Traits are what a device can do.
type Traits struct {
	Name     string
	Software bool
	MaxSide  int   // of a texture, in texels
	Layers   int   // in a texture, at most; 1 without texture arrays
	Memory   int64 // of the card, in bytes; 0 if the driver does not tell

	Targets       bool // it can make them
	Samples       int  // for each pixel of a target, at most
	WindowSamples int  // for each pixel of the window
}

// Device draws. All calls come from one thread.
type Device interface {
	Traits() Traits
	Targets
	// OutOfMemory reports whether a buffer or texture has been refused its memory since the
	// last call. Such a texture is white, and draws from such a buffer are left out.
	OutOfMemory() bool
	// Accepts reports whether the driver can run a program with some features.
	Accepts(program Program, features Features) bool
	// BuildClassic builds every variant of the classic program now, so that no draw has to wait for one.
	BuildClassic()
	// BuildFull does the same for the full look, with or without the feature Fine.
	BuildFull(fine bool)

	NewBuffer() Buffer
	// SizeBuffer gives a buffer new memory of that many bytes, and fills it from data unless that is nil.
	SizeBuffer(b Buffer, role Role, size int, data []byte)
	WriteBuffer(b Buffer, role Role, offset int, data []byte)
	DeleteBuffer(b Buffer)

	NewTexture(format Format) Texture
	WriteTexture(s Texture, rows Rows)
	DeleteTexture(s Texture)

	// SetViewport confines drawing and clearing to a part of a window, measured from the top left.
	SetViewport(window image.Point, part image.Rectangle)
	// SetScissor confines them further, without moving the picture.
	SetScissor(window image.Point, part image.Rectangle)
	// Clear resets colour and depth. Alpha becomes 1 in the window, and 0 in a target.
	Clear(colour mgl32.Vec3)
	SetPass(pass *Pass)
	Draw(draw *Draw)
	// Start sets the device going on what it has been given, without waiting for that.
	Start()
	// Finish waits until all is drawn.
	Finish()
	// Read copies the target that is set into a picture of its size.
	Read(into *image.NRGBA)
	Close()
}
