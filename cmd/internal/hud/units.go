package hud

import (
	"math"

	"footplate/cmd/internal/ui"
	"footplate/route"
)

// Units is the system in which speeds and long distances are shown.
type Units string

// The systems.
const (
	RouteUnits Units = "route" // whichever of the others the route uses
	Metric     Units = "km/h"
	Imperial   Units = "mph"
)

// A Scale formats speeds and distances in one system.
type Scale struct {
	Units      Units
	long       string
	longMetres float64
}

// Scale settles the units for a route whose own speeds are in this unit.
func (u Units) Scale(own route.SpeedUnit) Scale {
	const mile, hour = 1609.344, 3600
	if u == Imperial || u != Metric && math.Abs(own.Speed*hour/mile-1) < 0.01 {
		return Scale{Imperial, " mi", mile}
	}
	return Scale{Metric, " km", 1000}
}

// Speed converts from m/s.
func (s Scale) Speed(speed float64) float64 { return speed * 3600 / s.longMetres }

// Distance formats metres no more finely than a driver can use them, which also keeps it steady.
func (s Scale) Distance(c *ui.Context, metres float64) string {
	switch far := math.Abs(metres); {
	case far >= 995:
		return c.Join(c.Number(metres/s.longMetres, 1), s.long)
	case far >= 200:
		return c.Join(c.Number(math.Round(metres/10)*10, 0), " m")
	case far >= 10:
		return c.Join(c.Number(metres, 0), " m")
	}
	return c.Join(c.Number(metres, 1), " m")
}

// duration formats seconds as "42 s" or "3 min 5 s", without their sign.
func duration(c *ui.Context, seconds float64) string {
	whole := math.Round(math.Abs(seconds))
	if whole < 60 {
		return c.Join(c.Number(whole, 0), " s")
	}
	return c.Join(c.Number(math.Floor(whole/60), 0), " min ", c.Number(math.Mod(whole, 60), 0), " s")
}
