package launcher

import (
	"cmp"

	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/wording"
	"footplate/sim"
)

// drawDriveBar draws what has been chosen for the drive, and the button that starts it.
func (l *Launcher) drawDriveBar(s *screen.Stage, r ui.Rect) {
	const driveWidth, captionHeight, moreWidth, columns = 112, 20, 92, 4
	c, d := s.UI, l.detailsOf(l.routes.chosen)
	c.Panel(r)
	r = r.Inset(ui.Padding, (barHeight-captionHeight-ui.RowHeight)/2)
	c.Disable(d != nil && d.Err != nil)
	if c.MainButton(r.CutRight(driveWidth).Inset(0, 2), c.Text("Drive##start driving")) {
		l.drive(s, l.choice(), l.routes.chosen.Title, givenPaths{})
	}
	c.Disable(false)
	r.CutRight(ui.Padding)
	more := r.CutRight(moreWidth)
	r.CutRight(ui.Gap)
	driver := r.CutRight(2 * (c.Measure(c.Text("Computer"), ui.Style{}) + ui.Padding + ui.Gap/2))
	r.CutRight(ui.Gap)
	captioned := func(place ui.Rect, caption string) ui.Rect {
		c.Label(place.CutTop(captionHeight), caption, ui.Caption())
		return place
	}
	column := func(i int, caption string) ui.Rect { return captioned(r.Column(i, columns), caption) }
	if c.Button(column(0, c.Text("Route")), l.routes.chosen.Title) {
		l.page = routesPage
	}
	if c.Button(column(1, c.Text("Train")), cmp.Or(l.train().Title, "…")) {
		l.page = trainsPage
	}
	if place := column(2, c.Text("Start at")); d != nil && len(d.Starts) > 0 {
		var names []string
		for _, stop := range d.Starts {
			names = append(names, stop.Name)
		}
		c.Choice(place, "", &l.startList(d).Selected, names...)
	}
	l.chooseWeather(c, column(3, c.Text("Weather")))
	c.Segments(captioned(driver, c.Text("Driver")), c.Text("Driver"), &l.driver, c.Text("You"), c.Text("Computer"))
	l.drawMoreButton(c, more.CutBottom(ui.RowHeight))
}

func (l *Launcher) chooseWeather(c *ui.Context, r ui.Rect) {
	weathers, names := []string{""}, []string{c.Text("The route's")}
	for _, weather := range sim.Weathers() {
		weathers, names = append(weathers, weather), append(names, wording.Weather(weather))
	}
	ui.Choose(c, r, "", &l.weather, weathers, names...)
}
