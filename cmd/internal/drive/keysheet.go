package drive

import (
	"slices"

	"footplate/cmd/internal/controls"
	"footplate/cmd/internal/hud"
	"footplate/cmd/internal/screen"
	"footplate/cmd/internal/ui"
	"footplate/train"
)

type keyGroup struct {
	title string
	lines []keyLine
}

type keyLine struct {
	title string
	keys  []string
}

// listKeys returns the keys that do something on this train, with its safety system's words for its own.
func (d *Drive) listKeys() (tabs [2][]keyGroup) {
	for _, group := range controls.Groups() {
		listed := keyGroup{title: group.Title}
		for _, e := range group.Entries {
			if command, _ := e.Action.Command(); command.Control == train.SafetyKey {
				e.Title = d.World.Train().KeyPurpose(train.Key(command.Value))
			}
			if keys := d.keyboard.Names(e.Action); e.Title != "" && len(keys) > 0 {
				listed.lines = append(listed.lines, keyLine{e.Title, keys})
			}
		}
		tab := 1
		if _, isTrains := group.Entries[0].Action.Command(); isTrains {
			tab = 0
		}
		if len(listed.lines) > 0 {
			tabs[tab] = append(tabs[tab], listed)
		}
	}
	return tabs
}

// keysSheet lists the keys in columns of even length.
func (d *Drive) keysSheet(s *screen.Stage) {
	const width, height, columns, lineHeight, gutter = 1000, 560, 3, 24, 12
	c, m := s.UI, &d.menus
	r := c.Dialogue("Keys", width, height)
	foot := r.Footer()
	c.Tabs(r.Row(), &m.tab, "This train", "Camera and game")
	groups, lines := m.keys[m.tab], 0
	for _, group := range groups {
		lines += 1 + len(group.lines)
	}
	perColumn := lines/columns + 1
	page := c.BeginScroll(r, &d.menus.scroll)
	sheet, at := page.CutTop(float32(perColumn)*lineHeight).Inset(-gutter, 0), 0
	next := func() ui.Rect {
		line := sheet.Column(at/perColumn, columns).Inset(gutter, 0)
		line.Y, line.H = line.Y+float32(at%perColumn)*lineHeight, lineHeight
		at++
		return line
	}
	for _, group := range groups {
		if at%perColumn == perColumn-1 { // a heading is not left at the foot of a column
			at++
		}
		c.Label(next(), group.title, ui.Style{Strong: true, Colour: ui.Accent})
		for _, line := range group.lines {
			row := next()
			for _, key := range slices.Backward(line.keys) {
				hud.DrawKey(c, row.CutRight(hud.KeyWidth(c, key)), key)
				row.CutRight(ui.Gap / 2)
			}
			c.Label(row, line.title, ui.Style{Size: 13})
		}
	}
	c.EndScroll(page)
	d.backButton(c, &foot)
	c.Label(foot, "Drag with the mouse to look about, turn its wheel to zoom, and click the wheel to look ahead again.", ui.Caption())
}
