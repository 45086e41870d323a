package ui

import (
	"image"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/cmd/internal/gui/input"
	"footplate/render"
)

// A desk runs frames of one page as a window would.
type desk struct {
	*Context
	t      testing.TB
	events input.Queue
	page   func(c *Context, area Rect)
	quads  []render.Quad
	scale  float32
	time   float64
	copied string
}

func newDesk(t testing.TB, page func(c *Context, area Rect)) *desk {
	d := &desk{Context: New(), t: t, page: page, scale: 1}
	d.Context.Clipboard = d
	d.frame()
	d.frame()
	return d
}

func (d *desk) Clipboard() string        { return d.copied }
func (d *desk) SetClipboard(text string) { d.copied = text }

func (d *desk) frame() {
	d.time += 1.0 / 60
	d.page(d.Context, d.Begin(d.events.Next(), image.Pt(int(400*d.scale), int(300*d.scale)), d.scale, d.time))
	d.quads = d.End()
}

func (d *desk) do(events ...input.Event) {
	for _, e := range events {
		d.events.Push(e)
	}
	for d.events.Pending() {
		d.frame()
	}
	d.frame()
}

func (d *desk) to(x, y float32) input.Event {
	return input.Event{Kind: input.PointerMoved, At: mgl32.Vec2{x, y}.Mul(d.scale)}
}

func down() input.Event { return input.Event{Kind: input.ButtonDown} }
func up() input.Event   { return input.Event{Kind: input.ButtonUp} }

func (d *desk) where(label string) Rect {
	r, ok := d.Where(label)
	if !ok {
		d.t.Fatalf("nothing is labelled %q", label)
	}
	return r
}

func (d *desk) clickAt(x, y float32) { d.do(d.to(x, y), down(), up()) }

func (d *desk) click(label string) { d.clickAt(d.where(label).Centre().Elem()) }

func (d *desk) tap(mods input.Mods, keys ...input.Key) {
	for _, k := range keys {
		d.events.Tap(k, mods)
	}
	d.do()
}

func (d *desk) write(text string) {
	for _, r := range text {
		d.events.Push(input.Event{Kind: input.Typed, Rune: r})
	}
	d.do()
}

func count(n *int, happened bool) {
	if happened {
		*n++
	}
}

func TestButtonNeedsPressAndReleaseOnIt(t *testing.T) {
	presses := 0
	d := newDesk(t, func(c *Context, area Rect) { count(&presses, c.Button(area.Row(), "Go")) })
	d.do(d.to(10, 10), down(), d.to(10, 200), up())
	d.do(down(), d.to(10, 10), up())
	if presses != 0 {
		t.Fatal("a drag on or off the button pressed it")
	}
	for _, d.scale = range []float32{1, 2.5} {
		d.click("Go")
	}
	d.tap(0, input.Space)
	if presses != 2 {
		t.Errorf("two clicks and a stray Space gave %d presses", presses)
	}
}

func TestKeyboardReachesEveryControl(t *testing.T) {
	var on bool
	var speed float64
	var notch, unit, presses int
	d := newDesk(t, func(c *Context, area Rect) {
		c.Switch(area.Row(), "Lamp", &on)
		c.Disable(true)
		count(&presses, c.Button(area.Row(), "Never"))
		c.Disable(false)
		c.Slider(area.Row(), "Speed", &speed, Range{Max: 10, Step: 1})
		c.Stepper(area.Row(), "Notch", &notch, 0, 2, "")
		c.Choice(area.Row(), "Unit", &unit, "km/h", "mph")
	})
	d.tap(0, input.Tab, input.Space, input.Tab, input.Right, input.Right, input.Left,
		input.Down, input.Right, input.Right, input.Right, input.Tab, input.Right)
	if !on || speed != 1 || notch != 2 || unit != 1 || presses != 0 {
		t.Errorf("lamp %v, speed %v, notch %v, unit %v, disabled presses %v", on, speed, notch, unit, presses)
	}
}

