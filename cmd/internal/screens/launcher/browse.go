package launcher

import (
	"math"
	"path/filepath"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/screens/drive/hud"
	"footplate/cmd/internal/screens/launcher/catalogue"
	"footplate/cmd/internal/wording/lang"
	"footplate/train"
)

const (
	barHeight = 74
	sideShare = 0.34 // of a page's width, for the map and the stations
)

// drawBrowser draws the list of routes or of trains, and beside it the one that is chosen.
func (l *Launcher) drawBrowser(s *screen.Stage, r ui.Rect) {
	h, prompt := &l.routes, lang.Text("Search the routes")
	if l.page == trainsPage {
		h, prompt = &l.trains, lang.Text("Search the trains")
	}
	before := h.chosen.Path
	if h.draw(s.UI, r.CutLeft(listWidth), prompt, l.scan.found != nil) {
		l.drive(s, l.choice(), l.routes.chosen.Title, givenPaths{})
	}
	if h.chosen.Path != before {
		l.scroll = ui.Scroll{}
	}
	r.CutLeft(ui.Padding)
	item := h.chosen
	if l.page == trainsPage {
		item = l.train()
	}
	l.drawDetails(s, r, item)
}

// train returns the train that will be driven, which is none until the route has been read.
func (l *Launcher) train() catalogue.Item {
	route := l.detailsOf(l.routes.chosen)
	switch {
	case l.trains.chosen.Path != "":
		return l.trains.chosen
	case route == nil:
		return catalogue.Item{}
	case route.Train.Path != "":
		return route.Train
	}
	return catalogue.ItemOf(addon.BuiltinTrain(), addon.Train)
}

// drawDetails draws a route or train: its picture and map above, and its words below.
func (l *Launcher) drawDetails(s *screen.Stage, r ui.Rect, item catalogue.Item) {
	const pictureShare, titleHeight, factsHeight = 0.52, 34, 26
	c, d := s.UI, l.detailsOf(item)
	if d != nil && d.Err != nil {
		r = c.Panel(r)
		c.Label(r.CutTop(titleHeight), item.Title, ui.Title())
		failure := c.Text("This train cannot be loaded")
		if item.Kind == addon.Route {
			failure = c.Text("This route cannot be loaded")
		}
		c.Label(r.Row(), failure, ui.Heading().In(ui.Danger))
		c.Paragraph(&r, d.Err.Error(), ui.Style{})
		return
	}
	var side ui.Rect
	if item.Kind == addon.Route {
		side = r.CutRight(r.W * sideShare)
		r.CutRight(ui.Padding)
	}
	picture := r.CutTop(r.H * pictureShare)
	l.drawPicture(s, picture, item, d)
	r.CutTop(ui.Gap)
	title, style := r.CutTop(titleHeight), ui.Title()
	if item.Path != "" {
		l.drawStar(s, title.CutRight(titleHeight).Inset(2, 2), item)
	}
	if c.Measure(item.Title, style) > title.W {
		style = ui.Heading()
	}
	c.Label(title, item.Title, style)
	if d == nil {
		return
	}
	facts := d.Facts
	if item.Kind == addon.Route {
		facts = append([]string{hud.NewScale(l.store.HUD.Units, d.Unit).Distance(c, d.Length)}, facts...)
		l.drawMapAndStations(c, side, picture.H, d)
	}
	c.Label(r.CutTop(factsHeight), strings.Join(facts, "  ·  "), ui.Style{Colour: ui.Accent, Strong: true})
	l.drawTools(s, r.CutBottom(ui.RowHeight), item, d)
	page := c.BeginScroll(r.Inset(0, ui.Gap/2), &l.scroll)
	drawLacks(c, &page, d)
	l.drawBests(c, &page, item)
	if item.Kind == addon.Train {
		l.drawPlugin(c, &page, item, d)
	}
	c.Paragraph(&page, d.Description, ui.Style{Colour: ui.Muted})
	c.EndScroll(page)
}

// drawPlugin says whether a train's plug-in will run. If not, it says why, and offers another if there is one.
func (l *Launcher) drawPlugin(c *ui.Context, page *ui.Rect, item catalogue.Item, d *catalogue.Details) {
	const switchWidth = 360
	if d.Plugin.Err == nil {
		if d.Plugin.Kind != "" {
			c.Paragraph(page, c.Text("Its own plug-in, {name}, will run.", d.Plugin.Title), ui.Style{})
		} else {
			c.Paragraph(page, c.Text("It has no plug-in."), ui.Style{})
		}
		page.CutTop(ui.Gap)
		return
	}
	c.Paragraph(page, c.Text("A built-in safety system, if one fits the cab, takes the place of the plug-in {reason}.", d.Plugin.Err.Error()), ui.Style{Colour: ui.Warning})
	if d.Plugin.Offer != "" {
		row, o := page.CutTop(ui.RowHeight), l.optionsNow()
		taken := o.Safety == train.OfferedSafety
		if c.Switch(row.CutLeft(switchWidth), c.Text("Use {file} instead", filepath.Base(d.Plugin.Offer)), &taken) {
			o.Safety = ""
			if taken {
				o.Safety = train.OfferedSafety
			}
			l.options, l.optionsFor = o, item.Path
		}
	}
	page.CutTop(ui.Gap)
}

