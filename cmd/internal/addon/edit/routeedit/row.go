package routeedit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/wording/lang"
	"footplate/route"
	"footplate/route/track"
)

const (
	mostInRow = 2000
	// overlap is the metres by which objects that stand end to end reach into each other, to cover rounding.
	overlap = 0.02
)

// RailName returns what an author calls a rail.
func (e *Editor) RailName(number int) string {
	return cmp.Or(e.route.Rail(number).Name, strconv.Itoa(number))
}

func (e *Editor) canStand(s Spot) error {
	if s.At < e.route.Start || s.At > e.route.End {
		return fmt.Errorf("%g m is off the line, which runs from %g to %g m", s.At, e.route.Start, e.route.End)
	}
	if !e.isMap() && !e.laid(s.Rail, s.At, s.At) { // the tracks of a map are everywhere
		return fmt.Errorf("rail %d is not running at %g m", s.Rail, s.At)
	}
	return nil
}

// Place plans one object.
func (e *Editor) Place(s route.Structure, at Spot) (*Plan, error) {
	p := &Plan{Name: lang.Text("Place {part}", s.File.Name())}
	e.put(p, s, at)
	return p, e.canStand(at)
}

func (e *Editor) put(p *Plan, s route.Structure, at Spot) {
	p.Objects = append(p.Objects, e.Frame(at))
	x, y, yaw, pitch := e.length(at.X), e.length(at.Y), degrees(at.Yaw), degrees(at.Pitch)
	if e.isMap() {
		p.add(at.At, "Structure["+e.key(s.Key)+"].Put", e.rail(at.Rail), x, y, "0", degrees(-at.Pitch), yaw, "0", "0", "0")
		return
	}
	args := []string{e.rail(at.Rail), s.Key, x, y, yaw, pitch}
	for len(args) > 4 && args[len(args)-1] == "0" {
		args = args[:len(args)-1]
	}
	p.add(at.At, "FreeObj", args...)
}

// A Row is copies of a structure along a rail, all at the offsets of the first.
type Row struct {
	First    Spot
	To       float64 // the track position at which it ends
	Interval float64 // metres; 0 puts the copies end to end
}

// A piece is the part of an object that must meet its neighbours, in its own coordinates.
type piece struct{ middle, halfWidth, back, length float64 }

// PlaceRow plans a row. On a curve, copies that stand end to end are turned and set closer, so that no gap opens.
func (e *Editor) PlaceRow(s route.Structure, row Row) (*Plan, error) {
	const shortest = 0.1 // metres
	row.First.At, row.To = min(row.First.At, row.To), max(row.First.At, row.To)
	shape := piece{length: row.Interval}
	box := s.Object.Bounds()
	if row.Interval == 0 && !box.Empty() {
		shape = piece{box.Centre()[0], (box.Max[0] - box.Min[0]) / 2, box.Min[2], box.Max[2] - box.Min[2]}
	}
	last := row.First
	last.At = row.To
	switch err := errors.Join(e.canStand(row.First), e.canStand(last)); {
	case err != nil:
		return nil, err
	case !e.isMap() && !e.laid(row.First.Rail, row.First.At, row.To):
		return nil, fmt.Errorf("rail %d has a break in it there; make two rows", row.First.Rail)
	case shape.length < shortest && row.Interval == 0:
		return nil, fmt.Errorf("the object %s has no length along the track; give an interval", s.File.Name())
	case shape.length < shortest || (row.To-row.First.At)/shape.length > mostInRow:
		return nil, fmt.Errorf("a row can have %d objects at most, %g m or more apart; make it shorter, or the interval longer", mostInRow, shortest)
	}
	p := &Plan{Name: lang.Text("Place a row of {part}", s.File.Name()), comment: fmt.Sprintf("Row from %g to %g m", row.First.At, row.To)}
	if e.isMap() {
		e.repeat(p, s, row, shape)
	} else {
		e.chain(p, s, row, shape)
	}
	p.fact("Objects", strconv.Itoa(len(p.Objects)))
	return p, nil
}

// curvature returns one over the radius of the line, positive to the right.
func (e *Editor) curvature(at float64) float64 {
	return 1 / cmp.Or(e.route.Rail(0).Path.Radius(at), math.Inf(1))
}

