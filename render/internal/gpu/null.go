package gpu

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// Null is a device that draws nothing, so that the front end can be tested and
// measured without a context. The zero value is ready.
type Null struct{ last uint32 }

func (*Null) Traits() Traits {
	return Traits{Name: "null", Software: true, MaxSide: 8192, Layers: 64, Targets: true, Samples: 4}
}

func (n *Null) NewBuffer() Buffer                      { n.last++; return Buffer(n.last) }
func (*Null) SizeBuffer(Buffer, Role, int, []byte)     {}
func (*Null) WriteBuffer(Buffer, Role, int, []byte)    {}
func (*Null) DeleteBuffer(Buffer)                      {}
func (n *Null) NewTexture(Format) Texture              { n.last++; return Texture(n.last) }
func (*Null) WriteTexture(Texture, Rows)               {}
func (*Null) DeleteTexture(Texture)                    {}
func (*Null) SetViewport(image.Point, image.Rectangle) {}
func (*Null) SetScissor(image.Point, image.Rectangle)  {}
func (*Null) Clear(mgl32.Vec3)                         {}
func (*Null) SetPass(*Pass)                            {}
func (*Null) Draw(*Draw)                               {}
func (*Null) Start()                                   {}
func (*Null) Finish()                                  {}
func (*Null) Read(*image.NRGBA)                        {}
func (*Null) OutOfMemory() bool                        { return false }
func (n *Null) NewTarget(TargetFormat) (Target, error) { n.last++; return Target(n.last), nil }
func (*Null) SetTarget(Target)                         {}
func (*Null) Resolve(Target) (colour, depth Texture)   { return 0, 0 }
func (*Null) Accepts(Program, Features) bool           { return true }
func (*Null) BuildClassic()                            {}
func (*Null) BuildFull(bool)                           {}
func (*Null) CopyDepth(Target, image.Rectangle)        {}
func (*Null) DeleteTarget(Target)                      {}
func (*Null) Close()                                   {}
