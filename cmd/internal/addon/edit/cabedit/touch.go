package cabedit

import (
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/content/anim"
	"footplate/content/mesh"
)

// A Touch is a touch area with its lines.
type Touch struct {
	Block
	Box  mesh.Box
	Flat bool
}

// An Area is a touch area that is yet to be written.
type Area struct {
	Box     mesh.Box
	Command string // as panel.xml names it, such as "HornPrimary"
}

// keys returns where an area is: by its middle and half its size, or on a flat panel by its top left corner and its size.
func (a Area) keys(flat bool) []edit.Key {
	middle, size := a.Box.Centre(), a.Box.Max.Sub(a.Box.Min)
	if flat {
		return []edit.Key{
			{Name: "Location", Value: edit.Numbers(math.Round(a.Box.Min[0]), math.Round(-a.Box.Max[1]))},
			{Name: "Size", Value: edit.Numbers(math.Round(size[0]), math.Round(size[1]))},
		}
	}
	for i := range middle {
		middle[i], size[i] = round(middle[i], 4), round(size[i]/2, 4)
	}
	return []edit.Key{{Name: "Position", Value: edit.Numbers(middle[:]...)}, {Name: "Size", Value: edit.Numbers(size[:]...)}}
}

// Move shifts the area.
func (t *Touch) Move(step *edit.Step, by mgl64.Vec3) error {
	w := t.open(step)
	if t.Flat {
		w.shift("Location", by[0], -by[1])
	} else {
		w.shift("Position", by[:]...)
	}
	return w.err
}

// transform moves the area. It cannot be tilted, so after a turn it is the box round what it would be.
func (t *Touch) transform(step *edit.Step, by mgl64.Mat4) error {
	err := t.Move(step, mgl64.TransformCoordinate(t.Box.Centre(), by).Sub(t.Box.Centre()))
	if err != nil || !turns(by) {
		return err
	}
	w := t.open(step)
	w.set("Size", Area{Box: t.Box.Under(by)}.keys(t.Flat)[1].Value)
	return w.err
}

// Grow makes the area longer along an axis, or shorter. A 3D one keeps its middle, and a flat one its top left corner.
func (t *Touch) Grow(step *edit.Step, axis int, by float64) error {
	if t.Box.Max[axis]-t.Box.Min[axis]+by < math.Abs(by)/2 {
		return errors.New("the area cannot be any smaller")
	}
	w := t.open(step)
	var change mgl64.Vec3
	change[axis] = by
	if t.Flat {
		w.shift("Size", change[0], change[1])
	} else {
		w.shift("Size", change[0]/2, change[1]/2, change[2]/2)
	}
	return w.err
}

// SetCommand makes the area work one command, in place of all that it did.
func (t *Touch) SetCommand(step *edit.Step, command string) error {
	w := t.open(step)
	w.remove("CommandOption")
	if w.err == nil {
		var e *edit.Element
		e, w.err = w.document.Element(w.Line, w.at.Column)
		if entries := e.Child("CommandEntries"); entries != nil {
			w.err = w.document.RemoveElement(entries.Line, entries.Column)
		}
	}
	w.set("Command", command)
	return w.err
}

// Area returns an area round the part at rest.
func (p *Part) Area(command string) Area {
	const thinnest = 0.004 // metres
	box := p.Mesh().BoundsUnder(p.Rest())
	if !p.Flat {
		middle, half := box.Centre(), mgl64.Vec3{thinnest, thinnest, thinnest}
		box.Join(mesh.Box{Min: middle.Sub(half), Max: middle.Add(half)})
	}
	return Area{box, command}
}

// handleCommands holds the commands that raise and lower each handle's variable.
var handleCommands = map[anim.Variable][2]string{
	anim.VarPowerNotch: {"PowerIncrease", "PowerDecrease"}, anim.VarLocoBrakeNotch: {"LocoBrakeIncrease", "LocoBrakeDecrease"},
	anim.VarBrakeNotch: {"BrakeIncrease", "BrakeDecrease"}, anim.VarBrakeNotchLinear: {"BrakeIncrease", "BrakeDecrease"},
	anim.VarReverserNotch: {"ReverserForward", "ReverserBackward"},
}

// IsLever reports whether the part is calibrated to follow one of the driver's handles.
func (p *Part) IsLever() bool { return len(p.Movement.Marks) > 1 && p.Movement.Input.IsHandle() }

