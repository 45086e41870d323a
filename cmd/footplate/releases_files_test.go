package main

import (
	"bytes"
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"github.com/pelletier/go-toml/v2"
	"golang.org/x/text/language"

	"footplate/cmd/internal/config"
	"footplate/cmd/internal/config/remembered"
	"footplate/cmd/internal/logbook"
	"footplate/cmd/internal/screens/launcher/catalogue"
	"footplate/cmd/internal/system/pathtext"
	"footplate/cmd/internal/wording/lang"
)

func TestEveryReleasesSettingsAndRecentDrivesOpenWhole(t *testing.T) {
	asJSON := func(k kept, text []byte) []byte {
		var table map[string]any // as TOML has it
		k.check(toml.Unmarshal(text, &table))
		text, err := json.Marshal(table)
		k.check(err)
		return text
	}
	eachRelease(t, func(k kept) {
		store := config.OpenIn(filepath.Join(k.dir, "footplate"))
		k.check(store.ReadErr)
		again, err := toml.Marshal(store.Settings)
		k.check(err)
		k.holds("settings.toml", asJSON(k, k.read("footplate/settings.toml")), asJSON(k, again))

		old := k.read("footplate/recent.json")
		drives, err := catalogue.Recents(store.Dir)
		k.check(err)
		k.check(os.Remove(filepath.Join(store.Dir, "recent.json")))
		for _, drive := range slices.Backward(drives) {
			_, err := drive.Plan(store.OpenLibraries())
			k.check(err)
			k.check(catalogue.Remember(store.Dir, drive))
		}
		k.holds("recent.json", old, k.read("footplate/recent.json"))
	})
}

func TestEveryReleasesFavouritesAndViewsOpenWhole(t *testing.T) {
	const name = "footplate/remembered.json"
	eachReleaseWith(t, name, func(k kept) {
		old := k.read(name)
		k.check(remembered.Change(filepath.Join(k.dir, "footplate"), func(n *remembered.Notes) { n.Favourites = append(n.Favourites, "Another") }))
		k.holds(name, old, k.read(name))
	})
}

func TestEveryReleasesLogbookOpensWhole(t *testing.T) {
	eachReleaseWith(t, "footplate/logbook", func(k kept) {
		folder, again := logbook.In(filepath.Join(k.dir, "footplate")), logbook.In(k.dir)
		names := k.glob("footplate/logbook/[0-9]*.json")
		drives := folder.Read().Drives
		if len(drives) != len(names) {
			k.Fatalf("%d of %d drives are read", len(drives), len(names))
		}
		for _, drive := range drives {
			speeds, err := folder.Speeds(drive.ID)
			k.check(err)
			name := "logbook/" + drive.ID + ".json"
			old := k.read("footplate/" + name)
			var stored struct{ Recording pathtext.Path }
			k.check(json.Unmarshal(old, &stored))
			if drive.Recording == "" {
				k.Errorf("the drive %s cannot be watched", drive.ID)
			}
			if stored.Recording != "" {
				drive.Recording = stored.Recording // the logbook offers its own in place of the driver's
			}
			k.check(again.Write(drive, speeds))
			k.holds(name, old, k.read(name))
		}
	})
}

