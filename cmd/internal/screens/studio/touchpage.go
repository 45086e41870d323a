package studio

import (
	"cmp"
	"errors"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/addon/edit/cabedit"
	"footplate/cmd/internal/addon/kit"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/screens/workbench"
	"footplate/cmd/internal/wording/lang"
)

// drawPartTouches draws the page with the touch areas on the selected part.
func (s *Studio) drawPartTouches(c *ui.Context, page *ui.Rect) {
	p := s.selectedPart()
	if p.Mesh() == nil {
		explanation(c, page, c.Text("This part has no mesh, so there is nothing to click."))
		return
	}
	if !p.CanTouch() {
		explanation(c, page, c.Text("Of the flat panels, only panel.xml can have touch areas."))
		s.suggestConverting(c, page)
		return
	}
	if p.IsLever() {
		explanation(c, page, c.Text("A lever gets an area at each end of its travel. A click there moves it one notch that way."))
	} else {
		explanation(c, page, c.Text("A touch area is a box that the driver clicks to work a control."))
	}
	if c.MainButton(page.Row(), c.Text("Touch area from this part")) {
		s.addAreas()
	}
	for i, t := range s.touchAreas {
		if p.HasTouch(t) {
			s.drawTouchRow(c, page, i)
		}
	}
}

func (s *Studio) addAreas() {
	add := func(areas func(*cabedit.Part) []cabedit.Area) {
		s.changePart("Add a touch area to {part}", func(step *edit.Step, p *cabedit.Part) error {
			return cabedit.AddAreas(step, s.cabPath(), s.panelScreen(), areas(p)...)
		})
	}
	if s.selectedPart().IsLever() {
		add(func(p *cabedit.Part) []cabedit.Area { return p.LeverAreas(s.spec.Eye) })
		return
	}
	s.chooseCommand(func(command string) {
		add(func(p *cabedit.Part) []cabedit.Area { return []cabedit.Area{p.Area(command)} })
	})
}

// touchTitle says what a touch area does, for this frame.
func (s *Studio) touchTitle(c *ui.Context, index int) (title string) {
	t := &s.spec.Cab.Touches[index]
	for i, name := range t.Names {
		title = c.Join(title, ", "[:2*min(i, 1)], s.commandTitle(name))
	}
	if title == "" && t.Jump >= 0 {
		title = c.Text("Go to page {number}", number(c, float64(t.Jump)))
	}
	return cmp.Or(title, c.Text("Does nothing"))
}

func (s *Studio) drawTouchRow(c *ui.Context, page *ui.Rect, index int) {
	t := &s.spec.Cab.Touches[index]
	detail := c.Join(workbench.PosText(c, t.Pos), "  ", s.touchAreas[index].Comment)
	if t.Screen > 0 {
		detail = c.Join(c.Text("Page {number}", number(c, float64(t.Screen))), "  ", detail)
	}
	if listRow(c, page, s.touchTitle(c, index), detail, false) {
		s.selectTouch(index)
	}
}

func (s *Studio) drawTouchList(c *ui.Context, r ui.Rect) {
	page := c.BeginScroll(r, &s.partsPage.touchScroll)
	if len(s.touchAreas) == 0 {
		explanation(c, &page, c.Text("This cab has no touch areas. To make one, click a part and open its Touch page."))
	}
	for i := range s.touchAreas {
		s.drawTouchRow(c, &page, i)
	}
	c.EndScroll(page)
}