func TestSliderFollowsADragBeyondItsEnds(t *testing.T) {
	value := 0.0
	d := newDesk(t, func(c *Context, area Rect) {
		c.Slider(area.CutTop(SliderHeight), "Speed", &value, Range{Min: -50, Max: 150})
	})
	d.do(d.to(d.where("Speed").Centre().Elem()), down())
	if value != 50 {
		t.Errorf("the middle is %v", value)
	}
	d.do(d.to(900, 250), up(), d.to(0, 30))
	if value != 150 {
		t.Errorf("past the end is %v", value)
	}
}

func TestNamesakesAreToldApart(t *testing.T) {
	var on [2]bool
	d := newDesk(t, func(c *Context, area Rect) {
		c.Switch(area.Row(), "Lamp", &on[0])
		c.Switch(area.Row(), "Lamp", &on[1])
	})
	d.clickAt(20, RowHeight+Gap+5)
	if on != [2]bool{false, true} {
		t.Errorf("got %v", on)
	}
}

func TestPanelsAndDialoguesShieldWhatIsUnderThem(t *testing.T) {
	var under, over, drags int
	asking := false
	d := newDesk(t, func(c *Context, area Rect) {
		count(&drags, c.Area(area, "view").Pressed)
		side := c.Panel(area.CutLeft(200))
		count(&under, c.Button(side.Row(), "Under"))
		if asking {
			box := c.Dialogue("Sure?", 200, 200)
			count(&over, c.Button(box.Row(), "Yes"))
		}
	})
	d.clickAt(100, 250)
	d.clickAt(300, 250)
	if drags != 1 {
		t.Errorf("the view had %d presses, want the one beside the panel", drags)
	}
	button := d.where("Under")
	asking = true
	d.frame()
	d.clickAt(button.X+2, button.Y+2)
	d.tap(0, input.Tab, input.Tab, input.Enter)
	if under != 0 || over != 1 {
		t.Errorf("under %d, over %d", under, over)
	}
}

func TestDropDownPicksWithoutPressingWhatIsUnderIt(t *testing.T) {
	chosen, presses := 0, 0
	options := strings.Fields("Redditch Alvechurch Longbridge Northfield Bournville University")
	d := newDesk(t, func(c *Context, area Rect) {
		c.Choice(area.Row(), "Station", &chosen, options...)
		count(&presses, c.Button(area, "Under"))
	})
	d.click("Station")
	d.clickAt(300, RowHeight+2*popupRim+2.5*popupRow)
	if chosen != 2 || presses != 0 {
		t.Errorf("chose %d with %d presses underneath", chosen, presses)
	}
	d.click("Station")
	d.tap(0, input.Down, input.Enter)
	d.click("Station")
	d.tap(0, input.Down, input.Escape)
	if chosen != 3 {
		t.Errorf("chose %d by keyboard", chosen)
	}
}

func TestListCostsWhatIsInView(t *testing.T) {
	var list List
	var drawn []int
	opened := 0
	d := newDesk(t, func(c *Context, area Rect) {
		drawn = drawn[:0]
		c.List(area, "Routes", &list, 100_000, 30, func(i int, _ Rect) { drawn = append(drawn, i) })
		count(&opened, list.Activated)
	})
	d.clickAt(50, 75)
	if list.Selected != 2 || opened != 0 {
		t.Errorf("a click selected %d and opened %d", list.Selected, opened)
	}
	d.time++
	d.do(down(), up(), down(), up())
	d.tap(0, input.End, input.Up, input.Enter)
	if list.Selected != 99_998 || !slices.Contains(drawn, 99_998) || len(drawn) > 12 || opened != 2 {
		t.Errorf("selected %d, opened %d, drew %v", list.Selected, opened, drawn)
	}
}

