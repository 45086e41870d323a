package hud

import (
	"math"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/wording"
	"footplate/content/units"
	"footplate/train"
	"footplate/train/safety"
)

const (
	deskWidth   = 224
	speedHeight = 58
	badgeHeight = 24
	gaugeHeight = 17
	smallGap    = 4
)

// desk draws speed, handles, doors and pressures at the top of a column.
func (v frame) desk(column *ui.Rect) {
	gauges := v.appendGauges(make([]gauge, 0, 6))
	height := float32(2*cardInset + speedHeight)
	if v.Indicators {
		height += 2*badgeHeight + smallGap + ui.Gap
	}
	if v.Level != config.BriefHUD {
		height += float32(len(gauges))*gaugeHeight + ui.Gap - smallGap
	}
	r := v.card(column.CutTop(height))
	column.CutTop(ui.Gap)
	speed := r.CutTop(speedHeight)
	if v.Indicators {
		r.CutTop(ui.Gap)
		v.handles(r.CutTop(badgeHeight))
		r.CutTop(smallGap)
		v.doors(r.CutTop(badgeHeight))
	}
	r.CutTop(ui.Gap)
	for i := 0; i < len(gauges) && v.Level != config.BriefHUD; i++ {
		g, row, small := gauges[i], r.CutTop(gaugeHeight), ui.Style{Size: 11, Colour: ui.Muted}
		v.Label(row.CutLeft(52), g.name, small)
		v.Label(row.CutRight(58), v.Join(v.Number(g.value, 0), g.unit), small.At(ui.Right))
		v.Bar(row.Centred(row.W, 4), math.Round(100*g.value/g.most)/100, g.colour)
	}
	v.speed(speed)
}

// A gauge is one bar under the speed.
type gauge struct {
	name, unit  string
	value, most float64
	colour      ui.Colour
}

// appendGauges appends the electric brake, the pressures of the train's kind of brake, and then its
// diesel engine's readings.
func (v frame) appendGauges(dst []gauge) []gauge {
	const kPa, kilo, air, vacuum = " kPa", 1e3, 1000, 100
	if v.electric.fitted {
		dst = append(dst, gauge{v.Text("Electric##brake"), "%", 100 * v.electric.share, 100, ui.Warning})
	}
	cylinder := gauge{v.Text("Cylinder##brake cylinder"), kPa, v.Car.Cylinder / kilo, air, ui.Warning}
	if v.Car.Vacuum {
		cylinder.most = vacuum
		dst = append(dst, cylinder, gauge{v.Text("Vacuum"), kPa, v.Car.Pipe / kilo, vacuum, ui.Info})
	} else {
		dst = append(dst, cylinder, gauge{v.Text("Main##reservoir"), kPa, v.Car.Main / kilo, air, ui.Muted})
		if v.hasPipe {
			dst = append(dst, gauge{v.Text("Pipe##brake pipe"), kPa, v.Car.Pipe / kilo, air, ui.Info})
		}
	}
	if v.diesel.MaxRPM > 0 {
		dst = append(dst, gauge{v.Text("Engine"), " rpm", v.diesel.RPM, v.diesel.MaxRPM, ui.Good})
	}
	if v.diesel.Capacity > 0 {
		dst = append(dst, gauge{v.Text("Fuel"), "%", 100 * v.diesel.Fuel / v.diesel.Capacity, 100, ui.Muted})
	}
	return dst
}

// An electricBrake is how hard the motors are braking, which no pressure shows.
type electricBrake struct {
	fitted bool
	share  float64 // of their most, in the car that brakes hardest
}

func (e *electricBrake) read(t *train.Train) {
	spec := t.Spec()
	e.share = 0
	for car := range spec.Cars {
		e.share = max(e.share, -t.Status(car).EffortShare)
	}
	e.fitted = e.fitted || e.share > 0 || spec.Stock.Brake.Electric > 0 && !spec.AirBrake
}

func (v frame) speed(r ui.Rect) {
	const signRadius, headroom = 22, 1.25 // the bar ends at this many times the limit
	speed, limit := v.scale.Speed(math.Abs(v.Speed)), v.scale.Limit(v.Limit)
	colour, barColour := ui.Ink, ui.Good
	if math.Round(speed) > math.Round(limit) {
		colour, barColour = ui.Danger, ui.Danger
	}
	bar := r.CutBottom(5)
	r.CutBottom(ui.Gap)
	if !math.IsInf(limit, 1) {
		v.limitSign(r.CutRight(2*signRadius), signRadius, limit)
		v.Bar(bar, speed/max(limit*headroom, 1), barColour)
		v.Fill(ui.Rect{X: bar.X + bar.W/headroom - 1, Y: bar.Y - 2, W: 2, H: bar.H + 4}, ui.Ink)
	} else {
		const topSpeed = 160 * units.KMH // m/s at the end of the bar where there is no limit
		v.Bar(bar, math.Abs(v.Speed)/topSpeed, barColour)
	}
	text, style := v.Number(speed, 0), ui.Style{Size: 44, Strong: true, Colour: colour}
	v.Label(r.CutLeft(v.Measure(text, style)+ui.Gap), text, style)
	v.Label(r.CutBottom(r.H/2+2), string(v.scale.Units), ui.Style{Colour: ui.Muted})
}