// chain gives each copy a command of its own. Each starts on the curve of the row, and points at where the next starts.
func (e *Editor) chain(p *Plan, s route.Structure, row Row, shape piece) {
	rail := row.First.Rail
	onRow := func(at float64) mgl64.Vec3 {
		return e.route.FrameAt(rail, at).Moved(mgl64.Vec3{row.First.X + shape.middle, row.First.Y, 0}).Position
	}
	// reach returns the track position at which the row is some metres from a point, in a straight line.
	reach := func(at, metres float64) float64 {
		from, low, high := onRow(at), at, at+4*shape.length
		for high-low > 1e-4 {
			middle := (low + high) / 2
			if onRow(middle).Sub(from).Len() < metres {
				low = middle
			} else {
				high = middle
			}
		}
		return max(low, at+shape.length/10)
	}
	for at := row.First.At; len(p.Objects) == 0 || at < row.To && len(p.Objects) < 2*mostInRow; {
		step := shape.length
		if row.Interval == 0 {
			bend := max(math.Abs(e.curvature(at)), math.Abs(e.curvature(at+step)), math.Abs(e.curvature(at+2*step)))
			step -= overlap + shape.halfWidth*step*bend
		}
		next := reach(at, step)
		pose := track.Pose{Position: onRow(at)}.Facing(track.Pose{Position: onRow(next)})
		if row.Interval != 0 {
			pose.Gradient = 0 // posts and trees stand upright
		}
		wanted := route.FrameOf(pose).Moved(mgl64.Vec3{-shape.middle, 0, -shape.back})
		spot := e.spotOf(rail, at, wanted)
		short := wanted.Position.Sub(e.Frame(spot).Position).Dot(wanted.Forward)
		if short > overlap && row.Interval == 0 {
			next = reach(at, step-short) // it had to stand before a wedge
		}
		if e.canStand(spot) == nil {
			e.put(p, s, spot)
		} else if at >= row.To {
			e.put(p, s, row.First)
		}
		at = next
	}
}

// spotOf returns the spot that is nearest to a frame, and not ahead of it.
func (e *Editor) spotOf(rail int, near float64, f route.Frame) Spot {
	spot := e.measure(rail, roundTo(e.abreast(rail, near, f.Position)-0.0049, 0.01), f.Position, 0.001)
	base := e.Base(spot)
	spot.Yaw = math.Atan2(f.Forward.Dot(base.Side), f.Forward.Dot(base.Forward))
	spot.Pitch = math.Asin(f.Forward.Dot(base.Up))
	return spot
}

// repeat writes a repeater. Its one interval is short enough for the outside of the row's sharpest curve.
func (e *Editor) repeat(p *Plan, s route.Structure, row Row, shape piece) {
	first, path := row.First, e.route.Rail(row.First.Rail).Path
	interval, tilt := shape.length, "0"
	if row.Interval == 0 {
		stretch := 1.0
		for at := first.At; at < row.To+shape.length; at += shape.length / 2 {
			k, x := e.curvature(at), e.offset(first.Rail, at)[0]+first.X+shape.middle
			stretch = max(stretch, 1-k*x+math.Abs(k)*shape.halfWidth)
		}
		interval, tilt = math.Floor((shape.length-overlap)/stretch*100)/100, "1"
	}
	interval = max(interval, 0.01)
	repeater, to := "Repeater["+e.key(e.freeKey("row"))+"]", max(row.To, first.At+interval)
	p.add(first.At, repeater+".Begin", e.rail(first.Rail), e.length(first.X), e.length(first.Y), e.length(-shape.back),
		"0", "0", "0", tilt, e.length(interval), e.length(interval), e.key(s.Key))
	p.add(to, repeater+".End")
	for n := 0.0; first.At+n*interval < to-1e-6 && n < 2*mostInRow; n++ {
		pose := track.Chord(path, first.At+n*interval, interval)
		if row.Interval != 0 {
			pose.Gradient = 0
		}
		p.Objects = append(p.Objects, route.FrameOf(pose).Moved(mgl64.Vec3{first.X, first.Y, -shape.back}))
	}
}
