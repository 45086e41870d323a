package main

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"
)

// callForNew runs a command, and returns its exit status and all that it printed.
func callForNew(args ...string) (int, string) {
	var printed bytes.Buffer
	status := run(args, &console{out: &printed, messages: &printed})
	return status, printed.String()
}

func TestNewWritesALibraryWithNothingToReport(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "my line")
	if status, printed := callForNew("new", dir); status != produced {
		t.Fatalf("new: status %d: %s", status, printed)
	}
	if status, printed := callForNew("check", "--strict", dir); status != produced {
		t.Errorf("check: status %d: %s", status, printed)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 2 {
		t.Errorf("got %v, want only Railway and Train", entries)
	}
}

func TestNewReplacesNothing(t *testing.T) {
	dir := t.TempDir()
	if err := os.MkdirAll(filepath.Join(dir, "Train", "Footplate"), 0o777); err != nil {
		t.Fatal(err)
	}
	if status, printed := callForNew("new", dir); status != notProduced {
		t.Errorf("status %d, want a refusal: %s", status, printed)
	}
	if entries, _ := os.ReadDir(dir); len(entries) != 1 {
		t.Errorf("a refusal left %v", entries)
	}
}
