package cabedit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/content/anim"
	"footplate/content/mesh"
)

// A Part is a part of a cab, with what its lines say of how it moves.
type Part struct {
	Block
	Position mgl64.Vec3
	Tilt     mgl64.Mat3 // the rotations that never change
	Axes     mgl64.Mat3 // its own, in its mesh's coordinates; the caller may know better than x, y and z
	Flat     bool
	// Shared says that something else may use its mesh files, so they must not be changed.
	Shared bool
	// An imported part may have a parent in the model. If it is Carried, its motions are copies of
	// its parent's, which the importer keeps up to date.
	Imported, Carried bool
	Parent            *Part

	Movement Movement
	Lamp     *Lamp // nil unless its state formula was written here

	canSample bool
	loaded    *anim.Part
	moving    []int // the motions that turn or slide it as variables change
}

// NewPart describes a loaded part. A static mesh is given as a part with one state.
func NewPart(s *Sources, loaded *anim.Part, flat bool) *Part {
	p := &Part{Block: s.Block(loaded.Pos), Position: loaded.Position, Axes: mgl64.Ident3(), Flat: flat, loaded: loaded}
	p.Tilt = p.tiltAfter(-1)
	for i, m := range loaded.Motions {
		if (m.Kind == anim.Rotate || m.Kind == anim.Translate) && !constant(m.Formula) && m.Direction.Len() > 0 {
			p.moving = append(p.moving, i)
		}
	}
	if m := p.motion(); m != nil {
		p.Movement = Movement{Kind: Slides, Axis: m.Direction.Normalize()}
		if m.Kind == anim.Rotate {
			p.Movement = Movement{Kind: Turns, Axis: p.tiltAfter(p.moving[0]).Mul3x1(m.Direction.Normalize())}
		}
		if len(p.moving) == 1 {
			p.Movement.readMarks(m.Formula)
		}
	}
	if p.isEvenDial() {
		p.readEnds()
	} else {
		p.canSample = p.followsOneInput()
	}
	if loaded.State != nil {
		p.Lamp = readLamp(loaded.State, len(loaded.States))
	}
	return p
}

// motion returns the first motion that follows a variable, or nil.
func (p *Part) motion() *anim.Motion {
	if len(p.moving) == 0 {
		return nil
	}
	return &p.loaded.Motions[p.moving[0]]
}

func constant(f *anim.Formula) bool {
	return !strings.ContainsFunc(strings.ReplaceAll(strings.ToLower(f.Text), "pi", ""), unicode.IsLetter)
}

// tiltAfter multiplies the constant rotations that come after one of the motions.
func (p *Part) tiltAfter(motion int) mgl64.Mat3 {
	tilt := mgl64.Ident3()
	for _, m := range p.loaded.Motions[motion+1:] {
		if m.Kind == anim.Rotate && constant(m.Formula) && m.Direction.Len() > 0 {
			tilt = mgl64.HomogRotate3D(m.Formula.Evaluate(anim.Resting{}), m.Direction.Normalize()).Mat3().Mul3(tilt)
		}
	}
	return tilt
}

// States counts the meshes that the part chooses from.
func (p *Part) States() int { return len(p.loaded.States) }

// HasStateFormula reports whether any formula picks its state or hides it.
func (p *Part) HasStateFormula() bool { return p.loaded.State != nil }

// Mesh returns the first state that shows anything, or nil.
func (p *Part) Mesh() *mesh.Mesh {
	i := slices.IndexFunc(p.loaded.States, func(m *mesh.Mesh) bool { return m != nil && !m.Bounds.Empty() })
	if i < 0 {
		return nil
	}
	return p.loaded.States[i]
}

// Rest returns the part's place in the cab before any variable has moved it.
func (p *Part) Rest() mgl64.Mat4 { return mgl64.Translate3D(p.Position.Elem()).Mul4(p.Tilt.Mat4()) }

// CanMove reports whether the part's kind of section can be given a movement.
func (p *Part) CanMove() bool {
	return p.Mesh() != nil && (!p.isEvenDial() || p.Movement.Scale != AnyMarks)
}

// CanLight reports whether the part's kind of section can be made a lamp. That takes a formula, which BVE 5 would not read.
func (p *Part) CanLight() bool {
	return p.Mesh() != nil && (!p.Flat || p.Is("PilotLamp") && p.States() == 1 && !p.source.bve5)
}

// CanSample reports whether its movement has no marks, and follows one input, so that Sampled can give it some.
func (p *Part) CanSample() bool { return p.canSample }

func (p *Part) followsOneInput() bool {
	if len(p.moving) != 1 || len(p.Movement.Marks) > 0 {
		return false
	}
	f := p.motion().Formula
	text := strings.ToLower(f.Text)
	return len(inputsOf(f)) > 0 && !strings.Contains(text, "value") && !strings.Contains(text, "delta") && !strings.HasSuffix(f.Key, "Script")
}

// Sampled returns the movement with marks that do what its formula does. train gives the numbers of notches,
// and mph says that speeds are marked in miles an hour.
func (p *Part) Sampled(train anim.Variables, mph bool) Movement {
	m := p.Movement.sampled(p.motion().Formula, train, mph)
	for i := 0; i < len(m.Marks) && m.Kind == Slides; i++ {
		m.Marks[i].Amount = round(m.Marks[i].Amount*p.motion().Direction.Len(), 1)
	}
	return m
}

