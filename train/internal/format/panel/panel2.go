package panel

import (
	"fmt"
	"image"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content/anim"
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/scan"
	"footplate/train/cab"
)

// panel2Kinds lists the sections that panel2.cfg and flat XML panels share.
func panel2Kinds() []sectionKind {
	images := []string{"DaytimeImage", "NighttimeImage", "TransparentColor"}
	placed := []string{"Subject", "Function", "Location", "Layer"}
	dial := []string{"Radius", "Color", "InitialAngle", "LastAngle", "Minimum", "Maximum"}
	return []sectionKind{
		{"This", slices.Concat(images, []string{"Resolution", "Left", "Right", "Top", "Bottom", "Center", "Origin"}), (*canvas).this},
		{"PilotLamp", slices.Concat(placed, images), (*canvas).pilotLamp},
		{"Needle", slices.Concat(placed, images, dial, []string{"Origin", "NaturalFreq", "DampingRatio", "Backstop", "Smoothed"}), (*canvas).needle},
		{"DigitalNumber", slices.Concat(placed, images, []string{"Interval"}), (*canvas).digitalNumber},
		{"DigitalGauge", slices.Concat(placed, dial, []string{"Step", "TransparentColor"}), (*canvas).digitalGauge},
		{"LinearGauge", slices.Concat(placed, images, []string{"Minimum", "Maximum", "Direction", "Width"}), (*canvas).linearGauge},
		{"Timetable", []string{"Location", "Width", "Height", "TransparentColor", "Layer"}, (*canvas).timetable},
		{"Windscreen", windscreenKeys, (*canvas).windscreen},
	}
}

func isThis(s scan.Section) bool { return strings.EqualFold(s.Name, "This") }

func (c *canvas) readPanel2(kinds []sectionKind, sections []scan.Section) *cab.Cab {
	if !c.buildThis(kinds, sections) {
		return nil
	}
	for _, s := range sections {
		if !isThis(s) {
			c.build(kinds, s)
		}
	}
	return c.finish()
}

// buildThis builds the section that the others depend on, wherever it stands.
func (c *canvas) buildThis(kinds []sectionKind, sections []scan.Section) bool {
	for _, s := range sections {
		if isThis(s) {
			c.build(kinds, s)
		}
	}
	if c.panel.Frame == nil {
		c.ld.Errorf(c.file.Pos(), MissingKey, "the panel has no This section to give its size and centre; add one")
	}
	return c.panel.Frame != nil
}

func (c *canvas) dayNight(sec section) dayNight {
	clear := sec.colour("TransparentColor", blue)
	return dayNight{c.picture(sec, "DaytimeImage", clear), c.picture(sec, "NighttimeImage", clear)}
}

// neededDayNight is dayNight for a section that cannot be shown without its image.
func (c *canvas) neededDayNight(sec section) (dayNight, bool) {
	s := c.dayNight(sec)
	return s, sec.needs("DaytimeImage") && s.day != nil
}

// place adds a part at a section's Location and Layer.
func (c *canvas) place(sec section, states ...*mesh.Mesh) *anim.Part {
	return c.add(sec, sec.number("Layer", 0), sec.point("Location", mgl64.Vec2{}), states...)
}

func (c *canvas) this(sec section) {
	if c.panel.Frame != nil {
		sec.r.Warnf(sec.pos, diag.BadSyntax, "a panel has only one This section, and this one is ignored; remove it")
		return
	}
	const side = 1024
	middle := mgl64.Vec2{0, side / 2}
	f := &cab.Frame{
		Resolution: sec.positive("Resolution", side),
		Left:       sec.number("Left", 0), Right: sec.number("Right", side),
		Top: sec.number("Top", 0), Bottom: sec.number("Bottom", side),
		Centre: sec.point("Center", middle), Origin: sec.point("Origin", middle),
	}
	if f.Right-f.Left < 1 || f.Bottom-f.Top < 1 {
		sec.r.Errorf(sec.pos, diag.BadValue, "Right must be more than Left, and Bottom more than Top; 0 to %d is used for both", side)
		f.Left, f.Right, f.Top, f.Bottom = 0, side, 0, side
	}
	correctCentre(f, c.file.Dir().Name())
	c.panel.Frame = f
	if sec.bve5 {
		c.eyeDistance = sec.number("Perspective", 0) * f.Resolution
	}
	// Some trains have no image here, and show it with a lamp that is always lit.
	if m := c.dayNight(sec).whole(); m != nil {
		c.add(sec, 0, mgl64.Vec2{}, m)
	}
}

