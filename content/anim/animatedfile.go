package anim

import (
	"path"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/internal/format/animated"
	"footplate/content/internal/formula"
	"footplate/content/mesh"
)

// Limits on one animated object with all that it includes. A few files that each
// include the next twice would otherwise fill any memory.
const (
	maxObjectMembers   = 20_000 // meshes, parts and sounds
	maxObjectTriangles = 5_000_000
)

// A linker makes an Object of an .animated file's sections, by loading the files
// and compiling the formulas that they name.
type linker struct {
	ld        *content.Loader
	dir       content.File
	object    Object
	triangles int
	last      *Part // made by the previous section
}

func loadAnimatedFile(ld *content.Loader, f content.File) *Object {
	sections, ok := ld.Sections(f, diag.Pos{})
	if !ok {
		return nil
	}
	if len(sections) == 0 && len(ld.Diagnostics()) == 0 {
		ld.Warnf(f.Pos(), diag.BadSyntax, "the file has no sections, so it shows nothing; add an [Object] or an [Include]")
	}
	l := linker{ld: ld, dir: f.Dir()}
	previous, references := animated.Include, 0
	for _, source := range sections {
		s := animated.Read(ld, source)
		if s == nil {
			continue
		}
		references += len(s.Files)
		if references > animated.MaxReferences {
			ld.Errorf(s.Pos, diag.LimitExceeded, "the file names over %d objects and sounds, and is left out; split it", animated.MaxReferences)
			return nil
		}
		switch s.Kind {
		case animated.Include:
			l.include(s)
		case animated.Object:
			l.part(s)
		case animated.Sound:
			l.emitter(s)
		case animated.StateChangeSound:
			l.stateSound(s, previous == animated.Object)
		}
		previous = s.Kind
		if l.tooLarge() {
			ld.Errorf(s.Pos, diag.LimitExceeded, "with all that it includes, this object has over %d meshes, parts and sounds, or %d triangles, and is left out; split it",
				maxObjectMembers, maxObjectTriangles)
			return nil
		}
	}
	object := l.object // a copy, so that the cache does not keep the linker
	return &object
}

func (l *linker) tooLarge() bool {
	o := &l.object
	return len(o.Static)+len(o.Parts)+len(o.emitters) > maxObjectMembers || l.triangles > maxObjectTriangles
}

// find looks for a file, unless the reference is a gap in a list.
func (l *linker) find(ref animated.Reference) content.File {
	if ref.Name == "" || strings.EqualFold(ref.Name, "null") {
		return content.File{}
	}
	f, _ := l.ld.Find(l.dir, ref.Name, ref.Pos)
	return f
}

func (l *linker) include(s *animated.Section) {
	for _, ref := range s.Files {
		f := l.find(ref)
		other := Load(l.ld, f, ref.Pos)
		if other == nil {
			continue
		}
		l.object.Include(other, s.Position, nil)
		if f.Ext() != content.AnimatedExtension {
			l.object.Static[len(l.object.Static)-1].Pos = ref.Pos
		}
		for _, piece := range other.Static {
			l.triangles += piece.Mesh.Triangles()
		}
		for _, p := range other.Parts {
			l.triangles += mostTriangles(p.States)
		}
		if l.tooLarge() {
			return
		}
	}
}

func mostTriangles(states []*mesh.Mesh) (most int) {
	for _, m := range states {
		if m != nil {
			most = max(most, m.Triangles())
		}
	}
	return most
}

var motionKinds = [...]MotionKind{
	animated.TranslateX: Translate, animated.TranslateY: Translate, animated.TranslateZ: Translate,
	animated.RotateX: Rotate, animated.RotateY: Rotate, animated.RotateZ: Rotate,
	animated.ScaleX: Scale, animated.ScaleY: Scale, animated.ScaleZ: Scale,
	animated.TextureShiftX: ShiftTexture, animated.TextureShiftY: ShiftTexture,
	animated.TrackFollower: FollowTrack,
}