// turnWheelOver shows a page of twenty rows through view, and turns the wheel a notch over them.
func turnWheelOver(t *testing.T, view Rect, row func(*Context, Rect)) (*desk, *Scroll) {
	var scroll Scroll
	d := newDesk(t, func(c *Context, _ Rect) {
		page := c.BeginScroll(view, &scroll)
		for range 20 {
			row(c, page.Row())
		}
		c.EndScroll(page)
	})
	d.do(d.to(view.X+30, view.Y+10), input.Event{Kind: input.WheelTurned, At: mgl32.Vec2{0, -1}})
	return d, &scroll
}

func TestScrollingClipsAndFollowsWheelAndFocus(t *testing.T) {
	view := Rect{20, 50, 200, 100}
	d, scroll := turnWheelOver(t, view, func(c *Context, r Rect) { c.Button(r, "Row") })
	if scroll.Offset != wheelStep {
		t.Errorf("a notch scrolled %v", scroll.Offset)
	}
	for _, q := range d.quads {
		if q.Corners[0].Y() < view.Y || q.Corners[2].Y() > view.Bottom() {
			t.Fatalf("%v is outside the view", q.Corners)
		}
	}
	d.tap(input.Shift, input.Tab)
	if want := float32(20*(RowHeight+Gap)-Gap) - view.H; scroll.Offset != want {
		t.Errorf("focusing the last row scrolled to %v, want %v", scroll.Offset, want)
	}
}

func TestTheWheelScrollsAPageOfAreas(t *testing.T) {
	_, scroll := turnWheelOver(t, Rect{20, 50, 200, 100}, func(c *Context, r Rect) { c.Area(r, "Row") })
	if scroll.Offset != wheelStep {
		t.Errorf("a notch scrolled %v", scroll.Offset)
	}
}

func TestFieldEditsByCharacterWordAndClipboard(t *testing.T) {
	field, submitted := Field{}, 0
	d := newDesk(t, func(c *Context, area Rect) {
		c.Field(area.Row(), "Search", &field)
		count(&submitted, field.Submitted)
	})
	d.write("lost")
	d.click("Search")
	d.write("Five Wäys")
	d.tap(0, input.Left, input.Left, input.Backspace)
	d.write("a")
	d.tap(0, input.End)
	d.tap(input.Ctrl|input.Shift, input.Left)
	d.tap(input.Ctrl, 'X')
	d.tap(0, input.Home)
	d.tap(input.Ctrl, 'V')
	d.tap(0, input.Enter)
	if field.Text != "WaysFive " || submitted != 1 || !d.Typing() {
		t.Errorf("text %q, submitted %d, typing %v", field.Text, submitted, d.Typing())
	}
	field.Text = "é"
	d.tap(0, input.Backspace, input.Escape)
	if field.Text != "" || d.Typing() {
		t.Errorf("after its owner changed it: text %q, typing %v", field.Text, d.Typing())
	}
}

func TestTextStaysInsideItsRectangle(t *testing.T) {
	box := Rect{10, 10, 120, 60}
	for _, draw := range []func(c *Context, r Rect, text string){
		func(c *Context, r Rect, text string) { c.Label(r, text, Style{Align: Centre}) },
		func(c *Context, r Rect, text string) { c.Paragraph(&r, text, Style{}) },
	} {
		d := newDesk(t, func(c *Context, _ Rect) { draw(c, box, strings.Repeat("Cross-City Southbound ", 9)) })
		if len(d.quads) < 10 {
			t.Errorf("only %d glyphs", len(d.quads))
		}
		for _, q := range d.quads {
			if loose := box.Inset(-2, -1); !loose.Contains(q.Corners[0]) || !loose.Contains(q.Corners[2]) {
				t.Fatalf("%v is outside %v", q.Corners, box)
			}
		}
	}
}

func TestWrappingKeepsWordsWhole(t *testing.T) {
	d := newDesk(t, func(*Context, Rect) {})
	p := d.pen(Style{})
	if line, rest := p.wrap("Barnt Green station", p.width("Barnt Green sta")); line != "Barnt Green" || rest != "station" {
		t.Errorf("got %q, %q", line, rest)
	}
	if h := d.ParagraphHeight("a\n\nb", 100, Style{}); h != 3*(Style{}).LineHeight() {
		t.Errorf("three lines are %v high", h)
	}
}