func TestEveryReleasesLanguageFilesAreUsed(t *testing.T) {
	eachReleaseWith(t, "footplate/languages", func(k kept) {
		folder := lang.Folder(filepath.Join(k.dir, "footplate", "languages"))
		german, err := folder.Load(language.German)
		k.check(err)
		polish, err := folder.Load(language.Polish)
		k.check(err)
		before := lang.Current()
		defer lang.Use(before)
		lang.Use(polish)
		got := []string{german.Text("Close the doors"), polish.Name, polish.EnglishName, polish.Font, polish.Text("Remove {name}?", "X"), polish.Text("Level##gradient")}
		for _, n := range []int{1, 2, 5} {
			got = append(got, lang.Count(n, "{n} car", "{n} cars"))
		}
		want := []string{"Türen zu", "Polski", "Polish", "Noto Sans", "Usunąć X?", "Poziom", "1 wagon", "2 wagony", "5 wagonów"}
		if !slices.Equal(got, want) {
			k.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestEveryReleasesIndexListsAndRemovesItsAddOns(t *testing.T) {
	const name = "library/.footplate/index.json"
	eachRelease(t, func(k kept) {
		var index struct {
			AddOns []struct {
				Name  string
				Files map[string]struct {
					Found bool `json:"there_before"`
				}
			} `json:"add_ons"`
		}
		old := k.read(name)
		k.check(json.Unmarshal(old, &index))
		k.check(os.CopyFS(filepath.Join(k.dir, "copy"), os.DirFS(filepath.Join(k.dir, "library"))))
		k.call("new", "Zebra", "--cab") // it is listed last
		k.call("pack", "Zebra", "-o", "Zebra.zip")
		k.call("install", "--library", "copy", "Zebra.zip")
		k.holds(name, old, k.read("copy/.footplate/index.json"))

		for _, addOn := range index.AddOns {
			k.call("remove", "--library", "library", addOn.Name)
		}
		for _, addOn := range index.AddOns {
			for path, file := range addOn.Files {
				_, err := os.Stat(filepath.Join(k.dir, "library", path))
				if left := err == nil; left != file.Found {
					k.Errorf("remove left %s: %t; the user had it before: %t", path, left, file.Found)
				}
			}
		}
	})
}

func TestEveryReleasesKilledInstallIsUndone(t *testing.T) {
	eachReleaseWith(t, "killed", func(k kept) {
		k.check(os.MkdirAll(filepath.Join(k.dir, "killed/.footplate/work/new/Railway/Route"), 0o777)) // Git keeps no empty folder
		k.call("list", "--library", "killed")
		left := k.glob("killed/Railway/Route/*")
		if len(left) != 1 || string(k.read(left[0])) != "; The user's own.\n" {
			k.Errorf("the library has %q", left)
		}
	})
}

func TestEveryReleasesBaselineHidesItsFindings(t *testing.T) {
	eachReleaseWith(t, "baseline.json", func(k kept) {
		known := k.leaves(k.read("baseline.json"))
		codes := slices.Collect(maps.Values(known))
		// A later release may find more, and then fails the check.
		out, _ := k.command("check", "faults", "--baseline", "baseline.json", "--notes", "--json").Output()
		var now struct {
			Diagnostics []struct{ Code, Message string }
		}
		k.check(json.Unmarshal(out, &now))
		for _, d := range now.Diagnostics {
			if slices.Contains(codes, strconv.Quote(d.Code)) {
				k.Errorf("it is reported again that %s", d.Message)
			}
		}
	})
}

func TestEveryReleasesImportIsKnownAgain(t *testing.T) {
	eachReleaseWith(t, "models", func(k kept) {
		const record, parts = "models/Signal/signal/import.json", "models/Signal/signal.animated"
		oldRecord, oldParts := k.read(record), k.read(parts)
		k.call("import", "models/signal.gltf", "-o", "models/Signal")
		k.holds(record, oldRecord, k.read(record))
		if !bytes.Equal(oldParts, k.read(parts)) {
			k.Errorf("the same model changed the parts to\n%s", k.read(parts))
		}
	})
}

func TestEveryReleasesOutputsAreKnownAsItsOwn(t *testing.T) {
	eachReleaseWith(t, "outputs", func(k kept) {
		const route, among = "library/Railway/Route/Valley.csv", "library/Railway/Object/"
		for _, name := range []string{"picture.png", "sound.wav"} { // among add-ons, only their marks tell
			k.write(among+name, k.read("outputs/"+name))
		}
		k.call("map", route, "-o", among+"picture.png")
		k.call("run", route, "--for", "0.1", "--audio", among+"sound.wav")
		k.call("install", "--library", "empty", "outputs/Valley.zip")
		k.call("pack", "empty/Train/Unit", "-o", "outputs/Valley.zip")
	})
}
