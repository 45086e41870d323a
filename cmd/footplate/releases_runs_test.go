package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
)

// A storedLine is a line of a save or recording. The header has none of these.
type storedLine struct {
	Step  int
	State json.RawMessage
	Do    string
}

// lastState returns the last snapshot of a save or recording, with the whole of its log and stops.
func (k kept) lastState(name string) (state json.RawMessage) {
	for line := range bytes.Lines(k.read(name)) {
		var entry storedLine
		if k.check(json.Unmarshal(line, &entry)); entry.State != nil {
			state = k.joined(state, entry.State)
		}
	}
	return state
}

// joined gives a snapshot the entries that it left out because the one before has them.
func (k kept) joined(before, state json.RawMessage) json.RawMessage {
	var whole, tally map[string]json.RawMessage
	k.check(json.Unmarshal(state, &whole))
	if whole["earlier"] == nil {
		return state
	}
	var counts map[string]int
	var earlier struct{ Tally map[string]json.RawMessage }
	k.check(json.Unmarshal(whole["earlier"], &counts))
	k.check(json.Unmarshal(whole["tally"], &tally))
	k.check(json.Unmarshal(before, &earlier))
	for key, count := range counts {
		if count == 0 {
			continue
		}
		var old, fresh []json.RawMessage
		k.check(json.Unmarshal(earlier.Tally[key], &old))
		k.check(json.Unmarshal(tally[key], &fresh))
		tally[key] = k.encode(append(old[:count], fresh...))
	}
	delete(whole, "earlier")
	whole["tally"] = k.encode(tally)
	return k.encode(whole)
}

func (k kept) encode(value any) json.RawMessage {
	data, err := json.Marshal(value)
	k.check(err)
	return data
}

// A driving is the part of a snapshot that means the same on edited content.
type driving struct {
	Ticks int
	Tally struct {
		Score int
		Stops []struct{ Station string }
	}
	Trains []struct {
		Train struct {
			Driver struct {
				Reverser, Power, Brake int
				Emergency              bool
			}
			Cars []struct {
				Position float64 `json:"position_m"`
			}
		}
	}
}

// agrees checks that the player's train has the same time and handles in two snapshots, and is
// within some metres of the same place.
func (k kept) agrees(what string, old, now json.RawMessage, metres float64) (was, is driving) {
	k.Helper()
	k.check(json.Unmarshal(old, &was))
	k.check(json.Unmarshal(now, &is))
	a, b := was.Trains[0].Train, is.Trains[0].Train
	if was.Ticks != is.Ticks || a.Driver != b.Driver || math.Abs(a.Cars[0].Position-b.Cars[0].Position) > metres {
		k.Errorf("%s: tick %d, %+v at %v was stored, and now it is tick %d, %+v at %v", what, was.Ticks, a.Driver, a.Cars[0], is.Ticks, b.Driver, b.Cars[0])
	}
	return was, is
}

// withWordedLog returns a snapshot in the form of an old one. Where that has English in its log, each
// entry gets the words that a run's report gives it.
func (k kept) withWordedLog(old, state, report json.RawMessage) json.RawMessage {
	if bytes.Contains(old, []byte(`"message":`)) {
		return state
	}
	var whole, tally map[string]json.RawMessage
	var printed struct{ Log []json.RawMessage }
	k.check(json.Unmarshal(state, &whole))
	k.check(json.Unmarshal(whole["tally"], &tally))
	k.check(json.Unmarshal(report, &printed))
	tally["log"] = k.encode(slices.DeleteFunc(printed.Log, func(e json.RawMessage) bool { return bytes.Contains(e, []byte(`"kind":"changed"`)) }))
	whole["tally"] = k.encode(tally)
	return k.encode(whole)
}

// isBuiltIn reports whether a save or recording was made on the built-in line, and so names no file of the folder.
func (k kept) isBuiltIn(name string) bool {
	return !bytes.Contains(k.read(name), []byte(filepath.ToSlash(k.dir)))
}

