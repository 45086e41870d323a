// Package options is the screen on which the settings are changed, from the launcher or a drive.
package options

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/drive"
	"footplate/cmd/internal/duty"
	"footplate/cmd/internal/editor"
	"footplate/cmd/internal/screen"
	"footplate/cmd/internal/settings"
	"footplate/cmd/internal/ui"
	"footplate/content"
	"footplate/sim"
)

// Options is a screen.Screen. Changes apply at once, and are saved when it closes.
type Options struct {
	store  *settings.Store
	view   *sim.View // of the drive underneath, if there is one
	tab    int
	scroll ui.Scroll
	search ui.Field
	device int // which of the pads that are plugged in is shown
	asking func(*screen.Stage) (done bool)
}

// New returns the screen.
func New(store *settings.Store) *Options { return &Options{store: store} }

// Drive returns a drive that follows the settings, and whose menu leads to this screen.
func Drive(store *settings.Store, run *duty.Duty, view *sim.View) *drive.Drive {
	aim(view, store.Picture)
	d := drive.New(run, view, &store.Drive)
	d.SettingsScreen = func() screen.Screen { return &Options{store: store, view: view} }
	return d
}

func aim(view *sim.View, p settings.Picture) {
	view.FOV, view.Distance, view.Headlights = mgl64.DegToRad(p.FOV), p.Distance, p.Headlights
}

// Close saves the settings.
func (o *Options) Close() error {
	if o.view != nil {
		aim(o.view, o.store.Picture)
	}
	return o.store.Save()
}

// Frame implements screen.Screen.
func (o *Options) Frame(s *screen.Stage) {
	const width, height, tabsHeight = 860, 680, 40
	s.Rest()
	if o.asking != nil { // alone on the screen, so that no widget takes the key that it waits for
		if s.TakePads(); o.asking(s) {
			o.asking = nil
		}
		return
	}
	c := s.UI
	r := c.Dialogue("Settings", width, height)
	foot := r.CutBottom(ui.RowHeight)
	r.CutBottom(ui.Padding)
	Damage(s, &r, o.store)
	if c.Tabs(r.CutTop(tabsHeight), &o.tab, "Picture", "Driving and sound", "Keys", "Gamepads and levers") {
		o.scroll = ui.Scroll{}
	}
	r.CutTop(ui.Gap)
	pages := [...]func(*Options, *screen.Stage, *ui.Rect){(*Options).picture, (*Options).driving, (*Options).keys, (*Options).pads}
	page := c.BeginScroll(r, &o.scroll)
	page.CutTop(ui.Gap)
	pages[o.tab](o, s, &page)
	c.EndScroll(page)
	if c.MainButton(foot.CutRight(buttonWidth), "Done") || s.Escaped() {
		s.Pop()
	}
	c.Label(foot, o.store.Path(), ui.Caption())
}

const buttonWidth = 112

func (o *Options) picture(s *screen.Stage, r *ui.Rect) {
	c, window, picture := s.UI, &o.store.Window, &o.store.Picture
	c.Section(r, "Window")
	if window.FullScreen = s.Display.FullScreen(); c.Switch(r.Row(), "Full screen", &window.FullScreen) {
		s.Display.SetFullScreen(window.FullScreen)
	}
	if c.Switch(r.Row(), "Keep in step with the monitor (vsync)", &window.VSync) {
		s.Display.SetVSync(window.VSync)
	}
	if drive.Choose(c, r.Row(), "Interface size", &window.Scale, []float64{75, 100, 125, 150}, "75%", "100%", "125%", "150%") {
		s.Zoom = float32(window.Scale / 100)
	}
	c.Section(r, "View")
	c.Slider(r.Row(), "Viewing distance", &picture.Distance, ui.Range{Min: 100, Max: max(3000, picture.Distance), Step: 50, Unit: "m"})
	c.Slider(r.Row(), "Field of view", &picture.FOV, ui.Range{Min: 20, Max: max(100, picture.FOV), Step: 1, Unit: "°"})
	c.Switch(r.Row(), "Headlights light the track", &picture.Headlights)
	c.Section(r, "From the next start of Footplate")
	drive.Choose(c, r.Row(), "Texture filtering", &picture.Filter, []string{"auto", "nearest", "bilinear", "trilinear", "anisotropic"},
		"Automatic", "Nearest", "Bilinear", "Trilinear", "Anisotropic")
	drive.Choose(c, r.Row(), "Anti-aliasing", &picture.Samples, []int{0, 2, 4, 8}, "Off", "2×", "4×", "8×")
}

func (o *Options) driving(s *screen.Stage, r *ui.Rect) {
	s.UI.Section(r, "Sound")
	s.UI.Slider(r.Row(), "Volume", o.store.Drive.Volume, ui.Range{Max: 100, Step: 5, Unit: "%"})
	s.UI.Section(r, "Driving")
	o.store.Drive.Edit(s.UI, r)
}

// Damage cuts a banner off the top of r if the settings' file is damaged, with the ways to mend it.
// It reports whether the file has just been mended.
func Damage(s *screen.Stage, r *ui.Rect, store *settings.Store) (mended bool) {
	if store.Damage == nil {
		return false
	}
	const mostLines = 4
	c, style := s.UI, ui.Style{Size: 13}
	labels := []string{"Open in editor", "Read it again", "Set it aside"}
	text := c.Join("Your settings cannot be read, so the defaults are used and changes are not saved. ", store.Damage.Error())
	each := c.ButtonWidth(slices.MaxFunc(labels, func(a, b string) int { return cmp.Compare(len(a), len(b)) }))
	room := r.W - 2*ui.Gap - ui.Padding - float32(len(labels))*(each+ui.Gap)
	height := min(max(c.ParagraphHeight(text, room, style), ui.RowHeight), mostLines*style.LineHeight())
	box := r.CutTop(height + 2*ui.Gap)
	r.CutTop(ui.Gap)
	c.Card(box, ui.Radius, ui.Danger.Fade(0.16))
	box = box.Inset(ui.Gap, ui.Gap)
	box.CutLeft(ui.Gap)
	words := box.CutLeft(room)
	c.Paragraph(&words, text, style)
	button := func(i int) bool { return c.Button(box.Column(i, len(labels)).Centred(each, ui.RowHeight), labels[i]) }
	var err error
	if button(0) {
		err = editor.Open(content.Pos{File: store.Path(), Line: 1})
	}
	if button(1) {
		store.Reload()
		Apply(s, store.Window)
	}
	if button(2) {
		var aside string
		if aside, err = store.SetAside(); err == nil {
			s.Toast("The damaged file is kept as " + aside)
		}
	}
	if err != nil {
		s.ToastError(err)
	}
	return store.Damage == nil
}

// Apply makes a window as the settings say.
func Apply(s *screen.Stage, w settings.Window) {
	s.Zoom = float32(w.Scale / 100)
	s.Display.SetVSync(w.VSync)
	s.Display.SetFullScreen(w.FullScreen)
}
