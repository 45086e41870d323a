// Package hud draws what a driver is told over the view: speed, handles, the next station, the line
// ahead and messages. It only shows a Readout; it changes nothing.
package hud

import (
	"math"

	"footplate/cmd/internal/ui"
	"footplate/content"
	"footplate/route"
	"footplate/sim"
	"footplate/train"
)

// Level is how much is shown.
type Level string

// The levels. The zero value is Full.
const (
	Full  Level = "full"
	Brief Level = "brief" // without the pressures and the line ahead
	None  Level = "none"
)

// Next returns the level after l, round from None to Full.
func (l Level) Next() Level {
	switch l {
	case Brief:
		return None
	case None:
		return Full
	}
	return Brief
}

// Settings are the user's choices. The zero value shows everything that suits the cab.
// The TOML names are part of the settings file.
type Settings struct {
	Level          Level `toml:"level" comment:"full, brief or none."`
	Units          Units `toml:"units" comment:"km/h, mph, or empty for the route's own."`
	AlwaysLamps    bool  `toml:"always_lamps" comment:"Show the safety system's lamps in a 3D cab too, which has its own."`
	HideIndicators bool  `toml:"hide_indicators" comment:"Of the handles and doors."`
}

// A Readout is everything that the HUD shows. Its lists are reused from frame to frame.
type Readout struct {
	sim.Status
	Ahead    []sim.Feature
	Messages []sim.Message
	Markers  []route.Notice
	Lamps    []train.Lamp

	SingleHandle bool
	In3DCab      bool
	Unit         route.SpeedUnit // the route's
	Prompt       string          // what the driver should do now,
	PromptKey    string          // and with which key
	Mode         string          // such as "Paused" or "Replay"

	hasPipe bool // the brake pipe has been seen to hold air
}

// Read brings the readout's part that comes from the world up to date.
func (r *Readout) Read(w *sim.World) {
	r.Status, r.Unit = w.Status(), w.Route().SpeedUnit
	r.hasPipe = r.hasPipe || r.Car.Pipe > 0 || r.Car.Equalising > 0
	r.Ahead = w.AppendAhead(r.Ahead[:0], monitorReach)
	r.Messages = w.AppendMessages(r.Messages[:0])
	r.Markers = w.AppendMarkers(r.Markers[:0])
	r.Lamps = w.Train().AppendLamps(r.Lamps[:0])
}

const (
	margin     = 12 // between the window's edge and a card, and between cards
	cardRadius = 10
	cardInset  = 12
)

// A HUD draws readouts. The zero value is ready.
type HUD struct {
	pictures map[*content.Texture]ui.Picture
}

// A view is one frame's drawing.
type view struct {
	*ui.Context
	*Readout
	Settings
	units Scale
}

// What the HUD leaves clear.
const (
	Headroom = 52  // the height at the top of the middle of the window
	Middle   = 440 // the width down the middle that messages keep out of
)

// Draw draws a readout over an area. It keeps to the top, since cabs have their controls at the bottom.
func (h *HUD) Draw(c *ui.Context, area ui.Rect, r *Readout, settings Settings) {
	if settings.Level == None {
		return
	}
	v := view{c, r, settings, settings.Units.Scale(r.Unit)}
	area = area.Inset(margin, margin)
	left, right := area.CutLeft(deskWidth), area.CutRight(stationWidth)
	area = area.Inset(margin, 0)

	v.desk(&left)
	if !r.In3DCab || settings.AlwaysLamps {
		v.lamps(&left)
	}
	v.station(&right)
	if settings.Level != Brief {
		v.monitor(right.CutRight(monitorWidth))
	}
	area.CutTop(Headroom - margin)
	v.prompt(&area)
	h.markers(v, area)
	left.W = max(left.W, (c.Bounds().W-Middle)/2-2*margin)
	v.messages(left)
}

// card draws the ground for a group of readings, and returns the room on it.
func (v view) card(r ui.Rect) ui.Rect {
	v.Card(r, cardRadius, ui.Glass)
	return r.Inset(cardInset, cardInset)
}

// Picture returns a texture with its size, which is learnt only once.
func (h *HUD) Picture(t *content.Texture) ui.Picture {
	p, known := h.pictures[t]
	if !known {
		if h.pictures == nil {
			h.pictures = map[*content.Texture]ui.Picture{}
		}
		p = ui.PictureOf(t)
		h.pictures[t] = p
	}
	return p
}

// Units is the system in which speeds and long distances are shown.
type Units string

// The systems. The zero value follows the route.
const (
	Metric   Units = "km/h"
	Imperial Units = "mph"
)

// A Scale formats speeds and distances in one system.
type Scale struct {
	Units      Units
	long       string
	longMetres float64
}

// Scale settles the units for a route whose own speeds are in this unit.
func (u Units) Scale(own route.SpeedUnit) Scale {
	const mile, hour = 1609.344, 3600
	if u == Imperial || u != Metric && math.Abs(own.Speed*hour/mile-1) < 0.01 {
		return Scale{Imperial, " mi", mile}
	}
	return Scale{Metric, " km", 1000}
}

// Speed converts from m/s.
func (s Scale) Speed(speed float64) float64 { return speed * 3600 / s.longMetres }

// Distance formats metres no more finely than a driver can use them, which also keeps it steady.
func (s Scale) Distance(c *ui.Context, metres float64) string {
	switch far := math.Abs(metres); {
	case far >= 995:
		return c.Join(c.Number(metres/s.longMetres, 1), s.long)
	case far >= 200:
		return c.Join(c.Number(math.Round(metres/10)*10, 0), " m")
	case far >= 10:
		return c.Join(c.Number(metres, 0), " m")
	}
	return c.Join(c.Number(metres, 1), " m")
}

// Duration formats seconds as "42 s" or "3 min 5 s", without their sign.
func Duration(c *ui.Context, seconds float64) string {
	whole := math.Round(math.Abs(seconds))
	if whole < 60 {
		return c.Join(c.Number(whole, 0), " s")
	}
	return c.Join(c.Number(math.Floor(whole/60), 0), " min ", c.Number(math.Mod(whole, 60), 0), " s")
}
