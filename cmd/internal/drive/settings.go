package drive

import (
	"cmp"
	"slices"

	"footplate/cmd/internal/controls"
	"footplate/cmd/internal/hud"
	"footplate/cmd/internal/ui"
)

// Settings are the player's choices. The zero value is the defaults. A drive changes them as the
// player asks, and follows changes made while another screen was on top of it.
// The TOML names are part of the settings file.
type Settings struct {
	Volume     *float64          `toml:"volume" comment:"Per cent."` // nil for full
	SteadyHead bool              `toml:"steady_head" comment:"The driver's head does not move with the forces."`
	NoHints    bool              `toml:"no_hints" comment:"On the built-in line."`
	HUD        hud.Settings      `toml:"hud"`
	Keys       controls.Bindings `toml:"keys,omitempty"`
	Devices    controls.Devices  `toml:"devices,omitempty"`
	Folder     string            `toml:"-"` // for saves and screenshots; by default, in the system's configuration folder
}

// Loudness returns the volume, from 0 to 1.
func (t *Settings) Loudness() float64 {
	if t.Volume == nil {
		return 1
	}
	return *t.Volume / 100
}

// Edit cuts a widget for each setting, but for the keys and the folder, off the top of r.
func (t *Settings) Edit(c *ui.Context, r *ui.Rect) {
	t.HUD.Level = cmp.Or(t.HUD.Level, hud.Full)
	Choose(c, r.Row(), "Display", &t.HUD.Level, []hud.Level{hud.Full, hud.Brief, hud.None}, "Full", "Brief", "None")
	Choose(c, r.Row(), "Speeds", &t.HUD.Units, []hud.Units{"", hud.Metric, hud.Imperial}, "Route's", "km/h", "mph")
	unless := func(label string, off *bool) {
		on := !*off
		c.Switch(r.Row(), label, &on)
		*off = !on
	}
	unless("Show the handles and doors", &t.HUD.HideIndicators)
	c.Switch(r.Row(), "Show ATS and ATC lamps in 3D cabs too", &t.HUD.AlwaysLamps)
	unless("The driver's head moves with the train", &t.SteadyHead)
	unless("Hints on the built-in line", &t.NoHints)
}

// Choose is a ui.Choice among values, each with its name. A value that is not among them shows as none.
func Choose[T comparable](c *ui.Context, r ui.Rect, label string, value *T, values []T, names ...string) bool {
	i := slices.Index(values, *value)
	changed := c.Choice(r, label, &i, names...)
	if changed {
		*value = values[i]
	}
	return changed
}
