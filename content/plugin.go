package content

import (
	"errors"

	"footplate/content/internal/sandbox"
)

type (
	// Plugin is a compiled WebAssembly module, which runs in a sandbox. It has a
	// Name and a Checksum. Exports and Check say whether it has a function and with
	// what types; Start and Restore make an instance. It is safe for concurrent use.
	Plugin = sandbox.Module
	// PluginInstance is one running copy of a Plugin, for one goroutine at a time.
	// Function finds a function; Memory, Chars and Text read its memory; Snapshot
	// saves it. Its first Fault stops it for good, and calls then give 0.
	PluginInstance = sandbox.Instance
	// PluginFunction is a function of a PluginInstance. Call takes the bits of the
	// arguments and returns those of the result, without allocating.
	PluginFunction = sandbox.Function
	// PluginSnapshot is all the state of a PluginInstance. It can be stored as JSON.
	PluginSnapshot = sandbox.Snapshot
)

// PluginExtension is that of a plug-in's file.
const PluginExtension = ".wasm"

// PluginRefused is the code of a finding about a plug-in that cannot be used.
const PluginRefused Code = "plugin-refused"

// Plugin compiles a file that exists, once in the life of its library. The caller reports the
// error, which reads well after the file's name and a colon, since it knows what is lost.
func (ld *Loader) Plugin(f File, at Pos) (*Plugin, error) {
	type outcome struct {
		plugin *Plugin
		err    error
	}
	got := once(ld, f, at, func(*Loader) *outcome {
		wasm, err := f.Head(sandbox.MaxFileSize + 1)
		if err != nil {
			return &outcome{err: cause(err)}
		}
		plugin, err := sandbox.Compile(wasm)
		return &outcome{plugin, err}
	})
	if got == nil {
		return nil, errors.New("it is included too deeply")
	}
	return got.plugin, got.err
}
