package studio

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/addon/edit/cabedit"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/screens/workbench"
	"footplate/cmd/internal/screens/workbench/gizmo"
	"footplate/cmd/internal/wording/lang"
)

// A drag is what the handles have done that the loaded cab does not show yet. Nothing is written
// until a handle is let go. Until that is loaded, the picture is shifted to match.
type drag struct {
	mover  gizmo.Mover
	turner gizmo.Turner

	// The offset of the selection is the sum of these: from the handle that is held, from drops
	// and nudges that wait to be written, and from those that have been.
	held, unwritten, written mgl64.Vec3
	of                       subject // that the offset is for

	marking bool    // the selected part is shown at amount, and not where its formula has it
	amount  float64 // degrees or millimetres
}

// A subject is what the arrows and the nudge keys move.
type subject int

const (
	nothing subject = iota
	thePart
	theTouchArea
	theEye
)

func (d *drag) offset(of subject) mgl64.Vec3 {
	if d.of != of {
		return mgl64.Vec3{}
	}
	return d.held.Add(d.unwritten).Add(d.written)
}

func (d *drag) isHeld() bool { return d.mover.Held() || d.turner.Held() }

// settle forgets what has been written, now that the loaded cab shows it.
func (d *drag) settle() {
	d.written, d.marking = mgl64.Vec3{}, d.marking && d.isHeld()
}

// A selection is what has been worked out about the selected part. It is kept until that or the cab changes.
type selection struct {
	of      *cabedit.Part
	mounted cabedit.Group // the part and what is on it
	group   cabedit.Group // what moves with it
	moves   []bool        // for each part, whether it is in the group
	follows []bool        // whether it has the selected part's motions

	middle, front mgl64.Vec3 // where its arrows are, and the way that it faces
	hub, arm      mgl64.Vec3 // as from Part.Tip
}

func (s *Studio) selection() *selection {
	k, p := &s.chosen, s.selectedPart()
	if k.of == p && k.moves != nil {
		return k
	}
	*k = selection{of: p, moves: make([]bool, len(s.parts)), follows: make([]bool, len(s.parts))}
	if p == nil {
		return k
	}
	k.mounted = cabedit.Mounted(p, s.editParts, s.touchAreas)
	k.group = k.mounted
	if s.partsPage.alone {
		k.group = cabedit.Alone(p, s.editParts)
	}
	for i, other := range s.editParts {
		k.moves[i], k.follows[i] = slices.Contains(k.group.Parts, other), other.Leader(p) == p
	}
	k.middle, k.front = p.Middle(), p.Front(s.spec.Eye)
	if p.Movement.Kind == cabedit.Turns {
		k.hub, k.arm = p.Tip()
	}
	return k
}

// subject returns what the page that is open is for moving.
func (s *Studio) subject() subject {
	switch {
	case s.Tab == viewTab:
		return theEye
	case s.Tab != partsTab || s.chooser.isOpen():
	case s.selectedTouch != none:
		return theTouchArea
	case s.onPartPage(placePage) && s.selectedPart().HasPlace():
		return thePart
	}
	return nothing
}

// nudgeStep returns the length of one nudge, in metres or, on a flat panel, pixels.
func (s *Studio) nudgeStep(of subject) float64 {
	switch {
	case of == theEye:
		return math.Pow10(s.viewPage.step) / 1000
	case s.scene.FlatCab:
		return math.Pow10(s.partsPage.step)
	}
	return math.Pow10(s.partsPage.step) / 1000
}

// move shifts the subject now, and in its file as soon as that can be done.
func (s *Studio) move(of subject, by mgl64.Vec3) {
	if of != theEye && s.scene.FlatCab {
		by[2] = 0
	}
	if by != (mgl64.Vec3{}) && (s.drag.of == of || s.drag.offset(s.drag.of) == mgl64.Vec3{}) {
		s.drag.of, s.drag.unwritten = of, s.drag.unwritten.Add(by)
	}
}

// queueMove turns the drops and nudges so far into one change.
func (s *Studio) queueMove() {
	d := &s.drag
	if d.unwritten == (mgl64.Vec3{}) {
		return
	}
	by := d.unwritten
	d.written, d.unwritten = by, mgl64.Vec3{}
	switch {
	case d.of == theEye:
		s.saveEye(by)
	case d.of == theTouchArea:
		s.changeTouch("Move the touch area", func(step *edit.Step, t *cabedit.Touch) error { return t.Move(step, by) })
	case s.selected != none:
		s.changePart("Move {part}", func(step *edit.Step, _ *cabedit.Part) error { return s.selection().group.Move(step, by) })
	}
}

// saveEye writes the eye's place as it is now seen, moved on by some metres.
func (s *Studio) saveEye(by mgl64.Vec3) {
	s.change(lang.Text("Move the driver's eye"), func(step *edit.Step) error {
		return s.sources.SetEye(step, s.spec, s.spec.Eye.Add(s.nudge).Add(by))
	})
}

// useHandles lets the designer drag what the open page is for, and shifts the scene's models to match in the same frame.
func (s *Studio) useHandles(stage *screen.Stage, view ui.Rect) {
	c, d, of := stage.UI, &s.drag, s.subject()
	pen := gizmo.New(c, s.scene.Camera, view)
	d.held = mgl64.Vec3{}
	if of != nothing && !s.live.on { // where those keys may be the train's
		s.move(of, workbench.Nudge(stage).Mul(s.nudgeStep(of)))
	}
	switch free := s.pointer.tool.button == "" && !s.live.on; {
	case free && (of == thePart || of == theTouchArea || of == theEye && s.camera == orbiting):
		s.useArrows(pen, of)
	case free && s.onPartPage(motionPage) && s.canMark():
		s.useMarker(c, pen)
	default:
		d.mover.Cancel()
		d.turner.Cancel()
	}
	s.shiftModels()
}

