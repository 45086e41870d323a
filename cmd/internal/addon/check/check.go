// Package check loads add-ons only to learn what is wrong with them.
package check

import (
	"slices"
	"strings"

	"footplate/cmd/internal/addon"
	"footplate/cmd/internal/addon/cabcheck"
	"footplate/cmd/internal/addon/check/portable"
	"footplate/content"
	"footplate/content/diag"
	"footplate/route"
	"footplate/route/routefile"
	"footplate/sim"
	"footplate/train"
	"footplate/train/cab"
)

// Result is what a check found.
type Result struct {
	Findings                []diag.Diagnostic // ordered by place
	Routes, Trains, Objects int               // how many were checked, not counting the objects that these use

	sources map[string]source // by the names that findings give them
}

// A source is a file that a check has read.
type source struct {
	file     content.File
	decoders []*content.Loader // one for each encoding among the add-ons that read it
	isRoute  bool              // it is a route, or part of one's text
}

// A Scope says what a check covers, beyond the usual.
type Scope struct {
	Exclude  Globs // add-ons that are not loaded, and files whose findings are dropped
	Portable bool  // also report what OpenBVE would not run
}

// A job is one add-on to check.
type job struct {
	file    content.File
	named   bool // the user asked for this very file, and not just its folder
	scope   Scope
	hurried bool // the slow work is left for later

	loader  *content.Loader
	route   *route.Route
	failure error // of the load

	decoder  *content.Loader // an empty one, with the add-on's encoding
	text     []content.File  // of a route
	findings []diag.Diagnostic
	uses     []content.File
	stray    bool // it turned out to be no add-on
}

// Run checks routes, objects, trains, and all of those that are in folders, several at once.
func (s Scope) Run(libraries *addon.Libraries, files []content.File, options addon.Options) Result {
	found := s.gather(files)
	routes, trains := found[addon.Route], found[addon.Train]
	content.Parallel(len(routes)+len(trains), func(i int) {
		if i < len(routes) {
			routes[i].checkRoute(libraries, options)
		} else {
			trains[i-len(routes)].checkTrain(options)
		}
	})
	// A route's include looks like a route, but makes sense only where it is included.
	routes = notAmong(routes, routes)
	owners := slices.Concat(routes, trains)
	objects := notAmong(found[addon.Object], owners)
	content.Parallel(len(objects), func(i int) { objects[i].checkObject(options) })
	objects = slices.DeleteFunc(objects, func(j *job) bool { return j.stray })

	var all []diag.Diagnostic
	sources := map[string]source{}
	for _, j := range slices.Concat(objects, owners) {
		all = append(all, j.findings...)
		for _, f := range j.uses {
			decoders := sources[f.String()].decoders
			if !slices.ContainsFunc(decoders, func(ld *content.Loader) bool { return ld.Encoding() == j.decoder.Encoding() }) {
				decoders = append(decoders, j.decoder)
			}
			sources[f.String()] = source{f, decoders, slices.Contains(j.text, f)}
		}
	}
	for _, f := range files {
		all = append(all, addon.UnreadableFolders(f)...)
	}
	return Result{s.Exclude.Filter(content.MergeFindings(all)), len(routes), len(trains), len(objects), sources}
}

// gather lists the add-ons among some files and inside some folders, by kind.
func (s Scope) gather(files []content.File) map[addon.Kind][]*job {
	found, jobs := map[addon.Kind][]*job{}, map[content.File]*job{}
	add := func(f content.File, kind addon.Kind) {
		if jobs[f] != nil {
			return
		}
		jobs[f] = &job{file: f, scope: s}
		if !s.Exclude.Match(f.String()) {
			found[kind] = append(found[kind], jobs[f])
		}
	}
	for _, f := range files {
		if kind := addon.KindOf(f); kind != addon.Folder {
			add(f, kind)
			jobs[f].named = true
			continue
		}
		for inside, kind := range addon.Walk(f) {
			add(inside, kind)
		}
	}
	return found
}

// notAmong returns the jobs whose files are not part of any of the others, unless asked for by name.
func notAmong(jobs, others []*job) []*job {
	taken := map[content.File]bool{}
	for _, other := range others {
		for _, f := range other.uses {
			taken[f] = taken[f] || f != other.file
		}
	}
	return slices.DeleteFunc(slices.Clone(jobs), func(j *job) bool { return taken[j.file] && !j.named })
}

func (j *job) checkRoute(libraries *addon.Libraries, options addon.Options) {
	ld := options.Loader()
	r, err := routefile.Load(ld, j.file, route.Options{Seed: options.Seed, Scenery: route.AllScenery})
	if err == nil {
		sim.LoadOtherTrains(ld, r, train.Options{})
		libraries.NoteTrain(ld, r)
		j.route, j.text = r, r.Sources
		if j.scope.Portable {
			named, _ := libraries.FindTrain(r.File, r.Train)
			portable.Route(ld, r, named.Library() == content.Builtin().Library())
		}
	}
	j.finish(ld, err)
}

func (j *job) checkTrain(options addon.Options) {
	ld := options.Loader()
	spec, err := train.Load(ld, j.file, train.Options{Cab: cab.Options{ReadAll: true}})
	if err == nil {
		addon.CheckDescription(ld, j.file, spec)
		if j.scope.Portable {
			portable.Train(ld, spec)
		}
		cabcheck.Check(ld, spec)
	}
	j.finish(ld, err)
}

func (j *job) checkObject(options addon.Options) {
	ld := options.Loader()
	o, err := addon.LoadObject(ld, j.file)
	// A .csv with no face in it, met away from any Object folder, is some other table.
	j.stray = !j.named && j.file.Ext() == ".csv" && (err != nil || o.Bounds().Empty()) &&
		!strings.Contains(strings.ToLower("/"+j.file.Path()), "/object/")
	if err == nil && !j.hurried {
		checkAsCab(ld, j.file, options)
	}
	j.finish(ld, err)
}

// checkAsCab adds the checks of a cab, if an object that ld has loaded is a train's panel.animated.
// What is wrong with the rest of the train is left to a check of that.
func checkAsCab(ld *content.Loader, f content.File, options addon.Options) {
	if !strings.EqualFold(f.Name(), "panel.animated") || addon.KindOf(f.Dir()) != addon.Train {
		return
	}
	spec, err := train.Load(options.Loader(), f.Dir(), train.Options{Cab: cab.Options{Panel: f.Name()}, SkipExterior: true})
	if err == nil && spec.Cab != nil && spec.Cab.File == f {
		cabcheck.Check(ld, spec)
	}
}

// finish does the work that follows a load, and keeps the findings.
func (j *job) finish(ld *content.Loader, err error) {
	j.loader, j.failure = ld, err
	if !j.hurried {
		j.examine(func() bool { return true })
	}
	if j.scope.Portable {
		portable.Files(ld)
	}
	j.keepFindings()
	if !j.hurried { // a whole library's routes must not be in memory at once
		j.loader, j.route = nil, nil
	}
}

func (j *job) keepFindings() {
	ld, err := j.loader, j.failure
	j.findings, j.uses, j.decoder = ld.Diagnostics(), ld.Files(), ld.Fork()
	if err != nil && Count(j.findings, diag.Error) == 0 {
		j.findings = append(j.findings, diag.Diagnostic{
			Severity: diag.Error, Code: addon.Unusable, Pos: j.file.Pos(), Message: err.Error(), Count: 1})
	}
}

// Count returns how many findings have a severity.
func Count(findings []diag.Diagnostic, severity diag.Severity) (n int) {
	for _, d := range findings {
		if d.Severity == severity {
			n++
		}
	}
	return n
}
