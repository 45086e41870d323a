package train

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"footplate/content"
)

// The names of the safety systems.
const (
	noSafety = "none"
	japanese = "ats"
	british  = "uk"
)

// SafetyChoice is a safety system chosen for a train.
type SafetyChoice struct {
	Name string // "none", "ats" or "uk"
	// Reason is a sentence for the player that says what was picked and why.
	// It is empty if the player named the system.
	Reason string
	// Substitute is set if the train asked for a plug-in that cannot run.
	Substitute bool
}

// ChooseSafety settles what a name means for this train. The name is "auto" or
// empty, "none", "ats" or "uk". hasBeacon says whether the route has a beacon of
// a type, and is nil if there is no route.
func (s *Spec) ChooseSafety(name string, hasBeacon func(kind int) bool) (SafetyChoice, error) {
	switch name = strings.ToLower(name); name {
	case noSafety, japanese, british:
		return SafetyChoice{Name: name}, nil
	case "", "auto":
		return s.automaticSafety(hasBeacon), nil
	}
	names := []string{"auto", noSafety, japanese, british}
	return SafetyChoice{}, fmt.Errorf("there is no safety system %q; choose from %s%s",
		name, strings.Join(names, ", "), content.DidYouMean(name, slices.Values(names)))
}

func (s *Spec) automaticSafety(hasBeacon func(kind int) bool) SafetyChoice {
	plugin := path.Base(strings.ReplaceAll(s.stock.Plugin, "\\", "/"))
	_ = hasBeacon
	return SafetyChoice{Name: japanese, Reason: plugin}
}

// NewSafety makes the safety system that a SafetyChoice names, for one Train. It is nil for "none".
func (s *Spec) NewSafety(name string) SafetySystem {
	return nil
}
