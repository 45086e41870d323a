// Package viewer has the route viewer and the object viewer. Each reloads its files when they are
// saved, and shows which line placed the thing that is clicked. The route viewer can change that line too.
package viewer

import (
	"cmp"
	"io"
	"time"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/check"
	"footplate/cmd/internal/config"
	"footplate/cmd/internal/gui/input"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/screens/drive/hud"
	"footplate/cmd/internal/screens/workbench"
	"footplate/cmd/internal/system/showline"
	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/content/anim"
	"footplate/content/diag"
	"footplate/render"
	"footplate/route"
)

// Options say how a viewer starts. The zero value works.
type Options struct {
	// Plan gives the encoding and seed, where and when the camera starts on a route, and how a drive
	// from the viewer begins. Its route is not used.
	runner.Plan
	// Library and Others say where add-ons are looked for. A viewer opens these libraries itself,
	// because it makes them forget each file that is saved.
	Library string
	Others  []string

	FOV             float64      // vertical, in radians; 0 means 45°
	Distance        float64      // how far one can see, in metres; 0 means 600
	Look            content.Look // of a route; objects are always shown in the classic look
	TrackVisibility bool         // must be as the renderer has it
	Held            anim.Overrides

	Settings *config.Store // for screenshots, and drives from the viewer; nil means the defaults
	Messages io.Writer     // gets the worst problems at the start; may be nil
	Progress func(float64) // is called with the share of the route that is loaded; may be nil
}

func (o *Options) libraries() *addon.Libraries {
	return &addon.Libraries{Library: o.Library, Others: o.Others}
}

func (o *Options) messages() io.Writer { return cmp.Or(o.Messages, io.Discard) }

// reopen finds a file again in the viewer's own libraries. One that is not on disk never changes, and stays as it is.
func reopen(libraries *addon.Libraries, f content.File) (content.File, error) {
	if _, onDisk := f.OnDisk(); !onDisk {
		return f, nil
	}
	f, _, err := libraries.Open(f.String())
	return f, err
}

// The tabs of the side panel.
const (
	inspectTab = iota
	placesTab  // the object viewer has its variables here
	viewTab
	buildTab // the object viewer has none
)

// A base is what the route viewer and the object viewer have in common.
type base[T any] struct {
	workbench.Shell[*loaded[T]]
	verifier[T]
	options   Options
	usualHint lang.Phrase

	scene        content.Scene
	debug        render.Debug
	normals      bool
	counters     hud.Counters
	editor       *showline.Listener // nil if it could not start
	lastClick    lastClick
	waitForScene bool // the picture has changed so much that the next frame must wait for all of it
	reloads      int  // how many loads have been shown since the first
	drawn        int  // the value of reloads in the last frame, or -1 before the first frame
	positions    map[content.File]diag.Pos
}

// start loads the files, reports their worst problems and starts the shell. It completes own with
// what is the same in both viewers.
func (b *base[T]) start(roots []content.File, load loadFunc[T], own workbench.Screen, usualHint lang.Phrase) error {
	files, err := watchFiles(b.options, roots, load)
	if err != nil {
		return err
	}
	check.Summarise(b.options.messages(), roots[0], files.Findings)
	b.drawn, b.positions, b.usualHint = -1, map[content.File]diag.Pos{}, usualHint
	b.options.Settings = cmp.Or(b.options.Settings, config.OpenIn(""))
	own.SideWidth, own.Settings = 320, b.options.Settings
	if own.Hint == nil {
		own.Hint = b.hint
	}
	own.ReloadKey, own.FaultStatus = input.Chord{Key: input.F1 + 4}, "The last save has an error. O opens its line."
	own.Shortcuts = append(own.Shortcuts,
		workbench.Toggle('F', "Wireframe", &b.debug.Wireframe),
		workbench.Toggle('N', "Normals", &b.normals),
		workbench.Toggle('Y', "Each layer in its colour", &b.debug.Layers),
		workbench.Toggle('I', "Only the picture", &b.PictureOnly),
		workbench.On(input.F1+7, "The View tab", func(*screen.Stage) { b.Tab, b.PictureOnly = viewTab, false }),
		workbench.On(input.F1+8, "The list of problems", func(*screen.Stage) { b.Tab, b.PictureOnly = len(own.Tabs), false }),
		workbench.On(input.F1+9, "Frame counters", func(*screen.Stage) { b.counters.Show(!b.counters.Shown()) }),
	)
	b.Attach(files, own)
	b.listen()
	return nil
}

