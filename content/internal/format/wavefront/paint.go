package wavefront

import (
	"maps"
	"strings"

	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/scan"
)

// paint gives the polygons their materials, once all libraries have been read.
func (p *parser) paint() {
	d := &p.draft
	materials := make([]*material, len(p.uses))
	for i, u := range p.uses {
		materials[i] = p.material(u)
	}
	for i := range d.Polygons {
		m := materials[d.Polygons[i].Finish]
		d.Polygons[i].Paint, d.Polygons[i].Finish = m.paint, m.finish
		if m.glows {
			p.addGlow(i, m)
		}
		p.place(d.CornersOf(&d.Polygons[i]), m.colour.placing)
	}
}

// addGlow lays a copy of a polygon over it, which adds the light of the material's map_Ke.
func (p *parser) addGlow(polygon int, m *material) {
	d := &p.draft
	under := d.Polygons[polygon]
	if !p.fits(0, int(under.Count)) {
		return
	}
	over := under
	over.First, over.Paint, over.Finish = int32(len(d.Corners)), m.glowPaint, m.finish+1
	d.Corners = append(d.Corners, d.CornersOf(&under)...)
	d.Polygons = append(d.Polygons, over)
	if p.importing {
		p.parts = append(p.parts, p.parts[polygon])
	}
	p.place(d.CornersOf(&over), m.emission.placing)
}

func (p *parser) material(u use) *material {
	name := strings.ToLower(u.name)
	m := p.materials[name]
	if m == nil {
		m = &material{paint: mesh.White}
		// Blender writes these two names for no material.
		if name != "" && name != "none" && name != "(null)" && !p.incomplete && p.faults < maxFaults {
			p.faults++
			p.source.Errorf(u.at, diag.BadValue, "no mtllib defines the material %q, so its faces are left white%s", u.name, p.nearestMaterial(name))
		}
	}
	if !m.used {
		p.prepare(m)
	}
	return m
}

// prepare finds a material's images and makes its finishes, when it is first used.
func (p *parser) prepare(m *material) {
	d := &p.draft
	m.used, m.finish = true, int32(len(d.Finishes))
	for _, w := range m.ignored {
		m.library.Warnf(w.at, diag.Unsupported, "%s is not supported, and is ignored; paint its effect into the image of map_Kd", w.name)
	}
	if m.colour.name == "" {
		m.colour.placing, m.colour.clamp = m.opacity.placing, m.opacity.clamp
	}
	d.Finishes = append(d.Finishes, m.colour.finish(p.masked(m.colour.texture(m.library), m.opacity.texture(m.library))))
	emission := m.emission.texture(m.library)
	if emission == nil {
		return
	}
	glow := m.emission.finish(emission)
	glow.Additive = true
	d.Finishes = append(d.Finishes, glow)
	m.glows, m.glowPaint = true, mesh.Paint{Colour: mesh.White.Colour, Emissive: [3]uint8{255, 255, 255}, KeepsBrightness: true}
	if m.paint.Emissive != [3]uint8{} { // Ke tints the map; exporters write a black one beside a map that is meant to show
		copy(m.glowPaint.Colour[:], m.paint.Emissive[:])
	}
	m.paint.Emissive, m.paint.KeepsBrightness = [3]uint8{}, false
}

func (p *parser) nearestMaterial(name string) string {
	const mostSearched = 1000
	if len(p.materials) > mostSearched {
		return ""
	}
	return scan.DidYouMean(name, maps.Keys(p.materials))
}
