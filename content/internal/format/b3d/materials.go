package b3d

import (
	"footplate/content/diag"
	"footplate/content/mesh"
	"footplate/content/picture"
)

// maxGlowDistance is the documented limit of a glow's half distance, in metres.
const maxGlowDistance = 4095

func (p *parser) rgb() [3]uint8 {
	return [3]uint8{p.channel(0, "red", 0), p.channel(1, "green", 0), p.channel(2, "blue", 0)}
}

func (p *parser) channel(i int, what string, fallback int) uint8 {
	v := p.integer(i, what, fallback)
	kept := max(0, min(255, v))
	if kept != v {
		p.source.Warnf(p.at(p.arg(i)), diag.BadValue, "%s %d is read as %d; write a number from 0 to 255", what, v, kept)
	}
	return uint8(kept)
}

func (p *parser) texture() {
	day, night := p.arg(0), p.arg(1)
	if night.text == "." { // a stray point, in several well-known routes
		night.text = ""
	}
	if day.text == "" && night.text != "" {
		p.source.Errorf(p.at(night), diag.BadValue, "a night texture needs a day texture before it, and is ignored; name both")
		night.text = ""
	}
	p.section.day, p.section.night = reference{day.text, p.at(day)}, reference{night.text, p.at(night)}
}

// key sets the key colour. With no arguments it takes the previous one, as BVE did.
func (p *parser) key() {
	if len(p.args) > 0 || !p.lastKey.Set {
		p.lastKey = picture.ColourKey{Colour: p.rgb(), Set: true}
	}
	p.section.key, p.section.needsDay = p.lastKey, p.current()
}

func (p *parser) blendMode() {
	m := &p.section.finish
	m.Additive = p.choice(0, "blend mode", 0, "Normal", "Additive", "Glow") > 0
	half := p.number(1, "glow half distance", 0)
	power := 2 + 2*p.choice(2, "glow attenuation", 1, "DivideExponent2", "DivideExponent4")
	m.Glow = mesh.Glow{}
	if half > 0 {
		m.Glow = mesh.Glow{Half: float32(max(1, min(half, maxGlowDistance))), Power: uint8(power)}
	}
}

func (p *parser) wrapMode() {
	const repeatsV, repeatsU = 1, 2
	mode := p.choice(0, "wrap mode", -1, "ClampClamp", "ClampRepeat", "RepeatClamp", "RepeatRepeat")
	m := &p.section.finish
	p.section.needsDay = p.current()
	m.WrapGiven, m.ClampU, m.ClampV = mode >= 0, mode&repeatsU == 0, mode&repeatsV == 0
}

func (p *parser) crossfading() {
	p.section.needsNight = p.current()
	p.section.finish.Crossfade = p.choice(0, "crossfading", 0, "false", "true") == 1
}

func (p *parser) noShadow() {
	p.section.finish.CastsNoShadow = p.choice(0, "whether shadows are off", 0, "false", "true") == 1
}
