package cabedit

import (
	"cmp"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/content/anim"
	"footplate/content/diag"
)

// Move shifts a group.
func (g Group) Move(step *edit.Step, by mgl64.Vec3) error {
	return g.transform(step, mgl64.Translate3D(by.Elem()))
}

// PutOn moves and turns a group so that the back of its first part lies on a face. eye is the driver's.
func (g Group) PutOn(step *edit.Step, point, normal, eye mgl64.Vec3) error {
	const clearance = 0.001 // metres, so that the two surfaces do not flicker through each other
	p := g.Parts[0]
	if p.Mesh() == nil {
		return errors.New("the part has no mesh to put there")
	}
	if p.Flat {
		anchor := p.Position
		if p.Movement.Kind == Fixed {
			anchor = anchor.Add(p.Mesh().Bounds.Centre())
		}
		by := point.Sub(anchor)
		return g.Move(step, mgl64.Vec3{math.Round(by[0]), math.Round(by[1]), 0})
	}
	from := Facing(p.Front(eye))
	box := p.boxAlong(from)
	anchor := mgl64.Vec3{0, 0, box.Max[2] + clearance} // its pivot, unless that is beside it
	if gapTo(box, mgl64.Vec3{0, 0, box.Centre()[2]}) > 0 || p.Movement.Kind == Fixed {
		anchor[0], anchor[1] = box.Centre()[0], box.Centre()[1]
	}
	anchor = p.Position.Add(from.Mul3x1(anchor))
	turn := Facing(normal).Mul3(from.Transpose()).Mat4()
	return g.transform(step, mgl64.Translate3D(point.Sub(anchor).Elem()).Mul4(about(anchor, turn)))
}

func (g Group) transform(step *edit.Step, by mgl64.Mat4) error {
	return g.each(func(p *Part) error { return p.transform(step, by, p.Leader(g.Parts[0])) }, func(t *Touch) error { return t.transform(step, by) })
}

// turns reports whether a transform does more than shift.
func turns(by mgl64.Mat4) bool {
	return !by.Mat3().ApproxFuncEqual(mgl64.Ident3(), func(a, b float64) bool { return math.Abs(a-b) < 1e-5 })
}

// Remove takes a group out of the cab.
func (g Group) Remove(step *edit.Step) error {
	return g.each(func(p *Part) error { return p.Remove(step) }, func(t *Touch) error { return t.Remove(step) })
}

// each changes every block once. It works from the end of each file, so that no change moves the lines of a later one.
func (g Group) each(part func(*Part) error, touch func(*Touch) error) error {
	type change struct {
		at   diag.Pos
		make func() error
	}
	var changes []change
	for _, p := range g.Parts {
		changes = append(changes, change{p.at, func() error { return part(p) }})
	}
	for _, t := range g.Touches {
		changes = append(changes, change{t.at, func() error { return touch(t) }})
	}
	slices.SortStableFunc(changes, func(a, b change) int {
		return cmp.Or(cmp.Compare(a.at.File, b.at.File), cmp.Compare(b.at.Line, a.at.Line), cmp.Compare(b.at.Column, a.at.Column))
	})
	for _, c := range slices.CompactFunc(changes, func(a, b change) bool { return a.at == b.at }) {
		err := c.make()
		if err != nil {
			return err
		}
	}
	return nil
}

// transform moves one part. If it has another as its leader, it only keeps up with that one's pivot,
// since the importer will copy the leader's rotations to it.
func (p *Part) transform(step *edit.Step, by mgl64.Mat4, leader *Part) error {
	shift := mgl64.TransformCoordinate(leader.Position, by).Sub(leader.Position)
	if p.Flat {
		return p.shiftFlat(p.open(step), shift)
	}
	files := slices.DeleteFunc(slices.Clone(p.Keys), func(k edit.Key) bool { return k.Name != "" })
	open := p.open
	if turns(by) || len(files) > 1 {
		open = p.openObject
	}
	w := open(step)
	w.shift("Position", shift[:]...)
	if turns(by) && leader == p {
		p.turn(w, by.Mat3())
	}
	return w.err
}

// shift adds to the numbers of a key.
func (w *writer) shift(key string, by ...float64) {
	to := w.numbers(key)
	for i, x := range by {
		to[i] += x
	}
	w.setNumbers(key, to[:len(by)]...)
}

// placeKeys are the keys that place a section of a flat panel, with panel.cfg's Japanese names.
var placeKeys = [...]string{"Location", "Center", "中心", "Corner", "左上"}

// placedByCorner are the sections of panel.cfg that have a Corner. The others have a Center.
var placedByCorner = [...]string{"PilotLamp", "知らせ灯", "DigitalIndicator", "デジタル速度計", "BrakeIndicator", "ハンドルの段表示"}

// HasPlace reports whether the part's lines say where it is. Those of a flat panel's background, for one, do not.
func (p *Part) HasPlace() bool {
	return p.Name != "" && !p.isBackground() && !p.Is("Windscreen") && !p.Is("Screen") && !p.Is("Group")
}

func (p *Part) shiftFlat(w *writer, by mgl64.Vec3) error {
	if !p.HasPlace() {
		return errors.New("this section has no place of its own, so it cannot be moved")
	}
	key := p.spelling(placeKeys[:]...)
	if p.Value(key) == "" && strings.EqualFold(filepath.Base(p.Path), "panel.cfg") {
		key = "Center"
		if slices.ContainsFunc(placedByCorner[:], p.Is) {
			key = "Corner"
		}
	}
	w.shift(key, by[0], -by[1])
	return w.err
}

// turn puts the part's constant rotations, and a further one, into one channel that is free.
func (p *Part) turn(w *writer, by mgl64.Mat3) {
	var turning *anim.Motion
	var axis mgl64.Vec3
	for i := range p.loaded.Motions {
		switch m := &p.loaded.Motions[i]; {
		case m.Kind == anim.Translate:
			w.setDirection(channelOf(m), by.Mul3x1(m.Direction))
		case m.Kind != anim.Rotate:
		case slices.Contains(p.moving, i) && turning != nil:
			w.err = cmp.Or(w.err, errors.New("the part turns about more than one axis, so it cannot be tilted here"))
		case slices.Contains(p.moving, i):
			turning, axis = m, by.Mul3(p.tiltAfter(i)).Mul3x1(m.Direction)
		}
	}
	tilt, channel := by.Mul3(p.Tilt), "RotateZ"
	if turning != nil && channelOf(turning) == channel {
		channel = "RotateX"
		w.setDirection("RotateZ", axis)
	} else if turning != nil {
		w.setDirection(channelOf(turning), tilt.Transpose().Mul3x1(axis))
	}
	q := mgl64.Mat4ToQuat(tilt.Mat4())
	level := q.V.Len() < 1e-5
	for _, other := range [...]string{"RotateX", "RotateY", "RotateZ"} {
		if (turning == nil || other != channelOf(turning)) && (other != channel || level) {
			w.removeFormula(other)
		}
	}
	if !level {
		w.setDirection(channel, q.V.Normalize())
		w.setFormula(channel, edit.Number(2*math.Atan2(q.V.Len(), q.W)))
	}
}
