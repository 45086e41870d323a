package main

import (
	"go/parser"
	"go/token"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// ownImports returns the packages of this module that a source file imports, by their folders.
func ownImports(t *testing.T, name string, text []byte) []string {
	file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
	if err != nil {
		t.Fatal(err)
	}
	var folders []string
	for _, spec := range file.Imports {
		imported, _ := strconv.Unquote(spec.Path.Value)
		if own, ok := strings.CutPrefix(imported, "footplate/"); ok {
			folders = append(folders, own)
		}
	}
	return folders
}

// groupOf returns the first folder of a path below a parent, or "" if the path is elsewhere.
func groupOf(name, parent string) string {
	rest, inside := strings.CutPrefix(name, parent+"/")
	if !inside {
		return ""
	}
	group, _, _ := strings.Cut(rest, "/")
	return group
}

func TestImportsRunDownBetweenTheProgramsGroups(t *testing.T) {
	// Each group of a parent folder, and the other groups that it may import.
	mayImport := map[string]map[string][]string{
		"cmd/internal": {
			"system":  {},
			"wording": {"system"},
			"gui":     {"system", "wording"},
			"addon":   {"system", "wording"},
			"report":  {"system", "gui", "wording"},
			"config":  {"system", "gui", "addon", "wording"},
			"runner":  {"system", "addon", "wording"},
			"logbook": {"system", "addon", "config"},
			"screens": {"logbook", "system", "gui", "addon", "wording", "report", "config", "runner"},
		},
		"cmd/internal/screens": {
			"workbench": {},
			"settings":  {},
			"drive":     {"settings"},
			"studio":    {"workbench"},
			"viewer":    {"workbench", "drive"},
			"launcher":  {"settings", "drive", "studio", "viewer"},
		},
	}
	for name, text := range sourceFiles(t) {
		for parent, groups := range mayImport {
			group := groupOf(name, parent)
			if group == "" {
				continue
			}
			below, known := groups[group]
			if !known {
				t.Errorf("%s is in none of the groups of %s", name, parent)
			}
			for _, imported := range ownImports(t, name, text) {
				other := groupOf(imported, parent)
				if other != "" && other != group && !slices.Contains(below, other) {
					t.Errorf("%s imports %s, which is not below it", name, imported)
				}
			}
		}
	}
}

func TestNoPackageHasTooManyFiles(t *testing.T) {
	const most = 30
	counts := map[string]int{}
	for name := range sourceFiles(t) {
		counts[path.Dir(name)]++
	}
	for folder, count := range counts {
		if count > most {
			t.Errorf("%s has %d source files; part it by job into packages of at most %d", folder, count, most)
		}
	}
}

func TestTheManualListsEveryFolder(t *testing.T) {
	manual, err := os.ReadFile("../../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	listed := map[string]bool{}
	for _, row := range regexp.MustCompile("(?m)^\\| `((?:cmd|content|render|route|sim|train)[a-z0-9/]*)` \\|").FindAllSubmatch(manual, -1) {
		folder := string(row[1])
		listed[folder] = true
		if _, err := os.Stat("../../" + folder); err != nil {
			t.Errorf("architecture.md lists %s, which does not exist", folder)
		}
	}
	for name := range sourceFiles(t) {
		folder := path.Dir(name)
		if strings.HasPrefix(folder, "docs/") || strings.HasPrefix(folder, "cmd/genbuiltin/") || strings.HasSuffix(folder, "test") {
			continue // examples, the generator's parts and tests' helpers
		}
		if !listed[folder] {
			t.Errorf("architecture.md does not list %s", folder)
			listed[folder] = true
		}
	}
}
