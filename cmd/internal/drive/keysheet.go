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
func (d *Drive) listKeys() (groups []keyGroup) {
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
		if len(listed.lines) > 0 {
			groups = append(groups, listed)
		}
	}
	return groups
}

// keysSheet lists the keys in columns of even length.
func (d *Drive) keysSheet(s *screen.Stage) {
	const width, columns, lineHeight, gutter = 1120, 3, 23, 12
	c, groups, lines := s.UI, d.menus.keys, 0
	for _, group := range groups {
		lines += 1 + len(group.lines)
	}
	perColumn := lines/columns + 2 // a heading may have to move to the next column
	r := c.Dialogue("Keys", width, ui.DialogueMargin+float32(perColumn)*lineHeight+ui.Padding+ui.RowHeight)
	foot := footer(&r)
	page := c.BeginScroll(r, &d.menus.scroll)
	sheet, at := page.CutTop(float32(perColumn)*lineHeight).Inset(-gutter, 0), 0
	next := func() ui.Rect {
		line := sheet.Column(at/perColumn, columns).Inset(gutter, 0)
		line.Y, line.H = line.Y+float32(at%perColumn)*lineHeight, lineHeight
		at++
		return line
	}
	for _, group := range groups {
		if at%perColumn == perColumn-1 {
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
