//go:build cgo

package opengl

import (
	"unsafe"

	"github.com/go-gl/gl/v2.1/gl"

	"footplate/render/internal/gpu"
)

// maxAnisotropy keeps track sharp to the horizon; more costs without showing.
const maxAnisotropy = 16

// bindTexture leaves unit 0 active.
func (d *device) bindTexture(unit uint32, s gpu.Texture) {
	if d.textures[unit] == s {
		return
	}
	d.textures[unit] = s
	if unit != 0 {
		gl.ActiveTexture(gl.TEXTURE0 + unit)
		defer gl.ActiveTexture(gl.TEXTURE0)
	}
	gl.BindTexture(d.target, uint32(s))
}

func (d *device) NewTexture(format gpu.Format) gpu.Texture {
	var id uint32
	gl.GenTextures(1, &id)
	d.bindTexture(0, gpu.Texture(id))
	minify := [...]int32{gl.NEAREST, gl.LINEAR, gl.LINEAR_MIPMAP_NEAREST, gl.LINEAR_MIPMAP_LINEAR, gl.LINEAR_MIPMAP_LINEAR}
	gl.TexParameteri(d.target, gl.TEXTURE_MIN_FILTER, minify[format.Filter])
	gl.TexParameteri(d.target, gl.TEXTURE_MAG_FILTER, minify[min(format.Filter, gpu.Linear)])
	if format.Filter == gpu.Anisotropic && d.anisotropy > 1 {
		gl.TexParameterf(d.target, gl.TEXTURE_MAX_ANISOTROPY_EXT, min(d.anisotropy, maxAnisotropy))
	}
	if format.ClampU {
		gl.TexParameteri(d.target, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE)
	}
	if format.ClampV {
		gl.TexParameteri(d.target, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE)
	}
	for level := range format.Levels() {
		width, height := format.LevelSize(level)
		d.sizeLevel(level, width, height, format.Layers, gl.RGBA8, gl.RGBA)
	}
	if ranOut() {
		d.whiten(gpu.Texture(id), format.Levels())
	}
	return gpu.Texture(id)
}

// sizeLevel gives memory to one level of the texture that is bound.
func (d *device) sizeLevel(level, width, height, layers int, stored int32, channels uint32) {
	if d.target == gl.TEXTURE_2D {
		gl.TexImage2D(d.target, int32(level), stored, int32(width), int32(height), 0, channels, gl.UNSIGNED_BYTE, nil)
	} else {
		gl.TexImage3D(d.target, int32(level), stored, int32(width), int32(height), int32(layers), 0, channels, gl.UNSIGNED_BYTE, nil)
	}
}

// whiten makes one white texel of the texture that is bound, which has been refused its memory.
func (d *device) whiten(s gpu.Texture, levels int) {
	for level := range levels {
		d.sizeLevel(level, 0, 0, 0, gl.RGBA8, gl.RGBA)
	}
	d.sizeLevel(0, 1, 1, 1, gl.RGBA8, gl.RGBA)
	d.WriteTexture(s, gpu.Rows{Width: 1, Pix: []byte{255, 255, 255, 255}})
	ranOut() // so that a second failure is not blamed on the next texture
	d.refusedTextures[s], d.outOfMemory = true, true
}

func (d *device) WriteTexture(s gpu.Texture, rows gpu.Rows) {
	if d.refusedTextures[s] {
		return
	}
	d.bindTexture(0, s)
	level, y, width, height := int32(rows.Level), int32(rows.Y), int32(rows.Width), int32(len(rows.Pix)/4/rows.Width)
	if pix := unsafe.Pointer(&rows.Pix[0]); d.target == gl.TEXTURE_2D {
		gl.TexSubImage2D(d.target, level, 0, y, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pix)
	} else {
		gl.TexSubImage3D(d.target, level, 0, y, int32(rows.Layer), width, height, 1, gl.RGBA, gl.UNSIGNED_BYTE, pix)
	}
}

func (d *device) DeleteTexture(s gpu.Texture) {
	delete(d.refusedTextures, s)
	d.name = uint32(s)
	gl.DeleteTextures(1, &d.name)
	d.textures = [2]gpu.Texture{}
	for i, bound := range d.maps { // the others stay bound, and must be known to be, since 0 is read as black
		if bound == s {
			d.maps[i] = 0
		}
	}
}
