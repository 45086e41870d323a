package viewer

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/gui/input"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/screens/workbench"
	"footplate/cmd/internal/screens/workbench/gizmo"
	"footplate/cmd/internal/screens/workbench/orbit"
	"footplate/cmd/internal/screens/workbench/sliders"
	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/content/anim"
	"footplate/content/mesh"
	"footplate/train"
	"footplate/train/controls"
)

// An item is one object that is shown: a file that the user named, or a part of a train's outside.
type item struct {
	name string
	file content.File
	train.Fixture
	train *train.Train // nil for an object on its own

	*anim.Animation
	first, end int // its range in the scene's models
}

// An ObjectViewer is the screen.Screen that shows objects, and the outsides of trains.
type ObjectViewer struct {
	base[[]item]
	named  []content.File
	items  []item
	hidden map[string]bool // by name

	sliders       *sliders.Panel
	restVariables restVariables
	orbit         orbit.Camera
	framed        bool
	environment   environment
	selectedPart  selectedPart
	// These are of what is shown, in this frame.
	bounds    mesh.Box
	triangles int
}

// selectedPart is the selected mesh: the nth of an item's static meshes and parts.
type selectedPart struct {
	item    string // its name; empty for none
	n, face int
}

// OpenObjects loads objects and trains, which all stand at the origin, and starts to watch their files.
func OpenObjects(named []content.File, o Options) (*ObjectViewer, error) {
	v, libraries := &ObjectViewer{hidden: map[string]bool{}, environment: newEnvironment()}, o.libraries()
	for _, f := range named {
		f, err := reopen(libraries, f)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(v.named, f) {
			v.named = append(v.named, f)
		}
	}
	v.options, v.Title = o, v.named[0].Name()
	if more := len(v.named) - 1; more > 0 {
		v.Title = lang.Count(more, "{name} and {n} other", "{name} and {n} others", v.Title)
	}
	v.restVariables.clock = anim.Resting{}.Value(anim.Reading{Variable: anim.VarTime}, anim.Site{})
	if o.Start.Time != nil {
		v.restVariables.clock = *o.Start.Time
	}
	v.sliders = sliders.New(&v.restVariables, o.Held)
	load := func(ld *content.Loader, _ []string) ([]item, *content.Loader, error) {
		items, err := loadItems(ld, v.named)
		return items, ld, err
	}
	err := v.start(v.named, load, workbench.Screen{
		DrawPicture: v.drawPicture, DrawBar: v.drawBar, GoToProblem: v.goToProblem, Deselect: deselect(&v.selectedPart),
		Shortcuts: v.shortcuts(), MouseHelp: objectMouseHelp,
		Tabs: []workbench.Tab{
			{Name: "Inspect", Draw: v.drawSelected, Scrolls: true}, workbench.VariablesTab(v.sliders), {Name: "View", Draw: v.drawViewPage, Scrolls: true},
		},
	}, "Click a part to inspect it. Drag to circle, right-drag to slide. F1 lists the keys.")
	if err != nil {
		return nil, err
	}
	v.showLoaded()
	return v, nil
}

// loadItems fails if any of the files gives nothing, but still returns what the others gave.
func loadItems(whole *content.Loader, named []content.File) (items []item, err error) {
	for _, f := range named {
		ld := whole.Fork() // each has an encoding of its own
		whole.Adopt(ld)
		if !f.IsDir() {
			o, failure := addon.LoadObject(ld, f)
			if failure == nil && o.Bounds().Empty() && o.Sounds() == 0 && len(named) == 1 {
				failure = fmt.Errorf("%s has no faces", f)
			}
			err = errors.Join(err, failure)
			if failure == nil {
				items = append(items, item{name: f.Name(), file: f, Fixture: train.Fixture{Object: o, Place: mgl64.Ident4()}})
			}
			continue
		}
		spec, failure := train.Load(ld, f, train.Options{SkipCab: true})
		err = errors.Join(err, failure)
		if failure != nil {
			continue
		}
		t := spec.New(train.Setup{})
		t.Place(0, 0, controls.StartService)
		for _, fixture := range t.Outside() {
			items = append(items, item{name: lang.Text("Car {number}, {part}", strconv.Itoa(fixture.Car), lang.Known(fixture.Role)), file: f, Fixture: fixture, train: t})
		}
	}
	seen := map[string]int{}
	for i := range items {
		seen[items[i].name]++
		if seen[items[i].name] > 1 {
			items[i].name += fmt.Sprintf(" (%d)", seen[items[i].name])
		}
	}
	return items, err
}

