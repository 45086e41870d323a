package cabedit

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/addon/model"
	"footplate/content/mesh"
	"footplate/content/scan"
)

// CanPivot reports whether the point that the part turns about can be moved in its mesh.
func (p *Part) CanPivot() bool { return p.Mesh() != nil && (!p.Flat || p.Is("Needle")) }

// pivotNote marks the line of an object file that moves its mesh to its pivot.
const pivotNote = " ; puts the pivot at the origin"

// SetPivot makes a point of the part's mesh the one that it turns about. At rest, nothing moves.
// The format turns a mesh about its origin, so the mesh is shifted in its file, or in a copy.
func (p *Part) SetPivot(step *edit.Step, inMesh mgl64.Vec3) error {
	if p.Flat {
		return p.setOrigin(step, inMesh)
	}
	w := p.openObject(step)
	if w.err != nil {
		return w.err
	}
	states, shifted := strings.Split(w.Value("States"), ","), map[string]string{}
	for i, state := range states {
		name := strings.TrimSpace(state)
		if name == "" || strings.EqualFold(name, "null") {
			continue
		}
		if shifted[strings.ToLower(name)] == "" {
			shifted[strings.ToLower(name)], w.err = p.shiftMesh(step, name, i, inMesh.Mul(-1))
		}
		if w.err != nil {
			return w.err
		}
		states[i] = strings.Replace(state, name, shifted[strings.ToLower(name)], 1)
	}
	w.set("States", strings.Join(states, ","))
	by := p.Tilt.Mul3x1(inMesh)
	w.shift("Position", by[:]...)
	return w.err
}

// shiftCommands holds the command that moves a whole object, in each format that has one.
var shiftCommands = map[string]string{".b3d": "TranslateAll ", ".csv": "TranslateAll, "}

// pathOf returns where a file that the part names is on disk.
func (p *Part) pathOf(name string) string {
	path := filepath.Dir(p.Path)
	for piece := range strings.FieldsFuncSeq(name, func(c rune) bool { return c == '/' || c == '\\' }) {
		path = edit.PathIn(path, strings.TrimSpace(piece))
	}
	return path
}

// putBeside writes a new file that is named after another, and returns how the part would name it.
func (p *Part) putBeside(step *edit.Step, other, extension string, data []byte) (string, error) {
	stem := strings.TrimSuffix(other, filepath.Ext(other))
	name := stem + extension
	for n := 2; ; n++ {
		_, taken, err := step.Read(p.pathOf(name))
		if err != nil {
			return "", err
		}
		if !taken {
			return name, step.Put(p.pathOf(name), data)
		}
		name = fmt.Sprint(stem, "-", n, extension)
	}
}

// copyAsB3D writes the mesh of the named file as a B3D object beside it, with its textures, and returns the copy's name.
func (p *Part) copyAsB3D(step *edit.Step, name string, m *mesh.Mesh) (string, error) {
	var err error
	pictures, names := map[*mesh.Texture]string{}, model.FileNames{}
	folder := name[:strings.LastIndexAny(name, `/\`)+1]
	stem := strings.TrimSuffix(name[len(folder):], filepath.Ext(name))
	text := model.B3D(m, func(t *mesh.Texture) string {
		if pictures[t] == "" && err == nil {
			var data []byte
			data, err = model.PNG(t)
			if err == nil {
				pictures[t], err = p.putBeside(step, folder+names.New(stem, ".png"), ".png", data)
			}
		}
		return strings.TrimPrefix(pictures[t], folder)
	})
	if err != nil {
		return "", err
	}
	return p.putBeside(step, name, ".b3d", text)
}

// shiftable returns the name of a file that may be changed to move one of the part's states: its own, or a new copy.
func (p *Part) shiftable(step *edit.Step, name string, state int) (string, error) {
	data, exists, err := step.Read(p.pathOf(name))
	switch {
	case err != nil:
		return "", err
	case !exists || state >= p.States() || p.loaded.States[state] == nil:
		return "", fmt.Errorf("%s is missing, or cannot be loaded", p.pathOf(name))
	case shiftCommands[strings.ToLower(filepath.Ext(name))] == "":
		return p.copyAsB3D(step, name, p.loaded.States[state])
	case p.Shared:
		return p.putBeside(step, name, filepath.Ext(name), data)
	}
	return name, nil
}

// shiftMesh moves all of the object file of a state, and returns how the part is to name it from now on.
func (p *Part) shiftMesh(step *edit.Step, name string, state int, by mgl64.Vec3) (string, error) {
	name, err := p.shiftable(step, name, state)
	if err != nil {
		return "", err
	}
	path, command := p.pathOf(name), shiftCommands[strings.ToLower(filepath.Ext(name))]
	d, err := step.Open(path)
	if err != nil {
		return "", err
	}
	number, last := 0, ""
	for number, last = range scan.Lines(d.Text()) {
	}
	before, ours := strings.CutSuffix(last, pivotNote)
	if ours {
		by = by.Add(edit.Vector(strings.TrimPrefix(before, command)))
		return name, d.Replace(number, 1, before, command+edit.Numbers(by[:]...))
	}
	return name, d.AddLines(command + edit.Numbers(by[:]...) + pivotNote)
}

// setOrigin moves a flat needle's Origin in its image, and its Location by as much. Radius measures from the Origin, so it changes too.
func (p *Part) setOrigin(step *edit.Step, inMesh mgl64.Vec3) error {
	if !p.CanPivot() || p.Mesh().Materials[0].Day == nil {
		return errors.New("on a flat panel, only a [Needle] has a pivot that can be moved")
	}
	width, _, err := p.Mesh().Materials[0].Day.Size()
	if err != nil {
		return err
	}
	box := p.Mesh().Bounds
	scale := (box.Max[0] - box.Min[0]) / float64(width)
	x, y := math.Round((inMesh[0]-box.Min[0])/scale), math.Round((box.Max[1]-inMesh[1])/scale)
	w := p.open(step)
	if edit.Vector(p.Value("Radius"))[0] != 0 {
		y = cmp.Or(y, 1) // a Radius of 0 would mean the image's own size
		w.setNumbers("Radius", round(y*scale, 3))
	}
	w.setNumbers("Origin", x, y)
	w.shift("Location", round(box.Min[0]+x*scale, 2), round(y*scale-box.Max[1], 2))
	return w.err
}
