package main

import (
	"bytes"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/language"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/config/remembered"
	"footplate/cmd/internal/screens/launcher/catalogue"
	"footplate/cmd/internal/wording/lang"
)

func TestEachStoredFormatRefusesANewerVersionAndKeepsTheFile(t *testing.T) {
	type opener func(k kept, name string) string // returns what the user is told
	command := func(line string) opener {
		return func(k kept, name string) string {
			out, _ := k.command(strings.Fields(strings.ReplaceAll(line, "FILE", name))...).CombinedOutput()
			return string(out)
		}
	}
	resume := command("run --resume FILE --for 0 --save FILE")
	formats := []struct {
		pattern string
		nth     int // of the versions in the file, from 0
		open    opener
	}{
		{"footplate/settings.toml", 0, func(k kept, _ string) string {
			store := config.OpenIn(filepath.Join(k.dir, "footplate"))
			store.Window.Scale = 150
			return fmt.Sprint(store.ReadErr, store.Save())
		}},
		{"footplate/recent.json", 0, func(k kept, _ string) string {
			return fmt.Sprint(catalogue.Remember(filepath.Join(k.dir, "footplate"), catalogue.Recent{Title: "Another"}))
		}},
		{"footplate/remembered.json", 0, func(k kept, _ string) string {
			return fmt.Sprint(remembered.Change(filepath.Join(k.dir, "footplate"), func(n *remembered.Notes) { n.Views = nil }))
		}},
		{"footplate/languages/pl.toml", 0, func(k kept, _ string) string {
			_, err := lang.Folder(filepath.Join(k.dir, "footplate", "languages")).Load(language.Polish)
			return fmt.Sprint(err)
		}},
		{"footplate/logbook/[0-9]*.json", 0, command("logbook")},
		{"library/.footplate/index.json", 0, command("remove --library library Valley")},
		{"killed/.footplate/work/journal.json", 0, command("list --library killed")},
		{"models/Signal/signal/import.json", 0, command("import models/signal.gltf -o models/Signal")},
		{"baseline.json", 0, command("check faults --baseline FILE")},
		{"runs/uk.rec", 0, command("run --replay FILE --force")},
		{"runs/uk.save", 0, resume},
		{"runs/uk.save", 1, resume},    // the train's state
		{"runs/win32.save", 2, resume}, // the plug-in's state
		{"runs/net.save", 2, resume},
	}
	version := regexp.MustCompile(`version"? ?[:=] ?\d+`)
	eachReleaseWith(t, "footplate/logbook", func(k kept) {
		for _, format := range formats {
			name := k.glob(format.pattern)[0]
			old := k.read(name)
			end := version.FindAllIndex(old, -1)[format.nth][1]
			newer := slices.Concat(old[:end], []byte("00"), old[end:])
			k.write(name, newer)
			told := format.open(k, name)
			if !strings.Contains(told, "newer Footplate") || !bytes.Equal(newer, k.read(name)) {
				k.Errorf("%s, with version number %d raised, is changed or gives: %s", name, format.nth, told)
			}
			k.write(name, old)
		}
	})
}
