package ui

// Segments is a Choice whose options always stand side by side, and whose label is not shown.
func (c *Context) Segments(r Rect, label string, chosen *int, options ...string) bool {
	w, before := c.widget(r, label, pressable), *chosen
	*chosen = min(max(before+c.nudged(w), 0), len(options)-1)
	c.segments(w, r, chosen, options)
	c.focusRing(w, r)
	return *chosen != before
}
