package anim

import (
	"fmt"
	"strings"
)

// Overrides holds values that the user has fixed.
type Overrides map[Reading]float64

// ParseOverrides reads settings such as "speedometer=20" and "pluginState[7]=1".
// A value is in the variable's own unit, and may be a sum such as 72/3.6.
func ParseOverrides(settings []string) (Overrides, error) {
	o := Overrides{}
	for _, s := range settings {
		name, text, ok := strings.Cut(s, "=")
		if !ok {
			return nil, fmt.Errorf("%q is not NAME=VALUE, as in speedometer=20", s)
		}
		r, err := ParseReading(name)
		if err != nil {
			return nil, err
		}
		f, err := ParseFormula(text)
		if err != nil {
			return nil, fmt.Errorf("the value of %s: %w", r, err)
		}
		o[r] = f.Evaluate(Overridden{Overrides: o})
	}
	return o, nil
}

// Find returns the value fixed for r. One fixed without a car's index holds for
// every car that has none of its own.
func (o Overrides) Find(r Reading) (float64, bool) {
	if len(o) == 0 {
		return 0, false
	}
	x, ok := o[r]
	if !ok && r.Indexed {
		x, ok = o[Reading{Variable: r.Variable}]
	}
	return x, ok
}

// Overridden lays Overrides over other Variables.
type Overridden struct {
	Overrides Overrides
	Under     Variables // if nil, whatever is not overridden is 0
}

func (o Overridden) Value(r Reading, at Site) float64 {
	x, ok := o.Overrides.Find(r)
	if ok || o.Under == nil {
		return x
	}
	return o.Under.Value(r, at)
}