// showLoaded shows the latest load. The camera, the controls and the selection stay.
func (v *ObjectViewer) showLoaded() {
	v.items, v.environment.reversed = v.Value.subject, map[*mesh.Mesh]*mesh.Mesh{}
	var objects []*anim.Object
	for i := range v.items {
		objects = append(objects, v.items[i].Fixture.Object)
	}
	v.sliders.SetObjects(objects...)
	for i := range v.items {
		e := &v.items[i]
		e.Animation = anim.NewAnimation(e.Fixture.Object, anim.Options{Seed: v.options.Seed + uint64(i)})
		v.restVariables.item = e
		e.Settle(e.Place, v.sliders)
	}
}

// restVariables answers formulas for something that stands still while the clock runs.
type restVariables struct {
	clock float64
	item  *item // whose formulas are being evaluated
}

func (v *restVariables) Value(r anim.Reading, at anim.Site) float64 {
	if x, ok := anim.ClockValue(r.Variable, v.clock); ok {
		return x
	}
	if e := v.item; e != nil && e.train != nil {
		switch x, ok := e.train.Value(r, e.Car); {
		case ok:
			return x
		case r.Variable == anim.VarCarNumber:
			return float64(e.Car)
		case r.Variable == anim.VarCameraMode:
			return 1 // outside
		}
	}
	return anim.Resting{}.Value(r, at)
}

// Frame implements screen.Screen.
func (v *ObjectViewer) Frame(stage *screen.Stage) {
	if v.drawn < 0 {
		stage.Display.SetTitle(lang.Text("{name} – object viewer", v.Title))
	}
	if v.poll() {
		v.showLoaded()
	}
	v.showAskedLine(stage)
	v.DrawFrame(stage)
	stage.Rest()
}

func (v *ObjectViewer) drawPicture(stage *screen.Stage, view ui.Rect) {
	if len(v.items) == 0 {
		v.drawEmpty(stage, view, v.named[0], lang.Text("Give the object a face and save it, and it will appear here."))
		return
	}
	c, dt := stage.UI, min(stage.Elapsed.Seconds(), longestFrame)
	v.fillScene(dt)
	if !v.framed && !view.Empty() {
		v.fitCamera(v.bounds, c.Aspect(view))
	}
	g := c.Area(view, "Objects")
	v.orbit.Steer(g, stage.Input.Mods(), view)
	if !c.Focused() && !v.HelpOpen {
		v.steerByKeys(stage.Input, dt, view)
	}
	v.scene.Camera = v.eye()
	pen := gizmo.New(c, v.scene.Camera, view)
	if g.Clicked && g.Button == input.Primary {
		v.click(pen.Ray(c.Pointer()), v.lastClick.again(c.Pointer(), v.scene.Camera))
	}
	shown := len(v.scene.Models)
	v.debug.BackFaces = v.environment.backs == plainBacks
	v.environment.applyTo(&v.scene, v.bounds)
	v.drawScene(stage, nil, view)
	v.scene.Models = v.scene.Models[:shown]
	c.Clip(view)
	v.drawMarks(c, pen)
	c.Unclip()
	v.DrawBanner(stage, view)
	v.counters.Draw(c, view)
}

// fillScene fills the scene with the items as they are dt seconds on.
func (v *ObjectViewer) fillScene(dt float64) {
	v.restVariables.clock += dt
	v.sliders.Step(dt)
	v.scene.Reset()
	v.scene.Time, v.bounds, v.triangles = v.restVariables.clock, mesh.EmptyBox(), 0
	for i := range v.items {
		e := &v.items[i]
		e.first, v.restVariables.item = len(v.scene.Models), e
		e.Update(dt, e.Place, v.sliders)
		if !v.hidden[e.name] {
			e.AppendTo(&v.scene, e.Place, anim.DrawOptions{Dark: float32(v.environment.night / 100)})
		}
		e.end = len(v.scene.Models)
	}
	v.restVariables.item = &v.items[0] // the controls show the values of the first one
	for _, m := range v.scene.Models {
		if m.Mesh != nil {
			v.bounds.Join(m.Mesh.Bounds.Under(m.Transform))
			v.triangles += m.Mesh.Triangles()
		}
	}
}