// deselect returns a workbench.Screen's Deselect for a selection whose zero value means none.
func deselect[S comparable](selected *S) func() bool {
	return func() bool {
		var none S
		had := *selected != none
		*selected = none
		return had
	}
}

// viewDistance returns how many metres one can see.
func (b *base[T]) viewDistance() float64 { return cmp.Or(b.options.Distance, 600) }

// posOf is File.Pos for use in every frame, as it allocates only the first time.
func (b *base[T]) posOf(f content.File) diag.Pos {
	if _, known := b.positions[f]; !known {
		b.positions[f] = f.Pos()
	}
	return b.positions[f]
}

// drawScene draws the scene. After a big change it first waits until all of the scene is ready.
// The grid may be nil.
func (b *base[T]) drawScene(stage *screen.Stage, grid *route.Grid, view ui.Rect) {
	const announced = 4 * time.Second
	if r := stage.Renderer; r != nil && !view.Empty() {
		before, title := r.Debug, ""
		r.Debug = b.debug
		if b.drawn < 0 {
			title = b.Title
		}
		if b.waitForScene || b.drawn != b.reloads {
			stage.Complete(grid, &b.scene, view, screen.Poster{Title: title})
		}
		stage.Draw(grid, &b.scene, view)
		r.Debug, b.waitForScene = before, r.Stats().Missing > 0
		b.counters.Count(stage.Elapsed, r.Stats())
	}
	if b.drawn == b.reloads {
		b.verify(b.Value)
	} else if b.drawn >= 0 {
		b.Announce(lang.Text("Reloaded in {time} ms.", stage.UI.Number(float64(time.Since(b.Value.began).Milliseconds()), 0)), announced)
	}
	b.drawn = b.reloads
}

// drawEmpty takes the place of the picture while the files hold nothing to show.
func (b *base[T]) drawEmpty(stage *screen.Stage, view ui.Rect, file content.File, advice string) {
	const width, height = 480, 220
	c, at, why := stage.UI, file.Pos(), b.Value.whyEmpty.Error()
	for _, found := range b.Findings {
		if found.Severity == diag.Error {
			at, why = found.Pos, found.Message
			break
		}
	}
	in := c.Panel(view.Inset(ui.Padding, ui.Padding).Centred(width, height))
	c.Label(in.CutTop(ui.RowHeight), c.Text("Nothing to show yet"), ui.Heading())
	workbench.Link(stage, in.CutBottom(workbench.LineHeight), workbench.PosText(c, at), at, ui.Style{})
	c.Paragraph(&in, advice, ui.Style{})
	in.CutTop(ui.Gap)
	c.Paragraph(&in, why, ui.Caption())
	b.drawn = b.reloads
}

// hint explains the debugging view that is on. If none is, it returns the usual text.
func (b *base[T]) hint(*ui.Context) (string, ui.Colour) {
	switch {
	case b.debug.Freeze:
		return lang.Text("Culling is frozen: move away to see what was being drawn. C lets it go."), ui.Accent
	case b.debug.Layers:
		return lang.Text("Green is opaque, blue is transparent, and red is alpha, which costs most."), ui.Accent
	}
	return lang.Text(b.usualHint), ui.Muted
}

const switchHeight = 28 // units

// toggle cuts a switch, with the key that works it too, off the top of a page.
func toggle(c *ui.Context, page *ui.Rect, label, key string, on *bool) {
	const keyWidth = 28
	row := page.CutTop(switchHeight)
	c.Label(row.CutLeft(keyWidth), key, ui.Style{Size: 12, Strong: true, Colour: ui.Faint})
	c.Switch(row, label, on)
}

// drawDebugSwitches cuts the switches that both viewers have off the top of a page.
func (b *base[T]) drawDebugSwitches(c *ui.Context, page *ui.Rect) {
	toggle(c, page, c.Text("Wireframe"), "F", &b.debug.Wireframe)
	toggle(c, page, c.Text("Normals"), "N", &b.normals)
	toggle(c, page, c.Text("Each layer in its colour"), "Y", &b.debug.Layers)
	shown := b.counters.Shown()
	toggle(c, page, c.Text("Frame counters"), "F10", &shown)
	b.counters.Show(shown)
}
