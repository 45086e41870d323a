package launcher

import (
	"errors"
	"math"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/config"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/logbook"
	"footplate/cmd/internal/runner"
	"footplate/cmd/internal/screens/drive"
	"footplate/cmd/internal/screens/drive/hud"
	"footplate/cmd/internal/screens/launcher/catalogue"
	"footplate/cmd/internal/wording"
	"footplate/cmd/internal/wording/lang"
	"footplate/route"
	"footplate/sim"
	"footplate/sim/save"
	"footplate/sim/view"
)

// A logbookView is the state of the logbook's page, and of the best scores on the other pages.
type logbookView struct {
	onlyBest int // 1 while the list has only the best scores
	list     ui.List
	scroll   ui.Scroll

	bests   []*logbook.Entry // of the route or train at a path,
	bestsOf catalogue.Path
	bestsIn *logbook.Book // in this book
}

// scale returns the units of the logbook, which has drives on many routes: metric unless the settings say mph.
func (l *Launcher) scale() hud.Scale { return hud.NewScale(l.store.HUD.Units, route.SpeedUnit{}) }

func (l *Launcher) drawLogbook(s *screen.Stage, r ui.Rect) {
	const tilesHeight = 64
	c, book, v := s.UI, l.history.book, &l.logbook
	if book == nil {
		return
	}
	l.drawDamage(c, &r, book.Damage)
	l.drawTotals(c, r.CutTop(tilesHeight), &book.Totals)
	r.CutTop(ui.Padding)
	left, right := halves(r)
	left = c.Panel(left)
	if c.Segments(left.Row(), c.Text("Show##which drives"), &v.onlyBest, c.Text("Every drive"), c.Text("Best scores")) {
		v.list, v.scroll = ui.List{}, ui.Scroll{}
	}
	count, entry := len(book.Drives), func(i int) *logbook.Entry { return &book.Drives[i] }
	none := c.Text("Each drive is written here, with its score and its stops.")
	if v.onlyBest == 1 {
		count, entry = len(book.Bests), func(i int) *logbook.Entry { return book.Bests[i] }
		none = c.Text("Drive to a stop by yourself to set a best score.")
	}
	right = c.Panel(right)
	if count == 0 {
		c.Paragraph(&left, none, ui.Style{Colour: ui.Muted})
		return
	}
	v.list.Selected = max(v.list.Selected, 0)
	c.List(left, c.Text("Drives"), &v.list, count, itemHeight, func(i int, row ui.Rect) {
		e := entry(i)
		if book.IsBest(e) {
			c.Icon(row.CutRight(ui.Padding+ui.Gap), ui.Star, ui.Accent)
		} else {
			row.CutRight(ui.Padding + ui.Gap)
		}
		detail := e.Train.Title
		if e.Computer {
			detail = c.Join(detail, "  ·  ", c.Text("Computer"))
		}
		drawDated(c, row, wording.RouteTitle(e.Route.Title), detail, scoreOf(c, e), e.When)
	})
	if v.list.Changed {
		v.scroll = ui.Scroll{}
	}
	l.drawEntry(s, right, entry(v.list.Selected))
}

func scoreOf(c *ui.Context, e *logbook.Entry) string {
	return drive.ScoreText(c, e.Score, e.Possible)
}

// drawDamage cuts a banner off the top of r if any of the logbook's files cannot be read.
func (l *Launcher) drawDamage(c *ui.Context, r *ui.Rect, damage []logbook.Damage) {
	const mostListed = 100
	if len(damage) == 0 {
		return
	}
	box := r.CutTop(ui.RowHeight + 2*ui.Gap)
	r.CutTop(ui.Gap)
	c.Card(box, ui.Radius, ui.Danger.Fade(0.16))
	box = box.Inset(ui.Gap, ui.Gap)
	box.CutLeft(ui.Gap)
	if c.Button(c.FootButton(&box, c.Text("Details"))) {
		var lines []string
		for _, d := range damage[:min(len(damage), mostListed)] {
			lines = append(lines, string(d.File)+": "+d.Cause)
		}
		l.showMessage(lang.Text("Files that cannot be read"), strings.Join(lines, "\n\n"))
	}
	c.Label(box, damageText(len(damage)), ui.Style{})
}

