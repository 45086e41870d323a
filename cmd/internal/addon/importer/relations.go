package importer

import (
	"iter"
	"os"
	"path/filepath"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"footplate/cmd/internal/addon/edit"
)

// A Relation is what the model says of a part, and its section cannot.
type Relation struct {
	Parent  string     // the key of the parent's relation, or ""
	Axes    mgl64.Mat3 // the directions of its own x, y and z
	Carried bool       // its motions are copies of its parent's
}

// Relations returns the relation of each imported part of an .animated file, by the RelationKey of its States.
func Relations(animatedFile string) map[string]Relation {
	relations := map[string]Relation{}
	for j := range importsOf(new(edit.History).Begin(""), animatedFile) {
		keys := map[string]string{}
		for _, p := range j.record.Parts {
			keys[p.Name] = j.key(p.File)
			relations[keys[p.Name]] = Relation{Parent: keys[p.Parent], Axes: p.Axes, Carried: p.Carried != ""}
		}
	}
	return relations
}

// importsOf yields a job, with its record read, for each model that was imported into an .animated file.
func importsOf(step *edit.Step, animatedFile string) iter.Seq[*job] {
	return func(yield func(*job) bool) {
		dir := filepath.Dir(animatedFile)
		entries, _ := os.ReadDir(dir) // a folder that cannot be read has no imports
		for _, e := range entries {
			j := &job{Result: Result{File: animatedFile}, step: step, folder: filepath.Join(dir, e.Name())}
			if e.IsDir() && j.readRecord() == nil && strings.EqualFold(j.record.Animated, filepath.Base(animatedFile)) && !yield(j) {
				return
			}
		}
	}
}

// RelationKey returns the key for the first file in a value of States.
func RelationKey(states string) string {
	file, _, _ := strings.Cut(states, ",")
	return strings.ToLower(strings.ReplaceAll(strings.TrimSpace(file), "/", `\`))
}