func TestFormatting(t *testing.T) {
	d := newDesk(t, func(*Context, Rect) {})
	got := d.Join(d.Number(-0.04, 1), " ", d.Number(12.5, 2), " ", d.Clock(25*3600+61.9), " ", d.Number(math.Inf(1), 0))
	if got != "0.0 12.50 01:01:01 +Inf" {
		t.Errorf("got %q", got)
	}
}

func TestFullAtlasGrowsAndLosesNoGlyph(t *testing.T) {
	const text = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
	d := newDesk(t, func(c *Context, area Rect) {
		for i := range len(text) {
			c.Label(area, text[i:i+1], Style{Size: 200})
		}
	})
	if len(d.quads) != len(text) || d.quads[0].Canvas.Image.Rect.Dx() <= 512 {
		t.Errorf("%d glyphs in %v", len(d.quads), d.quads[0].Canvas.Image.Rect)
	}
}

func TestScaleLeavesRoomForEveryScreen(t *testing.T) {
	for _, c := range []struct {
		window        image.Point
		density, want float32
	}{{image.Pt(1024, 600), 2, 1}, {image.Pt(1280, 720), 1, 1}, {image.Pt(2560, 1440), 2, 2}, {image.Pt(3840, 2160), 1, 2.625}} {
		if got := ScaleFor(c.window, c.density, 1); got != c.want {
			t.Errorf("%v at density %v has scale %v, want %v", c.window, c.density, got, c.want)
		}
	}
}

func busyPage() func(c *Context, area Rect) {
	var (
		on            bool
		speed         float64
		notch, choice int
		list          List
		scroll        Scroll
		field         = Field{Text: "text"}
	)
	return func(c *Context, area Rect) {
		speed = math.Mod(speed+1, 10)
		c.List(area.CutRight(100), "List", &list, 1000, 24, func(i int, r Rect) { c.Label(r, c.Number(float64(i), 0), Style{}) })
		page := c.BeginScroll(c.Panel(area), &scroll)
		c.Tabs(page.Row(), &choice, "One", "Two")
		c.Switch(page.Row(), "Lamp", &on)
		c.Slider(page.Row(), "Speed", &speed, Range{Max: 160, Unit: "km/h"})
		c.Stepper(page.Row(), "Notch", &notch, 0, 4, "")
		c.Choice(page.Row(), "Unit", &choice, "km/h", "mph")
		c.Field(page.Row(), "Name", &field)
		c.Paragraph(&page, c.Join("The time is ", c.Clock(speed), ", and all is well on the line."), Style{})
		c.Line(mgl32.Vec2{}, mgl32.Vec2{500, 90}, 2, Accent)
		c.EndScroll(page)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	d := newDesk(t, busyPage())
	for range 10 {
		d.frame()
	}
	if n := testing.AllocsPerRun(50, d.frame); n != 0 {
		t.Errorf("%v allocations a frame", n)
	}
}

func BenchmarkFrame(b *testing.B) {
	d := newDesk(b, busyPage())
	for b.Loop() {
		d.frame()
	}
}

func TestEnterPressesTheMainButtonOfADialogueUnlessAnotherHasTheKeyboard(t *testing.T) {
	var under, yes, no int
	d := newDesk(t, func(c *Context, area Rect) {
		count(&under, c.MainButton(area.Row(), "Drive"))
		r := c.Dialogue("Sure?", 400, 300)
		count(&no, c.Button(r.Row(), "No"))
		count(&yes, c.MainButton(r.Row(), "Yes"))
	})
	d.frame()
	d.tap(0, input.Enter, input.Tab, input.Enter)
	if under != 0 || yes != 1 || no != 1 {
		t.Errorf("the button under the dialogue was pressed %d times, Yes %d and No %d", under, yes, no)
	}
}
