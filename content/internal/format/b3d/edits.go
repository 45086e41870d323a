package b3d

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/diag"
	"footplate/content/mesh"
)

// maxEdits bounds the transformations and colour changes in one object.
const maxEdits = 250_000

// change is what a command does to everything made before it. The zero value does nothing.
type change struct {
	matrix                   mgl64.Mat4
	colour                   [4]uint8
	emissive                 [3]uint8
	moves, colours, lightens bool
}

// before returns the change that c and then later make together.
func (c change) before(later change) change {
	if c.moves && later.moves {
		later.matrix = later.matrix.Mul4(c.matrix)
	} else if c.moves {
		later.matrix, later.moves = c.matrix, true
	}
	if !later.colours {
		later.colour, later.colours = c.colour, c.colours
	}
	if !later.lightens {
		later.emissive, later.lightens = c.emissive, c.lightens
	}
	return later
}

// mark is a moment in the making of a draft.
type mark struct{ point, polygon int }

// edit is a change, and when it was asked for. Edits are only noted as they are
// read: to carry each out at once would take quadratic time.
type edit struct {
	change
	section, to mark // the start of its mesh builder, and what had been made by then
	whole       bool // it reaches into earlier mesh builders too
}

func inSection(read func(*parser) change) func(*parser) {
	return func(p *parser) { p.note(read(p), false) }
}

func inObject(read func(*parser) change) func(*parser) {
	return func(p *parser) { p.note(read(p), true) }
}

func (p *parser) note(c change, whole bool) {
	if len(p.edits) == maxEdits {
		p.source.Errorf(p.here(), diag.LimitExceeded, "the object has over %d transformations and colour changes, and is left out; split it into several files", maxEdits)
		p.refused = true
		return
	}
	if !whole && p.tooEarly(&c) {
		p.section.early = p.current()
	}
	p.edits = append(mesh.Room(p.edits, 1), edit{c, mark{p.section.point, p.section.polygon}, mark{len(p.draft.Points), len(p.draft.Polygons)}, whole})
}

// tooEarly reports whether a change would alter something, if its mesh builder held anything yet.
func (p *parser) tooEarly(c *change) bool {
	if c.moves {
		return len(p.draft.Points) == p.section.point && c.matrix != mgl64.Ident4()
	}
	return len(p.draft.Polygons) == p.section.polygon && (c.colours && c.colour != mesh.White.Colour || c.emissive != [3]uint8{})
}

// applyEdits works back from the end of the file, gathering the changes that
// still lie ahead, so that each point and polygon is changed once.
func applyEdits(d *mesh.Draft, edits []edit) {
	var ofObject, ofSection change
	section := mark{len(d.Points), len(d.Polygons)}
	done := section
	for i := len(edits) - 1; i >= 0; i-- {
		e := &edits[i]
		if e.section != section {
			ofSection.apply(d, section, done)
			done, section, ofSection = section, e.section, ofObject
		}
		ofSection.apply(d, e.to, done)
		done, ofSection = e.to, e.before(ofSection)
		if e.whole {
			ofObject = e.before(ofObject)
		}
	}
	ofSection.apply(d, section, done)
	ofObject.apply(d, mark{}, section)
}

// apply changes what was made between two marks.
func (c *change) apply(d *mesh.Draft, from, to mark) {
	polygons := d.Polygons[from.polygon:to.polygon]
	for i := range polygons {
		paint := &polygons[i].Paint
		if c.colours {
			paint.Colour = c.colour
		}
		if c.lightens {
			paint.Emissive, paint.KeepsBrightness = c.emissive, true
		}
	}
	if !c.moves || from == to {
		return
	}
	d.Transform(c.matrix, d.Points[from.point:to.point], polygons)
	if c.matrix.Mat3().Det() < 0 {
		for i := range polygons {
			slices.Reverse(d.CornersOf(&polygons[i]))
		}
	}
}

func moving(m mgl64.Mat4) change { return change{matrix: m, moves: true} }

func translation(p *parser) change { return moving(mgl64.Translate3D(p.vector(0).Elem())) }

func scaling(p *parser) change {
	var factors mgl64.Vec3
	for i := range factors {
		factors[i] = p.number(i, "scale", 1)
		if factors[i] == 0 {
			p.source.Errorf(p.at(p.arg(i)), diag.BadValue, "a scale cannot be 0; 1 is used instead")
			factors[i] = 1
		}
	}
	return moving(mgl64.Scale3D(factors.Elem()))
}

func rotation(p *parser) change {
	written := p.vector(0)
	if len(p.args) <= len(written) && max(math.Abs(written[0]), math.Abs(written[1]), math.Abs(written[2])) > 1 {
		p.source.Warnf(p.here(), diag.BadValue, "%s has no angle, so it turns nothing; write the axis and then the degrees, such as 0, 1, 0, 90", p.name.text)
	}
	axis := direction(written)
	if axis == (mgl64.Vec3{}) {
		axis[0] = 1
	}
	return moving(mgl64.HomogRotate3D(mgl64.DegToRad(p.number(3, "angle", 0)), axis))
}

func shearing(p *parser) change {
	across, along, ratio := direction(p.vector(0)), direction(p.vector(3)), p.number(6, "ratio", 0)
	return moving(mgl64.Ident3().Add(along.OuterProd3(across).Mul(ratio)).Mat4())
}

func mirroring(p *parser) change {
	factors := mgl64.Vec3{1, 1, 1}
	for i, flag := range p.vector(0) {
		if flag != 0 {
			factors[i] = -1
		}
		if 3+i < len(p.args) && (p.number(3+i, "normal", 0) != 0) != (flag != 0) {
			p.source.Warnf(p.at(p.arg(3+i)), NoEffect, "normals are always mirrored with their vertices, so this argument is ignored; remove the last three")
		}
	}
	return moving(mgl64.Scale3D(factors.Elem()))
}

// direction returns a unit vector, or zero for zero.
func direction(v mgl64.Vec3) mgl64.Vec3 {
	if v.Len() == 0 {
		return mgl64.Vec3{}
	}
	return v.Normalize()
}

func colouring(p *parser) change {
	rgb, alpha := p.rgb(), p.channel(3, "alpha", 255)
	if alpha == 0 {
		alpha = 255 // as in BVE 4, whose objects have it by accident
	}
	return change{colour: [4]uint8{rgb[0], rgb[1], rgb[2], alpha}, colours: true}
}

func emission(p *parser) change { return change{emissive: p.rgb(), lightens: true} }
