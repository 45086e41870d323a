package launcher

import (
	"fmt"
	"path"
	"strings"

	"footplate/cmd/internal/config/remembered"
	"footplate/cmd/internal/gui/screen"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/screens/launcher/catalogue"
	"footplate/cmd/internal/wording/lang"
	"footplate/route"
	"footplate/train"
)

const (
	minute = 60 // seconds
	hour   = 60 * minute
)

// optionsNow returns the less usual choices, without a safety system or cab that was chosen for another train.
func (l *Launcher) optionsNow() remembered.Options {
	o := l.options
	if l.optionsFor != l.train().Path {
		o.Safety, o.Cab = "", ""
	}
	return o
}

// describeOptions names each of the less usual choices that has been made.
func describeOptions(o remembered.Options) (facts []string) {
	if o.OwnTime {
		facts = append(facts, lang.Text("At {time}", hoursAndMinutes(o.Time)))
	}
	if o.Safety != "" {
		facts = append(facts, lang.Text("Safety system: {name}", safetyTitle(o.Safety)))
	}
	if o.Cold {
		facts = append(facts, lang.Text("Cold start"))
	}
	if o.OwnLoad {
		facts = append(facts, lang.Text("Load {share}%", lang.Number(100*o.Load, 0)))
	}
	if o.Cab != "" {
		facts = append(facts, o.Cab)
	}
	if o.Record {
		facts = append(facts, lang.Text("Recorded"))
	}
	return facts
}

func hoursAndMinutes(seconds int) string {
	return fmt.Sprintf("%02d:%02d", seconds/hour%24, seconds/minute%60)
}

// drawMoreButton draws the way to the less usual choices, and says how many have been made.
func (l *Launcher) drawMoreButton(c *ui.Context, r ui.Rect) {
	made, label := describeOptions(l.optionsNow()), c.Text("More…")
	if len(made) > 0 {
		label = c.Text("More ({count})", c.Number(float64(len(made)), 0))
		c.Tip(r, strings.Join(made, "  ·  "))
	}
	if c.Button(r, label) {
		l.dialogue = l.askOptions
	}
	if len(made) > 0 {
		c.Outline(r, ui.Radius, 1.5, ui.Accent)
	}
}

// askOptions is the dialogue for the less usual choices.
func (l *Launcher) askOptions(s *screen.Stage) (done bool) {
	const rows, noteHeight = 7, 44
	c, item, o := s.UI, l.train(), l.optionsNow()
	before, details := o, l.detailsOf(item)
	r := c.Dialogue(c.Text("Before the drive"), ui.DialogueWidth, ui.DialogueMargin+rows*(ui.RowHeight+ui.Gap)+noteHeight+ui.Padding+ui.RowHeight)
	foot := r.Footer()
	l.chooseTime(c, &r, &o, noteHeight)
	c.Disable(details == nil || details.Err != nil)
	chooseSafety(c, r.Row(), &o, details)
	c.Disable(details == nil || len(details.Cabs) < 2)
	chooseCab(c, r.Row(), &o, details)
	c.Disable(false)
	chooseLoad(c, r.Row(), &o)
	c.Switch(r.Row(), c.Text("Cold start: the train is shut down, and you start it up"), &o.Cold)
	c.Switch(r.Row(), c.Text("Record the drive to a file that is kept"), &o.Record)
	done = c.MainButton(c.FootButton(&foot, c.Text("Done"))) || s.Escaped()
	if c.Button(c.FootButton(&foot, c.Text("Restore the defaults"))) {
		o = remembered.Options{}
	}
	if o != before {
		l.options, l.optionsFor = o, item.Path
	}
	return done
}

// chooseTime cuts two rows and a note off the top of r.
func (l *Launcher) chooseTime(c *ui.Context, r *ui.Rect, o *remembered.Options, noteHeight float32) {
	const step = 5 // minutes
	booked := float64(route.NoTime)
	d := l.detailsOf(l.routes.chosen)
	if d != nil && len(d.Starts) > 0 {
		booked = d.Starts[l.startList(d).Selected].Departure
	}
	if ui.Choose(c, r.Row(), c.Text("Time of day"), &o.OwnTime, []bool{false, true}, c.Text("The timetable's"), c.Text("Another##time")) {
		o.Time = 0
	}
	shown := o.Time
	if !o.OwnTime || o.Time == 0 && !l.options.OwnTime {
		shown = int(max(booked, 0)) % (24 * hour) / (step * minute) * (step * minute)
	}
	var hours, minutes []string
	for i := range 24 {
		hours = append(hours, fmt.Sprintf("%02d", i))
	}
	for i := range 60 / step {
		minutes = append(minutes, fmt.Sprintf("%02d", i*step))
	}
	h, m, row := shown/hour%24, shown/minute%60/step, r.Row()
	c.Disable(!o.OwnTime)
	c.Choice(row.Column(0, 2), c.Text("Hour"), &h, hours...)
	c.Choice(row.Column(1, 2).Inset(ui.Gap, 0), c.Text("Minute"), &m, minutes...)
	c.Disable(false)
	if o.OwnTime {
		o.Time = h*hour + m*step*minute
	}
	note := r.CutTop(noteHeight)
	if booked != route.NoTime {
		c.Paragraph(&note, c.Text("The timetable does not move: the train is due out at {time}. If you start before that you wait, and after it you are late.",
			hoursAndMinutes(int(booked))), ui.Caption())
	}
}

func safetyTitle(name string) string {
	titles := map[string]lang.Phrase{
		"": "Automatic", "none": "None##safety system", "ats": "Japanese (ATS and ATC)", "uk": "British (AWS and TPWS)",
		"plugin": "The train's plug-in", "offered": "The train's plug-in",
	}
	title, known := titles[name]
	if !known {
		return name
	}
	return lang.Text(title)
}

func chooseSafety(c *ui.Context, r ui.Rect, o *remembered.Options, d *catalogue.Details) {
	names := []string{"", "none", "ats", "uk"} // the names are not translated
	if d != nil && d.Plugin.Kind != "" {
		names = append(names, "plugin") // the name is not translated
	} else if d != nil && d.Plugin.Offer != "" {
		names = append(names, train.OfferedSafety)
	}
	var titles []string
	for _, name := range names {
		titles = append(titles, safetyTitle(name))
	}
	ui.Choose(c, r, c.Text("Safety system"), &o.Safety, names, titles...)
}

func chooseCab(c *ui.Context, r ui.Rect, o *remembered.Options, d *catalogue.Details) {
	names, titles := []string{""}, []string{c.Text("The train's only cab")}
	if d != nil && len(d.Cabs) > 1 {
		names, titles = append(names, d.Cabs[1:]...), nil
		for _, name := range d.Cabs {
			switch path.Ext(strings.TrimSuffix(strings.ToLower(name), ".xml")) {
			case ".cfg":
				name = c.Text("Flat ({file})", name)
			case ".animated":
				name = c.Text("3D ({file})", name)
			}
			titles = append(titles, name)
		}
	}
	ui.Choose(c, r, c.Text("Cab"), &o.Cab, names, titles...)
}

func chooseLoad(c *ui.Context, r ui.Rect, o *remembered.Options) {
	const routes = -1.0
	load := routes
	if o.OwnLoad {
		load = o.Load
	}
	ui.Choose(c, r, c.Text("Load##passengers or freight"), &load, []float64{routes, 0, 0.5, 1, 2},
		c.Text("As the route says"), c.Text("Empty##load"), c.Text("Half full"), c.Text("Full##load"), c.Text("Crowded"))
	o.OwnLoad, o.Load = load != routes, max(load, 0)
}