// drawTouch draws the page of the selected touch area.
func (s *Studio) drawTouch(stage *screen.Stage, r ui.Rect) {
	c, t := stage.UI, s.touchAreas[s.selectedTouch]
	title := s.touchTitle(c, s.selectedTouch)
	back := drawHeading(stage, &r, c.Text("Touch area"), s.spec.Cab.Touches[s.selectedTouch].Pos)
	page := c.BeginScroll(r, &s.partsPage.scroll)
	if namedButton(c, &page, c.Text("Does"), title) {
		s.chooseCommand(func(command string) {
			s.changeTouch("Change the touch area", func(step *edit.Step, t *cabedit.Touch) error { return t.SetCommand(step, command) })
		})
	}
	at, size, perUnit := t.Box.Centre(), t.Box.Max.Sub(t.Box.Min), 1000.0
	names := []string{c.Text("Width, in mm"), c.Text("Height"), c.Text("Depth")}
	if t.Flat {
		at, perUnit = mgl64.Vec3{t.Box.Min[0], t.Box.Max[1]}, 1
		names = []string{c.Text("Width, in pixels"), c.Text("Height")}
	}
	s.drawPosition(c, &page, theTouchArea, at)
	for axis, name := range names {
		if way := stepButtons(c, &page, name, c.Number(size[axis]*perUnit, 0)); way != 0 {
			s.growTouch(axis, way*s.nudgeStep(theTouchArea))
		}
	}
	if c.Button(page.Row(), c.Text("Remove from the cab")) {
		s.changeTouch("Remove the touch area", func(step *edit.Step, t *cabedit.Touch) error { return t.Remove(step) })
		back = true
	}
	c.EndScroll(page)
	if back {
		s.selectTouch(none)
	}
}

func (s *Studio) growTouch(axis int, by float64) {
	s.changeTouch("Resize the touch area", func(step *edit.Step, t *cabedit.Touch) error { return t.Grow(step, axis, by) })
}

// showsTouches reports whether the touch areas are outlined: by choice, or since a page about them is open.
func (s *Studio) showsTouches() bool { return s.touches || s.onTouchList() || s.onPartPage(touchPage) }

// onTouchList reports whether a click in the picture is for selecting a touch area.
func (s *Studio) onTouchList() bool {
	b := &s.partsPage
	return s.Tab == partsTab && (s.selectedTouch != none || b.listing == touchListing && !b.detail)
}

// kitTool is the button of the tool that puts an item of the kit in the cab.
const kitTool = "KIT"

var kitHeadings = map[string]lang.Phrase{"Gauge": "Gauges", "Lever": "Levers", "Lamp": "Lamps", "Button": "Buttons"}

// drawKit lists the kit. An item that is chosen is put where the designer clicks next.
func (s *Studio) drawKit(c *ui.Context, r ui.Rect) {
	b := &s.partsPage
	if s.scene.FlatCab {
		explanation(c, &r, c.Text("The kit is for 3D cabs."))
		s.suggestConverting(c, &r)
		return
	}
	if b.kit == nil {
		b.kit = kit.Items()
	}
	explanation(c, &r, c.Text("Choose an item, then click where it goes. It works at once."))
	page, kind := c.BeginScroll(r, &b.kitScroll), ""
	for i := range b.kit {
		item := &b.kit[i]
		if item.Kind != kind {
			kind = item.Kind
			c.Section(&page, c.Text(kitHeadings[kind]))
		}
		if listRow(c, &page, lang.Known(item.Name), lang.Known(item.About), s.pointer.tool.button == kitTool && b.kitItem == i) {
			b.kitItem = i
			s.setTool(tool{button: kitTool, prompt: lang.Text("Click where it is to go: {item}", lang.Known(item.Name)), use: func(at spot) { s.addItem(*item, at) }})
		}
	}
	c.EndScroll(page)
}

func (s *Studio) addItem(item kit.Item, at spot) {
	s.change(lang.Text("Add {item}", lang.Known(item.Name)), func(step *edit.Step) (err error) {
		switch {
		case s.cabPath() == "":
			return cabedit.ErrBuiltin
		case s.animatedPath() == "":
			return errors.New("the kit's items go in panel.animated, which this cab does not include")
		}
		s.selectAdded, err = kit.Add(step, s.animatedPath(), item, at.point, at.normal)
		return err
	})
}