// opensWhole checks that a run which ends where a file does has all of the file's last state. Where
// the built-in line has changed since, its lists may be in another order.
func (k kept) opensWhole(name string, args ...string) {
	k.Helper()
	report := k.call(append(args, "--json", "--save", "again.save")...)
	old, now := k.lastState(name), k.lastState("again.save")
	if !k.isBuiltIn(name) || !bytes.Contains(report, []byte(`"kind":"changed"`)) {
		k.holds(name, old, k.withWordedLog(old, now, report))
	} else if was, is := k.agrees(name, old, now, 5); !reflect.DeepEqual(was.Tally, is.Tally) {
		k.Errorf("%s: the tally was %+v, and is now %+v", name, was.Tally, is.Tally)
	}
}

func TestEveryReleasesSavesResumeWhole(t *testing.T) {
	eachRelease(t, func(k kept) {
		for _, save := range k.glob("runs/*.save", "footplate/saves/*.save", "footplate/saves/automatic/*.save") {
			k.opensWhole(save, "run", "--resume", save, "--for", "0")
			if report := k.leaves(k.call("run", "--resume", save, "--ai", "--json")); report[".finished"] != "true" {
				k.Errorf("%s cannot be driven to its end: %s", save, report[".ending"])
			}
		}
	})
}

func TestEveryReleasesRecordingsReplayToTheirEnds(t *testing.T) {
	eachRelease(t, func(k kept) {
		for _, recording := range k.glob("runs/*.rec", "footplate/*/*.rec") {
			k.opensWhole(recording, "run", "--replay", recording)
		}
	})
}

// Each snapshot must be reached from the first by the controls alone, with none between to help.
func TestEveryReleasesRecordedControlsAreObeyed(t *testing.T) {
	eachRelease(t, func(k kept) {
		for _, recording := range k.glob("runs/*.rec") {
			metres := 1.0
			if k.isBuiltIn(recording) {
				metres = 50 // its track and its train may have changed
			}
			lines := slices.Collect(bytes.Lines(k.read(recording)))
			controls, checked := slices.Concat(lines[:2]...), 0
			for _, line := range lines[2:] {
				var entry storedLine
				k.check(json.Unmarshal(line, &entry))
				if entry.Do != "" {
					controls = append(controls, line...)
				}
				if entry.State == nil {
					continue
				}
				bare := fmt.Appendf(slices.Clip(controls), "{\"step\":%d,\"end\":true}\n", entry.Step)
				k.write("bare.rec", bare)
				k.call("run", "--replay", "bare.rec", "--save", "bare.save")
				k.agrees(fmt.Sprint(recording, " at step ", entry.Step), entry.State, k.lastState("bare.save"), metres)
				checked++
			}
			if checked == 0 || !bytes.Contains(controls, []byte(`"do":`)) {
				k.Errorf("%s has no controls or no snapshots to test", recording)
			}
		}
	})
}

func TestEveryReleasesPluginStillStopsATrain(t *testing.T) {
	eachRelease(t, func(k kept) {
		for _, plugin := range k.glob("library/Train/*/*.wasm") {
			// check also runs the train's scripts. Release 1.0.0's train does have its cab behind the driver.
			var found struct{ Diagnostics []struct{ Code string } }
			k.check(json.Unmarshal(k.call("check", "--json", filepath.Dir(plugin)), &found))
			for _, d := range found.Diagnostics {
				if d.Code != "out-of-sight" {
					k.Errorf("check finds %s in the train of %s", d.Code, plugin)
				}
			}
			report := k.leaves(k.call("run", "library/Railway/Route/Valley.csv", "--safety", plugin, "--at", "300", "--speed", "72", "--for", "40", "--json"))
			if report[".safety_interventions"] != "1" {
				k.Errorf("%s intervened %s times", plugin, report[".safety_interventions"])
			}
		}
	})
}