// limitSign draws a speed in a red ring.
func (v frame) limitSign(r ui.Rect, radius float32, limit float64) {
	const signRed ui.Colour = 0xe5382fff
	v.Disc(r.Centre(), radius, ui.White)
	v.Ring(r.Centre(), radius, radius/5, signRed)
	style := ui.Style{Size: radius * 0.9, Strong: true, Colour: ui.Backdrop, Align: ui.Centre}
	if limit >= 99.5 {
		style.Size = radius * 0.76
	}
	v.Label(r, v.Number(limit, 0), style)
}

// lit returns a colour while something is on, and grey while it is off.
func lit(on bool, colour ui.Colour) ui.Colour {
	if on {
		return colour
	}
	return ui.Muted.Fade(0.75)
}

type badge struct {
	text   string
	colour ui.Colour
}

func (v frame) badges(r ui.Rect, badges []badge) {
	pitch := (r.W + smallGap) / float32(len(badges))
	for _, b := range badges {
		v.Badge(r.CutLeft(pitch-smallGap), b.text, b.colour)
		r.CutLeft(smallGap)
	}
}

func (v frame) handles(r ui.Rect) {
	h, names := v.Handles, v.Names
	braking := h.Brake > 0 || h.Emergency || h.HoldBrake
	power, brake := badge{names.Power, lit(h.Power > 0, ui.Good)}, badge{names.Brake, lit(braking, ui.Warning)}
	if h.Emergency {
		brake.colour = ui.Danger
	}
	row := append(make([]badge, 0, 4), badge{names.Reverser, lit(h.Reverser != 0, ui.Info)})
	switch {
	case !v.SingleHandle:
		row = append(row, power, brake)
	case braking:
		row = append(row, brake)
	default:
		row = append(row, power)
	}
	if names.LocoBrake != "" {
		row = append(row, badge{names.LocoBrake, lit(h.LocoBrake > 0, ui.Warning)})
	}
	v.badges(r, row)
}

func (v frame) doors(r ui.Rect) {
	left, right := v.Doors[train.Left] > 0, v.Doors[train.Right] > 0
	row := append(make([]badge, 0, 4), badge{v.Text("Doors shut"), lit(left || right, ui.Warning)})
	if v.Advice.Intervening { // which the handles do not show
		row = append(row, badge{v.Text("Safety brake"), ui.Danger})
	}
	if v.Car.Slipping || v.Car.Sliding {
		row = append(row, badge{v.Text("Slipping"), ui.Danger})
	}
	if v.Handles.ConstSpeed {
		row = append(row, badge{v.Text("Constant##speed"), ui.Info})
	}
	switch {
	case !left && !right && len(row) > 1: // the others need the room more
		row = row[1:]
	case !left && !right:
	case left && right || len(row) > 1: // beside another badge there is no room to name the side
		row[0].text = v.Text("Doors open")
	case left:
		row[0].text = v.Text("Doors open on the left")
	default:
		row[0].text = v.Text("Doors open on the right")
	}
	v.badges(r, row)
}

// lamps draws the safety system's lamps, two in a row, at the top of a column.
func (v frame) lamps(column *ui.Rect) {
	const height, inset = 20, 8
	rows := (len(v.Lamps) + 1) / 2
	if rows == 0 {
		return
	}
	r := column.CutTop(float32(rows)*(height+smallGap) - smallGap + 2*inset)
	column.CutTop(ui.Gap)
	v.card(r)
	r = r.Inset(inset, inset)
	for i := 0; i < len(v.Lamps); i += 2 {
		row := make([]badge, 0, 2)
		for _, lamp := range v.Lamps[i:min(i+2, len(v.Lamps))] {
			row = append(row, badge{wording.Safety(lamp.Name), lit(lamp.Lit, lampColour(lamp))})
		}
		v.badges(r.CutTop(height), row)
		r.CutTop(smallGap)
	}
}

func lampColour(lamp safety.Lamp) ui.Colour {
	return [...]ui.Colour{safety.Green: ui.Good, safety.Amber: ui.Warning, safety.Red: ui.Danger}[lamp.Colour]
}
