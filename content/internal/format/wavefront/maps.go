package wavefront

import (
	"cmp"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/picture"
	"footplate/content/scan"
)

// imageMap is a statement such as map_Kd.
type imageMap struct {
	name    string // looked for only if the material is used
	at      diag.Pos
	placing placing
	clamp   bool
}

// placing is how a map's options move texture coordinates. The zero value leaves them alone.
type placing struct{ growth, offset mgl32.Vec2 } // growth is the scale less one

// mapOptions gives the most values that each option takes, and those with which it changes nothing.
var mapOptions = map[string]struct {
	values  int
	neutral string
}{
	"-s": {3, ""}, "-o": {3, ""}, "-clamp": {1, ""}, "-t": {3, "0 0 0"}, "-mm": {2, "0 1"}, "-bm": {1, "1"}, "-boost": {1, "0"},
	"-blendu": {1, "on"}, "-blendv": {1, "on"}, "-cc": {1, "off"}, "-imfchan": {1, "m"}, "-texres": {1, ""}, "-type": {1, ""},
}

// imageMap reads a map's options and then its file's name. It calls ignore for an option that has no effect here.
func (s *statement) imageMap(ignore func(word int)) (m imageMap) {
	i, last := 1, len(s.words)-1
	for i < last-1 && strings.HasPrefix(s.words[i].text, "-") {
		name := strings.ToLower(s.words[i].text)
		option, known := mapOptions[name]
		end := i + 2
		for end < last && (!known || end <= i+option.values) && isNumber(s.words[end].text) {
			end++
		}
		values := s.words[i+1 : end]
		for axis := range min(len(values), 2) {
			switch name {
			case "-s":
				m.placing.growth[axis] = float32(s.number(i+1+axis, "scale", 1) - 1)
			case "-o":
				m.placing.offset[axis] = float32(s.number(i+1+axis, "offset", 0))
			}
		}
		if name == "-clamp" {
			m.clamp = strings.EqualFold(values[0].text, "on")
		} else if name != "-s" && name != "-o" && !sameValues(values, strings.Fields(option.neutral)) {
			ignore(i)
		}
		i = end
	}
	m.name, m.at = mesh.LocalName(s.rest(i)), s.at(i)
	return m
}

func isNumber(text string) bool {
	_, _, exact := scan.ParseNumber(text)
	return exact
}

func sameValues(given []word, wanted []string) bool {
	return len(given) <= len(wanted) && slices.EqualFunc(given, wanted[:len(given)], func(w word, text string) bool {
		a, _, _ := scan.ParseNumber(w.text)
		b, _, _ := scan.ParseNumber(text)
		return strings.EqualFold(w.text, text) || isNumber(w.text) && isNumber(text) && a == b
	})
}

func (m imageMap) texture(library mesh.Source) *mesh.Texture {
	if m.name == "" {
		return nil
	}
	return library.Texture(m.name, picture.ColourKey{}, m.at)
}

func (m imageMap) finish(texture *mesh.Texture) mesh.Finish {
	return mesh.Finish{Material: mesh.Material{Day: texture, ClampU: m.clamp, ClampV: m.clamp}, WrapGiven: m.clamp}
}

// masked returns a texture, which may be nil, with the opacity that another gives it.
func (p *parser) masked(colour, mask *mesh.Texture) *mesh.Texture {
	if mask == nil || mask == colour {
		return colour
	}
	pair, sized := [2]*mesh.Texture{colour, mask}, cmp.Or(colour, mask)
	if p.masks[pair] == nil {
		p.masks[pair] = mesh.NewTexture(sized.Name(), sized.Size, func() (*picture.Image, error) {
			var images [2]*picture.Image
			for i, t := range pair {
				if t == nil {
					continue
				}
				img, err := t.Decode()
				if err != nil {
					return nil, err
				}
				images[i] = img
			}
			return picture.Masked(images[0], images[1]), nil
		})
	}
	return p.masks[pair]
}

// placedPoint names the copy of a point whose texture coordinates a map's options have moved.
type placedPoint struct {
	point int32
	placing
}

// place gives corners such copies of their points. The options act on coordinates as the file has them.
func (p *parser) place(corners []mesh.Corner, how placing) {
	if how == (placing{}) {
		return
	}
	d := &p.draft
	for i := range corners {
		key := placedPoint{corners[i].Point, how}
		if _, ok := p.placed[key]; !ok {
			if !p.fits(1, 0) {
				return
			}
			point := d.Points[key.point]
			uv := p.exporter.flip(point.UV)
			for axis := range uv {
				uv[axis] += uv[axis]*how.growth[axis] + how.offset[axis]
			}
			point.UV = p.exporter.flip(uv)
			p.placed[key] = int32(len(d.Points))
			d.Points = append(d.Points, point)
		}
		corners[i].Point = p.placed[key]
	}
}
