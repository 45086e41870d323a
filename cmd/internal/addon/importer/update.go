package importer

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"footplate/cmd/internal/addon/edit"
	"footplate/cmd/internal/addon/model"
	"footplate/content/mesh"
)

// update makes the files and the sections match a model that is in its place.
func (j *job) update(m *model.Model) error {
	images, err := j.putImages(m)
	if err != nil {
		return err
	}
	inModel, before := map[string]bool{}, map[string]part{}
	for _, o := range m.Objects {
		inModel[o.Name] = true
	}
	var gone []part
	for _, p := range j.record.Parts {
		before[p.Name] = p
		if !inModel[p.Name] {
			gone = append(gone, p)
		}
	}
	j.record.Parts = nil
	sections := j.sections()
	changes := map[int]change{}
	var added []edit.Section
	for _, o := range m.Objects {
		text := model.B3D(o.Mesh, func(t *mesh.Texture) string { return images[t] })
		old, known := before[o.Name]
		if !known {
			old, known = j.takeRenamed(&gone, o, checksum(text))
		}
		if !known {
			old.File = j.names.New(o.Name, ".b3d")
		}
		p := part{Name: o.Name, Parent: o.Parent, File: old.File, Origin: o.Origin, Axes: o.Axes, Carried: old.Carried}
		j.record.Parts = append(j.record.Parts, p)
		reshaped, err := j.put(p.File, text)
		if err != nil {
			return err
		}
		s, listed := sections[j.key(p.File)]
		if listed {
			changes[s.Line] = func(d *edit.Document, s edit.Section) error { return j.updateSection(d, s, old, p, reshaped) }
		} else if !known || old.forgotten {
			added = append(added, j.newSection(p))
		}
	}
	j.Added = len(added)
	err = errors.Join(j.apply(changes), j.document.AddSections(added))
	if err != nil {
		return err
	}
	return j.remove(gone)
}

// takeRenamed takes from the parts that are gone the one with an object's shape and place, if there is one.
func (j *job) takeRenamed(gone *[]part, o model.Object, shape string) (part, bool) {
	i := slices.IndexFunc(*gone, func(p part) bool { return p.Origin.Sub(o.Origin).Len() < tiny && j.record.Files[p.File] == shape })
	if i < 0 {
		return part{}, false
	}
	p := (*gone)[i]
	*gone = slices.Delete(*gone, i, i+1)
	return p, true
}

// tiny is a distance in metres that is only the rounding of a model's numbers.
const tiny = 1e-5

// A change edits a section, which is alone in a document.
type change func(*edit.Document, edit.Section) error

// apply makes changes to the sections whose headings are on their lines.
func (j *job) apply(changes map[int]change) error {
	return j.document.ChangeSections(func(line int, alone *edit.Document, s edit.Section) error {
		if changes[line] == nil {
			return nil
		}
		return changes[line](alone, s)
	})
}

