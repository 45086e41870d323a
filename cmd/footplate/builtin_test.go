package main

import (
	"bytes"
	"encoding/json"
	"io"
	"path/filepath"
	"testing"
)

func TestComputerJustKeepsTheBuiltInTimetable(t *testing.T) {
	const mostEarly, mostLate = 15, 3 // seconds
	dir := t.TempDir()
	if status, printed := callForNew("new", dir); status != produced {
		t.Fatalf("new: status %d: %s", status, printed)
	}
	for _, variant := range []string{"Day", "Dusk", "Night"} {
		var out bytes.Buffer
		route := filepath.Join(dir, "Railway", "Route", "Footplate", variant+".csv")
		run([]string{"run", route, "--ai", "--json"}, &console{out: &out, messages: io.Discard})
		var report struct {
			Finished      bool
			Interventions int `json:"safety_interventions"`
			Stops         []struct {
				Station string
				Late    float64 `json:"late_s"`
			}
		}
		if err := json.Unmarshal(out.Bytes(), &report); err != nil || !report.Finished || len(report.Stops) != 4 || report.Interventions > 0 {
			t.Fatalf("%s: got %+v (error %v), want four stops and no intervention", variant, report, err)
		}
		for _, stop := range report.Stops {
			if stop.Late > mostLate || stop.Late < -mostEarly {
				t.Errorf("%s: %g s late at %s", variant, stop.Late, stop.Station)
			}
		}
	}
}

func TestComputerWorksTheBuiltInReturnAndCouplingDuties(t *testing.T) {
	dir := t.TempDir()
	if status, printed := callForNew("new", dir); status != produced {
		t.Fatalf("new: status %d: %s", status, printed)
	}
	for duty, want := range map[string]struct{ cars, score int }{"Return": {3, 800}, "Shunting": {6, 100}} {
		var out bytes.Buffer
		route := filepath.Join(dir, "Railway", "Route", "Footplate", duty+".csv")
		run([]string{"run", route, "--ai", "--json"}, &console{out: &out, messages: io.Discard})
		var report struct {
			Finished    bool
			Cars, Score int
		}
		if err := json.Unmarshal(out.Bytes(), &report); err != nil || !report.Finished || report.Cars != want.cars || report.Score != want.score {
			t.Errorf("%s: got %+v (error %v), want %+v", duty, report, err, want)
		}
	}
}