// correctCentre is for well-known BVE 4 trains whose Center is so near the top that
// filling the window would zoom past their instruments. Players know them with
// the centre lowered.
func correctCentre(f *cab.Frame, train string) {
	const lowered = 350
	known := map[float64]string{
		180: "LT_C69_77|LT_C69_77_V2",
		200: "HM05",
		255: "Paris_MF67|Paris_MF88|Paris_MP73|Paris_MP89|Paris_MP89Auto|LT1938|LT1973Unrefurb|LT_A60_62|LT1972MkII",
	}
	_, listed := matchSpelling(known[f.Centre[1]], train)
	finkenTram := f.Centre[1] == 229 && f.Bottom == 768 && f.Resolution == 1024
	if listed || finkenTram {
		f.Centre[1] = lowered
	}
}

func (c *canvas) pilotLamp(sec section) {
	lit := "== 1"
	if sec.bve5 {
		lit = "!= 0"
	}
	state := c.compileMotion(sec, func(subject string) string { return fmt.Sprintf("If[%s %s, 0, -1]", subject, lit) })
	if s, ok := c.neededDayNight(sec); ok {
		c.place(sec, s.whole()).State = state
	}
}

func (sec section) dial() dial {
	return dial{sec.number("Minimum", 0), sec.number("Maximum", 1000), sec.angle("InitialAngle", -120), sec.angle("LastAngle", 120)}
}

func (c *canvas) needle(sec section) {
	s, ok := c.neededDayNight(sec)
	d := sec.dial()
	if !ok || !d.usable(sec) {
		return
	}
	pivot, scale := sec.point("Origin", s.day.size().Mul(0.5)), 1.0
	if radius := sec.number("Radius", 0); radius != 0 && math.Abs(pivot[1]) >= 1/largest {
		scale = radius / pivot[1]
	}
	key, angle := c.motionFormula(sec, func(subject string) string {
		smooth := sec.flag("Smoothed") || sec.bve5 && sec.subjectName() != "sec"
		if hand, ok := clockHand(sec.subjectName(), smooth); ok {
			subject = hand
		}
		return d.angle(subject)
	})
	if sec.flag("Backstop") {
		angle = fmt.Sprintf("Min[Max[%s, %v], %v]", angle, min(d.first, d.last), max(d.first, d.last))
	}
	var damping *anim.Damping
	// Old panels give only a frequency of 0, and mean no damping by it.
	if sec.has("NaturalFreq") && sec.has("DampingRatio") {
		damping = &anim.Damping{Frequency: sec.magnitude("NaturalFreq"), Ratio: sec.magnitude("DampingRatio")}
		if sec.bve5 && damping.Frequency == 0 {
			damping = nil
		}
	} else if sec.number("NaturalFreq", 0) != 0 {
		sec.r.Warnf(sec.at("NaturalFreq"), diag.BadValue, "NaturalFreq does nothing without a DampingRatio; add one")
	} else if sec.number("DampingRatio", 0) != 0 {
		sec.r.Warnf(sec.at("DampingRatio"), diag.BadValue, "DampingRatio does nothing without a NaturalFreq; add one")
	}
	p := c.place(sec, s.rectangle(pivot.Mul(-scale), s.day.size().Mul(scale), sec.colour("Color", white)))
	c.keepInView(sec, math.Abs(pivot[1]*scale))
	if sec.has("Tilt") {
		p.Basis = c.tilt(sec)
	}
	if sec.has("Function") { // which ignores the dial
		d = dial{}
	}
	turn(p, c.formula(sec, key, "%s", angle), damping, d)
}

