package cabedit

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
	"footplate/content"
	"footplate/content/scan"
	"footplate/train"
)

// EyeFile returns the file that places the driver's eye.
func EyeFile(spec *train.Spec) content.File {
	if isBVE5(spec) {
		return spec.Stock.ParametersFile
	}
	i := slices.IndexFunc(spec.Sources, func(f content.File) bool {
		if spec.Stock.EyeInXML {
			return f.String() == spec.Stock.Stated["DriverPosition"].File
		}
		return strings.EqualFold(f.Name(), "train.dat")
	})
	if i < 0 {
		return content.File{}
	}
	return spec.Sources[i]
}

// SetEye puts the driver's eye at a point, measured as Spec.Eye is, to the nearest millimetre.
func (s *Sources) SetEye(step *edit.Step, spec *train.Spec, eye mgl64.Vec3) error {
	d, err := s.text(EyeFile(spec).String()).open(step)
	if err != nil {
		return err
	}
	eye = mgl64.Vec3{round(eye[0], 3), round(eye[1], 3), round(eye[2]-spec.Stock.EyeFrom, 3)}
	switch {
	case isBVE5(spec):
		return setViewPoint(d, eye)
	case !spec.Stock.EyeInXML:
		return setCabRows(d, eye.Mul(1000))
	}
	at := spec.Stock.Stated["DriverPosition"]
	e, err := d.Element(at.Line, at.Column)
	if err != nil {
		return err
	}
	return d.SetText(at.Line, at.Column, edit.Renumber(e.Text, eye[:]...))
}

// setViewPoint writes the eye in the parameters of a BVE 5 vehicle.
func setViewPoint(d *edit.Document, eye mgl64.Vec3) (err error) {
	const name = "ViewPoint"
	sections := slices.DeleteFunc(d.Sections(), func(s edit.Section) bool { return !strings.EqualFold(s.Name, name) })
	if len(sections) == 0 {
		sections = make([]edit.Section, 1)
		sections[0].Line, err = d.AddSection(name, "")
	}
	for _, s := range slices.Backward(sections) {
		for i, key := range [...]string{"X", "Y", "Z"} {
			err = cmp.Or(err, d.SetKey(s.Line, key, edit.Renumber(s.Value(key), eye[i])))
		}
	}
	return err
}

// setCabRows changes the first three rows under the last #CAB of a train.dat.
func setCabRows(d *edit.Document, mm mgl64.Vec3) error {
	type row struct {
		line, column int
		text         string
	}
	var rows []row
	found, inside := false, false
	for number, line := range scan.Lines(d.Text()) {
		code, _, _ := strings.Cut(line, ";")
		text := strings.Trim(code, ", \t\"")
		name, heading := strings.CutPrefix(strings.ToUpper(text), "#")
		if heading {
			inside = strings.TrimSpace(name) == "CAB" || strings.TrimSpace(name) == "COCKPIT"
		}
		if heading && inside {
			found, rows = true, nil
		} else if inside {
			rows = append(rows, row{number, 1 + utf8.RuneCountInString(code[:strings.Index(code, text)]), text})
		}
	}
	for i := range mm {
		mm[i] = math.Round(mm[i])
	}
	if !found {
		return d.AddLines("#CAB", edit.Number(mm[0]), edit.Number(mm[1]), edit.Number(mm[2]))
	}
	if len(rows) < len(mm) {
		return fmt.Errorf("#CAB has fewer than %d rows; add the rest in a text editor", len(mm))
	}
	for i, x := range mm {
		err := d.Replace(rows[i].line, rows[i].column, rows[i].text, edit.Renumber(rows[i].text, x))
		if err != nil {
			return err
		}
	}
	return nil
}