func (s *Studio) useArrows(pen gizmo.Pen, of subject) {
	const grazing = 0.2 // the cosine below which a plane is seen too nearly edge on to drag in
	d, frame := &s.drag, s.place
	h := gizmo.Handles{Step: 0.001}
	switch of {
	case theEye:
		frame, h.Origin = s.seat.Car, s.spec.Eye.Add(s.nudge)
	case theTouchArea:
		h.Origin = s.touchAreas[s.selectedTouch].Box.Centre()
	default:
		h.Origin, h.Plane = s.selection().middle, frame.Mat3().Mul3x1(s.selection().front).Normalize()
	}
	h.Origin, h.Axes = frame.Mul4x1(h.Origin.Add(d.offset(of)).Vec4(1)).Vec3(), frame.Mat3()
	if math.Abs(h.Plane.Dot(h.Origin.Sub(s.scene.Camera.Position).Normalize())) < grazing {
		h.Plane = mgl64.Vec3{}
	}
	if s.scene.FlatCab && of != theEye {
		h.Step, h.Plane = 1, h.Axes.Col(2).Normalize()
		h.Axes.SetCol(2, mgl64.Vec3{})
	}
	switch offset, phase := d.mover.Update(pen, h); phase {
	case gizmo.Dragging:
		d.held, d.of = offset, of
	case gizmo.Dropped:
		s.move(of, offset)
	}
}

// useMarker draws the marks of the selected part, and the knob that is dragged to make one.
func (s *Studio) useMarker(c *ui.Context, pen gizmo.Pen) {
	const longestArm = 190 // units, so that the knob of a wiper stays in the picture
	d, k, p := &s.drag, s.selection(), s.selectedPart()
	m, turn := p.Movement, s.place.Mat3()
	amount := m.AmountAt(m.Input.Value(s.sliders))
	if d.marking && !d.isHeld() {
		amount = d.amount
	}
	var phase gizmo.Phase
	if m.Kind == cabedit.Turns {
		dial := gizmo.Dial{Centre: s.toWorld(k.hub), Axis: turn.Mul3x1(m.Axis), Arm: turn.Mul3x1(k.arm), Angle: mgl64.DegToRad(amount)}
		if reach := pen.Metres(longestArm, dial.Centre); dial.Arm.Len() > reach {
			dial.Arm = dial.Arm.Normalize().Mul(reach)
		}
		s.drawDialMarks(c, pen, dial)
		amount, phase = d.turner.Update(pen, dial)
		amount = mgl64.RadToDeg(amount)
	} else {
		h := gizmo.Handles{Origin: s.toWorld(mgl64.TransformCoordinate(k.middle, p.Moved(amount))), Names: [3]string{"slide"}, NoMiddle: true, Step: 0.1} // not translated
		h.Axes.SetCol(0, turn.Mul3x1(m.Axis).Mul(m.Kind.PerAmount()))
		var offset mgl64.Vec3
		offset, phase = d.mover.Update(pen, h)
		amount += offset[0]
	}
	if phase == gizmo.Idle {
		return
	}
	if !d.marking {
		s.setValue(m.Input, s.markValue(m))
	}
	d.marking, d.amount = true, amount
	if phase == gizmo.Dropped {
		s.setMark(amount)
	}
}

// drawDialMarks draws a tick and the value for each mark, outside the ring.
func (s *Studio) drawDialMarks(c *ui.Context, pen gizmo.Pen, dial gizmo.Dial) {
	const tick, label, apart = 9, 24, 20 // units from the ring; between two labels
	pen = pen.In(ui.Good, 2)
	var last mgl32.Vec2
	for _, mark := range s.selectedPart().Movement.Marks {
		at := dial.At(mgl64.DegToRad(mark.Amount))
		out := at.Sub(dial.Centre).Normalize()
		pen.Line(at, at.Add(out.Mul(pen.Metres(tick, at))))
		at = at.Add(out.Mul(pen.Metres(label, at)))
		if point, _ := pen.Project(at); point.Sub(last).Len() >= apart {
			pen.Label(at, number(c, mark.Value))
			last = point
		}
	}
}

func (r *cabScene) toWorld(point mgl64.Vec3) mgl64.Vec3 { return r.place.Mul4x1(point.Vec4(1)).Vec3() }

// shiftModels shows the drag in the scene.
func (s *Studio) shiftModels() {
	d, p := &s.drag, s.selectedPart()
	if p == nil || !d.marking && d.offset(thePart) == (mgl64.Vec3{}) {
		return
	}
	by, members := mgl64.Translate3D(d.offset(thePart).Elem()), s.selection().moves
	if d.marking {
		by, members = p.Moved(d.amount-p.Movement.AmountAt(p.Movement.Input.Value(s.sliders))), s.selection().follows
	}
	by = s.place.Mul4(by).Mul4(s.fromWorld())
	for i := range s.scene.Cab {
		m := &s.scene.Cab[i]
		if n := s.partOf(m); n != none && members[n] {
			m.Transform = by.Mul4(m.Transform)
		}
	}
}
