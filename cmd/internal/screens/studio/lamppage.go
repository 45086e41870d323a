package studio

import (
	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/addon/edit/cabedit"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/wording/lang"
)

// drawLamp draws the page that says when the selected part is lit.
func (s *Studio) drawLamp(c *ui.Context, page *ui.Rect) {
	p := s.selectedPart()
	switch {
	case !p.CanLight():
		explanation(c, page, c.Text("On a flat panel, only a [PilotLamp] of panel2.cfg or panel.xml can be given a variable."))
		return
	case p.Lamp != nil:
		s.drawLampRule(c, page, *p.Lamp)
	case p.HasStateFormula():
		explanation(c, page, c.Text("A formula of its own shows and hides it. The Inspect page has that."))
		if c.Button(page.Row(), c.Text("Start again with a variable")) {
			s.chooseLampInput()
		}
	default:
		explanation(c, page, c.Text("A lamp is shown only while it is lit. Model it lit, over something that looks unlit."))
		if c.MainButton(page.Row(), c.Text("Make it a lamp")) {
			s.chooseLampInput()
		}
	}
	if p.HasStateFormula() && c.Button(page.Row(), c.Text("Always show it")) {
		s.changePart("Always show {part}", func(step *edit.Step, p *cabedit.Part) error { return p.SetLamp(step, nil) })
	}
}

func (s *Studio) chooseLampInput() {
	s.chooseInput(lang.Text("What lights it?"), func(in cabedit.Input) { s.setLamp(cabedit.NewLamp(in)) })
}

func (s *Studio) setLamp(l cabedit.Lamp) {
	s.changePart("Light {part}", func(step *edit.Step, p *cabedit.Part) error { return p.SetLamp(step, &l) })
}

func (s *Studio) drawLampRule(c *ui.Context, page *ui.Rect, l cabedit.Lamp) {
	was := l
	if namedButton(c, page, c.Text("Lit by"), s.inputTitle(l.Input)) {
		s.chooseLampInput()
	}
	l.Input.Unit, _ = chooseUnit(c, page, l.Input)
	if s.selectedPart().States() > 1 {
		picks := l.Test == cabedit.Picks
		if c.Switch(page.Row(), c.Text("Its value picks the state"), &picks) {
			l.Test = cabedit.IsNot
		}
		if picks {
			l.Test = cabedit.Picks
		}
	}
	test := int(l.Test)
	switch {
	case l.Test == cabedit.Picks:
	case l.Input.IsSwitch() && l.Value == 0 && l.Test <= cabedit.Is:
		c.Segments(page.Row(), c.Text("Test"), &test, c.Text("While that is on"), c.Text("While that is off"))
	default:
		c.Section(page, c.Text("Lit while that"))
		c.Segments(page.Row(), c.Text("Test"), &test, c.Text("is not"), c.Text("is"), c.Text("is over"), c.Text("is under"))
		l.Value += stepButtons(c, page, c.Text("This value"), number(c, l.Value)) * l.Input.Unit.Step
	}
	l.Test = cabedit.Test(test)
	if l != was {
		s.setLamp(l)
	}
	c.Section(page, c.Text("Try it"))
	low, high := l.Input.Span(s.cabScene)
	to, changed := drawValue(c, page, c.Text("Value now"), l.Input, l.Input.Value(s.sliders), low, high)
	if changed {
		s.setValue(l.Input, to)
	}
	page.CutTop(ui.Gap)
}