var notations = [...]string{"Function", "FunctionRPN", "Script"}

// channelOf returns the start that a motion's keys have in common, such as "RotateX".
func channelOf(m *anim.Motion) string {
	return m.Formula.Key[:strings.IndexAny(m.Formula.Key, "XYZ")+1]
}

func (w *writer) removeFormula(channel string) {
	for _, notation := range notations {
		w.remove(channel + notation)
	}
}

// setFormula changes the formula in its line, if it has one in the usual notation.
func (w *writer) setFormula(channel, formula string) {
	w.remove(channel+notations[1], channel+notations[2])
	w.set(channel+notations[0], formula)
}

// direction returns a channel's direction as its key gives it, or the usual one.
func (b *Block) direction(channel string) (v mgl64.Vec3) {
	if b.Value(channel+"Direction") != "" {
		return edit.Vector(b.Value(channel + "Direction"))
	}
	v[channel[len(channel)-1]-'X'] = 1
	return v
}

func (w *writer) setDirection(channel string, to mgl64.Vec3) {
	const same = 1e-5
	if w.direction(channel).Sub(to).Len() > same {
		w.setNumbers(channel+"Direction", to[:]...)
	}
}

// SetMovement writes how the part turns or slides, in place of how it did. A movement with no
// marks only changes the axis.
func (p *Part) SetMovement(step *edit.Step, m Movement) error {
	switch {
	case !p.CanMove():
		return errors.New("on a flat panel, only the needle of a gauge can be calibrated")
	case len(m.Marks) > mostMarks:
		return fmt.Errorf("a part may have %d marks at most; remove one first", mostMarks)
	case p.isEvenDial():
		return p.setEnds(step, m)
	case p.Flat:
		return p.setNeedle(step, m)
	}
	w := p.openObject(step)
	channel := ""
	for _, i := range p.moving {
		old := &p.loaded.Motions[i]
		if i == p.moving[0] && m.Kind == p.Movement.Kind {
			channel = channelOf(old)
		} else if len(m.Marks) > 0 || m.Kind == Fixed {
			w.removeFormula(channelOf(old))
			w.remove(channelOf(old) + "Damping")
		}
	}
	if m.Kind == Fixed {
		return w.err
	}
	isNew := channel == ""
	if isNew {
		channel = p.freeChannel(m)
	}
	if channel == "" {
		return errors.New("the part has a fixed formula for all three axes; remove one in a text editor")
	}
	w.setDirection(channel, p.directionIn(channel, m.Axis).Mul(p.lengthOf(m)))
	if len(m.Marks) > 0 {
		w.setFormula(channel, m.formula())
	}
	if isNew && m.Kind == Turns {
		w.set(channel+"Damping", "20, 0.9") // quick, and with no swing past the mark to speak of
	}
	return w.err
}

// lengthOf returns how long a movement's direction is to be. An author's formula for sliding depends on it.
func (p *Part) lengthOf(m Movement) float64 {
	if len(m.Marks) == 0 && p.motion() != nil {
		return p.motion().Direction.Len()
	}
	return 1
}

// directionIn returns what a channel's direction must be for an axis of the cab. Later rotations carry it round.
func (p *Part) directionIn(channel string, axis mgl64.Vec3) mgl64.Vec3 {
	if !strings.HasPrefix(channel, "Rotate") {
		return axis
	}
	last := -1
	for i := range p.loaded.Motions {
		if m := &p.loaded.Motions[i]; m.Kind == anim.Rotate && channelOf(m) <= channel {
			last = i
		}
	}
	return p.tiltAfter(last).Transpose().Mul3x1(axis)
}

// freeChannel returns the channel with no constant formula whose direction is nearest to a movement's, or "".
func (p *Part) freeChannel(m Movement) (best string) {
	nearest := -1.0
	for _, axis := range "XYZ" {
		channel := [...]string{Turns: "Rotate", Slides: "Translate"}[m.Kind] + string(axis)
		taken := slices.ContainsFunc(p.loaded.Motions, func(old anim.Motion) bool { return constant(old.Formula) && channelOf(&old) == channel })
		if near := math.Abs(p.direction(channel).Dot(p.directionIn(channel, m.Axis))); !taken && near > nearest {
			best, nearest = channel, near
		}
	}
	return best
}

// setNeedle writes a flat needle's Function. Its Backstop goes, since the marks stop it now.
func (p *Part) setNeedle(step *edit.Step, m Movement) error {
	if m.Kind != Turns || len(m.Marks) == 0 {
		return errors.New("a needle of a flat panel can only turn in the panel")
	}
	w := p.open(step)
	w.remove("Backstop")
	w.set("Function", m.formula())
	return w.err
}

// SetLamp writes when the part is lit. With nil, it always shows its first state.
func (p *Part) SetLamp(step *edit.Step, l *Lamp) error {
	if !p.CanLight() {
		return errors.New("on a flat panel, only a [PilotLamp] of panel2.cfg or panel.xml can be given a variable")
	}
	w := p.openObject(step)
	switch {
	case p.Flat && l == nil:
		w.remove("Function")
		w.set("Subject", "true")
	case p.Flat:
		w.set("Function", l.formula(p.States()))
	case l == nil:
		w.removeFormula("State")
	default:
		w.setFormula("State", l.formula(p.States()))
	}
	return w.err
}
