package viewer

import (
	"cmp"
	"time"

	"footplate/cmd/internal/hud"
	"footplate/cmd/internal/input"
	"footplate/cmd/internal/inspect"
	"footplate/cmd/internal/screen"
	"footplate/cmd/internal/settings"
	"footplate/cmd/internal/sketch"
	"footplate/cmd/internal/ui"
	"footplate/cmd/internal/watch"
	"footplate/content"
	"footplate/render"
	"footplate/route"
)

// The sizes of a screen's parts, in units.
const (
	sideWidth    = 320
	barHeight    = 48
	statusHeight = 26
	switchHeight = 28
)

// The tabs of the side panel. What the second holds depends on the screen.
const (
	inspectTab = iota
	ownTab
	viewTab
	problemsTab
)

// A desk is what the two screens have in common: the files, the picture, and the frame round it.
type desk[T any] struct {
	files[T]
	options Options
	title   string

	scene    content.Scene
	debug    render.Debug
	normals  bool
	counters hud.Counters
	unready  bool // the picture has changed so much that it must be waited for
	drawn    int  // the reloads that have been, or -1 before the first frame

	took    time.Duration // from reading the last save to drawing it
	news    time.Duration // for which that is still announced
	tab     int
	scrolls [problemsTab]ui.Scroll
	bare    bool // only the picture is shown
	helping bool
	linked  map[content.File]content.Pos
}

func (d *desk[T]) setUp(title string, o Options) {
	d.options, d.title, d.drawn, d.linked = o, title, -1, map[content.File]content.Pos{}
	if o.Settings == nil {
		d.options.Settings = settings.OpenIn("")
	}
}

// posOf is File.Pos for use in every frame, as it allocates only the first time.
func (d *desk[T]) posOf(f content.File) content.Pos {
	if _, known := d.linked[f]; !known {
		d.linked[f] = f.Pos()
	}
	return d.linked[f]
}

// layOut cuts the panels' places off the window.
func (d *desk[T]) layOut(area ui.Rect) (view, side, bar, status ui.Rect) {
	if !d.bare {
		side, bar, status = area.CutRight(sideWidth), area.CutTop(barHeight), area.CutBottom(statusHeight)
	}
	return area, side, bar, status
}

// drawScene draws the scene, whole. The grid may be nil.
func (d *desk[T]) drawScene(stage *screen.Stage, grid *route.Grid, view ui.Rect) {
	const announced = 4 * time.Second
	if r := stage.Renderer; r != nil && !view.Empty() {
		before, title := r.Debug, ""
		if r.Debug = d.debug; d.drawn < 0 {
			title = d.title
		}
		if d.unready || d.drawn != d.reloads {
			stage.Complete(grid, &d.scene, view, screen.Poster{Title: title})
		}
		stage.Draw(grid, &d.scene, view)
		r.Debug, d.unready = before, r.Stats().Missing > 0
		d.counters.Count(stage.Elapsed, r.Stats())
	}
	if d.news -= stage.Elapsed; d.drawn == d.reloads {
		d.verify()
	} else if d.drawn >= 0 {
		d.took, d.news = time.Since(d.Value.began), announced
	}
	d.drawn = d.reloads
}

// drawLack takes the place of the picture while the files hold nothing to show.
func (d *desk[T]) drawLack(stage *screen.Stage, view ui.Rect, file content.File, advice string) {
	const width, height = 480, 200
	c, at, why := stage.UI, file.Pos(), d.Value.lack.Error()
	for _, found := range d.Findings {
		if found.Severity == content.Error {
			at, why = found.Pos, found.Message
			break
		}
	}
	in := c.Panel(view.Inset(ui.Padding, ui.Padding).Centred(width, height))
	c.Label(in.CutTop(ui.RowHeight), "Nothing to show yet", ui.Heading())
	inspect.Link(stage, in.CutBottom(inspect.Line), watch.Place(c, at), at, ui.Style{})
	c.Paragraph(&in, advice, ui.Style{})
	in.CutTop(ui.Gap)
	c.Paragraph(&in, why, ui.Caption())
	d.drawn = d.reloads
}

