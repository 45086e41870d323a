package routeedit

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/wording/lang"
	"footplate/route"
)

const (
	longestWork = 20_000.0 // metres of one curve or loop
	previewStep = 5.0      // metres between the frames of a plan's track
	railHead    = 0.065    // metres from the gauge to the width between the middles of the rails
)

// A Curve is an arc of rail 0, with a transition at each end. Its lengths are in metres.
type Curve struct {
	From       float64 // the track position at which the first transition starts
	Radius     float64 // negative to the left
	Cant       float64 // by which the outer rail is higher
	Transition float64 // may be 0
	Arc        float64 // the length between the transitions
}

// Suit returns the cant and the length of transition that suit a radius at a speed in m/s. The cant
// takes two thirds of the push to the side, up to about a tenth of the gauge. It grows by 1 in 600 at
// most, and by 45 mm in a second.
func (e *Editor) Suit(radius, speed float64) (cant, transition float64) {
	const share, steepest, ramp, rate = 2.0 / 3, 0.105, 600, 0.045
	r := e.route
	balanced := (r.Gauge + railHead) * speed * speed / (r.Atmosphere.Gravity * max(math.Abs(radius), 1))
	cant = roundTo(min(share*balanced, steepest*r.Gauge), 0.005)
	step := r.SegmentLength
	if e.isMap() {
		step = 5
	}
	return cant, step * math.Ceil(cant*max(ramp, speed/rate)/step-1e-9)
}

// share returns how much of the full curvature and cant there is, some metres into the curve.
func (c Curve) share(into float64) float64 {
	left := 2*c.Transition + c.Arc - into
	switch {
	case into < 0 || left <= 0:
		return 0
	case c.Transition == 0:
		return 1
	}
	return min(into/c.Transition, left/c.Transition, 1)
}

// LayCurve plans a curve on straight track. Its position and lengths are rounded as Snap does.
func (e *Editor) LayCurve(c Curve) (*Plan, error) {
	const tightest, steepest = 10.0, 0.3 // metres
	c.From, c.Transition, c.Arc = e.Snap(c.From), e.Snap(c.Transition), e.Snap(c.Arc)
	to := c.From + 2*c.Transition + c.Arc
	inside := slices.IndexFunc(e.route.Trace.Curves, func(at float64) bool { return at > c.From && at <= to })
	switch err := e.canStand(Spot{At: c.From}); {
	case err != nil:
		return nil, err
	case math.Abs(c.Radius) < tightest:
		return nil, fmt.Errorf("the radius must be %g m or more", tightest)
	case c.Cant < 0 || c.Cant > steepest:
		return nil, fmt.Errorf("the cant must be from 0 to %g mm", 1000*steepest)
	case c.Transition < 0 || c.Arc < 0 || to <= c.From || to-c.From > longestWork:
		return nil, fmt.Errorf("the curve must have a length, of %g km at most", longestWork/1000)
	case e.curvature(c.From+0.1) != 0:
		return nil, errors.New("the line already curves there; start on straight track")
	case inside >= 0:
		return nil, fmt.Errorf("it would run over the curve command at %g m; move it, or make it shorter", e.route.Trace.Curves[inside])
	}
	side, turn := "right", lang.Phrase("{degrees}° right")
	if c.Radius < 0 {
		side, turn = "left", lang.Phrase("{degrees}° left")
	}
	p := &Plan{Name: lang.Text("Add a curve"), comment: fmt.Sprintf("Curve %s %g m with cant %g mm", side, math.Abs(c.Radius), roundTo(1000*c.Cant, 0.1))}
	if e.isMap() {
		e.writeMapCurve(p, c)
	} else {
		e.writeSegments(p, c)
	}
	e.traceCurve(p, c)
	p.runs(c.From, to)
	p.fact("Turns the line", lang.Text(turn, strconv.FormatFloat(mgl64.RadToDeg((c.Transition+c.Arc)/math.Abs(c.Radius)), 'f', 1, 64)))
	return p, nil
}

// writeSegments gives each segment of a transition the curvature and cant of its middle. So the line turns as much as on a true spiral.
func (e *Editor) writeSegments(p *Plan, c Curve) {
	length, before := e.route.SegmentLength, 0.0
	for n := 0.0; n <= math.Round((2*c.Transition+c.Arc)/length); n++ {
		switch share := c.share((n + 0.5) * length); {
		case share == before:
		case share == 0:
			p.add(c.From+n*length, "Curve", "0", "0")
		default:
			before = share
			p.add(c.From+n*length, "Curve", e.length(roundTo(c.Radius/share, 0.1)), millimetres(c.Cant*share))
		}
	}
}

func (e *Editor) writeMapCurve(p *Plan, c Curve) {
	begin, arcEnd := "Curve.Begin", c.From+c.Transition+c.Arc
	if e.isOldMap(2.02) {
		begin = "Curve.BeginCircular"
	}
	if c.Transition > 0 {
		p.add(c.From, "Curve.BeginTransition")
	}
	p.add(c.From+c.Transition, begin, e.length(c.Radius), e.length(math.Copysign(c.Cant, c.Radius)))
	if c.Transition > 0 {
		p.add(arcEnd, "Curve.BeginTransition")
	}
	p.add(arcEnd+c.Transition, "Curve.End")
}

// traceCurve follows the curve, and a little of the straight after it.
func (e *Editor) traceCurve(p *Plan, c Curve) {
	const beyond = 50.0 // metres
	path := e.route.Rail(0).Path
	pose, length := path.Pose(c.From), 2*c.Transition+c.Arc
	ends := []float64{0, c.Transition, c.Transition + c.Arc, length}
	names := []lang.Phrase{"Transition from {position} m", "Arc from {position} m", "Transition from {position} m", "Straight from {position} m"}
	for into := 0.0; into <= length+beyond; into++ {
		if math.Mod(into, previewStep) == 0 {
			p.Track = append(p.Track, route.FrameOf(pose).Turned(0, 0, math.Copysign(c.Cant*c.share(into), c.Radius)/e.route.Gauge))
		}
		for ; len(ends) > 0 && ends[0] <= into; ends, names = ends[1:], names[1:] {
			if len(ends) == 1 || ends[1] > ends[0] {
				p.Marks = append(p.Marks, Mark{pose.Position, lang.Text(names[0], fmt.Sprint(c.From+ends[0]))})
			}
		}
		turn := c.share(into+0.5) / c.Radius
		sin, cos := math.Sincos(pose.Heading + turn/2)
		pose.Position = mgl64.Vec3{pose.Position[0] + sin, path.Height(c.From + into + 1), pose.Position[2] + cos}
		pose.Heading += turn
	}
}
