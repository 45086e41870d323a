package studio

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/addon/edit/cabedit"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/screens/workbench/sliders"
	"footplate/cmd/internal/wording/lang"
)

var number = sliders.Number

// drawMotion draws the page that makes the selected part turn or slide, and calibrates it.
func (s *Studio) drawMotion(c *ui.Context, page *ui.Rect) {
	p := s.selectedPart()
	m := p.Movement
	if !p.CanMove() {
		explanation(c, page, c.Text("On a flat panel, only the needle of a gauge can be calibrated."))
		s.suggestConverting(c, page)
		return
	}
	if leader := p.Leader(nil); leader != p && leader.Movement.Kind != cabedit.Fixed {
		s.drawFollower(c, page, slices.Index(s.editParts, leader))
		return
	}
	if kind := int(m.Kind); !p.Flat && c.Segments(page.Row(), c.Text("Movement"), &kind, c.Text("Fixed"), c.Text("Turns"), c.Text("Slides")) {
		s.setKind(cabedit.Kind(kind))
	}
	switch {
	case m.Kind == cabedit.Fixed && !p.Flat:
		explanation(c, page, c.Text("Choose Turns for a needle, a lever or a knob. Choose Slides for a button or a sliding handle."))
		return
	case len(m.Marks) == 0:
		s.drawOwnFormula(c, page)
	case m.Scale != cabedit.AnyMarks:
		explanation(c, page, c.Text("In this format, a dial is even. Drag the knob at its first mark, and then at one other."))
	default:
		if namedButton(c, page, c.Text("Follows"), s.inputTitle(m.Input)) {
			s.setKind(m.Kind)
		}
		if unit, changed := chooseUnit(c, page, m.Input); changed {
			s.changeMovement("Set the unit of {part}", func(m cabedit.Movement) cabedit.Movement {
				m.Input.Unit = unit
				return m
			})
		}
	}
	if p.CanPivot() {
		s.drawAxisTools(c, page)
	}
	if len(m.Marks) > 0 {
		s.drawCalibration(c, page)
	}
}

// suggestConverting says how to get past the limits of a flat panel, unless it is a BVE 5 vehicle's.
func (s *Studio) suggestConverting(c *ui.Context, page *ui.Rect) {
	if s.spec.Stock.Performance == nil {
		explanation(c, page, c.Text("To make a 3D cab of this panel, use footplate convert."))
	}
}

func (s *Studio) drawFollower(c *ui.Context, page *ui.Rect, leader int) {
	explanation(c, page, c.Text("In the model it belongs to {part}, so it moves with that.", s.parts[leader].title()))
	if c.Button(page.Row(), c.Text("Select that part")) {
		s.selectPart(leader)
	}
}

// drawOwnFormula offers to replace a formula that has no marks.
func (s *Studio) drawOwnFormula(c *ui.Context, page *ui.Rect) {
	if s.selectedPart().CanSample() {
		explanation(c, page, c.Text("It has a formula of its own. Marks can take its place and do the same; then you can drag them."))
		if c.MainButton(page.Row(), c.Text("Calibrate it by marks")) {
			s.changePart("Calibrate {part}", func(step *edit.Step, p *cabedit.Part) error {
				if !p.CanSample() {
					return nil
				}
				return p.SetMovement(step, p.Sampled(s.cabScene, s.spec.ShowsMph()))
			})
		}
	} else {
		explanation(c, page, c.Text("It has a formula of its own, which marks cannot copy. The Inspect page shows it."))
	}
	if c.Button(page.Row(), c.Text("Start again with a variable")) {
		s.setKind(max(s.selectedPart().Movement.Kind, cabedit.Turns))
	}
}

// chooseUnit offers the units of an input, if it has a choice.
func chooseUnit(c *ui.Context, page *ui.Rect, in cabedit.Input) (cabedit.Unit, bool) {
	units := in.Units()
	if len(units) == 0 {
		return in.Unit, false
	}
	var names [4]string
	for i, unit := range units {
		names[i] = unit.Name
	}
	chosen := max(slices.Index(units, in.Unit), 0)
	changed := c.Segments(page.Row(), c.Text("Unit"), &chosen, names[:len(units)]...)
	return units[chosen], changed
}