func damageText(files int) string {
	return lang.Count(files, "{n} file of the logbook cannot be read. It is left as it is.", "{n} files of the logbook cannot be read. They are left as they are.")
}

func (l *Launcher) drawTotals(c *ui.Context, r ui.Rect, t *logbook.Totals) {
	whole := func(n int) string { return c.Number(float64(n), 0) }
	minutes, onTime, accuracy := int(t.Seconds/minute), "–", "–"
	if t.Stops > 0 {
		onTime, accuracy = c.Text("{share}%", c.Number(math.Floor(100*float64(t.OnTime)/float64(t.Stops)), 0)), l.scale().Near(c, t.MeanError, 1)
	}
	tiles := [...][2]string{
		{c.Text("Drives"), whole(t.Drives)},
		{c.Text("Distance"), l.scale().Distance(c, t.Distance)},
		{c.Text("Time driven"), c.Text("{hours} h {minutes} min", whole(minutes/60), whole(minutes%60))},
		{c.Text("Stops"), whole(t.Stops)},
		{c.Text("On time"), onTime},
		{c.Text("Mean miss of the mark"), accuracy},
	}
	for i, tile := range tiles {
		drive.DrawTile(c, r.Column(i, len(tiles)), tile[0], tile[1], ui.Ink)
	}
}

// drawEntry draws all that is known of a drive, and the button that shows it again.
func (l *Launcher) drawEntry(s *screen.Stage, r ui.Rect, e *logbook.Entry) {
	const line = 24
	c, scale := s.UI, l.scale()
	foot := r.CutBottom(ui.RowHeight)
	r.CutBottom(ui.Gap)
	c.Disable(e.Recording == "")
	if c.MainButton(c.FootButton(&foot, c.Text("Watch"))) || l.logbook.list.Activated && e.Recording != "" {
		l.watch(s, *e, givenPaths{})
	}
	c.Disable(false)
	if e.Recording == "" {
		c.Label(foot, c.Text("Its recording is no longer kept."), ui.Caption())
	}
	c.Label(r.CutTop(ui.RowHeight), wording.RouteTitle(e.Route.Title), ui.Heading())
	outcome := wording.Outcome(e.Ending)
	switch e.Ending {
	case "":
		outcome = c.Text("Left before the end")
	case sim.Finished: // an entry does not say whether there was a last stop
		outcome = c.Text("Driven to the end")
	}
	page := c.BeginScroll(r, &l.logbook.scroll)
	c.Paragraph(&page, c.Join(scoreOf(c, e), "  ·  ", outcome), ui.Style{Colour: ui.Accent, Strong: true})
	c.Paragraph(&page, strings.Join(append([]string{
		e.Train.Title, scale.Distance(c, e.Distance), c.Text("{minutes} min", c.Number(e.Seconds/minute, 0)),
	}, describeConditions(e)...), "  ·  "), ui.Style{Colour: ui.Muted})
	c.Paragraph(&page, describeAids(e.Aids), ui.Style{Colour: ui.Muted})
	if e.PassedAtDanger > 0 {
		c.Paragraph(&page, c.Count(e.PassedAtDanger, "{n} signal passed at danger", "{n} signals passed at danger"), ui.Style{Colour: ui.Danger})
	}
	if len(e.Stops) > 0 {
		page.CutTop(ui.Gap)
		c.Section(&page, c.Text("On time at {count} of {stops}", c.Number(float64(e.OnTime()), 0), c.Count(len(e.Stops), "{n} stop", "{n} stops")))
	}
	for _, stop := range e.Stops {
		row := page.CutTop(line)
		if c.Visible(row) {
			drawStop(c, row, stop, scale)
		}
	}
	c.EndScroll(page)
}

