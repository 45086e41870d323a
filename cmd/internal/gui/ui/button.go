package ui

import "footplate/cmd/internal/gui/input"

// shade picks a control's colour by what the mouse is doing to it.
func (w widget) shade(rest, hovered Colour) Colour {
	switch {
	case w.Held && w.Hovered:
		return hovered.Fade(0.7)
	case w.Hovered:
		return hovered
	}
	return rest
}

// Button reports whether it was pressed.
func (c *Context) Button(r Rect, label string) bool {
	return c.filledButton(r, label, Raised, Hovered, Ink)
}

// MainButton is the Button for what the user most likely came to do. In the top dialogue, Enter presses
// it while no widget has the keyboard.
func (c *Context) MainButton(r Rect, label string) bool {
	const brighter Colour = 0xffc661ff
	hearsEnter := c.dialogues > 0 && c.dialogues == c.lastTop && !c.disabled && !c.Focused()
	return c.filledButton(r, label, Accent, brighter, OnAccent) ||
		hearsEnter && (c.in.Take(input.Enter, 0) || c.in.Take(input.PadEnter, 0))
}

func (c *Context) filledButton(r Rect, label string, rest, hovered, ink Colour) bool {
	w := c.widget(r, label, pressable)
	c.Round(r, Radius, w.shade(rest, hovered))
	c.Label(r.Inset(Gap/2, 0), label, Style{Align: Centre, Strong: true, Colour: ink})
	c.focusRing(w, r)
	return c.activated(w)
}

// ButtonWidth returns the width that suits a button with this label.
func (c *Context) ButtonWidth(label string) float32 {
	return c.Measure(label, Style{Strong: true}) + 2*Padding
}

// FootButton cuts room for a button off the right of a row, and returns what Button and MainButton take.
func (c *Context) FootButton(row *Rect, label string) (Rect, string) {
	const leastWidth = 96
	r := row.CutRight(max(c.ButtonWidth(label), leastWidth))
	row.CutRight(Gap)
	return r, label
}

// IconButton is a Button that shows an icon, and its label only as a tip.
func (c *Context) IconButton(r Rect, icon Icon, label string) bool {
	w := c.widget(r, label, pressable)
	c.Round(r, Radius, w.shade(0, Hovered))
	c.Icon(r, icon, w.shade(Muted, Ink))
	c.Tip(r, label)
	c.focusRing(w, r)
	return c.activated(w)
}

// MenuItem is a Button for a column of them, with its key, if it has one, on the right.
func (c *Context) MenuItem(r Rect, label, key string) bool {
	w := c.widget(r, label, pressable)
	rest := Colour(0)
	if w.focused {
		rest = Raised
	}
	c.Round(r, Radius, w.shade(rest, Hovered))
	if w.focused {
		c.Round(Rect{r.X, r.Y + Gap, 3, r.H - 2*Gap}, 1.5, Accent)
	}
	r = r.Inset(textInset+4, 0)
	c.Label(r.CutRight(c.Measure(key, Caption())), key, Caption())
	c.Label(r, label, Style{Size: 15})
	return c.activated(w)
}

// Switch turns *on on and off, and reports whether it did.
func (c *Context) Switch(r Rect, label string, on *bool) bool {
	const width, height, rim = 36, 20, 3
	w := c.widget(r, label, pressable)
	changed := c.activated(w)
	*on = *on != changed
	c.readSwitch(w, *on)
	track := r.CutRight(width).Centred(width, height)
	c.Label(r.CutLeft(r.W-Gap), label, Style{})
	c.focusRing(w, track.Inset(-rim, -rim))
	if inside := track; *on {
		c.Round(track, height/2, Accent)
		c.Round(inside.CutRight(height).Inset(rim, rim), height/2, OnAccent)
	} else {
		c.Round(track, height/2, w.shade(Raised, Hovered))
		c.Round(inside.CutLeft(height).Inset(rim, rim), height/2, Muted)
	}
	return changed
}

// Tabs draws a row of names, of which *chosen is underlined, and reports whether it changed.
func (c *Context) Tabs(r Rect, chosen *int, names ...string) bool {
	const underline = 2
	before, style := *chosen, Style{Strong: true, Align: Centre}
	c.Fill(Rect{r.X, r.Bottom() - 1, r.W, 1}, Edge)
	spare := r.W
	for _, name := range names {
		spare -= c.Measure(name, style)
	}
	margin := min(spare/float32(len(names)), 2*Padding)
	for i, name := range names {
		tab := r.CutLeft(c.Measure(name, style) + margin)
		w := c.widget(tab, name, pressable)
		c.readUncaptioned(w)
		if c.activated(w) {
			*chosen = i
		}
		style.Colour = w.shade(Muted, Ink)
		if i == before {
			style.Colour = Ink
			c.readValue(w, c.Text("Selected##a tab"))
			c.Fill(Rect{tab.X, tab.Bottom() - underline, tab.W, underline}, Accent)
		}
		c.Label(tab, name, style)
		c.focusRing(w, tab)
	}
	return *chosen != before
}

// TabsWidth returns the width that suits Tabs with these names.
func (c *Context) TabsWidth(names ...string) (width float32) {
	for _, name := range names {
		width += c.ButtonWidth(name) - Gap/2
	}
	return width
}
