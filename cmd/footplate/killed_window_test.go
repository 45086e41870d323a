//go:build cgo && linux

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"footplate/sim/save"
)

func TestKilledDriveLeavesItsRecordingAndAStoppedOneASave(t *testing.T) {
	path := filepath.Join(t.TempDir(), "drive.rec")
	d := openDesktop(t, "drive", "--size", "160x90", "--distance", "50", "--record", path, "--do", "0.1:B1")
	d.focus("Dunmere line")
	var recorded []byte
	d.until("the control is in the file", func() bool {
		recorded, _ = os.ReadFile(path)
		return bytes.Contains(recorded, []byte(`"B1"`))
	})
	_ = d.program.Process.Kill()
	_ = d.program.Wait()
	recorded, _ = os.ReadFile(path)
	if saved, err := save.Read(bytes.NewReader(recorded)); err != nil || !saved.Recording {
		t.Fatalf("what is left cannot be read: %v", err)
	}
	if out, err := exec.Command("footplate", "run", "--replay", path).CombinedOutput(); err != nil {
		t.Errorf("it does not replay: %v: %s", err, out)
	}

	failing := exec.Command("footplate", "drive", "--station", "Nowhere", "--record", path)
	failing.Env = d.env
	err := failing.Run()
	if now, _ := os.ReadFile(path); err == nil || !bytes.Equal(now, recorded) {
		t.Errorf("a drive that could not start (%v) changed the recording", err)
	}

	d.start("drive", "--size", "160x90", "--distance", "50", "--at", "500", "--speed", "40")
	d.focus("Dunmere line")
	_ = d.program.Process.Signal(syscall.SIGTERM)
	err = d.program.Wait()
	if saves, _ := filepath.Glob(filepath.Join(d.home, "footplate", "saves", "automatic", "*.save")); err != nil || len(saves) != 1 {
		t.Errorf("told to stop: %v, leaving %q", err, saves)
	}
}