// setKind asks for the variable of a new movement, and writes that.
func (s *Studio) setKind(kind cabedit.Kind) {
	if kind == cabedit.Fixed {
		s.changePart("Fix {part}##stop it moving", func(step *edit.Step, p *cabedit.Part) error { return p.SetMovement(step, cabedit.Movement{}) })
		return
	}
	s.chooseInput(lang.Text("What does it follow?"), func(in cabedit.Input) {
		s.setValue(in, 0)
		s.changePart("Animate {part}", func(step *edit.Step, p *cabedit.Part) error {
			return p.SetMovement(step, p.Following(kind, in, s.spec.Eye))
		})
	})
}

func (s *Studio) changeMovement(name lang.Phrase, to func(cabedit.Movement) cabedit.Movement) {
	s.changePart(name, func(step *edit.Step, p *cabedit.Part) error {
		if p.Movement.Kind == cabedit.Fixed {
			return edit.ErrChanged
		}
		return p.SetMovement(step, to(p.Movement))
	})
}

func (s *Studio) setAxis(axis mgl64.Vec3) {
	s.changeMovement("Set the axis of {part}", func(m cabedit.Movement) cabedit.Movement {
		m.Axis = axis
		return m
	})
}

// drawAxisTools offers the pivot and the axis.
func (s *Studio) drawAxisTools(c *ui.Context, page *ui.Rect) {
	p, row := s.selectedPart(), page.Row()
	label, prompt := c.Text("Slide out of this face"), c.Text("Click a face; the part will slide straight in and out of it")
	if p.Movement.Kind != cabedit.Slides {
		label, prompt = c.Text("Turn about this face"), c.Text("Click a face; the part will turn flat against it")
		pivot := row
		if !p.Flat {
			pivot = row.Column(0, 2)
		}
		if s.toolButton(c, pivot, c.Text("Pivot here")) {
			s.setTool(tool{button: c.Text("Pivot here"), prompt: c.Text("Click the point that it turns around"), use: s.setPivot})
		}
		row = row.Column(1, 2)
	}
	if p.Flat {
		return
	}
	if c.Button(row, c.Text("Try the next axis")) {
		s.setAxis(p.NextAxis(s.spec.Eye))
	}
	if s.toolButton(c, page.Row(), label) {
		s.setTool(tool{button: label, prompt: prompt, use: func(at spot) { s.setAxis(at.normal) }})
	}
}

// setPivot takes a click on the part itself to mean that point of its mesh, wherever it has turned to.
func (s *Studio) setPivot(at spot) {
	place := s.selectedPart().Rest()
	if m := s.modelOf(s.selected); m != nil && at.part != none && s.selection().follows[at.part] {
		place = s.fromWorld().Mul4(m.Transform)
	}
	inMesh := mgl64.TransformCoordinate(at.point, place.Inv())
	s.changePart("Set the pivot of {part}", func(step *edit.Step, p *cabedit.Part) error { return p.SetPivot(step, inMesh) })
}

// canMark reports whether the selected part has marks that can be dragged.
func (s *Studio) canMark() bool {
	p := s.selectedPart()
	return len(p.Movement.Marks) > 0 && !p.Carried
}

// setValue holds an input, and brings the needles there at once.
func (s *Studio) setValue(in cabedit.Input, value float64) {
	in.Hold(s.sliders.Held, value)
	s.settleCab = true
}

// markValue returns the value that a new mark would be for: the present one, made round unless it has a mark.
func (s *Studio) markValue(m cabedit.Movement) float64 {
	value := m.Input.Value(s.sliders)
	if _, marked := m.MarkAt(value); marked {
		return value
	}
	value = math.Round(value/m.Input.Unit.Step)*m.Input.Unit.Step + 0
	if m.Scale != cabedit.AnyMarks {
		low, high := m.Span(s.cabScene)
		return mgl64.Clamp(value, low, high)
	}
	return value
}

