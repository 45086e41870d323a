package win32

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"time"

	"footplate/content/plugin/internal/sandbox"
)

func stored(t testing.TB, s *Snapshot) []byte {
	data, err := json.Marshal(s)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func restored(t testing.TB, data []byte, o Options) *Process {
	var s Snapshot
	if err := json.Unmarshal(data, &s); err != nil {
		t.Fatal(err)
	}
	p, err := Restore(&s, o)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestARestoredProcessGoesOnAsTheFirstDoes(t *testing.T) {
	o := windowsOptions(t)
	first, copied := start(t, "windows.dll", o), start(t, "windows.dll", o)
	for step := range 30 {
		for _, p := range []*Process{first, copied} {
			p.SetClock(time.Unix(0, 0), time.Duration(step)*time.Second)
		}
		copied = restored(t, stored(t, copied.Snapshot()), o)
		if call(t, first, "Step") != call(t, copied, "Step") || !bytes.Equal(stored(t, first.Snapshot()), stored(t, copied.Snapshot())) {
			t.Fatalf("they part at step %d", step)
		}
	}
}

func TestASnapshotIsNotChangedByWhatComesAfter(t *testing.T) {
	o := windowsOptions(t)
	p := start(t, "windows.dll", o)
	call(t, p, "Step")
	s := p.Snapshot()
	before, want := stored(t, s), call(t, p, "Step")
	later := p.Snapshot()
	laterBefore := stored(t, later)
	rewound, err := Restore(s, o)
	if err != nil || call(t, rewound, "Step") != want {
		t.Fatal("the rewound process differs", err)
	}
	rewound, _ = Restore(s, o)
	call(t, rewound, "TestPages") // so that it writes something else
	rewound.Allocate(1)
	call(t, rewound, "Step")
	if !bytes.Equal(stored(t, s), before) || !bytes.Equal(stored(t, later), laterBefore) {
		t.Error("a snapshot changed")
	}
}

func TestASnapshotThatDoesNotFitIsRefused(t *testing.T) {
	o := windowsOptions(t)
	good := *start(t, "windows.dll", o).Snapshot()
	rebuilt := Options{Disk: diskWith(map[string][]byte{"windows.dll": fixture(t, "windows.dll"), "helper.dll": fixture(t, "speed.dll")})}
	for want, c := range map[string]struct {
		s Snapshot
		o Options
	}{
		"another build of helper.dll":       {good, rebuilt},
		"helper.dll cannot be loaded again": {good, optionsFor(t, "windows.dll")},
		"version 2":                         {Snapshot{Version: 2}, o},
		"is damaged":                        {Snapshot{1, good.State, good.Memory[:len(good.Memory)/2], nil}, o},
		"state is damaged":                  {Snapshot{1, sandbox.Pack([]byte(`{"modules":[null]}`)), good.Memory, nil}, o},
	} {
		if _, err := Restore(&c.s, c.o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkSnapshot(b *testing.B) {
	p := start(b, "windows.dll", windowsOptions(b))
	call(b, p, "Step")
	for b.Loop() {
		p.Snapshot()
	}
}
