package hud

import (
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/wording"
	"footplate/cmd/internal/wording/lang"
	"footplate/sim"
	"footplate/sim/message"
)

// note draws wrapped text on a strip cut off the top of r, with a coloured edge.
func (v frame) note(r *ui.Rect, text string, colour ui.Colour) {
	const edge, pad = 3, 6
	const leastRoom = 100 // in which a note begins even if it is too long to end there
	width := min(v.Measure(text, ui.Style{})+1, r.W-2*cardInset-edge)
	height := v.ParagraphHeight(text, width, ui.Style{}) + 2*pad
	if min(height, leastRoom) > r.H {
		return
	}
	strip := r.CutTop(height)
	strip.H = height
	r.CutTop(smallGap)
	strip.W = width + 2*cardInset + edge
	v.Round(strip, ui.Radius, ui.Glass)
	v.Round(ui.Rect{X: strip.X + pad, Y: strip.Y + ui.Gap, W: edge, H: strip.H - 2*ui.Gap}, edge/2.0, colour)
	strip.CutLeft(edge)
	strip = strip.Inset(cardInset, pad)
	v.Paragraph(&strip, text, ui.Style{})
}

// A wordsKey is all that decides the words of a message.
type wordsKey struct {
	message  message.Message
	unit     wording.SpeedUnit
	language *lang.Language
}

// text words a message only once, so that a steady frame allocates nothing.
func (h *HUD) text(key wordsKey) string {
	const most = 64
	if h.words == nil || len(h.words) > most {
		h.words = map[wordsKey]string{}
	}
	if h.words[key] == "" {
		h.words[key] = wording.Text(key.message, key.unit)
	}
	return h.words[key]
}

// messages draws them down from the top of r, and returns the room that is left.
func (h *HUD) messages(v frame, r ui.Rect) ui.Rect {
	for _, m := range v.Markers {
		if m.Text != "" {
			v.note(&r, m.Text, ui.RGBA(m.Colour))
		}
	}
	colours := [...]ui.Colour{sim.Notice: ui.Info, sim.Warning: ui.Warning, sim.Alarm: ui.Danger}
	for i := range v.Messages { // newest first, since the last may not fit
		m := v.Messages[len(v.Messages)-1-i]
		v.note(&r, h.text(wordsKey{m.Message, v.scale.SpeedUnit, lang.Current()}), colours[m.Urgency])
	}
	return r
}

// markers draws the route's pictures down the right of an area.
func (h *HUD) markers(v frame, area ui.Rect) {
	area = area.CutRight(area.W * 2 / 3)
	for _, m := range v.Markers {
		p := h.Picture(m.Image)
		if p.Texture == nil {
			continue
		}
		if m.Size.X() > 0 && m.Size.Y() > 0 {
			p.Width, p.Height = float32(m.Size.X()), float32(m.Size.Y())
		}
		row := area.CutTop(p.Height * min(area.W/p.Width, 1))
		v.Picture(row.CutRight(p.Width), p)
		area.CutTop(ui.Gap)
	}
}

// prompt says what the driver should do, at the top of an area.
func (v frame) prompt(area *ui.Rect) {
	if v.Prompt == "" {
		return
	}
	style, keyWidth := ui.Style{Size: 15}, float32(0)
	if v.PromptKey != "" {
		keyWidth = KeyWidth(v.Context, v.PromptKey) + cardInset
	}
	width := min(v.Measure(v.Prompt, style)+1, area.W-keyWidth-2*cardInset)
	height := v.ParagraphHeight(v.Prompt, width, style) + 2*cardInset
	box := area.CutTop(height).Centred(width+keyWidth+2*cardInset, height)
	area.CutTop(ui.Gap)
	r := v.card(box)
	v.Outline(box, cardRadius, 1, ui.Accent)
	if key := r.CutRight(keyWidth); keyWidth > 0 {
		DrawKey(v.Context, key.CutRight(keyWidth-cardInset), v.PromptKey)
	}
	v.Paragraph(&r, v.Prompt, style)
}

const keyHeight = 20

func keyStyle() ui.Style { return ui.Style{Size: 12, Strong: true, Align: ui.Centre} }

// KeyWidth returns the width of a key as DrawKey draws it.
func KeyWidth(c *ui.Context, name string) float32 {
	return max(c.Measure(wording.KeyName(name), keyStyle())+cardInset, keyHeight)
}

// DrawKey draws a key's name on a key cap.
func DrawKey(c *ui.Context, r ui.Rect, name string) {
	r = r.Inset(0, (r.H-keyHeight)/2)
	c.Card(r, smallGap, ui.Hovered)
	c.Label(r, wording.KeyName(name), keyStyle())
}