// beginBar draws the bar's ground, and returns the room in it.
func beginBar(c *ui.Context, r ui.Rect) ui.Rect {
	c.Fill(r, ui.Surface)
	return r.Inset(ui.Padding, (r.H-ui.RowHeight)/2)
}

// cutControl takes room for a widget off the right of the bar.
func cutControl(bar *ui.Rect, width float32) ui.Rect {
	r := bar.CutRight(width)
	bar.CutRight(ui.Gap)
	return r
}

// drawStatus says how the last save went, or else gives a hint.
func (d *desk[T]) drawStatus(stage *screen.Stage, r ui.Rect, hint string) {
	c, colour := stage.UI, ui.Muted
	c.Fill(r, ui.Surface)
	if r = r.Inset(ui.Padding, 0); d.problems.DrawTally(c, &r) {
		d.tab = problemsTab
	}
	switch {
	case len(d.Faults) > 0:
		hint, colour = "The last save has an error. O opens its line.", ui.Danger
	case d.news > 0:
		hint, colour = c.Join("Reloaded in ", c.Number(float64(d.took.Milliseconds()), 0), " ms."), ui.Good
	case d.Deaf != nil:
		hint, colour = c.Join("F5 reloads: ", d.Deaf.Error()), ui.Warning
	case d.debug.Freeze:
		hint, colour = "Culling is frozen: move away to see what was being drawn. C lets it go.", ui.Accent
	case d.debug.Layers:
		hint, colour = "Green is opaque, blue is transparent, and red is alpha, which costs most.", ui.Accent
	}
	c.Label(r, hint, ui.Caption().In(colour))
}

// beginSide draws the side panel's tabs, and returns the room under them.
func (d *desk[T]) beginSide(c *ui.Context, r ui.Rect, own string) ui.Rect {
	c.Fill(r, ui.Surface)
	c.Fill(ui.Rect{X: r.X, Y: r.Y, W: 1, H: r.H}, ui.Edge)
	c.Tabs(r.CutTop(barHeight).Inset(ui.Gap/2, 0), &d.tab, "Inspect", own, "View", "Problems")
	return r.Inset(ui.Padding, ui.Padding-4)
}

// toggle cuts a switch, with the key that works it too, off the top of a page.
func toggle(c *ui.Context, page *ui.Rect, label, key string, on *bool) {
	const keyWidth = 28
	row := page.CutTop(switchHeight)
	c.Label(row.CutLeft(keyWidth), key, ui.Style{Size: 12, Strong: true, Colour: ui.Faint})
	c.Switch(row, label, on)
}

// drawInstruments cuts the switches that both screens have off the top of a page.
func (d *desk[T]) drawInstruments(c *ui.Context, page *ui.Rect) {
	toggle(c, page, "Wireframe", "F", &d.debug.Wireframe)
	toggle(c, page, "Normals", "N", &d.normals)
	toggle(c, page, "Each layer in its colour", "Y", &d.debug.Layers)
	shown := d.counters.Shown()
	toggle(c, page, "Frame counters", "F10", &shown)
	d.counters.Show(shown)
}

// edit opens what most needs it: a fault, else the first of some places that is one.
func (d *desk[T]) edit(stage *screen.Stage, places ...content.Pos) {
	if len(d.Faults) > 0 && d.Faults[0].Pos.File != "" {
		places = []content.Pos{d.Faults[0].Pos}
	}
	watch.Edit(stage, cmp.Or(places...))
}

// back undoes the innermost thing that Esc can, and otherwise leaves the screen if there is another.
func (d *desk[T]) back(stage *screen.Stage, selected bool, deselect func()) {
	switch {
	case d.helping:
		d.helping = false
	case stage.UI.Focused():
		stage.UI.Blur()
	case selected:
		deselect()
	case d.bare:
		d.bare = false
	case stage.Depth() > 1:
		stage.Pop()
	}
}

// A shortcut is something that any of some keys does on a screen.
type shortcut[S any] struct {
	keys  []input.Key
	title string // empty if the help has a line of its own for it
	do    func(S, *screen.Stage)
}

