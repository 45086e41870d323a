package hud

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/cmd/internal/gui/ui"
	"footplate/route"
	"footplate/sim"
)

const (
	stationWidth = 248
	lineHeight   = 22

	gaugeWithin = 200.0 // metres from the mark at which the stop gauge appears
)

// station draws the clock and the next stop at the top of a column.
func (v frame) station(column *ui.Rect) {
	const clockHeight, stopGaugeHeight = 26, 28
	s, height := v.Station, float32(2*cardInset+clockHeight)
	gauge := s.Station != nil && !s.Boarding && s.Distance < gaugeWithin
	if s.Station != nil {
		height += 2*lineHeight + smallGap
	}
	if gauge {
		height += stopGaugeHeight
	}
	r := v.card(column.CutTop(height))
	column.CutTop(ui.Gap)
	top := r.CutTop(clockHeight)
	if v.Mode != "" {
		v.Badge(top.CutRight(v.Measure(v.Mode, ui.Caption())+2*ui.Gap).Inset(0, 2), v.Mode, ui.Accent)
	}
	v.Label(top, v.Clock(v.Time), ui.Style{Size: 22, Strong: true})
	if s.Station == nil {
		return
	}
	r.CutTop(smallGap)
	name, times := r.CutTop(lineHeight), r.CutTop(lineHeight)
	distance := v.scale.Distance(v.Context, s.Distance)
	if !s.Boarding {
		v.Label(name.CutRight(v.Measure(distance, ui.Style{})+ui.Gap), distance, ui.Style{Align: ui.Right})
	}
	v.Label(name, s.Name, ui.Style{Size: 15, Strong: true})
	v.times(times)
	if gauge {
		v.stopGauge(r.CutBottom(stopGaugeHeight - ui.Gap))
	}
}

func (v frame) times(r ui.Rect) {
	s, small := v.Station, ui.Style{Size: 13, Colour: ui.Muted}
	if s.Boarding && s.Kind == route.Terminus {
		v.Label(r, v.Text("The train ends here"), small)
		return
	}
	left, right, colour := v.Text("Next stop"), "", ui.Good
	if v.TooLate {
		colour = ui.Warning
	}
	switch {
	case s.Boarding && s.Timed:
		left = v.Text("Leaves {time}", v.Clock(s.Due))
	case s.Boarding:
		left = v.Text("Boarding")
	case s.Timed:
		left = v.Text("Due {time}", v.Clock(s.Due))
	}
	switch {
	case s.Timed && s.Late > sim.GoodLateness:
		right, colour = v.Text("{duration} late", Duration(v.Context, s.Late)), ui.Danger
	case s.Boarding:
		right = v.Text("in {duration}", Duration(v.Context, s.LeavesIn))
	case s.Timed && s.Late < 0:
		right = v.Text("in {duration}", Duration(v.Context, s.Late))
	case s.Timed:
		right = v.Text("now")
	}
	v.Label(r.CutRight(v.Measure(right, small)), right, small.In(colour))
	v.Label(r, left, small)
}

// stopGauge shows the train's front coming up to the mark, on a scale that opens out near it.
func (v frame) stopGauge(r ui.Rect) {
	const markAt, knob = 0.78, 6 // the mark's share of the way across; the front's radius
	s, track := v.Station, r.Centred(r.W-2*knob, 6)
	along := func(toGo float64) float32 {
		share := markAt * (1 - math.Copysign(math.Sqrt(math.Abs(toGo)/gaugeWithin), toGo))
		return track.X + track.W*float32(min(max(share, 0), 1))
	}
	v.Bar(track, 0, 0)
	from, to := along(s.Backward), along(-s.Forward)
	v.Round(ui.Rect{X: from, Y: track.Y, W: to - from, H: track.H}, track.H/2, ui.Good)
	v.Fill(ui.Rect{X: along(0) - 1, Y: r.Y + 2, W: 2, H: r.H - 4}, ui.Ink)
	colour := ui.Accent
	if s.Distance < -s.Forward {
		colour = ui.Danger
	}
	front := mgl32.Vec2{along(s.Distance), r.Centre().Y()}
	v.Disc(front, knob+1.5, ui.Backdrop)
	v.Disc(front, knob, colour)
	if v.Mark.Shown {
		v.gaugeMark(mgl32.Vec2{along(s.Distance - v.Mark.Ahead), track.Y - 1})
	}
}
