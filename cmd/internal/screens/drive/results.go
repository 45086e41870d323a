package drive

import (
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/wording"
	"footplate/content/units"
	"footplate/sim"
	"footplate/sim/message"
)

// results shows the score, the run's speed graph and its log.
func (d *Drive) results(s *screen.Stage) {
	const width, height, tilesHeight, graphShare = 900, 640, 64, 0.55
	c, report := s.UI, &d.menus.report
	r := c.Dialogue(wording.OutcomeOf(report), width, height)
	foot := r.Footer()
	if c.MainButton(c.FootButton(&foot, c.Text("Drive on"))) {
		if report.Ending != "" || len(d.menus.stack) == 1 { // a replay is over
			d.TakeOver()
		}
		d.resume()
	}
	if c.Button(c.FootButton(&foot, leaveLabel(s))) {
		s.Pop()
	}
	if !d.Replaying() && c.Button(c.FootButton(&foot, c.Text("Rewind 30 seconds"))) {
		d.jump(sim.Input{Kind: sim.Rewind})
		d.resume()
	}
	d.tiles(c, r.CutTop(tilesHeight), report)
	r.CutTop(ui.Gap)
	verdict, isBest := d.verdict(report)
	if isBest {
		c.Paragraph(&r, verdict, ui.Style{Strong: true, Colour: ui.Good})
	} else if verdict != "" {
		c.Paragraph(&r, verdict, ui.Style{Colour: ui.Muted})
	}
	r.CutTop(ui.Gap)
	others := d.otherRuns(c)
	d.graph.draw(c, r.CutTop(r.H*graphShare), d.units(), report.Stops, others[:])
	r.CutTop(ui.Gap)

	c.Card(r, ui.Radius, ui.Well)
	page := c.BeginScroll(r.Inset(ui.Gap, ui.Gap/2), &d.menus.scroll)
	d.drawLog(c, &page, report.Log)
	c.EndScroll(page)
}

const logRow = 24

// drawLog lists what has happened. A plug-in's own words may be long, so they are wrapped.
func (d *Drive) drawLog(c *ui.Context, page *ui.Rect, log []sim.LogEntry) {
	wrapped := func(row ui.Rect, text string, style ui.Style) {
		row = row.Inset(0, (logRow-style.LineHeight())/2)
		row.H = c.ParagraphHeight(text, row.W, style)
		page.CutTop(row.H - style.LineHeight())
		c.Paragraph(&row, text, style)
	}
	if d.PluginNotice != "" {
		wrapped(page.CutTop(logRow).Inset(ui.Gap/2, 0), d.PluginNotice, ui.Style{Colour: ui.Warning})
	} else if len(log) == 0 {
		c.Label(page.CutTop(logRow), c.Text("Nothing has happened yet."), ui.Style{Colour: ui.Muted})
	}
	for _, e := range log {
		row := page.CutTop(logRow).Inset(ui.Gap/2, 0)
		if e.ID == message.Verbatim {
			wrapped(logFigures(c, row, e), e.Text, ui.Style{})
		} else if c.Visible(row) {
			c.Label(logFigures(c, row, e), wording.Text(e.Message, d.units().SpeedUnit), ui.Style{})
		}
	}
}

// logFigures draws an entry's time and points at the ends of a row, and returns the room for its words.
func logFigures(c *ui.Context, r ui.Rect, e sim.LogEntry) ui.Rect {
	const clockWidth, pointsWidth = 76, 56
	c.Label(r.CutLeft(clockWidth), c.Clock(e.Time), ui.Style{Colour: ui.Muted})
	points, style := r.CutRight(pointsWidth), ui.Style{Strong: true, Align: ui.Right}
	if e.Points > 0 {
		c.Label(points, c.Join("+", c.Number(float64(e.Points), 0)), style.In(ui.Good))
	} else if e.Points < 0 {
		c.Label(points, c.Number(float64(e.Points), 0), style.In(ui.Danger))
	}
	return r
}

// tiles draws the headline figures side by side.
func (d *Drive) tiles(c *ui.Context, r ui.Rect, report *sim.Report) {
	scale := d.units()
	whole := func(n int) string { return c.Number(float64(n), 0) }
	over := c.Number(scale.Speed(units.FromKMH(report.MaxOverspeedKmh)), 0)
	tiles := [...]struct {
		name, value string
		fault       bool
	}{
		{c.Text("Score"), ScoreText(c, report.Score, report.BestScore), false},
		{c.Text("Distance"), scale.Distance(c, report.Distance), false},
		{c.Text("Signals at danger"), whole(report.PassedAtDanger), report.PassedAtDanger > 0},
		{c.Text("Most over the limit"), c.Join(over, " ", string(scale.Units)), over != "0"},
		{c.Text("Safety interventions"), whole(report.Interventions), report.Interventions > 0},
	}
	for i, t := range tiles {
		colour := ui.Ink
		if i == 0 {
			colour = ui.Accent
		} else if t.fault {
			colour = ui.Danger
		}
		DrawTile(c, r.Column(i, len(tiles)), t.name, t.value, colour)
	}
}

// DrawTile draws a headline figure under its name.
func DrawTile(c *ui.Context, r ui.Rect, name, value string, colour ui.Colour) {
	c.Round(r, ui.Radius, ui.Raised)
	r = r.Inset(ui.Padding-ui.Gap/2, ui.Gap)
	c.Label(r.CutTop(ui.Caption().LineHeight()), name, ui.Caption())
	c.Label(r, value, ui.Style{Size: 22, Strong: true, Colour: colour})
}

// ScoreText writes a score, with the most that the stops allowed once there has been a stop.
func ScoreText(c *ui.Context, score, possible int) string {
	text := c.Number(float64(score), 0)
	if possible == 0 {
		return text
	}
	return c.Text("{score} of {best}", text, c.Number(float64(possible), 0))
}