// fitCamera turns the camera to the usual three-quarter view of a box.
func (v *ObjectViewer) fitCamera(box mesh.Box, aspect float64) {
	const roomy = 1.15 // for the dimensions
	fov := cmp.Or(v.options.FOV, math.Pi/4)
	eye := orbit.Framing(box, aspect, fov)
	target := mgl64.Vec3{}
	if !box.Empty() {
		target = box.Centre()
	}
	distance := target.Sub(eye.Position).Len()
	v.orbit = orbit.From(eye, distance)
	if v.items[0].train != nil { // a train faces the other way
		v.orbit.Yaw = math.Pi - v.orbit.Yaw
	}
	v.orbit.Distance, v.orbit.FOV = roomy*distance*math.Tan(eye.FOV/2)/math.Tan(fov/2), fov
	v.framed, v.waitForScene = true, true
}

// eye returns the camera. The renderer clips at half a metre, so it magnifies rather than go very near.
func (v *ObjectViewer) eye() content.Camera {
	const nearest = 1.0 // metres
	o := v.orbit
	if o.Distance < nearest {
		o.FOV, o.Distance = 2*math.Atan(math.Tan(o.FOV/2)*o.Distance/nearest), nearest
	}
	eye := o.Eye()
	eye.Distance = v.viewDistance() + o.Distance
	if !v.bounds.Empty() {
		eye.Distance += v.bounds.Max.Sub(v.bounds.Min).Len()
	}
	return eye
}

// steerByKeys adds the keys of OpenBVE's object viewer to those of an orbit.
func (v *ObjectViewer) steerByKeys(in *input.State, dt float64, view ui.Rect) {
	const pad, drag, notches = input.Pad0, 300, 6 // units and turns of the wheel in a second
	v.orbit.SteerByKeys(in, dt, view)
	g := ui.Gesture{Button: input.Secondary, Wheel: float32(keyAxis(in, 'S', 'W', pad+3, pad+9) * notches * dt)}
	g.Drag[0], g.Drag[1] = float32(keyAxis(in, 'D', 'A', pad+6, pad+4)*drag*dt), float32(keyAxis(in, 'Z', 'X', pad+2, pad+8)*drag*dt)
	v.orbit.Steer(g, 0, view)
}

func (v *ObjectViewer) click(ray content.Ray, again bool) {
	var all []rayHit[selectedPart]
	ray.BackFaces = v.environment.backs != noBacks
	for _, e := range slices.Backward(v.items) {
		for _, m := range slices.Backward(v.scene.Models[e.first:e.end]) {
			if hit, ok := ray.Hit(m); ok {
				all = append(all, rayHit[selectedPart]{selectedPart{item: e.name, n: int(m.ID - e.ID(0))}, hit})
			}
		}
	}
	m, ok := choose(all, selectedPart{item: v.selectedPart.item, n: v.selectedPart.n}, again)
	v.selectedPart = m.what
	if ok {
		v.selectedPart.face, v.Tab = m.Face, inspectTab
	}
}

// findSelected returns the item and the part of it that is selected, with its model unless it is hidden.
func (v *ObjectViewer) findSelected() (e *item, found anim.Inspection, m *content.Model) {
	i := slices.IndexFunc(v.items, func(e item) bool { return e.name == v.selectedPart.item })
	if i < 0 {
		return nil, found, nil
	}
	e = &v.items[i]
	found, ok := e.Inspect(e.ID(v.selectedPart.n))
	if !ok {
		return nil, found, nil
	}
	for n := e.first; n < min(e.end, len(v.scene.Models)); n++ {
		if v.scene.Models[n].ID == e.ID(v.selectedPart.n) && v.scene.Models[n].Mesh != nil {
			m = &v.scene.Models[n]
		}
	}
	return e, found, m
}