// drawLacks says what the user must still install for a route or train.
func drawLacks(c *ui.Context, page *ui.Rect, d *catalogue.Details) {
	warn := func(text string) {
		c.Paragraph(page, text, ui.Style{Colour: ui.Warning})
		page.CutTop(ui.Gap)
	}
	if d.TrainName != "" && d.Train.Path == "" {
		warn(missingTrain(c, d))
	}
	if d.LacksFont {
		warn(c.Text(ui.FontAdvice))
	}
}

func missingTrain(c *ui.Context, d *catalogue.Details) string {
	if d.TrainURL != "" {
		return c.Text("Its train, {name}, is not installed, so another takes its place. The route says that it is at {address}", d.TrainName, d.TrainURL)
	}
	return c.Text("Its train, {name}, is not installed, so another takes its place.", d.TrainName)
}

// drawPicture draws the add-on's own picture, or else one taken of it.
func (l *Launcher) drawPicture(s *screen.Stage, r ui.Rect, item catalogue.Item, d *catalogue.Details) {
	const fits, dimmed = 0.2, 0.8 // how far a picture's shape may be from r's to be cropped; and else its backdrop
	c := s.UI
	c.Fill(r, ui.Surface)
	var p ui.Picture
	if d != nil {
		p = d.Picture
		if p.Texture == nil {
			p = l.thumbnail(s, r, item)
		}
	}
	if p.Texture != nil {
		c.CroppedPicture(r, p)
		if ratio := p.Width / p.Height * r.H / r.W; d.Picture.Texture != nil && (ratio < 1-fits || ratio > 1+fits) {
			c.Fill(r, ui.Backdrop.Fade(dimmed))
			c.Picture(r, p)
		}
	} else if s.Renderer != nil && !l.thumbnails.failed {
		c.Progress(r.Centred(r.W/4, r.H), -1)
	}
	c.Outline(r, 0, 1, ui.Edge)
}

// drawMapAndStations draws a route's map, and under it the stations, at which a click starts the drive.
func (l *Launcher) drawMapAndStations(c *ui.Context, r ui.Rect, mapHeight float32, d *catalogue.Details) {
	const rowHeight, dot = 26, 4
	chart := c.Panel(r.CutTop(mapHeight)).Inset(ui.Gap, ui.Gap)
	d.Plan.Draw(c, chart)
	start := l.startList(d)
	if len(d.Starts) == 0 {
		return
	}
	c.Disc(d.Plan.Place(d.Starts[start.Selected].Point, chart), dot+1, ui.Accent)
	r.CutTop(ui.Gap)
	scale := hud.NewScale(l.store.HUD.Units, d.Unit)
	c.List(r, c.Text("Stations"), start, len(d.Starts), rowHeight, func(i int, row ui.Rect) {
		rail, colour := row.CutLeft(ui.Padding), ui.Muted
		if i == start.Selected {
			colour = ui.Accent
		}
		c.Disc(rail.CutLeft(2*dot).Centre(), dot, colour)
		if i > 0 {
			far := scale.Distance(c, math.Abs(d.Starts[i].At-d.Starts[0].At))
			c.Label(row.CutRight(c.Measure(far, ui.Caption())+ui.Gap), far, ui.Caption().At(ui.Right))
		}
		c.Label(row, d.Starts[i].Name, ui.Style{})
	})
}

// startList returns the list in which the first station is chosen, which begins afresh with each route.
func (l *Launcher) startList(d *catalogue.Details) *ui.List {
	if l.startsOn != l.routes.chosen.Path || l.stations.Selected >= len(d.Starts) {
		l.startsOn, l.stations = l.routes.chosen.Path, ui.List{}
	}
	return &l.stations
}

// drawTools draws the ways to the viewer and the studio, and the choice of an add-on's encoding.
func (l *Launcher) drawTools(s *screen.Stage, r ui.Rect, item catalogue.Item, d *catalogue.Details) {
	const encodingWidth = 200
	c := s.UI
	button := func(label string) bool {
		defer r.CutLeft(ui.Gap)
		return c.Button(r.CutLeft(c.ButtonWidth(label)), label)
	}
	if button(c.Text("Open in the viewer")) {
		l.view(s, item)
	}
	if item.Kind == addon.Train && button(c.Text("Open in the cab studio")) {
		l.studio(s, item)
	}
	if !item.Path.Builtin() {
		l.drawEncodingChoice(s, r.CutRight(encodingWidth), item, d)
	}
}
