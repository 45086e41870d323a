package main

import (
	"go/importer"
	"go/types"
	"strings"
	"testing"
)

const (
	inner = `package inner
type Lamp struct { Lit bool; Colour Colour; age int }
type Colour uint8
func (*Lamp) Dim(by float64) {}
func Unseen() {}`
	face = `package face
import "m/internal/inner"
const Gauge = 1.435
type Lamp = inner.Lamp
type Driver interface { Look() }
type Options struct { Cars int }
func Light(Options) []Lamp { return nil }`
)

// outlineOf outlines the packages above after some pairs of replacements.
func outlineOf(t *testing.T, edits ...string) []outline {
	edit := strings.NewReplacer(edits...).Replace
	r, err := check([]outline{{edit("m/internal/inner"), edit(inner)}, {"m/face", edit(face)}}, importer.Default())
	if err != nil {
		t.Fatal(err)
	}
	return outlinesOf([]*types.Package{r.own["m/face"]})
}

func TestOnlyWhatCallersCanNoticeCounts(t *testing.T) {
	for _, c := range []struct {
		name          string
		edits         []string
		broken, added bool
	}{
		{"nothing changes", nil, false, false},
		{"an internal package moves", []string{"inner", "lamps"}, false, false},
		{"a name out of reach goes", []string{"Unseen", "unseen"}, false, false},
		{"an option is added", []string{"Cars int", "Cars, Doors int"}, false, true},
		{"a function goes", []string{"Light", "light"}, true, false},
		{"a constant changes", []string{"1.435", "1.067"}, true, false},
		{"an interface grows", []string{"Look()", "Look(); Brake()"}, true, false},
		{"an alias loses a field", []string{"Lit", "lit"}, true, false},
		{"an alias's method changes", []string{"by float64", "by int"}, true, false},
		{"an alias is no longer comparable", []string{"age int", "age []int"}, true, false},
		{"a type with no exported name changes", []string{"Colour uint8", "Colour string"}, true, false},
	} {
		broken, added, err := compare(outlineOf(t), outlineOf(t, c.edits...), importer.Default())
		if err != nil || len(broken) > 0 != c.broken || len(added) > 0 != c.added {
			t.Errorf("when %s: broken %q, added %q, error %v", c.name, broken, added, err)
		}
	}
}
