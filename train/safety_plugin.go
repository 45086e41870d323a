package train

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"footplate/content"
	"footplate/content/diag"
	"footplate/train/safety"
	"footplate/train/safety/plugin"
)

// A fittedPlugin is the plug-in that a train has, or should have had.
type fittedPlugin struct {
	file    content.File
	program plugin.Program // nil if there is none that can run
	given   bool           // by Options, in place of the train's own
	err     error          // why the train's own cannot run, after its name
	offer   *fittedPlugin  // another DLL in its folder that can run, if it cannot
}

// mostOffersTried bounds the DLLs that are started in looking for one to offer.
const mostOffersTried = 4

// NamesPlugin reports whether the name of a safety system is the path of a plug-in, which
// Options.Plugin must then give to Load.
func NamesPlugin(name string) bool {
	return isWasm(name) || strings.EqualFold(path.Ext(name), content.DLLExtension)
}

func isWasm(name string) bool { return strings.EqualFold(path.Ext(name), content.PluginExtension) }

// fitPlugin loads the given plug-in, which must work, or else the one that ats.cfg names. A WebAssembly
// build of the same name is preferred to a DLL.
func (s *Spec) fitPlugin(ld *content.Loader, given content.File) error {
	named, at, f := s.Stock.Plugin, s.Stock.PluginAt, &s.plugin
	switch {
	case given.Exists():
		f.file, f.given, at = given, true, diag.Pos{}
	case named == "":
		return nil
	case isWasm(named):
		f.file, _ = ld.Find(s.Dir, named, at)
		if !f.file.Exists() {
			f.err = fmt.Errorf("%s: it is not there", s.pluginName())
			return nil
		}
	default:
		f.file, _ = ld.Probe(s.Dir, strings.TrimSuffix(named, path.Ext(s.pluginName()))+content.PluginExtension)
		if !f.file.Exists() {
			f.file, _ = ld.Probe(s.Dir, named)
		}
	}
	if isWasm(f.file.Name()) {
		s.Sources = append(slices.Clip(s.Sources), f.file)
	}
	var err error
	f.program, err = s.tryPlugin(ld, f.file, at)
	switch {
	case err == nil:
	case f.given:
		return fmt.Errorf("cannot use the plug-in %s: %w", f.file, err)
	case isWasm(f.file.Name()):
		f.err = fmt.Errorf("%s: %w", f.file.Name(), err)
		ld.Errorf(at, content.PluginRefused, "a built-in safety system, if one fits the cab, takes the place of the plug-in %v", f.err)
	default:
		f.err, f.offer = fmt.Errorf("%s: %w", s.pluginName(), err), s.findOffer(ld)
		ld.Warnf(at, content.PluginRefused, "a built-in safety system, if one fits the cab, takes the place of the plug-in %v%s", f.err, f.offerWords())
	}
	return nil
}

// tryPlugin starts a plug-in on this train, and tells the loader of the files that it reads.
func (s *Spec) tryPlugin(ld *content.Loader, file content.File, at diag.Pos) (plugin.Program, error) {
	if !file.Exists() || file.IsDir() {
		return nil, errors.New("it is not there")
	}
	module, err := plugin.Open(ld, file, s.Dir, at)
	if err != nil {
		return nil, err
	}
	ld.Depend(file.Dir()) // in which its settings may appear
	ld.Depend(file)
	program, err := module.Fit(s.vehicle())
	if err != nil {
		return nil, err
	}
	for _, read := range program.Files() {
		ld.Depend(read)
	}
	return program, nil
}

// findOffer returns a DLL that runs, from the folder of the one that the train names, or nil.
func (s *Spec) findOffer(ld *content.Loader) *fittedPlugin {
	dir, found := s.Dir.Find(strings.TrimSuffix(s.Stock.Plugin, s.pluginName()) + ".")
	if !found {
		dir = s.Dir
	}
	tried := 0
	for _, other := range dir.List() {
		if other.Ext() != content.DLLExtension || other == s.plugin.file || tried == mostOffersTried {
			continue
		}
		module, err := plugin.Open(ld, other, s.Dir, diag.Pos{})
		if err != nil || !module.Describe().IsPlugin {
			continue
		}
		tried++
		if program, err := s.tryPlugin(ld, other, diag.Pos{}); err == nil {
			return &fittedPlugin{file: other, program: program, given: true}
		}
	}
	return nil
}

// offerWords returns what follows a complaint if there is another plug-in to try.
func (f *fittedPlugin) offerWords() string {
	if f.offer == nil {
		return ""
	}
	return fmt.Sprintf("; %s beside it does run, so choose that in the launcher or with --safety offered, or name it in ats.cfg", f.offer.file.Name())
}

// A PluginStatus says what has become of a train's plug-in. The zero value is for a train without one.
type PluginStatus struct {
	Kind, Title string // of one that runs; the kind is "wasm", "win32" or "net"
	Err         error  // why it cannot run, after its name
	// Offer is the path of another plug-in that runs, if this one cannot. It names a safety system.
	Offer string
}

// Plugin says what has become of the train's plug-in.
func (s *Spec) Plugin() PluginStatus {
	f := &s.plugin
	status := PluginStatus{Err: f.err}
	if f.program != nil {
		status.Kind, status.Title = f.program.Kind(), f.program.Title()
	}
	if f.offer != nil {
		status.Offer, _ = f.offer.file.OnDisk()
	}
	return status
}

// HasPlugin reports whether the train has a plug-in that can run.
func (s *Spec) HasPlugin() bool { return s.plugin.program != nil }

// HasNamedKeys reports whether the train has a plug-in that hears the keys after P.
func (s *Spec) HasNamedKeys() bool { return s.HasPlugin() && s.plugin.program.Kind() == plugin.DotNet }

// pluginNamed returns the plug-in that a safety system's name stands for, or nil if it is a built-in one.
func (s *Spec) pluginNamed(name string) *fittedPlugin {
	switch {
	case s.plugin.offer != nil && (name != "" && name == s.Plugin().Offer || strings.EqualFold(name, OfferedSafety)):
		return s.plugin.offer
	case NamesPlugin(name) || strings.EqualFold(name, plugin.Name):
		return &s.plugin
	}
	return nil
}

// PluginFiles returns the DLLs and settings that a run depends on, besides Sources, if it has a
// certain safety system. They do not count for a run with a built-in one.
func (s *Spec) PluginFiles(system SafetySystem) []content.File {
	f := s.pluginNamed(system.Name)
	if f == nil || f.program == nil {
		return nil
	}
	return f.program.Files()
}

// choosePlugin names a given plug-in by its path, so that a save can find it again.
func (s *Spec) choosePlugin(f *fittedPlugin) (SafetySystem, error) {
	place, onDisk := f.file.OnDisk()
	switch {
	case f.err != nil:
		return SafetySystem{}, fmt.Errorf("cannot use the plug-in %w%s", f.err, f.offerWords())
	case f.program == nil:
		return SafetySystem{}, fmt.Errorf("the train %s has no plug-in; name one with --safety FILE.dll or FILE.wasm, or in its ats.cfg", s.Name)
	case f.given && onDisk:
		return SafetySystem{Name: place}, nil
	case f == s.plugin.offer:
		return SafetySystem{Name: OfferedSafety}, nil
	}
	return SafetySystem{Name: plugin.Name}, nil
}

// PluginRestarted reports whether the state that UnmarshalJSON last restored was saved with
// another build of the safety plug-in, which has therefore been started afresh.
func (p *protection) PluginRestarted() bool {
	system, ok := p.system.(safety.Restarter)
	return ok && system.Restarted()
}
