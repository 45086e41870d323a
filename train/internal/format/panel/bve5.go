package panel

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/scan"
	"footplate/train/cab"
	"footplate/train/internal/format/field"
	"footplate/train/stock"
)

// bve5Subjects holds the subjects that BVE 5 adds to panel2.cfg's, or reads in another way.
var bve5Subjects = map[string]string{
	"am":    "amps",
	"amabs": "Abs[amps]",
	"door":  "pilotLamp",
	"doorl": "If[# < cars, Ceiling[leftDoors[#]], 0]",
	"doorr": "If[# < cars, Ceiling[rightDoors[#]], 0]",
}

// bve5Kinds lists the sections of a BVE 5 panel. They are panel2.cfg's, with a few more keys.
func bve5Kinds() []sectionKind {
	kinds := panel2Kinds()
	for i := range kinds {
		k := &kinds[i]
		switch k.name {
		case "This":
			k.keys = append(k.keys, "Perspective")
		case "DigitalGauge":
			k.keys = append(k.keys, "Tilt")
		case "Needle":
			k.keys[slices.Index(k.keys, "Backstop")] = "Backstop|StopPin"
			k.keys = append(k.keys, "Tilt")
		}
	}
	return kinds
}

// ChooseForVehicle reads the cab of the BVE 5 vehicle in a file: the one that options.Panel names,
// or else its own. It returns nil if there is none, and an error only if options.Panel is not there.
func ChooseForVehicle(ld *content.Loader, vehicle content.File, own stock.Reference, options cab.Options) (*cab.Cab, error) {
	if options.Panel != "" {
		chosen, ok := ld.Probe(vehicle.Dir(), options.Panel)
		if !ok {
			return nil, fmt.Errorf("there is no cab file %q in %s", options.Panel, vehicle.Dir())
		}
		own = stock.Reference{File: chosen}
	}
	var read *cab.Cab
	switch {
	case own == stock.Reference{}:
		ld.Warnf(vehicle.Pos(), NoCab, "the vehicle has no cab, so it is driven with an open view; name one with \"Panel =\"")
		return nil, nil
	case !own.File.Exists(): // which has been reported
		return nil, nil
	case own.File.IsObject() || own.File.Ext() == ".xml":
		read = Read(ld, own.File, own.At)
	default:
		read = complete(readBVE5(ld, own.File, own.At), own.File)
	}
	if read == nil {
		ld.Warnf(own.File.Pos(), CabUnusable, "nothing in this cab could be loaded, so the train is driven with an open view; mend the faults reported for it")
	}
	return read, nil
}

func readBVE5(ld *content.Loader, f content.File, at diag.Pos) *cab.Cab {
	sections, ok := field.BveTsSections(ld, f, at)
	if !ok {
		return nil
	}
	c := newCanvas(ld, f)
	c.bve5 = true
	// An old panel begins with "Version 1.0".
	return c.readPanel2(bve5Kinds(), slices.DeleteFunc(sections, func(s scan.Section) bool { return s.Name == "" }))
}

// keepInView asks for a dial of some radius to be seen in a wide window, if it is in a BVE 5 panel.
// Most of those were laid out for a 4:3 window, with their dials at its very foot.
func (c *canvas) keepInView(sec section, radius float64) {
	const halfHeight = 3.0 / 8 // of such a window, in widths
	if !c.bve5 {
		return
	}
	f := c.panel.Frame
	foot := sec.point("Location", mgl64.Vec2{})[1] + radius
	f.Below = max(f.Below, min(foot-f.Centre[1], f.Bottom-f.Centre[1], halfHeight*f.Resolution))
}

// tilt returns how a dial that leans away from the driver is foreshortened. With a Perspective, its
// top also draws towards the vanishing point, as it does in the picture of the desk.
func (c *canvas) tilt(sec section) mgl64.Mat3 {
	degrees := sec.point("Tilt", mgl64.Vec2{})
	away, upright := math.Sincos(mgl64.DegToRad(degrees[0]))
	up := mgl64.Vec3{0, upright, 0}
	if c.eyeDistance >= 1 {
		towards := c.panel.Frame.Origin.Sub(sec.point("Location", mgl64.Vec2{})).Mul(away / c.eyeDistance)
		up = up.Add(mgl64.Vec3{towards[0], -towards[1], 0})
	}
	return mgl64.Mat3FromCols(mgl64.Vec3{math.Cos(mgl64.DegToRad(degrees[1])), 0, 0}, up, mgl64.Vec3{0, 0, 1})
}

// hexColour returns a colour as "#RRGGBB". BVE 5 leaves the "#" out, since that starts a comment.
func (sec section) hexColour(text string) string {
	text = strings.TrimSpace(text)
	if sec.bve5 && !strings.HasPrefix(text, "#") {
		return "#" + text
	}
	return text
}
