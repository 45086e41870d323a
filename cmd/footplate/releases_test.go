package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Each folder of testdata/releases holds what a user stored with one release, and what its
// commands replied. None may ever be edited: a change that fails here needs a migration.

// storedAt is where each folder was when its files were written.
const storedAt = "/srv/footplate"

// kept is a copy of one release's folder, whose stored paths lead into the copy.
type kept struct {
	*testing.T
	dir string
}

func eachRelease(t *testing.T, test func(kept)) { eachReleaseWith(t, "replies.txt", test) }

// eachReleaseWith leaves out the releases that did not yet store some file or folder.
func eachReleaseWith(t *testing.T, stored string, test func(kept)) {
	found, _ := fs.Glob(os.DirFS("testdata/releases"), "*/"+stored)
	if len(found) == 0 {
		t.Fatalf("no release has %s", stored)
	}
	for _, path := range found {
		release, _, _ := strings.Cut(path, "/")
		t.Run(release, func(t *testing.T) {
			k, files := kept{t, t.TempDir()}, os.DirFS(filepath.Join("testdata/releases", release))
			k.check(os.CopyFS(k.dir, files))
			k.check(fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
				if err != nil || entry.IsDir() {
					return err
				}
				moved := bytes.ReplaceAll(k.read(name), []byte(storedAt), []byte(filepath.ToSlash(k.dir)))
				return os.WriteFile(filepath.Join(k.dir, name), moved, 0o666)
			}))
			test(k)
		})
	}
}

func (k kept) check(err error) {
	if k.Helper(); err != nil {
		k.Fatal(err)
	}
}

func (k kept) read(name string) []byte {
	data, err := os.ReadFile(filepath.Join(k.dir, name))
	k.check(err)
	return data
}

func (k kept) write(name string, data []byte) {
	k.check(os.WriteFile(filepath.Join(k.dir, name), data, 0o666))
}

// glob returns the files that match any of some patterns. There must be one.
func (k kept) glob(patterns ...string) (names []string) {
	for _, pattern := range patterns {
		matches, _ := fs.Glob(os.DirFS(k.dir), pattern)
		names = append(names, matches...)
	}
	if len(names) == 0 {
		k.Fatalf("nothing matches %s", patterns)
	}
	return names
}

// command returns a command that runs in the folder, and has its configuration there.
func (k kept) command(args ...string) *exec.Cmd {
	program := exec.Command("footplate", args...)
	program.Dir = k.dir
	program.Env = append(os.Environ(), "HOME="+k.dir, "XDG_CONFIG_HOME="+k.dir, "XDG_CACHE_HOME="+k.dir, "AppData="+k.dir)
	return program
}

// call runs a command in the folder, and returns what it printed.
func (k kept) call(args ...string) []byte {
	k.Helper()
	program := k.command(args...)
	program.Stderr = k.Output()
	out, err := program.Output()
	if err != nil {
		k.Fatalf("footplate %s: %v", strings.Join(args, " "), err)
	}
	return out
}

// leaves returns the JSON of each plain value in a document, by the keys that lead to it.
func (k kept) leaves(document []byte) map[string]string {
	found := map[string]string{}
	var walk func(path string, value json.RawMessage)
	walk = func(path string, value json.RawMessage) {
		var object map[string]json.RawMessage
		var list []json.RawMessage
		if json.Unmarshal(value, &object) != nil && json.Unmarshal(value, &list) != nil {
			found[path] = string(value)
		}
		for key, inner := range object {
			walk(path+"."+key, inner)
		}
		for i, inner := range list {
			walk(fmt.Sprintf("%s[%d]", path, i), inner)
		}
	}
	if walk("", document); len(found) == 0 || !json.Valid(document) {
		k.Fatalf("there is nothing in %q", document)
	}
	return found
}

// holds checks that everything in an old document is still in a new one, but for its version.
func (k kept) holds(what string, old, now []byte) {
	k.Helper()
	was, is := k.leaves(old), k.leaves(now)
	for _, path := range slices.Sorted(maps.Keys(was)) {
		if is[path] != was[path] && path != ".version" {
			k.Errorf("%s: %s was %.60s, and is now %.60q", what, path, was[path], is[path])
		}
	}
}

// shape returns each key of a reply with the sort of its value, whatever the lengths of its lists.
func (k kept) shape(reply []byte) map[string]bool {
	keys := map[string]bool{}
	for path, text := range k.leaves(reply) {
		var value any // as JSON has it
		k.check(json.Unmarshal([]byte(text), &value))
		keys[fmt.Sprint(listIndex.ReplaceAllString(path, "[]"), " as ", reflect.TypeOf(value))] = true
	}
	return keys
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

func TestEveryReleasesJSONKeysRemain(t *testing.T) {
	eachRelease(t, func(k kept) {
		for line := range bytes.Lines(k.read("replies.txt")) {
			call, reply, _ := bytes.Cut(line, []byte("\t"))
			args := strings.Fields(string(call))
			if args[0] == "drive" {
				args[0] = "run" // it prints the same report, and needs no window
			}
			if args[0] == "bench" && !canDraw() {
				continue
			}
			now := k.shape(k.call(args...))
			for key := range k.shape(reply) {
				if !now[key] {
					k.Errorf("%s no longer gives %s", call, key)
				}
			}
		}
	})
}
