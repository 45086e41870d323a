// Package launcher is the screen that a player meets first: the routes and trains of their
// libraries, their saves and their add-ons, and the way from there to a drive, the viewer and the
// cab studio. Whatever reads the disk at length does so in the background.
package launcher

import (
	"context"
	"io"
	"sync"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/config/remembered"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/screens/launcher/catalogue"
	"footplate/cmd/internal/screens/settings"
	"footplate/cmd/internal/wording/lang"
)

// The pages, in the order of their tabs.
const (
	routesPage = iota
	trainsPage
	recentPage
	logbookPage
	addOnsPage
)

const (
	headerHeight = 56
	listWidth    = 310
	itemHeight   = 48
)

// A Launcher is a screen.Screen.
type Launcher struct {
	store    *config.Store
	messages io.Writer
	page     int
	// dialogue, if set, is drawn over the page until it reports that it is done.
	dialogue func(*screen.Stage) (done bool)
	language *lang.Language // in which the lists and details were worded
	away     bool           // another screen has been on top, so what is on the disk may have changed

	routes, trains itemList
	scan           scan
	details        [2]latestJob[detailsKey, *catalogue.Details] // of the chosen route and train
	thumbnails     thumbnails
	scroll         ui.Scroll

	stations ui.List        // selects where the drive starts,
	startsOn catalogue.Path // on this route
	driver   int            // 0 for the player, 1 for the computer
	weather  string         // as for sim.Options

	options    remembered.Options
	optionsFor catalogue.Path // the train that its safety system and cab were chosen for

	favourites map[catalogue.Path]bool
	notesErr   error // why the favourites and the place could not be read
	warned     bool  // the user has been told of that, or of damage to the logbook

	logbook logbookView
	history history
	addOns  addOns

	// The changes to the library that are under way, which are stopped and waited for on closing.
	ctx     context.Context
	stop    context.CancelFunc
	changes sync.WaitGroup
}

// New returns the launcher. The worst of what is wrong with the content that it starts is written to messages.
func New(store *config.Store, messages io.Writer) *Launcher {
	l := &Launcher{store: store, messages: messages, away: true, language: lang.Current()}
	l.ctx, l.stop = context.WithCancel(context.Background())
	l.reopen()
	l.rescan()
	return l
}

// Close remembers where the launcher is, and stops the work in the background. An install that is under way is undone.
func (l *Launcher) Close() error {
	l.stop()
	l.changes.Wait()
	return l.rememberPlace()
}

// Frame implements screen.Screen.
func (l *Launcher) Frame(s *screen.Stage) {
	s.Rest()
	if l.away || l.language != lang.Current() {
		l.comeBack(s)
	}
	l.takeScanned()
	if read, ok := l.history.reading.take(); ok {
		l.history = history{storedDrives: read}
		l.warnOfDamage(s)
	}
	l.takeDropped(s)

	r, asked := s.Area, l.dialogue // a dialogue that opens in this frame must not get the click that opened it
	l.drawHeader(s, r.CutTop(headerHeight))
	r = r.Inset(ui.Padding, ui.Padding)
	if settings.DamageBanner(s, &r, l.store) {
		l.rescan() // the settings name the libraries
	}
	switch l.page {
	case routesPage, trainsPage:
		bar := r.CutBottom(barHeight)
		r.CutBottom(ui.Padding)
		l.drawBrowser(s, r)
		l.drawDriveBar(s, bar)
	case recentPage:
		l.drawRecent(s, r)
	case logbookPage:
		l.drawLogbook(s, r)
	case addOnsPage:
		l.drawAddOns(s, r)
	}
	if asked != nil {
		l.dialogue = nil
		if !asked(s) { // a dialogue that is done may have opened the next
			l.dialogue = asked
		}
	}
	l.away = s.Top() != l
	if l.away {
		_ = l.rememberPlace() // in case the program is killed; Close reports a failure
	}
	if l.away || l.page > trainsPage {
		l.thumbnails.drop()
	}
}

func (l *Launcher) comeBack(s *screen.Stage) {
	s.Display.SetTitle("Footplate")
	if l.language != lang.Current() {
		l.language = lang.Current()
		l.rescan()
	}
	l.history.refresh(l.store.Dir, l.store.Saves())
	l.save(s)
}

// warnOfDamage says, once, that something which is stored cannot be read.
func (l *Launcher) warnOfDamage(s *screen.Stage) {
	damage := l.history.book.Damage
	switch {
	case l.warned:
	case l.notesErr != nil:
		s.ToastError(l.notesErr)
	case len(damage) > 0 && l.page != logbookPage:
		s.Toast(damageText(len(damage)))
	}
	l.warned = true
}

// save stores the settings.
func (l *Launcher) save(s *screen.Stage) {
	if err := l.store.Save(); err != nil {
		s.ToastError(err)
	}
}

func (l *Launcher) drawHeader(s *screen.Stage, r ui.Rect) {
	const markWidth = 38
	c := s.UI
	c.Fill(r, ui.Surface)
	r = r.Inset(ui.Padding, 0)
	name := r.CutLeft(listWidth/2 + ui.Padding)
	drawLogo(c, name.CutLeft(markWidth))
	c.Label(name, "Footplate", ui.Style{Size: 21, Strong: true})
	tabs := []string{c.Text("Routes"), c.Text("Trains"), c.Text("Recent"), c.Text("Logbook"), c.Text("Add-ons")}
	if c.Tabs(r.CutLeft(c.TabsWidth(tabs...)), &l.page, tabs...) {
		l.scroll = ui.Scroll{}
	}
	r = r.Centred(r.W, ui.RowHeight)
	if c.Button(c.FootButton(&r, c.Text("Settings"))) {
		s.Push(settings.New(l.store))
	}
	l.lessonsButton(c, &r)
	if saves := l.history.saves; len(saves) > 0 && saves[0].Err == nil {
		button, label := c.FootButton(&r, c.Text("Resume"))
		if c.Button(button, label) {
			l.resume(s, saves[0], givenPaths{})
		}
		place := c.Text("Saved {place}", saves[0].Place)
		if c.Measure(place, ui.Caption()) < r.W-ui.Gap {
			c.Label(r, place, ui.Caption().At(ui.Right))
		} else {
			c.Tip(button, place)
		}
	}
}

// drawLogo draws a signal's head, showing green.
func drawLogo(c *ui.Context, r ui.Rect) {
	const width, height, lamp = 20, 36, 5
	head := r.CutLeft(r.W-ui.Gap).Centred(width, height)
	c.Round(head, width/2, ui.Backdrop)
	c.Outline(head, width/2, 1.5, ui.Accent)
	lamps := head.Inset(0, 3)
	c.Disc(lamps.CutTop(lamps.H/2).Centre(), lamp, ui.Raised)
	c.Disc(lamps.Centre(), lamp, ui.Good)
}

// detailsOf returns the details of the chosen route or train, or nil while they are being read.
func (l *Launcher) detailsOf(item catalogue.Item) *catalogue.Details {
	if item.Path == "" {
		return nil
	}
	return l.details[pageFor(item)].get(l.keyOf(item), func() func() *catalogue.Details {
		libraries := l.store.OpenLibraries()
		return func() *catalogue.Details { return catalogue.Describe(libraries, item) }
	})
}

// A detailsKey is all that an add-on's details depend on.
type detailsKey struct {
	path     catalogue.Path
	encoding string
	scan     int
}

func (l *Launcher) keyOf(item catalogue.Item) detailsKey {
	return detailsKey{item.Path, l.store.Library.Encodings[string(item.Path)], l.scan.number}
}
