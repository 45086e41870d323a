package catalogue

import (
	"slices"
	"strconv"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/gui/ui"
	"footplate/cmd/internal/report/chart"
	"footplate/cmd/internal/screens/drive/hud"
	"footplate/cmd/internal/wording/lang"
	"footplate/content"
	"footplate/content/diag"
	"footplate/content/picture"
	"footplate/content/units"
	"footplate/route"
	"footplate/route/routefile"
	"footplate/train"
)

// longestDescription bounds the text that is wrapped in every frame, in bytes.
const longestDescription = 8 << 10

// Details describe a route or train. Only Err is set if it cannot be loaded.
type Details struct {
	Err         error
	Description string
	Picture     ui.Picture
	Facts       []string
	Readings    []content.Reading  // of its names, if their encoding is in doubt
	LacksFont   bool               // it has Chinese, Japanese or Korean text that no font on this computer can show
	Plugin      train.PluginStatus // a train's
	Cabs        []string           // a train's cab files, the usual one first

	// The rest is a route's.
	Plan      *chart.Plan
	Loading   ui.Picture // to show while it loads
	Length    float64    // metres from its first station to its last
	Unit      route.SpeedUnit
	Starts    []chart.Stop // where a drive can begin
	TrainName string       // the name of its train
	TrainURL  string       // where that train can be downloaded
	Train     Item         // that train, if the user has it
}

// Describe loads as much of a route or train as it takes to describe it.
func Describe(libraries *addon.Libraries, item Item) *Details {
	f, err := item.Path.Open(libraries, item.Kind)
	ld, d := libraries.Loader(f, addon.Options{}), &Details{}
	if err == nil && item.Kind == addon.Route {
		err = d.describeRoute(libraries, ld, f)
	} else if err == nil {
		err = d.describeTrain(ld, f)
	}
	if err != nil {
		return &Details{Err: err}
	}
	d.Readings = d.readings(ld)
	if item.Path.Builtin() {
		d.Description = lang.Known(strings.TrimSpace(d.Description))
	}
	d.Description = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\t", " ").Replace(strings.TrimSpace(d.Description))
	d.Description = strings.ToValidUTF8(d.Description[:min(len(d.Description), longestDescription)], "")
	d.LacksFont = ui.LacksFont(item.Title + d.Description)
	return d
}

func (d *Details) describeRoute(libraries *addon.Libraries, ld *content.Loader, f content.File) error {
	r, err := routefile.Load(ld, f, route.Options{Scenery: route.NoScenery})
	if err != nil {
		return err
	}
	d.Description, d.Picture, d.Plan = r.Comment, ui.PictureOf(r.Image), chart.PlanOf(r)
	d.Loading = ui.PictureOf(r.LoadingImage)
	d.TrainName, d.TrainURL, d.Unit, d.Length = r.Train, r.TrainURL, hud.UnitOf(r), r.End-r.Start
	if dir, found := libraries.FindTrain(f, r.Train); found {
		d.Train = ItemOf(dir, addon.Train)
	}
	stations := d.Plan.Stations
	if len(stations) > 1 {
		d.Length = stations[len(stations)-1].At - stations[0].At
	}
	for _, stop := range stations {
		if !stop.Passed {
			d.Starts = append(d.Starts, stop)
		}
	}
	if r.Reverse {
		slices.Reverse(d.Starts)
	}
	d.Facts = append([]string{lang.Count(len(d.Starts), "{n} stop", "{n} stops")}, timetable(r)...)
	return nil
}

// timetable says when a route's service leaves and how long it takes, as far as the route does.
func timetable(r *route.Route) (facts []string) {
	var times []float64
	for _, s := range r.Stations {
		if due := max(s.Arrival, s.Departure); due >= 0 {
			times = append(times, due)
		}
	}
	if len(times) > 1 {
		facts = append(facts, lang.Text("{minutes} min", lang.Number((slices.Max(times)-slices.Min(times))/60, 0)))
	}
	if len(times) > 0 {
		facts = append(facts, lang.Text("from {time}", units.Clock(slices.Min(times))[:len("HH:MM")]))
	}
	return facts
}

func (d *Details) describeTrain(ld *content.Loader, dir content.File) error {
	spec, err := train.Load(ld, dir, train.Options{SkipCab: true, SkipExterior: true})
	if err != nil {
		return err
	}
	d.Description, d.Plugin, d.Cabs = spec.Description, spec.Plugin(), spec.CabFiles(ld)
	addon.CheckDescription(ld, dir, spec)
	if spec.Picture.Exists() {
		d.Picture = ui.PictureOf(ld.Texture(spec.Picture, picture.ColourKey{}, diag.Pos{}))
	}
	power, brake := strconv.Itoa(spec.PowerNotches), strconv.Itoa(spec.BrakeNotches)
	handles := lang.Text("{power} power and {brake} brake notches", power, brake)
	if spec.AirBrake {
		handles = lang.Count(spec.PowerNotches, "{n} power notch and an automatic air brake", "{n} power notches and an automatic air brake")
	} else if spec.SingleHandle {
		handles = lang.Text("{power} power and {brake} brake notches on one handle", power, brake)
	}
	d.Facts = []string{lang.Count(len(spec.Cars), "{n} car", "{n} cars"), lang.Number(spec.Length, 0) + " m", handles}
	return nil
}