// putImages writes the textures, and returns the file of each.
func (j *job) putImages(m *model.Model) (map[*mesh.Texture]string, error) {
	files, seen := map[*mesh.Texture]string{}, map[string]int{}
	if j.record.Images == nil {
		j.record.Images = map[string]string{}
	}
	for _, o := range m.Objects {
		for _, material := range o.Mesh.Materials {
			if material.Day == nil || files[material.Day] != "" {
				continue
			}
			img := m.Images[material.Day]
			seen[img.Name]++
			name := fmt.Sprint(img.Name, " ", seen[img.Name], img.Extension)
			if j.record.Images[name] == "" {
				j.record.Images[name] = j.names.New(img.Name, img.Extension)
			}
			files[material.Day] = j.record.Images[name]
			_, err := j.put(files[material.Day], img.Data)
			if err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// reference returns how the .animated file names one of the model's files.
func (j *job) reference(file string) string { return filepath.Base(j.folder) + `\` + file }

// key returns the name under which sections lists the section that shows one of the model's files.
func (j *job) key(file string) string { return strings.ToLower(j.reference(file)) }

// sections returns the first [Object] that shows each file.
func (j *job) sections() map[string]edit.Section {
	byFile := map[string]edit.Section{}
	for _, s := range slices.Backward(j.document.Sections()) {
		for file := range strings.SplitSeq(s.Value("States"), ",") {
			byFile[RelationKey(file)] = s
		}
	}
	return byFile
}

// directions returns the keys that make a part turn about, and slide along, its own axes.
// The value is "" where that is the usual direction.
func (p part) directions() (keys []edit.Key) {
	for _, motion := range []string{"Rotate", "Translate"} {
		for i, axis := range []string{"X", "Y", "Z"} {
			k := edit.Key{Name: motion + axis + "Direction"}
			if p.Axes.At(i, i) < 1-1e-9 {
				direction := p.Axes.Col(i)
				k.Value = edit.Numbers(direction[:]...)
			}
			keys = append(keys, k)
		}
	}
	return keys
}

// label returns a part's name, or that of its file if the encoding cannot hold it.
func (j *job) label(p part) string {
	if j.document.CanHold(p.Name) {
		return p.Name
	}
	return strings.TrimSuffix(p.File, ".b3d")
}

func (j *job) newSection(p part) edit.Section {
	keys := []edit.Key{{Name: "States", Value: j.reference(p.File)}, {Name: "Position", Value: edit.Numbers(p.Origin[:]...)}}
	keys = append(keys, slices.DeleteFunc(p.directions(), func(k edit.Key) bool { return k.Value == "" })...)
	return edit.Section{Name: "Object", Label: j.label(p), Keys: keys}
}

// updateSection changes what the model has changed. A place or an axis that it has not changed stays the user's.
func (j *job) updateSection(d *edit.Document, s edit.Section, old, p part, reshaped bool) error {
	before := d.Text()
	var keys []edit.Key
	if p.Origin.Sub(old.Origin).Len() > tiny {
		keys = append(keys, edit.Key{Name: "Position", Value: edit.Numbers(p.Origin[:]...)})
		err := j.editAdded(p.File, func(lines []string) []string { return slices.DeleteFunc(lines, isShift) })
		if err != nil {
			return err
		}
	}
	was := old.directions()
	for i, k := range p.directions() {
		if k != was[i] && s.Value(k.Name) == was[i].Value {
			keys = append(keys, k)
		}
	}
	err := setKeys(d, s.Line, keys)
	if err == nil && s.Label == j.label(old) {
		err = d.SetLabel(s.Line, j.label(p))
	}
	if reshaped || d.Text() != before {
		j.Updated++
	}
	return err
}

// isShift reports whether a line of an object file moves the whole mesh, as a new pivot does.
func isShift(line string) bool {
	return strings.HasPrefix(strings.ToLower(strings.TrimSpace(line)), "translateall")
}

// setKeys sets keys of a section, and removes those whose value is "".
func setKeys(d *edit.Document, line int, keys []edit.Key) (err error) {
	for _, k := range keys {
		if k.Value == "" {
			err = d.RemoveKey(line, k.Name)
		} else {
			err = d.SetKey(line, k.Name, k.Value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// remove takes out the parts that the model no longer has, but for those that the user has given formulas.
func (j *job) remove(gone []part) error {
	sections, changes := j.sections(), map[int]change{}
	for _, p := range gone {
		s, listed := sections[j.key(p.File)]
		if movesItself(s, p) {
			j.note("%q is no longer in the model, but it has formulas, so it stays; remove it from %s if it is not wanted", p.Name, filepath.Base(j.File))
			p.Parent = ""
			j.record.Parts = append(j.record.Parts, p)
		} else if listed {
			j.Removed++
			changes[s.Line] = func(d *edit.Document, s edit.Section) error { return d.RemoveSection(s.Line) }
		}
	}
	err := j.apply(changes)
	text := strings.ToLower(j.document.Text())
	for _, p := range gone {
		if err == nil && !strings.Contains(text, strings.ToLower(p.File)) {
			err = j.removeUnedited(p.File)
		}
	}
	return err
}
