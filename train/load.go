package train

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/content"
	"footplate/content/diag"
	"footplate/content/help"
	"footplate/content/mesh"
	"footplate/content/scan"
	"footplate/train/cab"
	"footplate/train/internal/airbrake"
	"footplate/train/internal/format/dat"
	"footplate/train/internal/format/extensions"
	"footplate/train/internal/format/panel"
	"footplate/train/internal/format/soundbank"
	"footplate/train/internal/format/trainxml"
	"footplate/train/internal/format/vehicle"
	"footplate/train/stock"
)

// Options are the choices made in loading a train. The zero value loads it for driving.
type Options struct {
	SkipCab, SkipExterior bool // for a train that will not be drawn
	Scripted              bool // a route moves it, so it needs no motors and may have a train.ai
	Cab                   cab.Options
	Plugin                content.File // a safety plug-in to use in place of the train's own
}

// Load reads a BVE 5 vehicle from its file, or else the train in a folder, or in the folder of the
// given file. Faults that leave it drivable are reported through ld.
func Load(ld *content.Loader, f content.File, options Options) (*Spec, error) {
	read := readFolder
	if vehicle.Is(f) {
		read = readVehicle
	}
	s, err := read(ld, f, options.Scripted)
	if err != nil {
		return nil, err
	}
	if err := s.fitPlugin(ld, options.Plugin); err != nil {
		return nil, err
	}
	if !options.SkipExterior {
		s.loadExterior(ld)
	}
	if options.SkipCab {
		quiet := ld.Fork()
		s.lazyCab = sync.OnceValue(func() *cab.Cab {
			c, _ := s.loadCab(quiet, options.Cab) // a cab that is not there reads nothing
			return c
		})
		return s, nil
	}
	s.loadInteriors(ld)
	s.lazyCab = func() *cab.Cab { return s.Cab }
	s.Cab, err = s.loadCab(ld, options.Cab)
	if err != nil {
		return nil, err
	}
	return s, nil
}

// readFolder reads the cars, the sounds and the description of an openBVE train.
func readFolder(ld *content.Loader, dir content.File, scripted bool) (*Spec, error) {
	if !dir.IsDir() {
		dir = dir.Dir()
	}
	DetectEncoding(ld, dir)
	design, err := readStock(ld, dir, scripted)
	if err != nil {
		return nil, err
	}
	s := newSpec(design)
	s.File, s.Dir, s.Name = dir, dir, NameOf(dir)
	s.loadSounds(ld, soundbank.Read(ld, dir))
	s.Picture, _ = ld.Probe(dir, pictureNames)
	about, described := ld.Probe(dir, "train.txt")
	if s.Description == "" && described {
		s.Description, _ = ld.Text(about, diag.Pos{})
	}
	s.Description = strings.TrimSpace(strings.ReplaceAll(s.Description, "\r\n", "\n"))
	return s, nil
}

// DetectEncoding settles a loader's encoding from the settings and the description in a train's folder.
func DetectEncoding(ld *content.Loader, dir content.File) {
	texts := slices.DeleteFunc(dir.List(), func(f content.File) bool {
		return !slices.Contains([]string{".dat", ".cfg", ".xml", ".animated"}, f.Ext())
	})
	about, described := ld.Probe(dir, "train.txt")
	if described {
		texts = append(texts, about)
	}
	ld.DetectEncoding(texts...)
}

const pictureNames = "train.png ?? train.gif ?? train.bmp ?? train.jpg"

// readVehicle is readFolder for the BVE 5 vehicle in a file.
func readVehicle(ld *content.Loader, f content.File, scripted bool) (*Spec, error) {
	ld.UseBveTsEncoding()
	v, err := vehicle.Read(ld, f)
	if err != nil {
		return nil, err
	}
	v.Train.Scripted = scripted
	v.Train.Finish(ld, f.Pos())
	s := newSpec(v.Train)
	s.File, s.Dir, s.Name = f, f.Dir(), NameOf(f)
	s.loadSounds(ld, soundbank.ReadForVehicle(ld, v.Sound.File, v.Sound.At))
	s.Picture, _ = ld.Probe(s.Dir, pictureNames)
	s.Picture = cmp.Or(v.Picture.File, s.Picture)
	s.Description = strings.TrimSpace(v.Title + "\n" + s.Description)
	return s, nil
}