func (sec section) magnitude(key string) float64 {
	x := sec.number(key, 0)
	if x < 0 {
		sec.r.Warnf(sec.at(key), diag.BadValue, "%s may not be negative; %g is used instead", key, -x)
	}
	return math.Abs(x)
}

func (c *canvas) digitalNumber(sec section) {
	state := c.compileMotion(sec, func(subject string) string { return subject })
	s, ok := c.neededDayNight(sec)
	if !ok || !sec.needs("Interval") {
		return
	}
	interval := sec.pixels("Interval")
	if interval == 0 {
		return
	}
	n := s.day.height / interval
	// The last frame of a handle is often cut short, as in the London C stock.
	if subject := sec.subjectName(); s.day.height%interval > 0 && (n == 0 || subject == "power" || subject == "brake") {
		n++
	}
	const anyWidth = math.MaxInt32
	c.place(sec, c.frames(sec, s, image.Rect(0, 0, anyWidth, interval), image.Pt(0, interval), n)...).State = state
}

// pixels reads a length in whole pixels, or gives 0 if it is not positive.
func (sec section) pixels(key string) int {
	if x := sec.positive(key, 0); x > 0 {
		return max(int(math.RoundToEven(x)), 1)
	}
	return 0
}

func (c *canvas) digitalGauge(sec section) {
	s := sector{sec.point("Location", mgl64.Vec2{}), sec.number("Radius", 0), sec.colour("Color", white), sec.number("Layer", 0), sec.dial()}
	if !sec.needs("Radius") || !s.dial.usable(sec) {
		return
	}
	if math.Abs(s.dial.last-s.dial.first) > 2*math.Pi+1/largest {
		sec.r.Warnf(sec.at("LastAngle"), diag.BadValue, "InitialAngle and LastAngle are more than 360° apart, so only the last full turn shows")
	}
	if sec.bve5 && s.dial.first > s.dial.last { // BVE 5 always fills clockwise from the value
		s.dial = dial{s.dial.maximum, s.dial.minimum, s.dial.last, s.dial.first}
	}
	c.keepInView(sec, math.Abs(s.radius))
	// An author's own Function measures from six o'clock, so the translation does too.
	key, angle := c.motionFormula(sec, func(subject string) string {
		if step := sec.number("Step", 0); step != 0 {
			subject = fmt.Sprintf("Quotient[%s, %v] * %[2]v", subject, step)
		}
		return s.dial.angle(subject) + " + Pi"
	})
	c.sector(sec, key, s, "("+angle+") - Pi")
}

func (c *canvas) linearGauge(sec section) {
	s, ok := c.neededDayNight(sec)
	d := dial{minimum: sec.number("Minimum", 0), maximum: sec.number("Maximum", 1000)}
	if !ok || !d.usable(sec) {
		return
	}
	direction := sec.point("Direction", mgl64.Vec2{1, 0})
	// The needle's width is a share of the image's width even when it slides up or
	// down, since that is what authors tuned it against.
	travel := 1 - sec.number("Width", 0)/float64(s.day.width)
	shift := c.compileMotion(sec, func(subject string) string {
		return fmt.Sprintf("Min[Max[(%s - %v) / %v, 0], 1] * %v", subject, d.minimum, d.maximum-d.minimum, travel)
	})
	m := s.whole()
	m.Materials[0].ClampU, m.Materials[0].ClampV = direction[0] == 0, direction[1] == 0
	if p := c.place(sec, m); shift != nil {
		p.Motions = []anim.Motion{{Kind: anim.ShiftTexture, Direction: direction.Vec3(0), Formula: shift}}
	}
}

func (c *canvas) timetable(sec section) {
	size := mgl64.Vec2{sec.positive("Width", 0), sec.positive("Height", 0)}
	if sec.needs("Width") && sec.needs("Height") && size[0] > 0 && size[1] > 0 {
		p := c.place(sec, dayNight{}.rectangle(mgl64.Vec2{}, size, white))
		p.Timetable, p.State = true, c.formula(sec, "Timetable", "If[timeTable, 0, -1]")
	}
}