func keys(k ...input.Key) []input.Key { return k }

// shortcuts returns those that both screens have.
func (d *desk[T]) shortcuts() []shortcut[*desk[T]] {
	return []shortcut[*desk[T]]{
		{keys('F'), "Wireframe", func(d *desk[T], _ *screen.Stage) { flip(&d.debug.Wireframe) }},
		{keys('N'), "Normals", func(d *desk[T], _ *screen.Stage) { flip(&d.normals) }},
		{keys('Y'), "Each layer in its colour", func(d *desk[T], _ *screen.Stage) { flip(&d.debug.Layers) }},
		{keys('I'), "Only the picture", func(d *desk[T], _ *screen.Stage) { flip(&d.bare) }},
		{keys(input.F1 + 4), "Read every file again", func(d *desk[T], _ *screen.Stage) { d.Reload() }},
		{keys(input.F1 + 7), "The View tab", func(d *desk[T], _ *screen.Stage) { d.tab, d.bare = viewTab, false }},
		{keys(input.F1 + 8), "The list of problems", func(d *desk[T], _ *screen.Stage) { d.tab, d.bare = problemsTab, false }},
		{keys(input.F1 + 9), "Frame counters", func(d *desk[T], _ *screen.Stage) { d.counters.Show(!d.counters.Shown()) }},
		{keys(input.F12), "Screenshot", func(d *desk[T], stage *screen.Stage) { stage.Screenshot(d.options.Settings.NewScreenshot, d.title) }},
		{keys(input.F1), "These keys", func(d *desk[T], _ *screen.Stage) { flip(&d.helping) }},
	}
}

func flip(on *bool) { *on = !*on }

// obey acts on the keys that no widget has used.
func obey[S any](stage *screen.Stage, s S, shortcuts []shortcut[S]) {
	for _, k := range shortcuts {
		for _, key := range k.keys {
			if !stage.UI.Typing() && stage.Input.Take(key, 0) {
				k.do(s, stage)
			}
		}
	}
}

func describe[S any](shortcuts []shortcut[S]) (lines [][2]string) {
	for _, k := range shortcuts {
		if k.title != "" {
			lines = append(lines, [2]string{k.keys[0].String(), k.title})
		}
	}
	return lines
}

// finish ends a frame with the list of keys, if that is open, and the keys themselves.
func finish[S, T any](stage *screen.Stage, s S, d *desk[T], own []shortcut[S], moves [][2]string) {
	if d.helping {
		d.helping = drawHelp(stage.UI, moves, append(describe(own), describe(d.shortcuts())...))
	}
	if len(stage.Input.Keys) > 0 {
		obey(stage, s, own)
		obey(stage, d, d.shortcuts())
	}
	if stage.Input.Take('Q', input.Ctrl) {
		stage.Quit()
	}
}

// drawHelp lists keys in two columns, and reports whether it is to stay open.
func drawHelp(c *ui.Context, left, right [][2]string) bool {
	const width, line = 800, 20
	box := c.Dialogue("Mouse and keys", width, float32(ui.DialogueMargin+max(len(left)*line+ui.RowHeight+ui.Gap, len(right)*line)))
	columns := [...]ui.Rect{box.CutLeft(box.W * 0.6), box}
	for i, lines := range [...][][2]string{left, right} {
		for _, words := range lines {
			row := columns[i].CutTop(line)
			c.Label(row.CutLeft([...]float32{170, 48}[i]), words[0], ui.Style{Strong: true, Colour: ui.Accent})
			c.Label(row, words[1], ui.Style{})
		}
	}
	foot := columns[0].CutBottom(ui.RowHeight)
	return !c.MainButton(foot.CutLeft(c.ButtonWidth("Close")), "Close")
}

func (d *desk[T]) pen(c *ui.Context, view ui.Rect) sketch.Pen {
	return sketch.New(c, d.scene.Camera, view)
}

func aspectOf(c *ui.Context, view ui.Rect) float64 {
	size := c.Pixels(view).Size()
	return float64(max(size.X, 1)) / float64(max(size.Y, 1))
}