// loadCab prefers the interior that train.xml names to the folder's cab files.
func (s *Spec) loadCab(ld *content.Loader, options cab.Options) (c *cab.Cab, err error) {
	stated := &s.Stock.Cab
	if s.Stock.Performance != nil {
		return panel.ChooseForVehicle(ld, s.File, stated.Interior, options)
	}
	if stated.Interior.File.Exists() && options.Panel == "" {
		c = panel.Read(ld, stated.Interior.File, stated.Interior.At)
	}
	if c == nil {
		c, err = panel.Choose(ld, s.Dir, options)
		if c == nil {
			return nil, err
		}
	}
	aimCab(c, stated, s.Eye)
	w := s.Stock.Devices.Windscreen
	if w != nil {
		c.Windscreen = *w
	}
	return c, nil
}

// aimCab gives an interior the direction and the limits that train.xml states for an eye.
func aimCab(c *cab.Cab, stated *stock.Cab, eye mgl64.Vec3) {
	c.Yaw += mgl64.DegToRad(stated.Direction[0])
	c.Pitch += mgl64.DegToRad(stated.Direction[1])
	b := stated.Limits
	if b != nil {
		c.Limits = &mesh.Box{}
		for i, at := range eye { // the eye itself is always allowed
			c.Limits.Min[i], c.Limits.Max[i] = min(0, b.Min[i]-at), max(0, b.Max[i]-at)
		}
	}
}

// loadInteriors reads the interior views of the cars that are not the driver's.
func (s *Spec) loadInteriors(ld *content.Loader) {
	read := map[content.File]*cab.Cab{}
	for i := range s.Cars {
		view := &s.Cars[i].View
		f := view.Interior.File
		if !f.Exists() {
			continue
		}
		if read[f] == nil {
			read[f] = panel.Read(ld, f, view.Interior.At)
		}
		if read[f] != nil {
			view.Loaded = new(*read[f])
			aimCab(view.Loaded, &view.Cab, view.Eye)
		}
	}
}

// readStock reads train.dat, then train.xml or else extensions.cfg, then ats.cfg.
func readStock(ld *content.Loader, dir content.File, scripted bool) (*stock.Train, error) {
	datFile, hasDat := probeDat(ld, dir, scripted)
	xmlFile, hasXML := ld.Probe(dir, "train.xml")
	t := stock.New()
	if hasDat {
		text, ok := ld.Text(datFile, diag.Pos{})
		if !ok {
			return nil, fmt.Errorf("cannot read %s", datFile)
		}
		var err error
		t, err = dat.Parse(ld, datFile.String(), text)
		if err != nil {
			return nil, fmt.Errorf("%s does not describe a train: %w", datFile, err)
		}
		t.Sources = append(t.Sources, datFile)
	} else if hasXML {
		t.Brake.Deceleration = 1
		ld.Notef(xmlFile.Pos(), stock.MissingValue, "only a train.dat can give the brake's type and strength, so a straight air brake of 3.6 km/h/s is assumed")
	}
	if f, ok := ld.Probe(dir, "ats.cfg"); ok {
		readPluginName(ld, f, t)
	}
	if hasXML {
		t.Sources = append(t.Sources, xmlFile)
		trainxml.Read(ld, xmlFile, t)
	} else if f, ok := ld.Probe(dir, "extensions.cfg"); ok && hasDat {
		t.Sources = append(t.Sources, f)
		extensions.Read(ld, f, t)
	}
	if len(t.Cars) == 0 {
		return nil, fmt.Errorf("%s is not a train: it has no train.dat, and no train.xml with a <Car>", dir)
	}
	t.Scripted = scripted
	t.Finish(ld, cmp.Or(datFile, xmlFile).Pos())
	return t, nil
}

func readPluginName(ld *content.Loader, f content.File, t *stock.Train) {
	t.Sources = append(t.Sources, f)
	text, _ := ld.Text(f, diag.Pos{})
	for number, line := range scan.Lines(text) {
		line, _, _ = strings.Cut(line, ";")
		line = strings.Trim(line, " \t,\"")
		if line != "" {
			t.Plugin, t.PluginAt = line, diag.Pos{File: f.String(), Line: number}
			return
		}
	}
}