// setMark says how far the selected part has moved at the present value.
func (s *Studio) setMark(amount float64) {
	m := s.selectedPart().Movement
	value := s.markValue(m)
	s.setValue(m.Input, value)
	s.drag.marking, s.drag.amount = true, amount
	s.changeMovement("Calibrate {part}", func(m cabedit.Movement) cabedit.Movement { return m.With(cabedit.Mark{Value: value, Amount: amount}) })
}

func (s *Studio) drawCalibration(c *ui.Context, page *ui.Rect) {
	m := s.selectedPart().Movement
	c.Section(page, c.Text("Marks"))
	if s.live.on {
		explanation(c, page, c.Text("The train is running. Switch to Controls to set marks."))
		return
	}
	value := s.markValue(m)
	at, marked := m.MarkAt(value)
	explanation(c, page, c.Text("Drag the knob to where it belongs at {value}.", valueText(c, m.Input, value)))
	low, high := m.Span(s.cabScene)
	to, changed := drawValue(c, page, c.Text("Value"), m.Input, value, low, high)
	if changed {
		s.setValue(m.Input, to)
	}
	amount, name, step := m.AmountAt(value), c.Text("Angle, in degrees"), 0.5
	if s.drag.marking {
		amount = s.drag.amount
	}
	if m.Kind == cabedit.Slides {
		name = c.Text("Travel, in mm")
	}
	if way := stepButtons(c, page, name, c.Number(mgl64.Round(amount, 1)+0, 1)); way != 0 {
		s.setMark(amount + way*step)
	}
	if m.Scale == cabedit.AnyMarks {
		s.drawMarkTools(c, page.Row(), value, marked)
	}
	if !marked {
		at = none
	}
	s.drawMarkButtons(c, page, at)
}

// drawMarkTools offers to remove the mark at a value, and to go on to the next.
func (s *Studio) drawMarkTools(c *ui.Context, row ui.Rect, value float64, marked bool) {
	m := s.selectedPart().Movement
	c.Disable(!marked || len(m.Marks) == 1)
	if c.Button(row.Column(0, 2), c.Text("Remove mark")) {
		s.changeMovement("Remove a mark of {part}", func(m cabedit.Movement) cabedit.Movement { return m.Without(value) })
	}
	_, high := m.Input.Span(s.cabScene)
	c.Disable(value >= high)
	if c.MainButton(row.Column(1, 2), c.Text("Next mark")) {
		s.setValue(m.Input, min(m.Next(value), high))
	}
	c.Disable(false)
}

// drawMarkButtons lists the marks, with the one at an index lit. A click goes to one.
func (s *Studio) drawMarkButtons(c *ui.Context, page *ui.Rect, lit int) {
	const columns, height = 5, 26
	m := s.selectedPart().Movement
	var row ui.Rect
	for i, mark := range m.Marks {
		if i%columns == 0 {
			row = page.CutTop(height)
			page.CutTop(ui.Gap / 2)
		}
		box, text, colour := row.Column(i%columns, columns), number(c, mark.Value), ui.Good
		if i == lit {
			colour = ui.Accent
		}
		c.Badge(box, text, colour)
		g := c.Area(box, c.Join("Mark ", text))
		if g.Hovered {
			c.SetHand(ui.Picture{})
		}
		if g.Clicked {
			s.setValue(m.Input, mark.Value)
		}
	}
}

func valueText(c *ui.Context, in cabedit.Input, value float64) string {
	switch {
	case in.IsHandle():
		return c.Text("notch {number}", number(c, value))
	case in.Unit.Name == "":
		return number(c, value)
	}
	return c.Join(number(c, value), " ", in.Unit.Name)
}

// drawValue draws a slider for an input in its own unit, or buttons if it counts in whole steps.
func drawValue(c *ui.Context, page *ui.Rect, label string, in cabedit.Input, value, low, high float64) (float64, bool) {
	if in.Unit.Gap == in.Unit.Step {
		to := mgl64.Clamp(value+stepButtons(c, page, label, number(c, value)), min(low, value), max(high, value))
		return to, to != value
	}
	changed := c.Slider(page.CutTop(ui.SliderHeight), label, &value, ui.Range{Min: low, Max: high, Step: in.Unit.Step, Unit: in.Unit.Name})
	page.CutTop(ui.Gap / 2)
	return value, changed
}
