package drive

import (
	"slices"

	"footplate/cmd/internal/config/bindings"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/route"
	"footplate/sim"
	"footplate/sim/view"
)

type timetableKind uint8

const (
	noTimetable timetableKind = iota
	routesTimetable
	ourTimetable
)

// timetable is the timetable that can be shown while driving.
type timetable struct {
	shown   timetableKind
	rows    []sim.TimetableRow
	scroll  ui.Scroll
	current int // 1 more than the row that was last scrolled to
}

// cycle goes from none to the route's own picture, if it has one, to our table, and back to none.
func (t *timetable) cycle(view *view.View) {
	t.shown = (t.shown + 1) % (ourTimetable + 1)
	if t.shown == routesTimetable && view.TimetablePicture().Day == nil {
		t.shown = ourTimetable
	}
	t.scroll, t.current = ui.Scroll{}, 0
}

const (
	timetableRow = 22
	timetableRim = 8
	scrollSpeed  = 400 // units a second
)

func (t *timetable) draw(s *screen.Stage, d *Drive) {
	if t.shown == noTimetable || d.menus.open() {
		return
	}
	c, room := s.UI, d.hud.Aside()
	panel := func(height float32) ui.Rect {
		r := room.CutTop(height + 2*timetableRim)
		c.GlassPanel(r)
		return r.Inset(timetableRim, timetableRim)
	}
	t.scroll.Offset += float32(scrollSpeed * s.Elapsed.Seconds() * d.axis(bindings.TimetableUp, bindings.TimetableDown))
	if p := d.hud.Picture(d.view.TimetablePicture().Day); t.shown == routesTimetable && p.Texture != nil {
		room = roomForPicture(c, room, s.Area, p)
		height := p.Height * min((room.W-2*timetableRim)/p.Width, 1)
		page := c.BeginScroll(panel(height), &t.scroll)
		c.Picture(page.CutTop(height), p)
		c.EndScroll(page)
		return
	}
	t.rows = d.World.AppendTimetable(t.rows[:0])
	var titleHeight float32
	if d.Route.TimetableTitle != "" {
		titleHeight = timetableRow
	}
	r := panel(titleHeight + float32(len(t.rows)+1)*timetableRow)
	if title := r.CutTop(titleHeight); !title.Empty() {
		c.Label(title.Inset(ui.Gap, 0), d.Route.TimetableTitle, ui.Style{Strong: true})
	}
	head := r.CutTop(timetableRow)
	if i := slices.IndexFunc(t.rows, func(row sim.TimetableRow) bool { return row.Current }); i+1 != t.current {
		t.current, t.scroll.Offset = i+1, float32(i-1)*timetableRow
	}
	page := c.BeginScroll(r, &t.scroll)
	head.W = page.W
	for _, row := range t.rows {
		line := page.CutTop(timetableRow)
		if row.Current {
			c.Round(line, ui.Radius-2, ui.Accent.Fade(0.2))
		}
		drawCall(c, line.Inset(ui.Gap, 0), row)
	}
	c.EndScroll(page)
	callColumns(c, head.Inset(ui.Gap, 0), c.Text("Station"), c.Text("Arrives"), c.Text("Departs"), ui.Caption())
}

// roomForPicture widens the usual room for a picture that would lose texels there, and so be hard to
// read. It then reaches the foot of the window, but stays left of the middle, where the signals are.
func roomForPicture(c *ui.Context, usual, window ui.Rect, p ui.Picture) ui.Rect {
	const scrollBar = 12
	unitsPerPixel := window.W / float32(max(c.Pixels(window).Dx(), 1))
	margin := usual.X - window.X
	width := min(p.Width*min(unitsPerPixel, 1)+2*timetableRim+scrollBar, window.W/2-2*margin)
	if width > usual.W {
		usual.W, usual.H = width, window.Bottom()-margin-usual.Y
	}
	return usual
}

// drawCall draws one station's line of the timetable.
func drawCall(c *ui.Context, r ui.Rect, row sim.TimetableRow) {
	clock := func(seconds float64) string {
		if seconds == route.NoTime {
			return ""
		}
		return c.Clock(seconds)
	}
	if row.Stops {
		callColumns(c, r, row.Name, clock(row.Arrival), clock(row.Departure), ui.Style{})
	} else {
		callColumns(c, r, row.Name, c.Text("passes"), clock(row.Departure), ui.Style{Colour: ui.Muted})
	}
}

func callColumns(c *ui.Context, r ui.Rect, name, arrival, departure string, style ui.Style) {
	const timeWidth = 70
	c.Label(r.CutRight(timeWidth), departure, style.At(ui.Right))
	c.Label(r.CutRight(timeWidth), arrival, style.At(ui.Right))
	c.Label(r, name, style)
}