func newSpec(t *stock.Train) *Spec {
	h, d := &t.Handles, &t.Devices
	s := &Spec{
		Description: t.Description, Sources: t.Sources, Cars: t.Cars, DriverCar: t.DriverCar, Eye: t.Eye,
		PowerNotches: h.Power.DriverNotches, BrakeNotches: h.Brake.DriverNotches, LocoBrakeNotches: h.Loco.DriverNotches,
		SingleHandle: h.Layout == stock.OneHandle, AirBrake: t.Brake.Kind == airbrake.Automatic,
		HoldBrake: d.HoldBrake, ConstSpeed: d.ConstSpeed,
		DoorOpening: d.DoorOpening, DoorClosing: d.DoorClosing,
		Stock: t,
	}
	extraPower, extraBrake := t.ExtraNotches()
	s.highestPower, s.highestBrake = h.Power.Notches+extraPower, h.Brake.Notches
	if extraBrake > 0 {
		s.highestBrake += 1 + extraBrake // they follow the emergency position
	}
	s.unit, s.Driver, s.Length = s, t.DriverCar, lengthOf(t.Cars)
	for i := range t.Cars {
		t.Cars[i].Design = t
		s.Vehicles = append(s.Vehicles, Vehicle{Unit: s, Car: i})
	}
	return s
}

// loadSounds gives each car its own sounds or else the shared ones, and the time that its doors take.
func (s *Spec) loadSounds(ld *content.Loader, shared *soundbank.Bank) {
	banks := map[content.File]*soundbank.Bank{{}: shared}
	for i := range s.Stock.Cars {
		car := &s.Stock.Cars[i]
		own := car.Sounds.File
		if banks[own] == nil {
			banks[own] = cmp.Or(soundbank.ReadFile(ld, s.Dir, own, car.Sounds.At), shared)
		}
		bank := banks[own]
		s.Banks = append(s.Banks, bank)
		if car.DoorOpening == 0 {
			car.DoorOpening = s.doorTime(bank.Source(soundbank.OpenLeft, 0), bank.Source(soundbank.OpenRight, 0))
		}
		if car.DoorClosing == 0 {
			car.DoorClosing = s.doorTime(bank.Source(soundbank.CloseLeft, 0), bank.Source(soundbank.CloseRight, 0))
		}
		s.DoorClosingTime = max(s.DoorClosingTime, car.DoorClosing)
	}
}

// doorTime returns the seconds that doors take to move: as long as their sounds
// last. These are read whether or not anything will be heard, since they decide the run.
func (s *Spec) doorTime(sides ...*soundbank.Source) float64 {
	const unheard, quickest, slowest = 1.25, 0.1, 60.0
	sum, n := 0.0, 0.0
	for _, side := range sides {
		if side == nil {
			continue
		}
		if !slices.Contains(s.Sources, side.File) {
			s.Sources = append(s.Sources, side.File)
		}
		seconds := side.Sound.Seconds()
		if seconds > 0 {
			sum, n = sum+seconds, n+1
		}
	}
	if n == 0 {
		return unheard
	}
	return clamp(sum/n, quickest, slowest)
}

// SoundsToPreload returns the sounds that are worth decoding before they are needed.
func (s *Spec) SoundsToPreload() []*content.Sound { return s.Banks[s.DriverCar].AppendToPreload(nil) }

// probeDat looks for the file that describes a train. A train.ai has the format of train.dat, and
// comes before it for a train that the player does not drive.
func probeDat(ld *content.Loader, dir content.File, scripted bool) (content.File, bool) {
	if scripted {
		if f, ok := ld.Probe(dir, "train.ai"); ok {
			return f, true
		}
	}
	return ld.Probe(dir, "train.dat")
}

// Help describes to an editor the train.dat or the panel with a file name. It is nil for any other name.
func Help(name string) *help.Format {
	if strings.EqualFold(name, "train.dat") {
		return dat.Help()
	}
	return panel.Help(name)
}