func drawStop(c *ui.Context, r ui.Rect, stop sim.StopReport, scale hud.Scale) {
	const share, exact = 0.3, 0.05 // of the row for each figure; metres
	punctuality, colour := c.Text("On time"), ui.Good
	if logbook.Late(stop) {
		punctuality, colour = c.Text("{duration} late", hud.Duration(c, stop.Late)), ui.Danger
	}
	accuracy := c.Text("On the mark")
	if stop.Error <= -exact {
		accuracy = c.Text("{distance} short", scale.Near(c, -stop.Error, 1))
	} else if stop.Error >= exact {
		accuracy = c.Text("{distance} past", scale.Near(c, stop.Error, 1))
	}
	width := r.W * share
	c.Label(r.CutRight(width), punctuality, ui.Style{Size: 13, Colour: colour, Align: ui.Right})
	c.Label(r.CutRight(width), accuracy, ui.Style{Size: 13, Align: ui.Right})
	c.Label(r, stop.Station, ui.Style{})
}

func describeConditions(e *logbook.Entry) (facts []string) {
	if e.Weather != "" {
		facts = append(facts, wording.Weather(e.Weather))
	}
	for _, each := range [...]struct {
		holds bool
		words lang.Phrase
	}{{e.Lesson, "A lesson"}, {e.Computer, "The computer drove"}, {e.Resumed, "Resumed"}, {e.Jumped, "With a jump"}, {e.Rewound, "Rewound"}} {
		if each.holds {
			facts = append(facts, lang.Text(each.words))
		}
	}
	return facts
}

var aidNames = map[config.Aid]lang.Phrase{
	config.HintsAid: "hints##aid", config.TrackMarkAid: "the mark on the track", config.GaugeMarkAid: "the mark on the stop gauge",
	config.SpeechAid: "speech##aid", config.StopToneAid: "the stop tone",
}

func describeAids(aids []config.Aid) string {
	if len(aids) == 0 {
		return lang.Text("No aids were on.")
	}
	var names []string
	for _, aid := range aids {
		name, known := aidNames[aid]
		if known {
			names = append(names, lang.Text(name))
		} else {
			names = append(names, string(aid))
		}
	}
	return lang.Text("Aids: {aids}.", lang.List(names...))
}

// drawBests cuts a line for each best score on a route, or with a train, off the top of a page.
func (l *Launcher) drawBests(c *ui.Context, page *ui.Rect, item catalogue.Item) {
	const mostShown = 4 // the logbook has them all
	v, book := &l.logbook, l.history.book
	if book != nil && (v.bestsIn != book || v.bestsOf != item.Path) {
		v.bests, v.bestsIn, v.bestsOf = nil, book, item.Path
		key := logbook.KeyOf(string(item.Path))
		for _, e := range book.Bests {
			if len(v.bests) < mostShown && (e.Route.Key() == key || e.Train.Key() == key) {
				v.bests = append(v.bests, e)
			}
		}
	}
	for _, e := range v.bests {
		text := c.Text("Your best with {train}: {score}", e.Train.Title, scoreOf(c, e))
		if item.Kind == addon.Train {
			text = c.Text("Your best on {route}: {score}", wording.RouteTitle(e.Route.Title), scoreOf(c, e))
		}
		c.Paragraph(page, text, ui.Style{Colour: ui.Good})
	}
	if len(v.bests) > 0 {
		page.CutTop(ui.Gap)
	}
}

// watch plays a drive's recording.
func (l *Launcher) watch(s *screen.Stage, e logbook.Entry, where givenPaths) {
	libraries := l.store.OpenLibraries()
	s.Push(screen.Load(wording.RouteTitle(e.Route.Title), func(progress func(float64)) (screen.Screen, error) {
		run, err := runner.Begin(libraries, runner.Plan{Replay: string(e.Recording), Route: where.route, Train: where.train}, l.messages, progress)
		changed, isChanged := errors.AsType[*save.ChangedError](err)
		if isChanged {
			return callbackScreen(func(*screen.Stage) {
				l.showMessage(lang.Text("This drive cannot be watched"), lang.Text("Changed since it was driven: {change}.", wording.Change(&changed.Change)))
			}), nil
		}
		if err != nil {
			return l.askIfLost(err, where, func(s *screen.Stage, where givenPaths) { l.watch(s, e, where) })
		}
		return callbackScreen(func(s *screen.Stage) { s.Push(drive.New(run, view.New(run.World), l.store)) }), nil
	}))
}