// LeverAreas returns an area at each end of a lever's travel, which moves the handle that way.
// They are as wide as the lever, and small enough that neither hides the other from the driver's eye.
func (p *Part) LeverAreas(eye mgl64.Vec3) []Area {
	const share, smallest = 0.36, 0.012 // of the travel as it is seen, and in metres, from an area's middle to its side
	m, tip := p.Movement, mgl64.TransformCoordinate(p.Mesh().Bounds.Centre(), p.Rest())
	if m.Kind == Turns {
		centre, arm := p.Tip()
		tip = centre.Add(arm)
	}
	commands := handleCommands[m.Input.Variable]
	if m.Input.LessBrake {
		commands = [2]string{"SinglePower", "SingleBrake"}
	}
	high := mgl64.TransformCoordinate(tip, p.Moved(m.Marks[len(m.Marks)-1].Amount))
	low := mgl64.TransformCoordinate(tip, p.Moved(m.Marks[0].Amount))
	sight := tip.Sub(eye).Normalize()
	side := max(high.Sub(low).Cross(sight).Len()*share, smallest)
	half := mgl64.Vec3{side, side, side}
	if travel := high.Sub(low); math.Abs(travel[0]) < side {
		box := p.Mesh().BoundsUnder(p.Rest())
		half[0] = max(side, (box.Max[0]-box.Min[0])/2)
	}
	return []Area{{mesh.Box{Min: high.Sub(half), Max: high.Add(half)}, commands[0]}, {mesh.Box{Min: low.Sub(half), Max: low.Add(half)}, commands[1]}}
}

// CanTouch reports whether the part's cab is of a format that can have touch areas.
func (p *Part) CanTouch() bool { return !p.Flat || p.xml }

// AddAreas adds touch areas to a page of a cab, whose file is at a path. An .animated file cannot
// hold them, so they go in the XML file beside it, which is made if there is none.
func AddAreas(step *edit.Step, cabFile string, page int, areas ...Area) error {
	d, err := openXML(step, cabFile)
	for i := 0; i < len(areas) && err == nil; i++ {
		err = addArea(d, page, areas[i])
	}
	return err
}

// emptyXML is for a cab that has only an .animated file so far. OpenBVE prefers it, and reads that file through it.
const emptyXML = `<?xml version="1.0" encoding="utf-8"?>
<openBVE>
  <PanelAnimated>
    <Include>
      <FileName>panel.animated</FileName>
    </Include>
  </PanelAnimated>
</openBVE>
`

func openXML(step *edit.Step, cabFile string) (*edit.Document, error) {
	switch strings.ToLower(filepath.Ext(cabFile)) {
	case "":
		return nil, ErrBuiltin
	case ".xml":
		return step.Open(cabFile)
	case ".cfg":
		return nil, fmt.Errorf("%s cannot have touch areas; make a 3D cab of it with footplate convert", filepath.Base(cabFile))
	}
	var path string
	for _, name := range [...]string{"panel.xml", "panel.animated.xml"} {
		path = edit.PathIn(filepath.Dir(cabFile), name)
		_, exists, err := step.Read(path)
		if err != nil {
			return nil, err
		}
		if !exists {
			continue
		}
		d, err := step.Open(path)
		if err == nil && !strings.Contains(strings.ToLower(d.Text()), strings.ToLower(filepath.Base(cabFile))) {
			err = fmt.Errorf("%s is used in place of %s; rename it", path, filepath.Base(cabFile))
		}
		return d, err
	}
	if !strings.EqualFold(filepath.Base(cabFile), "panel.animated") {
		return nil, fmt.Errorf("%s is not the cab that a drive shows; name it panel.animated, or include it in a panel.xml", filepath.Base(cabFile))
	}
	err := step.Put(path, []byte(strings.ReplaceAll(emptyXML, "\n", "\r\n")))
	if err != nil {
		return nil, err
	}
	return step.Open(path)
}

// addArea puts an area on a numbered page, because OpenBVE finds none that is outside a page.
func addArea(d *edit.Document, page int, a Area) error {
	root, err := d.Root()
	if err != nil {
		return err
	}
	cab, pageName := root.Child("PanelAnimated"), "Group"
	if cab == nil {
		cab, pageName = root.Child("Panel"), "Screen"
	}
	if cab == nil {
		return errors.New("the cab's XML file has no Panel or PanelAnimated element")
	}
	touch := edit.NewElement("Touch", append(a.keys(pageName == "Screen"), edit.Key{Name: "Command", Value: a.Command})...)
	at := slices.IndexFunc(cab.Children, func(e *edit.Element) bool {
		return strings.EqualFold(e.Name, pageName) && e.Child("Number") != nil && e.Child("Number").Text == strconv.Itoa(page)
	})
	if at >= 0 {
		return d.AddElement(cab.Children[at].Line, cab.Children[at].Column, touch)
	}
	group := edit.NewElement(pageName, edit.Key{Name: "Number", Value: strconv.Itoa(page)})
	group.Children = append(group.Children, touch)
	return d.AddElement(cab.Line, cab.Column, group)
}