// part adds an [Object]: as a static piece, if nothing about it can change.
func (l *linker) part(s *animated.Section) {
	p := &Part{
		Pos: s.Pos, State: l.formula(&s.Drives[animated.State]),
		Position: s.Position, axles: s.Axles, refresh: s.Refresh, Timetable: s.Timetable,
	}
	var slide mgl64.Vec2 // not 0 on an axis along which the textures shift
	for c := animated.TranslateX; c <= animated.TrackFollower; c++ {
		d := &s.Drives[c]
		m := Motion{Kind: motionKinds[c], Direction: d.Direction, Formula: l.formula(d)}
		if m.Formula == nil {
			continue
		}
		if m.Kind != FollowTrack && d.Direction == (mgl64.Vec3{}) {
			l.ld.Warnf(d.Source.Pos, diag.BadValue, "%s moves nothing, since its direction is all zeros; give it one, or remove the Direction key", d.Source.Key)
		}
		if d.Damped {
			m.Damping = &Damping{Frequency: d.Frequency, Ratio: d.Ratio}
		}
		if m.Kind == ShiftTexture {
			slide = slide.Add(mgl64.Vec2{mgl64.Abs(d.Direction[0]), mgl64.Abs(d.Direction[1])})
		}
		p.Motions = append(p.Motions, m)
	}
	for _, ref := range s.Files {
		p.States = append(p.States, repeating(l.state(ref), slide[0] != 0, slide[1] != 0))
	}
	l.last = p
	l.triangles += mostTriangles(p.States)
	switch {
	case len(p.States) == 0:
	case p.State != nil || len(p.Motions) > 0 || p.Timetable:
		l.object.Parts = append(l.object.Parts, p)
	case p.States[0] != nil:
		l.object.Static = append(l.object.Static, Piece{Mesh: p.States[0], Offset: p.Position, Pos: p.Pos})
	}
}

func (l *linker) state(ref animated.Reference) *mesh.Mesh {
	if lacksComma(ref.Name) {
		if _, found := l.ld.Probe(l.dir, ref.Name); !found {
			l.ld.Errorf(ref.Pos, diag.FileNotFound, "\"%s\" is read as one file, which is not there; put a comma between the states", ref.Name)
			return nil
		}
	}
	f := l.find(ref)
	if f.Exists() && f.IsImage() {
		l.ld.Errorf(ref.Pos, diag.Unsupported, "%s is an image, so it cannot be a state; name a .b3d or .csv object that has it as the texture of a face", f.Name())
		return nil
	}
	if f.Ext() == content.AnimatedExtension {
		l.ld.Errorf(ref.Pos, diag.BadValue, "%s is animated itself, so it cannot be a state; put it under [Include]", f.Name())
		return nil
	}
	return l.ld.Mesh(f, ref.Pos)
}

// lacksComma reports whether a name goes on after a word that ends as an object's file does.
func lacksComma(name string) bool {
	words := strings.Fields(strings.ToLower(name))
	return !strings.Contains(name, "??") && slices.ContainsFunc(words[:max(len(words)-1, 0)], func(word string) bool {
		return slices.Contains([]string{".b3d", ".csv", ".x", ".obj"}, path.Ext(word))
	})
}

// repeating returns a mesh whose textures repeat on the given axes, as they must
// if they are to be shifted.
func repeating(m *mesh.Mesh, u, v bool) *mesh.Mesh {
	if m == nil || !slices.ContainsFunc(m.Materials, func(a mesh.Material) bool { return u && a.ClampU || v && a.ClampV }) {
		return m
	}
	changed := *m
	changed.Materials = slices.Clone(m.Materials)
	for i := range changed.Materials {
		a := &changed.Materials[i]
		a.ClampU, a.ClampV = a.ClampU && !u, a.ClampV && !v
	}
	return &changed
}

func (l *linker) formula(d *animated.Drive) *Formula {
	source := Formula{Key: d.Source.Key, Text: d.Source.Value, Pos: d.Source.ValuePos}
	switch d.Notation {
	case animated.Infix:
		return compileFormula(l.ld, source, formula.Compile)
	case animated.Postfix:
		return compileFormula(l.ld, source, formula.CompilePostfix)
	case animated.Script:
		return l.script(source)
	}
	return nil
}

func (l *linker) source(s *animated.Section) soundSource {
	return soundSource{Position: s.Position, Volume: s.Volume, Pitch: s.Pitch, Radius: s.Radius}
}

func (l *linker) sounds(s *animated.Section) (sounds []*content.Sound) {
	for _, ref := range s.Files {
		sounds = append(sounds, l.ld.Sound(l.find(ref), ref.Pos))
	}
	return sounds
}

func (l *linker) emitter(s *animated.Section) {
	e := emitter{
		soundSource:   l.source(s),
		VolumeFormula: l.formula(&s.Drives[animated.Volume]),
		PitchFormula:  l.formula(&s.Drives[animated.Pitch]),
		Follow:        l.formula(&s.Drives[animated.TrackFollower]),
	}
	sounds := l.sounds(s)
	if len(sounds) > 0 && sounds[0] != nil {
		e.Sound = sounds[0]
		l.object.emitters = append(l.object.emitters, e)
	}
}

func (l *linker) stateSound(s *animated.Section, followsObject bool) {
	if !followsObject {
		l.ld.Errorf(s.Pos, diag.BadSyntax, "this [StateChangeSound] is ignored; put it straight after the [Object] that it belongs to")
		return
	}
	source := l.source(s)
	source.Position = source.Position.Sub(l.last.Position)
	l.last.sound = &stateSound{soundSource: source, Sounds: l.sounds(s), PerState: s.PerState, OnShow: s.OnShow, OnHide: s.OnHide}
}
